"""Kills, a full disk, and other commands during a build, on a managed server. `benchmarks.kills` makes many more."""

import itertools
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

import kb
from benchmarks.kills import Trials

needs_limits = pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs a limit on file size")


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    try:
        yield Trials(folder, seed=0)
    finally:
        kb.connect(folder / "home", uri="").db.stop()


@pytest.fixture
def managed(trials):
    with kb.connect(trials.home, uri="") as base:
        yield base
        base.remove(*(source.name for source in base.sources() if source.name != "words"))
        base.build()


def write_words(folder, ending, count=1500):
    file = folder / "more.tsv"
    file.write_text("eng\tita\n" + "".join(f"thing{number}\tcosa{number}{ending}\n" for number in range(count)))
    return file


def italian(base):
    return {row["text"] for row in base.query("MATCH (t:Term {lang: 'ita'})--() RETURN t.text AS text")}


@pytest.mark.parametrize(
    ("route", "victim", "step"),
    [
        ("bolt", "command", "Merging"),
        ("bolt", "command", "Sending"),
        ("bolt", "server", "Comparing"),
        ("bulk", "command", "Swapping"),
        ("bulk", "server", "Carrying"),
    ],
)
def test_a_kill_is_survived(trials, route, victim, step):
    assert trials.kill(route, victim, step) == step


@contextmanager
def repeatedly(*calls):
    """Runs each in a thread of its own until the block ends, and then raises what any of them raised."""
    ended = threading.Event()

    def repeat(call):
        while not ended.wait(0.2):
            call()

    with ThreadPoolExecutor(len(calls)) as pool:
        running = [pool.submit(repeat, call) for call in calls]
        try:
            yield
        finally:
            ended.set()
    for one in running:
        one.result()


def test_sixteen_readers_and_a_writer_during_both_routes(managed, tmp_path):
    managed.add(write_words(tmp_path, "a"))
    managed.build()
    seen, written, numbers = set(), set(), itertools.count()

    def read():
        rows = managed.translate([f"thing{number}" for number in range(0, 1500, 150)], "en", "it")
        endings = {row.text[-1] for row in rows}
        assert (len(rows), len(endings)) == (10, 1)
        seen.update(endings)

    def write():
        number = next(numbers)
        try:
            managed.query("CREATE (:Tick {number: $number})", {"number": number}, write=True)
            written.add(number)
        except kb.ServerError as error:
            assert "Check whether the write is there" in str(error)

    with repeatedly(write, *[read] * 16):
        for route, ending in (("bolt", "b"), ("bulk", "c")):
            read()
            write_words(tmp_path, ending)
            assert managed.build(via=route).via == route
        read()
    assert seen == {"a", "b", "c"}
    ticks = [row["number"] for row in managed.query("MATCH (tick:Tick) RETURN tick.number AS number")]
    assert written
    assert written <= set(ticks)
    assert len(ticks) == len(set(ticks))


def test_two_builds_at_once_run_one_after_the_other(managed, tmp_path):
    managed.add(write_words(tmp_path, "a", 50))
    with ThreadPoolExecutor(2) as pool:
        routes = [build.result().via for build in [pool.submit(managed.build) for _ in range(2)]]
    assert sorted(routes, key=str) == [None, "bolt"]
    assert len(italian(managed)) == 50


def test_too_little_disk_is_refused_before_the_work(managed, tmp_path, monkeypatch):
    managed.add(write_words(tmp_path, "a"))
    usage = shutil.disk_usage(tmp_path)._replace(free=1_000_000)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: usage)
        with pytest.raises(kb.HomeError, match=r"needs about \d+ MB of disk .* 1 MB is free"):
            managed.build(via="bulk")
    assert italian(managed) == set()


@needs_limits
@pytest.mark.parametrize("most_bytes", [300, 6000, 30_000])
def test_a_disk_that_fills_under_the_command_leaves_the_old_graph(managed, tmp_path, most_bytes):
    import resource

    managed.add(write_words(tmp_path, "a"))
    # -B, since Python would leave its compiled modules cut short.
    done = subprocess.run(
        [sys.executable, "-B", "-m", "kb.cli", "build", "--via", "bulk", "--home", managed.home.path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "free disk" in done.stderr
    assert "Traceback" not in done.stderr
    assert italian(managed) == set()
    managed.build()
    assert len(italian(managed)) == 1500


@needs_limits
def test_a_server_that_could_not_write_is_started_again(managed, tmp_path):
    managed.add(write_words(tmp_path, "a"))
    before = managed.db.status().pid
    psutil.Process(before).rlimit(psutil.RLIMIT_FSIZE, (1000, 1000))
    managed.build()
    assert managed.db.status().pid != before
    assert len(italian(managed)) == 1500


def test_a_cap_on_memory_is_remembered_and_reaches_the_server(managed):
    with pytest.raises(kb.InputError, match="2G or more"):
        managed.build(memory="100M")
    managed.build(memory="2,5 GB")
    managed.build()
    assert "-Xmx512m" in psutil.Process(managed.db.status().pid).cmdline()
    assert managed.home.memory.engine_mb(10**9) == 853
