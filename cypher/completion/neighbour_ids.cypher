// The neighbours of these terms, by a link or a shared meaning, as flat lists.
UNWIND $ids AS id
MATCH (term) WHERE id(term) = id
CALL (term) {
    MATCH (term)-[:TRANSLATION|SYNONYM]-(other:Term) RETURN other
    UNION ALL
    MATCH (term)-[:MEANS]->()<-[:MEANS]-(other:Term) RETURN other
}
RETURN collect(id) AS terms, collect(id(other)) AS others
