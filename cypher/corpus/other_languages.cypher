// The links that a change to one language leaves as they are.
MATCH (:Corpus {name: $name})<-[link:EXTRACTED_FROM]-(term) WHERE coalesce(term.lang, '') <> $lang
RETURN collect(elementId(link)) AS ids
