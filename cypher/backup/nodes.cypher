MATCH (node)
RETURN [id(node), labels(node), properties(node)]
