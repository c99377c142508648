MATCH (start)-[link]->(end)
RETURN [id(start), id(end), type(link), properties(link)]
