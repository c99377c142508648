// As lookup/starting_with, in any language.
// :param {prefixes: ["wat"], scanned: 500, limit: 10}
UNWIND $prefixes AS prefix
CALL (prefix) {
    MATCH (term:Term) WHERE term.key STARTS WITH prefix
    RETURN term, term.key IN $prefixes AS whole LIMIT $scanned
}
WITH DISTINCT term, whole
WITH term, whole, COUNT { (term)-[:TRANSLATION|SYNONYM|MEANS]-() } AS links WHERE links > 0
WITH term, links ORDER BY whole DESC, links DESC LIMIT $limit
RETURN collect([term.text, term.lang, links]) AS terms
