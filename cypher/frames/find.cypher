MATCH (lexicon:FrameLexicon {name: $name})
RETURN lexicon.name AS name
