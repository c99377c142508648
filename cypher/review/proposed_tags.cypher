// The tags under which a terminology has undecided proposals.
MATCH (:Terminology {name: $name})<-[:IN]-(:Concept)<-[link:PROPOSED_FOR]-(term) WHERE link.decision IS NULL
RETURN DISTINCT coalesce(link.tag, term.lang) AS tag ORDER BY tag
