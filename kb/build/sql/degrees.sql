-- F4 and F5. Degrees count distinct neighbours, once: a survivor may be left with fewer than the least.
WITH link AS (SELECT DISTINCT a, b FROM attestation WHERE rule IS NULL AND type <> 'RELATED'),
degree AS (SELECT id, count(*) AS degree FROM (SELECT unnest([a, b]) AS id FROM link) GROUP BY id)
SELECT attestation.* REPLACE (coalesce(rule, CASE
    WHEN least(coalesce(one.degree, 0), coalesce(other.degree, 0)) < $least THEN $too_few
    WHEN greatest(one.degree, other.degree) > $most THEN $too_few + 1
END)::UTINYINT AS rule)
FROM attestation LEFT JOIN degree one ON one.id = a LEFT JOIN degree other ON other.id = b
