// The terms that a term is linked to, or shares a meaning with, the strongest first.
MATCH (term) WHERE id(term) = $id
CALL (term) {
    MATCH (term)-[link:TRANSLATION|SYNONYM]-(other:Term) RETURN other, coalesce(toFloatOrNull(link.score), 0.5) AS score
    UNION ALL
    MATCH (term)-[ours:MEANS]->()<-[theirs:MEANS]-(other:Term)
    RETURN other, coalesce(toFloatOrNull(ours.score) * toFloatOrNull(theirs.score), 0.25) AS score
}
WITH other, max(score) AS score WHERE $to IS NULL OR other.lang IN $to
WITH other, score, COUNT { (other)-[:TRANSLATION|SYNONYM|MEANS]-() } AS links
ORDER BY score DESC, links DESC, other.text LIMIT 500
RETURN collect([id(other), other.text, other.lang, links, score]) AS terms
