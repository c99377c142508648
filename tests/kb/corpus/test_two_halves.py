import json

import pytest

import kb
from kb import Candidate

WORDS = "soil\tsol\nerosion\térosion\nwind\tvent\nspeed\tvitesse\nblade\tlame\nblade\tpale\nwater\teau\nair\tair\n"


@pytest.fixture
def graph(base, tmp_path):
    (tmp_path / "words.tsv").write_text(WORDS)
    base.add(tmp_path / "words.tsv", langs="en,fr")
    base.build()
    return base


def store(base, lang, *texts):
    base.corpus.store("site", lang, [Candidate(text, 0.8, 5) for text in texts])


def firsts(proposals):
    return {row.concept: row.text for row in proposals if row.rank == 1}


def test_completion_prefers_and_inflects_as_the_documents_do(graph, tmp_path, cli):
    (glossary := tmp_path / "glossary.csv").write_text("id,en\n1,blade\n2,soil erosion\n3,wind speed\n")
    plain = graph.complete(glossary, "fr", min_confidence=0.01)
    other = ({"lame", "pale"} - {firsts(plain)["1"]}).pop()
    store(graph, "fr", other, "érosion des sols", "vitesse du vent")
    backed = graph.complete(glossary, "fr", corpus="site", min_confidence=0.01)
    assert firsts(backed) == {"1": other, "2": "érosion des sols", "3": "vitesse du vent"}
    assert "in the corpus site" in cli("complete", glossary, "--to", "fr", "--corpus", "site").stdout
    with pytest.raises(kb.InputError, match="no candidates in English, only in French"):
        graph.complete(glossary, "en", corpus="site")


def test_a_rejected_term_stays_out_though_the_documents_have_it(graph, tmp_path):
    (glossary := tmp_path / "glossary.csv").write_text("id,en\n1,soil erosion\n")
    store(graph, "fr", "érosion des sols")
    assert firsts(graph.complete(glossary, "fr", corpus="site", name="g")) == {"1": "érosion des sols"}
    graph.review("g", "1", reject="érosion des sols")
    assert "érosion des sols" not in [row.text for row in graph.complete("g", "fr", corpus="site")]


def test_candidates_linked_whole_or_by_parts_become_one_concept(graph, cli):
    store(graph, "en", "blade", "blades", "wind speed", "water turbine", "gearbox")
    with pytest.raises(kb.InputError, match="two languages"):
        graph.corpus.align("site")
    store(graph, "fr", "pale", "pales", "vitesse du vent", "turbine à eau", "nacelle")
    graph.corpus.accept("site", "blade", into="wind")
    rows = map(json.loads, cli("corpus", "align", "site", "--into", "wind", "--format", "jsonl").stdout.splitlines())
    pairs = {
        ("blade", "pale", "whole"),
        ("wind speed", "vitesse du vent", "parts"),
        ("water turbine", "turbine à eau", "parts"),
    }
    assert {(row["text1"], row["text2"], row["linked"]) for row in rows} == pairs
    concepts = {frozenset(label.text for label in concept.labels) for concept in graph.terminology.concepts("wind")}
    assert concepts == {frozenset(pair[:2]) for pair in pairs}


def test_a_seed_goes_only_with_clustering(cli):
    assert "--method clustering" in cli("complete", "glossary", "--to", "fr", "--seed", 1, fails=True).stderr
