// The concepts right under one, or with no $parent those at the top, in the order of their file.
// :param {name: "glossary", parent: null, skip: 0, limit: 200}
CALL () {
    UNWIND CASE WHEN $parent IS NULL THEN [$name] END AS name
    MATCH (:Terminology {name: name})<-[:IN]-(concept:Concept) WHERE NOT (concept)-[:BROADER]->(:Concept) RETURN concept
    UNION ALL
    MATCH (:Concept {terminology: $name, id: $parent})<-[:BROADER]-(concept:Concept {terminology: $name}) RETURN concept
}
WITH concept ORDER BY concept.position SKIP $skip LIMIT $limit
RETURN concept.id AS id, COUNT { (concept)<-[:BROADER]-(:Concept) } AS narrower
