// Puts a draft in the place of the lexicon of its name. No row means that the draft is gone.
MATCH (draft:DraftFrameLexicon {id: $id})
CALL () {
    MATCH (old:FrameLexicon {name: $name})
    SET old:RetiredFrameLexicon
    REMOVE old:FrameLexicon
    WITH old
    MATCH (old)<-[:IN]-(frame:Frame)
    SET frame:HiddenFrame
    REMOVE frame:Frame
}
CALL (draft) {
    MATCH (draft)<-[:IN]-(frame:HiddenFrame)
    SET frame:Frame
    REMOVE frame:HiddenFrame
}
SET draft:FrameLexicon
REMOVE draft:DraftFrameLexicon, draft.id
RETURN draft.name AS name
