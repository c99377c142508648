// Makes the hidden node that a change is written to, and returns the version of the corpus that it starts from.
CREATE (:HiddenCorpus {version: $draft, hidden_by: $home})
RETURN head(COLLECT { MATCH (corpus:Corpus {name: $name}) RETURN coalesce(corpus.version, '') }) AS base
