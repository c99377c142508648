"""A build of YaMTG 2.2's size from its caches, phase by phase, and then look-ups and a completion on the result.

python -m benchmarks.scale FOLDER [--scale 0.1] [--memory 8G] [--keep]

The sources are made up and parsed once, and stay in FOLDER for the next run. The store is deleted unless --keep.
"""

import argparse
import csv
import shutil
import statistics
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
import psutil

import kb
from benchmarks.scale_sources import Generator
from kb.build.caches import update_caches
from kb.files import file_pattern
from kb.progress import Advance
from kb.sources.registry import load_registry

_LOOK_UPS = 2000
_CONCEPTS = 200


class Meter(kb.Progress):
    """Prints each step's time, and the CPU time and peak memory of this process and all that it has started."""

    def __init__(self) -> None:
        self._cpu: dict[int, float] = {}
        self._memory: list[int] = []
        threading.Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def step(self, description: str, total: float | None = None) -> Iterator[Advance]:
        start, cpu, first = time.monotonic(), self._sample(), len(self._memory)
        yield lambda amount: None
        seconds, cpu = time.monotonic() - start, self._sample() - cpu
        if seconds > 0.5:
            print(
                f"{description}: {seconds:.1f} s, {cpu:.1f} CPU s, {max(self._memory[first:]) / 1e9:.2f} GB", flush=True
            )

    def _sample(self) -> float:
        memory, this = 0, psutil.Process()
        for process in (this, *this.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                self._cpu[process.pid] = sum(process.cpu_times()[:2])
                memory += process.memory_info().rss
        self._memory.append(memory)
        return sum(list(self._cpu.values()))

    def _watch(self) -> None:
        while True:
            self._sample()
            time.sleep(0.5)


def _english_terms(base: kb.KnowledgeBase, count: int) -> list[str]:
    nodes = duckdb.read_parquet(file_pattern(next(base.home.snapshots.glob("*/nodes.parquet"))))
    return [
        text for (text,) in nodes.filter("lang = 'eng'").order("hash(text)").project("text").limit(count).fetchall()
    ]


def _look_up(base: kb.KnowledgeBase, meter: Meter) -> None:
    """Each term is looked up once, so the server is warm and the term is not."""
    terms = iter(_english_terms(base, 4 * _LOOK_UPS))
    for target in ("fr", None):
        for purpose in ("to warm up", "measured"):
            times = []
            with meter.step(f"{_LOOK_UPS} look-ups into {target or 'every language'}, {purpose}"):
                for _, term in zip(range(_LOOK_UPS), terms, strict=False):
                    start = time.perf_counter()
                    base.translate(term, "en", target)
                    times.append(1000 * (time.perf_counter() - start))
        if times:
            median, slow = statistics.median(times), statistics.quantiles(times, n=100)[-1]
            print(f"  median {median:.1f} ms, 99th percentile {slow:.1f} ms")


def _complete(base: kb.KnowledgeBase, meter: Meter, glossary: Path) -> None:
    rows = []
    for term, found in base.translate_each(_english_terms(base, 20 * _CONCEPTS), "en", "de,es"):
        if len(best := {row.lang: row.text for row in reversed(found)}) == 2:
            rows.append((term, best["deu"], best["spa"]))
    with glossary.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("en", "de", "es"), *rows[:_CONCEPTS]])
    with meter.step(f"Completing {len(rows[:_CONCEPTS])} concepts into French, in all"):
        print(f"  {len({row.concept for row in base.complete(glossary, 'fr')})} concepts have a proposal")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--memory", default="auto")
    parser.add_argument("--keep", action="store_true")
    given = parser.parse_args()
    sources, meter = given.folder / "sources", Meter()
    if not sources.exists():
        with meter.step("Making up the sources"):
            Generator(sources, given.scale, seed=0).write_all()
    with kb.connect(given.folder / "home", uri="", progress=meter) as base:
        if not base.sources():
            base.add(sources)
        update_caches(base.home, list(load_registry(base.home).entries.values()), meter)
        base.db.stop()
        for folder in (base.home.server, base.home.snapshots):
            shutil.rmtree(folder, ignore_errors=True)
        try:
            with meter.step("FROM CACHES TO A GRAPH THAT ANSWERS"):
                report = base.build(memory=given.memory)
            size = sum(file.stat().st_size for file in base.home.server.rglob("*")) / 1e9
            print(f"{report.terms:,} terms and {report.links:,} links, in a store of {size:.1f} GB", flush=True)
            _look_up(base, meter)
            _complete(base, meter, given.folder / "glossary.csv")
        finally:
            if not given.keep:
                base.db.stop()
                shutil.rmtree(base.home.server, ignore_errors=True)


if __name__ == "__main__":
    main()
