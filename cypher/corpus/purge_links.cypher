// Deletes some links of the corpora that this home has hidden, and returns their terms.
MATCH (:HiddenCorpus {hidden_by: $home})<-[link:EXTRACTED_FROM]-(term)
WITH link, term LIMIT $count
DELETE link
RETURN collect(elementId(term)) AS terms
