-- A meaning takes the first source's gloss, in English if any has one.
WITH described AS (
    SELECT b AS id, min(pos) AS pos, arg_min(gloss, (NOT from_english, source, gloss)) AS gloss
    FROM attestation WHERE type = 'MEANS' GROUP BY b
)
SELECT id, lang, text, NULL AS key, pos, gloss FROM node LEFT JOIN described USING (id) WHERE lang = '' ORDER BY id
