// A row is [the entry's place in $terms, the neighbour's, rank, score].
UNWIND $links AS row
MATCH (entry) WHERE elementId(entry) = $terms[row[0]]
MATCH (neighbor) WHERE elementId(neighbor) = $terms[row[1]]
CREATE (entry)-[:NEIGHBOR {corpus: $corpus, version: $version, rank: row[2], score: row[3]}]->(neighbor)
