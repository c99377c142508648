// What these terms are linked to, terms and meanings alike, as flat lists.
// $admitted says of each source whether it may be read, or is null; $others says it of links that no source gave.
UNWIND $ids AS id
MATCH (term)-[link:TRANSLATION|SYNONYM|MEANS]-(other) WHERE id(term) = id
  AND ($admitted IS NULL OR any(name IN [] + coalesce(link.sources, '') WHERE coalesce($admitted[toString(name)], $others)))
RETURN collect(id) AS terms, collect(id(other)) AS others, collect(coalesce(link.score, 0.5)) AS scores
