// The first language from a code on that has a linked term. The index finds it without reading the others' terms.
// :param {least: "enh"}
MATCH (term:Term) USING INDEX term:Term(lang, text) WHERE term.lang >= $least AND term.text IS NOT NULL
WITH term, term.lang AS lang WHERE COUNT { (term)-[:TRANSLATION|SYNONYM|MEANS]-() } > 0
RETURN lang ORDER BY lang LIMIT 1
