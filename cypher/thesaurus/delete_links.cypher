// Returns the terms that the links joined.
UNWIND $ids AS id
MATCH (entry)-[link]->(neighbor) WHERE elementId(link) = id
DELETE link
RETURN collect(DISTINCT elementId(entry)) + collect(DISTINCT elementId(neighbor)) AS terms
