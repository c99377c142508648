"""The openly licensed texts that the built-in extractor learns from, each with a sample whose terms are listed.

The lists, in `extraction_labels/`, are model-labelled: a language model read each sample and wrote down its terms and
names, nested ones included.
"""

import csv
import gzip
import json
import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import NamedTuple

from kb.documents.reading import read_documents
from loaders.files import open_text

LABELS = Path(__file__).parent / "extraction_labels"
_TECHNICAL_ARTICLES = (
    "Computational_complexity_theory Oxygen Steam_engine Ctenophora Packet_switching Geology Immune_system "
    "Chloroplast European_Union_law Pharmacy Force Economic_inequality Prime_number Construction"
)
_JAPANESE_ARTICLES = (
    "赤血球",
    "酵素",
    "LED照明",
    "粘着式鉄道",
    "ステンレス鋼の歴史",
    "コウイカ",
    "RobotOperatingSystem",
)
_SCIENCE = ("1468-6708-3-3", "1471-2091-2-9", "1471-230X-2-21", "1468-6708-3-1", "1471-213X-1-1")
_HAN_SPACE = re.compile("(?<=[\u3000-\u9fff]) | (?=[\u3000-\u9fff])")
_BUSINESS = ("fcic_final_report_conclusions", "Env_Prot_Agency-nov1", "Postal_Rate_Comm-ReportToCongress2002WEB")


class OpenText(NamedTuple):
    name: str
    lang: str
    lines: list[str]
    sample: list[str]

    @property
    def terms(self) -> list[str]:
        return (LABELS / f"{self.name}-{self.lang}.txt").read_text(encoding="utf-8").splitlines()


def covid_segments(data: Path) -> dict[str, list[str]]:
    segments = _segments(data / "formats/opus/tico19.en-fr.tmx.gz")
    return {"eng": segments[0::2], "fra": segments[1::2]}


def _segments(tmx: Path) -> list[str]:
    with open_text(tmx) as file:
        return [unescape(segment) for segment in re.findall(r"<seg>(.*?)</seg>", file.read(), re.S)]


def open_texts(data: Path, corpora: Path, clones: Path) -> Iterator[OpenText]:
    covid = covid_segments(data)
    yield _sampled("covid", "eng", covid["eng"], 14_000)
    yield _sampled("covid", "fra", covid["fra"], 24_000, shift=0.5)
    yield _sampled("covid", "zho", _segments(clones / "tico-19.github.io/data/TM/all.en-zh.tmx")[1::2], 5000, shift=0.3)
    japanese = (
        one for path in sorted(clones.glob("JaQuAD/data/dev/*.json")) for one in json.loads(path.read_bytes())["data"]
    )
    contexts = (part["context"] for one in japanese if one["title"] in _JAPANESE_ARTICLES for part in one["paragraphs"])
    yield _sampled("wikipedia", "jpn", [line for text in contexts for line in re.split("(?<=。)|\n", text)], 7000)
    yield _sampled("science", "eng", _untagged(corpora, _SCIENCE), 16_000)
    yield _sampled("business", "eng", _untagged(corpora, _BUSINESS), 14_000)
    gemet = gzip.decompress((data / "terminologies/skos/gemet-en.rdf.gz").read_bytes()).decode()
    definitions = re.findall(r"<(?:skos:)?(?:scopeNote|definition)[^>]*>([^<]{40,})<", gemet)
    yield _sampled("environment", "eng", [unescape(line) for line in definitions[::3]], 12_000)
    with (data / "terminologies/csv/silknow-fr.csv").open(encoding="utf-8", newline="") as sheet:
        yield _sampled("silk", "fra", [row["DEFINITION FINALE"] for row in csv.DictReader(sheet)], 13_000)
    guide = [line for _, text in read_documents([clones / "methode-bilan-carbone"]) for line in text.splitlines()]
    yield _sampled("carbon", "fra", [line for line in guide if "{%" not in line], 16_000)
    for code, lang, size, shift in (("en", "eng", 14_000, 0), ("de", "deu", 13_000, 0.2), ("zh", "zho", 6000, 0.8)):
        articles = json.loads((clones / f"xquad/xquad.{code}.json").read_bytes())["data"]
        technical = [one for one in articles if one["title"] in _TECHNICAL_ARTICLES.split()]
        lines = [paragraph["context"] for one in technical for paragraph in one["paragraphs"]]
        sampled = _sampled("wikipedia", lang, lines, size, shift)
        # XQuAD's Chinese has spaces around its answers.
        yield OpenText(*sampled[:2], *([_HAN_SPACE.sub("", line) for line in part] for part in sampled[2:]))


def _untagged(corpora: Path, names: tuple[str, ...]) -> list[str]:
    tagged = "\n".join((corpora / f"masc_tagged/written/{name}.txt").read_text(encoding="utf-8") for name in names)
    return re.sub(r" (?=[,.;:)%]|'s)|(?<=\() ", "", re.sub(r"_[^_\s]+(?!\S)", "", tagged)).splitlines()


def _sampled(name: str, lang: str, lines: list[str], characters: int, shift: float = 0) -> OpenText:
    """Evenly spaced lines, of about so many characters in all."""
    lines = [" ".join(line.split()) for line in dict.fromkeys(lines) if line.strip()]
    step = max(1, round(sum(map(len, lines)) / characters))
    return OpenText(name, lang, lines, lines[int(shift * step) :: step])
