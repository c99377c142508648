MATCH (node) WHERE NOT node:Yamtg WITH node LIMIT $most
DETACH DELETE node
RETURN count(*) AS deleted
