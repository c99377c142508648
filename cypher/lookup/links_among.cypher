// The translation links that join two of some terms.
MATCH (one) WHERE id(one) IN $ids
MATCH (one)-[link:TRANSLATION]->(other) WHERE id(other) IN $ids
RETURN collect([id(one), id(other), coalesce(toFloatOrNull(link.score), 0.5)]) AS links
