// Puts a draft in the corpus's place, with the labels, properties and links that users gave the old node.
// Returns no row if the corpus has changed since $base. The first write takes the lock under which that is read.
MATCH (draft:HiddenCorpus {version: $draft})
OPTIONAL MATCH (old:Corpus {name: $name})
SET old.name = $name
WITH draft, old
WHERE CASE WHEN old IS NULL THEN $base IS NULL ELSE old:Corpus AND coalesce(old.version, '') = $base END
CALL (draft, old) {
    MATCH (old)-[link]-(other) WHERE type(link) <> 'EXTRACTED_FROM'
    WITH link, CASE startNode(link) WHEN old THEN draft ELSE other END AS start,
         CASE endNode(link) WHEN old THEN draft ELSE other END AS end
    CREATE (start)-[copy:$(type(link))]->(end)
    SET copy = properties(link)
}
WITH draft, old, coalesce(properties(old), {}) AS said, coalesce(labels(old), ['Corpus']) AS labels
REMOVE old:$(labels), draft:HiddenCorpus
SET old:HiddenCorpus, old.hidden_by = $home
SET draft = said, draft.name = $name, draft.version = $draft
SET draft:$(labels)
RETURN draft.name AS name
