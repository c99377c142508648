CALL () { UNWIND $keys AS key CALL db.createProperty(key) }
CALL () { UNWIND $types AS type CALL db.createRelationshipType(type) }
