-- Numbers the forms in order. `rule` is the one that drops a form, if any.
CREATE TABLE sorted_form AS
SELECT lang, text, (CASE WHEN lang = '' THEN NULL {term_rules} END)::UTINYINT AS rule FROM form ORDER BY lang, text;
DROP TABLE form;
CREATE VIEW node AS SELECT rowid::INTEGER AS id, * FROM sorted_form;
