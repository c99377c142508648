// Every corpus, with its number of candidates in each language.
MATCH (corpus:Corpus)
OPTIONAL MATCH (corpus)<-[:EXTRACTED_FROM]-(term:Term)
RETURN corpus.name AS name, coalesce(term.lang, '') AS lang, count(term) AS candidates
ORDER BY name, lang
