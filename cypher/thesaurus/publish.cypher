// $current names the version of the links that now hold for one language: {thesaurus_eng: '…'}.
MERGE (corpus:Corpus {name: $corpus})
SET corpus += $current
