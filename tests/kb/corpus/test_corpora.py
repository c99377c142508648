import json

import pytest

import kb
from kb import Candidate
from kb.corpus import storing

PUMPS = [Candidate("heat pump", 0.9, 7, {"sentence": "The heat pump failed."}), Candidate("valve", 0.5, 3)]


def count(base, pattern):
    return base.query(f"MATCH {pattern} RETURN count(*) AS n")[0]["n"]


def test_candidates_are_the_graphs_own_terms_and_survive_a_build(example_base):
    dog = example_base.translate("dog", "en", "fr")[0].text
    example_base.corpus.store("pets", "French", [Candidate(dog, 0.8, 2), Candidate("croquette bio", 0.4, 1)])
    example_base.build(via="bolt", filter="none")
    assert count(example_base, "(:Corpus {name: 'pets'})<-[:EXTRACTED_FROM]-(t WHERE (t)-[:TRANSLATION]-())") == 1
    assert [row.text for row in example_base.corpus.show("pets")] == [dog, "croquette bio"]
    example_base.corpus.delete("pets")
    assert count(example_base, "(:Term {text: 'croquette bio'})") == 0
    assert example_base.translate("dog", "en", "fr")[0].text == dog


def test_storing_again_replaces_one_language_and_keeps_what_users_added(base):
    base.corpus.store("plant", "en", PUMPS)
    base.corpus.store("plant", "fr", [Candidate("vanne", 0.7, 2, {"morphemes": ["vann", "e"]})])
    base.query("MATCH (c:Corpus) SET c:Mine, c.owner = 'Ann' CREATE (:Client)-[:SENT {year: 1}]->(c)", write=True)
    base.corpus.store("plant", "en", [Candidate("boiler", 0.6, 1)])
    assert base.corpus.list() == [("plant", "eng", 1), ("plant", "fra", 1)]
    assert base.corpus.show("plant", "fr") == [("vanne", "fra", 0.7, 2, {"morphemes": ["vann", "e"]})]
    assert count(base, "(:Client)-[:SENT {year: 1}]->(:Corpus:Mine {name: 'plant', owner: 'Ann'})") == 1
    assert (count(base, "(:Term)"), count(base, "(:HiddenCorpus)")) == (2, 0)


def test_an_interrupted_change_leaves_the_earlier_state(base, monkeypatch):
    base.corpus.store("plant", "en", PUMPS)
    add = storing._add

    def add_until_the_second(run, links, **named):
        if links[0][0] == "fan":
            raise KeyboardInterrupt
        add(run, links=links, **named)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(storing, "_WRITTEN_AT_ONCE", 1)
        patch.setattr(storing, "_add", add_until_the_second)
        base.corpus.store("plant", "en", [Candidate("boiler", 0.6, 1), Candidate("fan", 0.5, 1)])
    assert [row.text for row in base.corpus.show("plant")] == ["heat pump", "valve"]
    base.corpus.delete("plant")
    assert count(base, "(n WHERE NOT n:Yamtg)") == 0


def test_pages_and_filters(base):
    base.corpus.store("plant", "en", [Candidate(f"Part {n}", n / 10, n) for n in range(10)])
    assert [row.text for row in base.corpus.show("plant", offset=2, limit=2)] == ["Part 7", "Part 6"]
    assert len(base.corpus.show("plant", min_score=0.75)) == 2
    assert [row.text for row in base.corpus.show("plant", containing="PART 3")] == ["Part 3"]
    with pytest.raises(kb.InputError, match="The corpora are: plant"):
        base.corpus.show("plants")


def test_accepting_into_a_new_and_an_old_terminology(base, tmp_path):
    base.corpus.store("plant", "en", PUMPS)
    assert base.corpus.accept("plant", "Heat Pump", into="new") == ("new", ["heat pump"], [])
    assert base.terminology.concepts("new")[0].notes[0].text == "The heat pump failed."
    (tmp_path / "old.csv").write_text("id,en-GB,fr\nc1,Valve,vanne\n")
    base.terminology.import_(tmp_path / "old.csv", name="old")
    assert [row.text for row in base.corpus.show("plant", lacking="old")] == ["heat pump"]
    assert base.corpus.accept("plant", into="old", min_score=0) == ("old", ["heat pump"], ["valve"])
    shown = {(row.text, row.tag) for row in base.terminology.show("old")}
    assert shown == {("Valve", "en-GB"), ("vanne", "fr"), ("heat pump", "en-GB")}
    with pytest.raises(kb.InputError, match="no candidate 'fan'"):
        base.corpus.accept("plant", ["fan"], into="old")


def test_the_commands(base, cli):
    base.corpus.store("plant", "en", PUMPS)
    first = json.loads(cli("corpus", "show", "plant", "--top", 1, "--format", "jsonl").stdout)
    assert (first["text"], first["sentence"]) == ("heat pump", "The heat pump failed.")
    assert "Added 1 concept to t" in cli("corpus", "accept", "plant", "-", "--into", "t", stdin="valve\r\n").stderr
    assert "--yes" in cli("corpus", "delete", "plant", fails=True).stderr
    cli("corpus", "delete", "plant", "--yes")
    assert base.corpus.list() == []
    assert [row.text for row in base.terminology.show("t")] == ["valve"]
