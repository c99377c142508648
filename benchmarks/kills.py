"""Kills a build, or a Java process under it, at moments drawn from every step of both routes, and checks what is left.

python -m benchmarks.kills FOLDER [--seed 0] [--count 100] [--route bolt|bulk]

A kill is survived if the next command finds the old graph or the new one, with all of the user's data, and can write.
Mostly the next victim builds on from there; each fourth time, a whole build must give the new graph first.
"""

import argparse
import multiprocessing
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

import psutil

import kb
from kb.progress import Advance
from kb.server.store import Store

# By route and victim, of 100. A kill of the command on the Bolt route costs no start of Java, and the others several.
SHARES = {("bolt", "command"): 78, ("bolt", "server"): 7, ("bulk", "command"): 9, ("bulk", "server"): 6}
_RISKY_STEPS = ("Sending", "Carrying", "Swapping", "Starting")
_PAIRS = 400
_REFUSED = 3
# Each victim is forked from one process that has done the importing, which would take longer than its build.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(["kb.build.building", "kb.build.nearby", "kb.build.dump", "kb.build.bulk"])

_USERS_DATA = """
    MATCH (term:Term {lang: 'eng', text: 'always'})-[link]-()
    SET term:Checked, term.on = date('2026-01-31'), link.ratio = 1.0
    CREATE (term)-[:NOTED {took: duration('PT2S')}]->(:Note {number: 0, at: point({x: 1, y: 2}), tags: ['a', '']})
"""
_SOURCES_PART = "MATCH (:Term)-[:TRANSLATION]->(term) RETURN collect(term.text) AS texts"
_USERS_PART = """
    MATCH (term:Checked)-[link]-(other)
    RETURN labels(term) AS labels, term, link, other, valueType(link.ratio) AS type ORDER BY other.number
"""


class _Announcing(kb.Progress):
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    @contextmanager
    def step(self, description: str, total: float | None = None) -> Iterator[Advance]:
        self._pipe.send(description.split()[0])
        yield lambda amount: None
        self._pipe.send(f"after {description.split()[0]}")


def _build_as_victim(home: Path, route: str, pipe: Connection) -> None:
    try:
        kb.connect(home, uri="", progress=_Announcing(pipe)).build(via=route)
    except kb.Error:
        sys.exit(_REFUSED)


def _received(pipe: Connection) -> Iterator[str]:
    with suppress(EOFError):
        while True:
            yield pipe.recv()


class Trials:
    def __init__(self, folder: Path, seed: int) -> None:
        self.home, self._source = folder / "home", folder / "words.tsv"
        self._random = random.Random(seed)
        self._version = self._notes = 0
        self._stored = 1
        self._steps: dict[str, list[tuple[str, float]]] = {}
        self._change_source()
        with kb.connect(self.home, uri="") as base:
            base.add(self._source)
            base.build(memory="2G")
            base.query(_USERS_DATA, write=True)
            base.query("CREATE CONSTRAINT one_note FOR (note:Note) REQUIRE note.number IS UNIQUE", write=True)
            base.query("CREATE INDEX by_day FOR (term:Checked) ON (term.on)", write=True)
            self._users_part = base.query(_USERS_PART)

    def kill(self, route: str, victim: str, step: str | None = None, *, build_after: bool = True) -> str:
        """Returns the step in which the kill fell. Raises AssertionError unless it was survived."""
        while True:
            name, delay = (step, 0.0) if step else self._draw_moment(route)
            self._change_source()
            build, steps = self._launch(route)
            is_hit = name in steps
            time.sleep(delay)
            if is_hit := is_hit and build.is_alive():
                with suppress(psutil.NoSuchProcess):
                    (psutil.Process(build.pid) if victim == "command" else self._one_java()).kill()
            build.join()
            assert build.exitcode != 1, "the build ended in a traceback"
            self._check(build_after=build_after)
            if is_hit:
                return name
            assert not step, f"the build has no step {step}"

    def _draw_moment(self, route: str) -> tuple[str, float]:
        if route not in self._steps:
            self._change_source()
            times = [(name, time.monotonic()) for name in self._launch(route)[1]] + [("", time.monotonic())]
            self._stored = self._version
            self._steps[route] = [(name, end - start) for (name, start), (_, end) in pairwise(times)]
        weights = [seconds**0.5 * (4 if name in _RISKY_STEPS else 1) for name, seconds in self._steps[route]]
        name, seconds = self._random.choices(self._steps[route], weights)[0]
        if name == "Starting" and self._random.random() < 0.5:
            name = "after Swapping"  # the second of a swap's two starts
        return name, self._random.uniform(0, seconds)

    def _launch(self, route: str) -> tuple[BaseProcess, Iterator[str]]:
        """A build in a process of its own, and its steps as they begin and end."""
        reader, writer = _PROCESSES.Pipe(duplex=False)
        build = _PROCESSES.Process(target=_build_as_victim, args=(self.home, route, writer))
        build.start()
        writer.close()
        return build, _received(reader)

    def _one_java(self) -> psutil.Process:
        """The live server, the importer or the new store's server; if none runs just now, the next one."""
        while True:
            stores = [Store(folder, kb.Progress()) for folder in sorted(self.home.glob("server/stores/*"))]
            if running := [process for store in stores for process in store.processes()]:
                return self._random.choice(running)
            time.sleep(0.05)

    def _check(self, *, build_after: bool) -> None:
        with kb.connect(self.home, uri="") as base:
            found = set(base.query(_SOURCES_PART)[0]["texts"])
            assert found in (self._words(self._stored), self._words(self._version)), "a mixture of two graphs"
            self._notes += 1
            base.query("CREATE (:Note {number: $number})", {"number": self._notes}, write=True)
            if build_after:
                base.build()
            if build_after or found == self._words(self._version):
                self._stored = self._version
                assert set(base.query(_SOURCES_PART)[0]["texts"]) == self._words(self._version), "not the new graph"
            assert base.query(_USERS_PART) == self._users_part, "the user's data has changed"
            assert base.query("MATCH (note:Note) RETURN count(*) AS n")[0]["n"] == self._notes + 1, "a lost note"
            names = {row["name"] for row in base.query("SHOW INDEXES YIELD name")}
            assert {"one_note", "by_day", "yamtg_term"} <= names, "a lost index"
            assert not build_after or len(list(self.home.glob("server/stores/*"))) == 1, "a store is left over"

    def _change_source(self) -> None:
        self._version += 1
        rows = [f"word {word}\t{word}\n" for word in sorted(self._words(self._version) - {"toujours"})]
        self._source.write_text("eng\tfra\nalways\ttoujours\n" + "".join(rows), encoding="utf-8")

    @staticmethod
    def _words(version: int) -> set[str]:
        """Half of them are the last version's too."""
        return {"toujours", *(f"mot{version * _PAIRS // 2 + number}" for number in range(_PAIRS))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--route", choices=("bolt", "bulk"))
    given = parser.parse_args()
    given.folder.mkdir(parents=True)
    kinds = [kind for kind, share in SHARES.items() for _ in range(share) if given.route in (None, kind[0])]
    random.Random(given.seed).shuffle(kinds)
    survived = Counter[tuple[str, str]]()
    try:
        trials = Trials(given.folder.resolve(), given.seed)
        for number in range(given.count):
            route, victim = kinds[number % len(kinds)]
            step = trials.kill(route, victim, build_after=(given.count - number) % 4 == 1 or route == "bulk")
            print(f"{number + 1}. {route}, {victim}: survived in {step!r}", flush=True)
            survived[route, victim] += 1
    finally:
        kb.connect(given.folder / "home", uri="").db.stop()
        print(f"Survived {survived.total()} of {given.count}: {dict(survived)}")


if __name__ == "__main__":
    main()
