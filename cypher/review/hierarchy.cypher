// Each concept of a terminology, beside each of its parents.
MATCH (:Terminology {name: $name})<-[:IN]-(concept:Concept)-[:BROADER]->(parent:Concept)
WITH concept, parent ORDER BY concept.position
RETURN collect(concept.id) AS concepts, collect(parent.id) AS parents
