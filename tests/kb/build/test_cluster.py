"""Parsing on Dask, and caches at an fsspec path."""

import socket
from contextlib import contextmanager

import psutil
import pytest

import kb
from kb.build import caches, cluster
from tests.kb.build.graphs import links, terms
from tests.writers import write_tei

distributed = pytest.importorskip("distributed")

LANGS = ["fra", "ita", "deu", "spa", "fin", "nld"]


@pytest.fixture(scope="module")
def workers():
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "memory_limit": None}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as local:
        yield local


@pytest.fixture
def files(tmp_path):
    return [write_tei(tmp_path, f"eng-{lang}", {f"word{n}": f"{lang}{n}" for n in range(300)}) for lang in LANGS]


class KillingAWorker(kb.Progress):
    """When the first source has been read, and the others are still waiting or at work."""

    def __init__(self, workers):
        self.victims = [psutil.Process(next(iter(workers.workers.values())).pid)]

    @contextmanager
    def step(self, description, total=None):
        yield lambda _: description.startswith("Reading sources") and self.victims and self.victims.pop().kill()


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_cluster_that_loses_a_worker_gives_the_same_graph(base, workers, files, tmp_path, is_shared):
    workers.wait_for_workers(2)
    killing = KillingAWorker(workers)
    with kb.connect(tmp_path / "other", progress=killing) as other:
        other.add(files)
        shared = (tmp_path / "shared").as_uri() if is_shared else None
        report = other.build(scheduler=workers.scheduler_address, caches=shared)
    assert not killing.victims
    on_cluster = links(base)
    base.query("MATCH (node) DETACH DELETE node", write=True)
    base.add(files)
    assert base.build() == report
    assert links(base) == on_cluster
    assert len(on_cluster) == 1800


def test_a_workers_error_comes_through(base, workers, files):
    base.add(files[0])
    files[0].write_text(files[0].read_text()[:-20])
    with pytest.raises(kb.InputError, match=r"eng-fra\.tei"):
        base.build(scheduler=workers.scheduler_address)


def test_another_home_parses_nothing_that_is_in_the_shared_caches(base, files, tmp_path, monkeypatch):
    url = f"memory://{tmp_path.name}"
    base.add(files[:2])
    base.build(caches=url)
    before = terms(base)
    monkeypatch.setattr(caches, "parse_here", lambda tasks, _: [pytest.fail("parsed again") for _ in tasks])
    with kb.connect(tmp_path / "other") as other:
        other.add(files[:2])
        assert other.build(caches=url).sources[0].read == {"entries": 300}
    assert terms(base) == before


def test_a_wrong_address_or_path_is_named(base, files, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    base.add(files[0])
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(kb.ServerError, match="--scheduler"):
            base.build(scheduler=f"tcp://127.0.0.1:{reserved.getsockname()[1]}")
    with pytest.raises(kb.InputError, match="--caches"):
        base.build(caches="no-such-protocol://caches")
