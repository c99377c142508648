// What orders terms that tie: the number of their links to other terms, then their language and text.
UNWIND $ids AS id
MATCH (term) WHERE id(term) = id
RETURN collect(COUNT { (term)-[:TRANSLATION|SYNONYM]-() }) AS degrees,
       collect(coalesce(toStringOrNull(term.lang), '')) AS langs, collect(coalesce(toStringOrNull(term.text), '')) AS texts
