// The links of an earlier run, or of one that was cut short. Those that users made have no version.
OPTIONAL MATCH (corpus:Corpus {name: $corpus})
WITH coalesce(properties(corpus), {}) AS current
MATCH (entry)-[link:NEIGHBOR {corpus: $corpus}]->()
WHERE link.version <> coalesce(current['thesaurus_' + entry.lang], '')
RETURN collect(elementId(link)) AS ids
