// Every terminology, with its number of concepts. Neo4j keeps that number, so nothing is read.
MATCH (terminology:Terminology)
RETURN terminology.name AS name, properties(terminology) AS properties, COUNT { (terminology)<-[:IN]-() } AS concepts
ORDER BY name
