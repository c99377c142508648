// As lookup/translate, and then for each link and shared meaning what tells its sense.
// :param {texts: ["Dog"], keys: ["dog"], from: "eng", to: ["fra"]}
UNWIND range(0, size($keys) - 1) AS index
CALL (index) {
    MATCH (term:Term {key: $keys[index]}) WHERE term.lang = $from RETURN term
    UNION
    MATCH (term:Term {lang: $from, text: $texts[index]}) RETURN term
}
WITH index, term,
     [(term)-[link:TRANSLATION|SYNONYM]-(other) WHERE CASE WHEN $to IS NULL THEN other.lang <> $from ELSE other.lang IN $to END
        | [other.text, other.lang, COUNT { (other)--() }, link.score, link.sources,
           startNode(link) = term, link.directions, link.pos, link.senses, link.glosses]] AS links,
     [(term)-[ours:MEANS]->(meaning)<-[theirs:MEANS]-(other) WHERE CASE WHEN $to IS NULL THEN other.lang <> $from ELSE other.lang IN $to END
        | [other.text, other.lang, COUNT { (other)--() }, ours.score, ours.sources, theirs.score, theirs.sources,
           meaning.id, meaning.pos, meaning.gloss]] AS meanings
RETURN collect([index, id(term), term.text, COUNT { (term)--() }, links, meanings]) AS terms
