// How many linked terms a language has, counted up to a limit.
// :param {lang: "bre", most: 20000}
MATCH (term:Term {lang: $lang}) WHERE term.text IS NOT NULL AND EXISTS { (term)-[:TRANSLATION|SYNONYM|MEANS]-() }
WITH term LIMIT $most
RETURN count(term) AS terms
