-- Rows of (section, item, figure, value). Links between meanings are not counted: the thesis's graph has none.
WITH term AS (SELECT id, lang FROM form WHERE lang <> ''),
degree AS (
    SELECT floor(log2(count(*)))::INTEGER AS power FROM (SELECT a AS id FROM edge UNION ALL SELECT b FROM edge) SEMI JOIN term USING (id) GROUP BY id
),
attested AS NOT MATERIALIZED (SELECT a, b, unnest(sources) AS source FROM edge),
source_terms AS (
    SELECT source, count(*) AS terms, count(DISTINCT lang) AS languages
    FROM (SELECT source, a AS id FROM attested UNION SELECT source, b FROM attested) JOIN term USING (id) GROUP BY source
)
SELECT section, item, figure, value FROM (
    SELECT 'graph' AS section, '' AS item, 'terms' AS figure, count(*) AS value, 1 AS place FROM term
    UNION ALL SELECT 'graph', '', 'meanings', count(*), 2 FROM form WHERE lang = ''
    UNION ALL SELECT 'graph', '', 'links', count(*), 3 FROM edge
    UNION ALL SELECT 'graph', '', 'languages', count(DISTINCT lang), 4 FROM term
    UNION ALL SELECT 'links by number of sources', number::VARCHAR, 'links', count(*), number
              FROM (SELECT len(sources) AS number FROM edge) GROUP BY number
    UNION ALL SELECT 'terms by degree', CASE power WHEN 0 THEN '1' ELSE (1 << power) || '-' || ((2 << power) - 1) END,
                     'terms', count(*), power FROM degree GROUP BY power
    UNION ALL SELECT 'sources', source, 'links', count(*), 0 FROM attested GROUP BY source
    UNION ALL SELECT 'sources', source, 'terms', terms, 0 FROM source_terms
    UNION ALL SELECT 'sources', source, 'languages', languages, 0 FROM source_terms
    UNION ALL SELECT 'language pairs', first || '-' || second, 'links', count(*), -count(*)
              FROM (
                  SELECT least(one.lang, other.lang) AS first, greatest(one.lang, other.lang) AS second
                  FROM edge JOIN term one ON one.id = a JOIN term other ON other.id = b
              ) GROUP BY first, second
) ORDER BY section, place, item, figure DESC
