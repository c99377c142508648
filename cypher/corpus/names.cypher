MATCH (corpus:Corpus)
RETURN corpus.name AS name
ORDER BY name
