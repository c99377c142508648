-- Puts what the filter dropped back into `form` and `edge`.
INSERT INTO form
SELECT (SELECT coalesce(max(id), 0) FROM form) + row_number() OVER (ORDER BY lang, text), lang, text
FROM (SELECT lang1 AS lang, text1 AS text FROM dropped UNION SELECT lang2, text2 FROM dropped) ANTI JOIN form USING (lang, text);

CREATE TABLE restored AS
SELECT least(one.id, other.id) AS low, greatest(one.id, other.id) AS high, list(source) AS sources
FROM dropped
JOIN form one ON one.lang = lang1 AND one.text = text1 JOIN form other ON other.lang = lang2 AND other.text = text2
WHERE type <> 'RELATED' GROUP BY ALL;

CREATE VIEW kept AS SELECT least(a, b) AS low, greatest(a, b) AS high, sources FROM kept_link WHERE type <> 'RELATED';
-- Worked out once, since the counts read `edge` several times.
CREATE TABLE widened AS
SELECT low, high, list_distinct(list_concat(partly_kept.sources, restored.sources)) AS sources
FROM restored LEFT JOIN (FROM kept SEMI JOIN restored USING (low, high)) partly_kept USING (low, high);

CREATE OR REPLACE VIEW edge AS
SELECT low AS a, high AS b, sources FROM (FROM kept ANTI JOIN restored USING (low, high) UNION ALL FROM widened);
