// The translations of each text, by language and text, since ids change when a build swaps the store.
UNWIND $texts AS text
MATCH (:Term {lang: $lang, text: text})-[:TRANSLATION]-(other:Term)
RETURN text, collect(other.lang + other.text) AS translations
