// A row is [start, end, type, properties].
UNWIND $links AS row
MATCH (start) WHERE id(start) = row[0]
MATCH (end) WHERE id(end) = row[1]
CREATE (start)-[link:$(row[2])]->(end)
SET link = row[3]
