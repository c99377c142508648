import json
import re
from pathlib import Path

import cypher
from tests.treebank_writer import transitive, write_conllu
from tests.writers import write_omw, write_tei

PAGE = (Path(__file__).parents[1] / "docs" / "cookbook.md").read_text(encoding="utf-8")
RECIPES = sorted(file.stem for file in (Path(cypher.__file__).parent / "cookbook").glob("*.cypher"))

FIRST_ROWS = {
    "translations": {"text": "primavera", "sources": ["eng-spa", "spa-eng"]},
    "any_case": {"lang": "eng", "text": "bank"},
    "prefix": {"text": "bank"},
    "pivots": {"text": "rive", "pivots": ["orilla"]},
    "two_sources": {"text": "banco"},
    "false_friends": {"word": "gift", "twin": "Gift", "twin_means": ["poison"]},
    "coverage": {"translated": 4},
    "gaps": {"text": "spring"},
    "licence": {"lang": "deu", "text": "Hund", "sources": ["eng-deu"]},
    "senses": {"source": "eng-spa", "sense": 1, "rank": 1, "text": "primavera"},
    "synonyms": {"text": "banco"},
    "meanings": {"meaning": "02084071-n", "words": ["chien"]},
    "hypernyms": {"steps": 1, "words": ["canine"]},
    "path": {"chain": ["fra:loutre", "eng:otter", "ita:lontra", "spa:nutria"]},
    "frames": {"translation": "give", "frames": ["suj obj:sn"], "shared": ["suj obj:sn"]},
    "annotate": {"note": "checked"},
}


def test_the_page_shows_each_recipe_as_it_is():
    shown = re.findall(r"```cypher\n(.*?)```", PAGE, re.S)
    assert sorted(shown) == sorted(cypher.load(f"cookbook/{name}") for name in RECIPES)
    assert sorted(FIRST_ROWS) == RECIPES


def test_each_recipe_answers_its_own_example(example_base, tmp_path):
    german = {"gift": "Geschenk", "poison": "Gift", "dog": "Hund"}
    example_base.add(write_tei(tmp_path, "eng-deu", german, "Creative Commons Attribution-ShareAlike 4.0"))
    example_base.add(write_omw(tmp_path, "eng", {"02084071-n": ["dog"], "02083346-n": ["canine"]}))
    example_base.add(write_omw(tmp_path, "fra", {"02084071-n": ["chien"]}))
    example_base.add(write_tei(tmp_path, "fra-eng", {"donner": "give"}))
    example_base.build()
    for lang, verb in (("fr", "donner"), ("en", "give")):
        example_base.frames(write_conllu(tmp_path / "verbs.conllu", transitive(verb)), lang, into=lang)
    hypernym = (
        "MATCH (a:Meaning {id: '02084071-n'}), (b:Meaning {id: '02083346-n'}) CREATE (a)-[:RELATED {type: $type}]->(b)"
    )
    example_base.query(hypernym, {"type": "hypernym"}, write=True)
    for name, expected in FIRST_ROWS.items():
        text = cypher.load(f"cookbook/{name}")
        parameters = json.loads(re.sub(r"(\w+): ", r'"\1": ', re.search(r":param (.*)", text)[1]))
        first = example_base.query(text, parameters, write="--write" in text)[0]
        assert {key: first[key] for key in expected} == expected, name


def test_py2neo_reads_the_graph(example_base, login):
    names = {"uri": login.uri, "password": login.password}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.S)[1], names)
    names["graph"].service.connector.close()
    assert names["words"] == ["cane", "chien", "perro"]
