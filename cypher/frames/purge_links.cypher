// Deletes some links of retired lexicons, and returns their terms.
MATCH (:RetiredFrameLexicon)<-[:IN]-(:HiddenFrame)<-[link:HAS_FRAME]-(term)
WITH link, elementId(term) AS id LIMIT $limit
DELETE link
RETURN collect(DISTINCT id) AS terms
