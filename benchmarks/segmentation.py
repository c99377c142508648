"""Token F of `segment`, for words and morphemes, and its speed.

python -m benchmarks.segmentation DATA/segmentation [--rows default sentences] [--corpora japhug] [--seeds 3]

Each file has a sentence a line, with spaces and hyphens at its boundaries. Tsez is cut to its first 2,000 lines.
"""

import argparse
import time
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any

import kb
from kb.segmentation.paper.chain import LONGEST_UNIT, Chain
from kb.segmentation.reading import Source, sentence_of, text_lines
from kb.segmentation.settings import SegmentSettings
from kb.segmentation.text import Dictionary, Text

ROWS = ("default", "sentences", "dictionary", "word-list", "saved", "paper", "sweep")
_GIVEN = 200
_LINES = {"tsez": 2000}
_TIMED_SWEEPS = 30  # at each of the ten temperatures


def run(row: str, gold: list[str], seed: int, method: str, sweeps: int) -> list[float]:
    """The two token F. Lines that were given as sentences are not scored."""
    base = kb.connect()
    blind: dict[str, Any] = {"spaces": "ignore", "hyphens": "ignore", "seed": seed}
    words = [word for line in gold[:_GIVEN] for word in line.split()]
    if row == "saved":
        learnt = len(gold) * 3 // 4
        with TemporaryDirectory() as folder:
            base.segment(gold[:learnt], sentences=gold[:_GIVEN], save_model=(model := Path(folder, "model")), **blind)
            result = base.segment(gold[learnt:], model=model, reference=gold[learnt:], **blind)
    elif row == "paper":
        result = base.segment(gold, method=method, sweeps=sweeps, reference=gold, **blind)
    elif row == "sentences":
        result = base.segment(gold, sentences=gold[:_GIVEN], reference=gold, **blind)
    elif row == "default":
        result = base.segment(gold, reference=gold, **blind)
    else:
        entries = words if row == "dictionary" else [word.replace("-", "") for word in words]
        result = base.segment(gold, dictionary=entries, reference=gold, **blind)
    return [100 * score.token_f1 for score in result.scores[-2:]]


def sweep_seconds(gold: list[str], method: str) -> list[float]:
    """CPU seconds of a sweep over both levels, with the updates of α, at each temperature."""
    lines = text_lines(Source("the corpus", gold), spaces="ignore", hyphens="ignore")
    chain = Chain(Text(list(map(sentence_of, lines)), LONGEST_UNIT), Dictionary(), SegmentSettings(method))
    chain.step()  # compiles
    seconds = []
    for stage in range(1, 11):
        chain.anneal(stage / 10)
        start = time.process_time()
        for _ in range(_TIMED_SWEEPS):
            chain.step()
        seconds.append((time.process_time() - start) / _TIMED_SWEEPS)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=["default", "sentences"])
    parser.add_argument("--corpora", nargs="+", default=["japhug", "tsez", "nyangbo"])
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--method", default="parallel-w", help="of the rows paper and sweep")
    parser.add_argument("--sweeps", type=int, default=SegmentSettings.sweeps)
    arguments = parser.parse_args()
    for corpus in arguments.corpora:
        gold = (arguments.data / f"{corpus}.txt").read_text(encoding="utf-8").splitlines()[: _LINES.get(corpus)]
        for row in arguments.rows:
            if row == "sweep":
                seconds = sweep_seconds(gold, arguments.method)
                print(f"{corpus} sweep: mean {mean(seconds):.4f} CPU s, median {median(seconds):.4f}", flush=True)
                continue
            cpu, clock = time.process_time(), time.perf_counter()
            runs = [run(row, gold, seed, arguments.method, arguments.sweeps) for seed in range(arguments.seeds)]
            cpu, clock = (time.process_time() - cpu) / len(runs), (time.perf_counter() - clock) / len(runs)
            words, morphemes = map(mean, zip(*runs, strict=True))
            each = ", ".join(f"{one:.1f} / {other:.1f}" for one, other in runs)
            print(f"{corpus} {row}: {words:.1f} / {morphemes:.1f} ({each}); {cpu:.1f} CPU s, {clock:.0f} s", flush=True)


if __name__ == "__main__":
    main()
