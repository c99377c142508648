// The linked terms with one of some keys, in any language.
// :param {keys: ["bank"]}
MATCH (term:Term) WHERE term.key IN $keys
WITH term, COUNT { (term)-[:TRANSLATION|SYNONYM|MEANS]-() } AS links WHERE links > 0
RETURN collect([term.text, term.lang, links]) AS terms
