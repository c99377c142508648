// The concepts with an id, with a term that has one of some keys, or, up to a limit, with a term that holds one.
// :param {name: "glossary", text: "Bank", keys: ["bank"], most: 500}
CALL () {
    MATCH (concept:Concept {terminology: $name, id: $text}) RETURN concept
    UNION
    MATCH (term:Term)-[:NAMES]->(concept:Concept {terminology: $name}) USING INDEX term:Term(key) WHERE term.key IN $keys
    RETURN concept
    UNION
    MATCH (:Terminology {name: $name})<-[:IN]-(concept:Concept)<-[:NAMES]-(term)
    WHERE any(key IN $keys WHERE term.key CONTAINS key)
    RETURN DISTINCT concept LIMIT $most
}
RETURN concept.id AS id, COUNT { (concept)<-[:BROADER]-(:Concept) } AS narrower
