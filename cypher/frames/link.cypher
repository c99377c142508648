// A row is [term, frame, properties].
UNWIND $links AS row
WITH row[1] AS text, collect(row) AS rows
MATCH (:DraftFrameLexicon {id: $id})<-[:IN]-(frame:HiddenFrame {text: text})
UNWIND rows AS row
MATCH (term) WHERE elementId(term) = row[0]
CREATE (term)-[link:HAS_FRAME]->(frame)
SET link = row[2]
