// Those of our types that have a link between other kinds of node than a build's, from Neo4j's own counts.
UNWIND [
    ['TRANSLATION', COUNT { ()-[:TRANSLATION]->() }, COUNT { (:Term)-[:TRANSLATION]->() }, COUNT { ()-[:TRANSLATION]->(:Term) }],
    ['SYNONYM', COUNT { ()-[:SYNONYM]->() }, COUNT { (:Term)-[:SYNONYM]->() }, COUNT { ()-[:SYNONYM]->(:Term) }],
    ['MEANS', COUNT { ()-[:MEANS]->() }, COUNT { (:Term)-[:MEANS]->() }, COUNT { ()-[:MEANS]->(:Meaning) }],
    ['RELATED', COUNT { ()-[:RELATED]->() }, COUNT { (:Meaning)-[:RELATED]->() }, COUNT { ()-[:RELATED]->(:Meaning) }]
] AS row
WITH row WHERE row[1] <> row[2] OR row[1] <> row[3]
RETURN collect(row[0]) AS types
