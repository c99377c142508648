// A row is [labels, properties].
UNWIND $nodes AS row
CREATE (node:$(row[0]))
SET node = row[1]
RETURN collect(id(node)) AS ids
