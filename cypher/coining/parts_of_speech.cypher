// The parts of speech that the first few links of each term give it. The parameters are those of links.cypher.
UNWIND $ids AS id
MATCH (term) WHERE id(term) = id
RETURN collect(COLLECT {
    MATCH (term)-[link:TRANSLATION|MEANS]-(other)
    WHERE $admitted IS NULL OR any(name IN [] + coalesce(link.sources, '') WHERE coalesce($admitted[toString(name)], $others))
    WITH toStringOrNull(CASE type(link) WHEN 'MEANS' THEN other.pos ELSE head([] + link.pos) END) AS pos WHERE pos <> ''
    RETURN pos LIMIT 5
}) AS kinds
