MATCH (lexicon:RetiredFrameLexicon)
OPTIONAL MATCH (lexicon)<-[:IN]-(frame:HiddenFrame)
DETACH DELETE frame, lexicon
