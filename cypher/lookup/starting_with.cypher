// Of the first terms of a language that start in each of some ways, those that end there and those with most links.
// :param {prefixes: ["wat", "Wat"], lang: "eng", scanned: 500, limit: 10}
UNWIND $prefixes AS prefix
CALL (prefix) {
    MATCH (term:Term {lang: $lang}) USING INDEX term:Term(lang, text) WHERE term.text STARTS WITH prefix
    RETURN term, term.text AS text LIMIT $scanned
}
WITH DISTINCT term, text, text IN $prefixes AS whole
WITH text, whole, COUNT { (term)-[:TRANSLATION|SYNONYM|MEANS]-() } AS links WHERE links > 0
WITH text, links ORDER BY whole DESC, links DESC, text LIMIT $limit
RETURN collect([text, $lang, links]) AS terms
