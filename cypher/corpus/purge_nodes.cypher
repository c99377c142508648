MATCH (corpus:HiddenCorpus {hidden_by: $home})
DETACH DELETE corpus
