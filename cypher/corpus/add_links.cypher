// A row is [term, the link's properties].
MATCH (draft:HiddenCorpus {version: $draft})
UNWIND $links AS row
MATCH (term) WHERE elementId(term) = row[0]
CREATE (term)-[link:EXTRACTED_FROM]->(draft)
SET link = row[1]
