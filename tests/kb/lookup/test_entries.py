import kb


def senses(entry, lang):
    (section,) = (one for one in entry.sections if one.lang == lang)
    return [(sense.pos, sense.gloss, [one.text for one in sense.translations]) for sense in section.senses]


def test_an_entry_has_translates_rows_by_language_and_sense(example_base):
    bank, nothing = example_base.entries(["bank", "no such thing"], "en")
    assert senses(bank, "spa") == [("noun", "", ["banco"]), ("noun", "", ["orilla", "ribera"])]
    flat = {(part.lang, *one[:2]) for part in bank.sections for sense in part.senses for one in sense.translations}
    assert flat == {(row.lang, row.text, row.score) for row in example_base.translate("bank", "en")}
    assert (nothing.text, nothing.sections) == ("", [])


def test_shared_meanings_and_users_own_links_are_senses_too(example_base):
    example_base.query(
        """MATCH (bank:Term {lang: 'eng', text: 'bank'})
        CREATE (bank)-[:MEANS]->(:Meaning {id: 'm', pos: 'noun', gloss: 'a slope'})
                     <-[:MEANS]-(:Term {lang: 'zho', text: '岸'}),
               (bank)-[:TRANSLATION {sources: 'me'}]->(:Term {lang: 'zho', text: '银行'})""",
        write=True,
    )
    (entry,) = example_base.entries(["bank"], "en", "zh")
    assert senses(entry, "zho") == [("noun", "a slope", ["岸"]), ("", "", ["银行"])]


def test_with_no_language_the_richest_is_taken(example_base):
    (entry,) = example_base.entries(["BANK"])
    assert (entry.text, entry.lang, [word[:2] for word in entry.homographs]) == ("bank", "eng", [("Bank", "deu")])
    assert example_base.entries(["bank"], to_lang="en")[0].lang == "deu"


def test_suggestions_forgive_case_and_put_the_word_itself_first(example_base):
    assert [word.text for word in example_base.starting_with("fRü", "de")] == ["Frühling"]
    found = example_base.starting_with("Ri")
    assert [word.links for word in found] == sorted((word.links for word in found), reverse=True)
    assert {("river", "eng"), ("ribera", "spa")} <= {word[:2] for word in found}
    assert example_base.starting_with("rive", limit=1)[0].text == "rive"
    assert example_base.starting_with(" ") == example_base.starting_with("", "en") == []


def test_a_neighbourhood_spreads_over_languages(example_base):
    terms, links = example_base.neighbourhood("Bank", "en", limit=2)
    assert terms[0].text == "bank" and len({word.lang for word in terms}) == 3
    assert {link.end for link in links if not link.start} == {1, 2} and any(link.start for link in links)
    assert example_base.neighbourhood("no such thing", "en") == ([], [])


def test_the_graph_at_a_glance(example_base):
    assert [one.tag for one in example_base.languages()] == ["en", "fr", "de", "it", "es"]
    overview = example_base.overview()
    counted = example_base.query(
        "MATCH (:Term {lang: 'eng'})-[l:TRANSLATION]-(:Term {lang: 'spa'}) RETURN count(l) AS n"
    )
    assert ("eng", "spa", counted[0]["n"]) in overview.pairs
    assert sum(pair.links for pair in overview.pairs) == overview.links
    assert {one.name for one in overview.sources} == {one.name for one in example_base.origins()}


def test_sources_are_named_for_a_language_that_is_lacking(tmp_path):
    readiness = kb.connect(tmp_path, uri="").readiness("zh", "en")
    assert (readiness.terms, readiness.enough) == (0, False) and "cc-cedict" in [
        one.name for one in readiness.additions
    ]
