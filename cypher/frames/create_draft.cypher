// Starts a draft, and retires any that a killed command left under this name.
CALL () {
    MATCH (left:DraftFrameLexicon {name: $name})
    SET left:RetiredFrameLexicon
    REMOVE left:DraftFrameLexicon
}
CREATE (draft:DraftFrameLexicon {name: $name, id: $id, lang: $lang, method: $method})
FOREACH (text IN $frames | CREATE (:HiddenFrame {lexicon: $name, text: text})-[:IN]->(draft))
