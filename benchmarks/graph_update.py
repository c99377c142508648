"""What a build costs when little or nothing has changed, through the command line, on a built home.

python -m benchmarks.graph_update HOME

It adds a made-up English-French dictionary, builds, and takes it out again. Most of its words are the graph's own.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

import kb

_LINKS = 20_000
_WORDS = "MATCH (term:Term {lang: $lang}) WHERE term.text IS NOT NULL RETURN collect(term.text) AS texts"


def timed_build(name: str, base: kb.KnowledgeBase) -> None:
    server, this = psutil.Process(base.db.status().pid), psutil.Process()

    def clocks() -> tuple[float, float, float]:
        return time.monotonic(), sum(this.cpu_times()[2:4]), sum(server.cpu_times()[:2])

    before = clocks()
    subprocess.run([sys.executable, "-m", "kb.cli", "build", "--home", base.home.path], capture_output=True, check=True)
    seconds, ours, servers = (now - then for now, then in zip(clocks(), before, strict=True))
    print(f"{name}: {seconds:.2f} s; CPU: {ours:.2f} s in the command, {servers:.2f} s in the server", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("--runs", type=int, default=2)
    given, draw = parser.parse_args(), random.Random(0)
    with kb.connect(given.home, uri="") as base, tempfile.TemporaryDirectory() as scratch:
        base.build()
        words = [sorted(filter(str.isalpha, base.query(_WORDS, {"lang": one})[0]["texts"])) for one in ("eng", "fra")]
        for _ in range(3):
            timed_build("nothing to do", base)
        for _ in range(given.runs):
            sides = [[word + "x" * (draw.random() < 0.25) for word in draw.choices(one, k=_LINKS)] for one in words]
            file = Path(scratch, "made-up.tsv")
            file.write_text("eng\tfra\n" + "".join(map("{}\t{}\n".format, *sides)), encoding="utf-8")
            (source,) = base.add(file).sources
            timed_build(f"adding {_LINKS:,} links", base)
            base.remove(source.name)
            timed_build("removing them", base)


if __name__ == "__main__":
    main()
