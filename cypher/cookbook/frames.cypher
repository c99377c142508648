// A verb's frames beside those of its translations, from the lexicons that `frames --into` has stored.
// :param {verb: "donner", from: "fra", to: "eng"}
MATCH (verb:Term {lang: $from, text: $verb})-[link:TRANSLATION]-(other:Term {lang: $to})
WITH other, link,
     COLLECT { MATCH (verb)-[has:HAS_FRAME {kept: true}]->(f:Frame) RETURN f.text ORDER BY has.count DESC, f.text } AS frames,
     COLLECT { MATCH (other)-[has:HAS_FRAME {kept: true}]->(f:Frame) RETURN f.text ORDER BY has.count DESC, f.text } AS its_frames
WHERE its_frames <> []
RETURN other.text AS translation, frames, its_frames, [frame IN frames WHERE frame IN its_frames] AS shared
ORDER BY link.score DESC, translation
