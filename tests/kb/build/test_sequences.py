"""However a graph came to be, it is the one that its sources would give from nothing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kb
from kb.build import loading
from tests.conftest import erase
from tests.kb.build.graphs import links, nodes
from tests.writers import write_omw, write_tei

WORDS = st.sampled_from(["alpha", "beta", "Beta", "gamma", "x1", "собака"])
DICTIONARIES = st.tuples(
    st.sampled_from(["eng-fra", "fra-eng", "eng-deu"]),
    st.dictionaries(WORDS, st.lists(WORDS, min_size=1, max_size=3), min_size=1, max_size=4),
)
WORDNETS = st.tuples(
    st.sampled_from(["fra", "eng"]),
    st.dictionaries(st.sampled_from(["00000001-n", "00000002-v"]), st.lists(WORDS, min_size=1, max_size=3), min_size=1),
)
STEPS = st.lists(st.one_of(DICTIONARIES, WORDNETS, st.integers(0, 5)), min_size=3, max_size=5)


@pytest.mark.parametrize("filter_name", ["default", "thesis", "none"])
@settings(max_examples=3)
@given(steps=STEPS)
def test_any_sequence_of_builds_ends_as_one_build_does(base, tmp_path_factory, monkeypatch, filter_name, steps):
    # So that each build trusts the last one's snapshot, as with a large graph.
    monkeypatch.setattr(loading, "ALWAYS_READ", 0)
    folder = tmp_path_factory.mktemp("sequence")
    degree = {"min_degree": 2} if filter_name == "thesis" else {}
    base.database.use(erase)
    with kb.connect(folder / "stepwise") as stepwise:
        stepwise.add(write_tei(folder, "eng-ita", {"alpha": ["beta", "gamma"], "beta": ["beta", "gamma"]}))
        for step in steps:
            if isinstance(step, tuple):
                stepwise.add((write_tei if "-" in step[0] else write_omw)(folder, *step))
            elif len(sources := stepwise.sources()) > 1:
                stepwise.remove(sources[step % len(sources)].name)
            report = stepwise.build(filter_name, **degree)
        reached = nodes(base), links(base), list(stepwise.dropped())
        paths = [source.path for source in stepwise.sources()]
    base.database.use(erase)
    with kb.connect(folder / "at once") as at_once:
        at_once.add(paths)
        assert at_once.build(filter_name, **degree)._replace(via=None, changed=[]) == report._replace(
            via=None, changed=[]
        )
        assert reached == (nodes(base), links(base), list(at_once.dropped()))
