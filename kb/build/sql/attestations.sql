-- Each record between the numbers of its forms. `rule` is the one that drops it, if any.
SELECT CASE WHEN turned THEN id2 ELSE id1 END AS a, CASE WHEN turned THEN id1 ELSE id2 END AS b, * EXCLUDE (id1, id2)
FROM (
    SELECT one.id AS id1, other.id AS id2, type IN ('TRANSLATION', 'SYNONYM') AND one.id > other.id AS turned,
           type, nullif(relation, '') AS relation, source::SMALLINT AS source, nullif(pos, '') AS pos, sense, rank,
           nullif(gloss, '') AS gloss, implicit, frequency, lang1 = 'eng' AS from_english,
           coalesce(least(one.rule, other.rule), CASE WHEN lang2 = '' THEN NULL {link_rules} END)::UTINYINT AS rule,
           -- How much this one attestation says for the link. Dictionaries put the usual sense, and within it the usual
           -- word, first. Two terms that share a meaning multiply their scores, so each starts higher.
           (CASE type WHEN 'MEANS' THEN 0.7 ELSE 0.6 END
            * CASE WHEN implicit THEN 0.9 ELSE 1 END
            * CASE WHEN association > 0 THEN least(association, 1) ELSE 1 END
            * CASE WHEN frequency > 0 THEN frequency / (frequency + 1.0) ELSE 1 END
            / (1 + 0.5 * ln(greatest(sense, 1)) + 0.4 * ln(greatest(rank, 1))))::FLOAT AS strength
    FROM statement
    JOIN node one ON one.lang = lang1 AND one.text = text1
    JOIN node other ON other.lang = lang2 AND other.text = text2
)
