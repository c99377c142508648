MATCH (corpus:Corpus {name: $name})
REMOVE corpus:Corpus
SET corpus:HiddenCorpus, corpus.hidden_by = $home
