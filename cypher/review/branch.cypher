// A concept and all those under it.
// :param {name: "glossary", id: "river"}
MATCH (:Concept {terminology: $name, id: $id})<-[:BROADER*0..]-(concept:Concept)
WITH DISTINCT concept
RETURN collect(concept.id) AS ids
