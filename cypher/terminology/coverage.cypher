// For each tag of a terminology, the concepts with a term from a file, with one from review, and with only proposals.
// :param {name: "glossary"}
MATCH (terminology:Terminology {name: $name})<-[:IN]-(concept:Concept)
WITH concept, coalesce(terminology.version, 0) AS version
CALL (concept, version) {
    MATCH (concept)<-[link:NAMES|PROPOSED_FOR]-(term)
    WHERE coalesce(link.since, 0) <= version < coalesce(link.until, version + 1)
    RETURN coalesce(link.tag, term.lang) AS tag,
           min(CASE WHEN type(link) = 'PROPOSED_FOR' THEN CASE WHEN link.decision IS NULL THEN 2 END
                    WHEN link.status = 'deprecated' THEN null WHEN link.rank IS NULL THEN 1 ELSE 0 END) AS kind
}
WITH tag, kind WHERE kind IS NOT NULL
RETURN tag, kind, count(*) AS concepts
