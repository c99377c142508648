// The terms of a language that a source or a terminology has. Mere candidates and proposals are no dictionary.
// :param {lang: "bre"}
MATCH (term:Term {lang: $lang})
WHERE term.text IS :: STRING NOT NULL AND NOT term.text CONTAINS " "
  AND EXISTS { (term)-[:TRANSLATION|SYNONYM|MEANS|NAMES]-() }
RETURN collect(term.text) AS texts
