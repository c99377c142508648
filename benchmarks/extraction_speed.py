"""The time and memory of `yamtg extract`, start-up included, on up to ten million tokens.

python -m benchmarks.extraction_speed DATA/acter CORPORA [--tokens 100000 1000000 10000000] [--model MODEL]

The text is English and never repeats: ACTER's training domains, and then nltk_data's corpora.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.extraction import DOMAINS, unpacked
from kb.documents.reading import read_documents

_CORPORA = (
    "reuters/training",
    "reuters/test",
    "movie_reviews",
    "abc",
    "gutenberg",
    "europarl_raw/english",
    "webtext",
    "state_union",
    "inaugural",
    "pil",
    "product_reviews_1",
)
_CHARACTERS_A_TOKEN = 4.9


def texts(acter: Path, corpora: Path) -> Iterator[str]:
    with unpacked(acter) as root:
        folders = [root / f"en-{domain}" / part for domain in DOMAINS for part in ("texts", "unannotated")]
        for folder in (*folders, *(corpora / name for name in _CORPORA)):
            yield from (document.text for document in read_documents([folder]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("acter", type=Path)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--tokens", type=int, nargs="+", default=[100_000, 1_000_000, 10_000_000])
    parser.add_argument("--model")
    arguments = parser.parse_args()
    source, size = texts(arguments.acter, arguments.corpora), 0
    with tempfile.TemporaryDirectory() as folder:
        for tokens in sorted(arguments.tokens):
            with Path(folder, f"{tokens}.txt").open("w", encoding="utf-8") as file:
                while size < tokens * _CHARACTERS_A_TOKEN and (text := next(source, None)) is not None:
                    size += file.write(text + "\n")
            command = [sys.executable, "-m", "kb.cli", "extract", folder, "--lang", "en", "--format", "jsonl"]
            start = time.perf_counter()
            with tempfile.TemporaryFile("w+") as messages:
                process = subprocess.Popen(
                    command + ["--model", arguments.model] * bool(arguments.model),
                    stdout=subprocess.DEVNULL,
                    stderr=messages,
                )
                usage = os.wait4(process.pid, 0)[2]
                messages.seek(0)
                said = re.findall(r"([\d,]+) tokens\. Found ([\d,]+)", messages.read())[0]
            seconds = usage.ru_utime + usage.ru_stime
            print(
                f"{said[0]} tokens, {said[1]} candidates: {seconds:.1f} CPU s, {time.perf_counter() - start:.1f} s, "
                f"{int(said[0].replace(',', '')) / seconds:,.0f} tokens per CPU s, {usage.ru_maxrss / 2**20:.2f} GB",
                flush=True,
            )


if __name__ == "__main__":
    main()
