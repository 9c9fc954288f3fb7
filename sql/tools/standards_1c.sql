/*
description = "Look up 1C development standards before writing or reviewing code: built-in rules, and articles if imported."
profile = "scout"
position = 9
budget = 12000

[parameters]
view = { type = "string", choices = ["search", "catalog", "article", "clause", "practices"] }
query = { type = "string" }
rule_id = { type = "string" }
article_id = { type = "string", description = "A standard's number" }
clause_id = { type = "string" }
offset = { type = "integer", default = 0, minimum = 0 }
limit = { type = "integer", default = 15, minimum = 1 }
*/

-- With no view, the other arguments choose it. `std455` and `#std455` are 455, and `1.2.` is 1.2.
-- @let
WITH chosen(view) AS (
    SELECT coalesce(:view, CASE WHEN :clause_id IS NOT NULL THEN 'clause' WHEN :article_id IS NOT NULL THEN 'article'
                                WHEN :query IS NOT NULL THEN 'search' WHEN :rule_id IS NOT NULL THEN 'practices'
                                ELSE 'catalog' END)
)
SELECT view, view = 'search' AS searches, view = 'catalog' AS lists, view IN ('article', 'clause') AS reads,
       view IN ('search', 'practices') AS shows_rules,
       coalesce(CAST(ltrim(lower(:article_id), '#std ') AS INTEGER),
                (SELECT standard FROM standards WHERE rule_id = :rule_id)) AS number,
       iif(view = 'clause', rtrim(trim(:clause_id), '.'), NULL) AS clause,
       iif(view = 'practices', NULL, EXISTS (SELECT 1 FROM standard_clauses)) AS imported
FROM chosen;

-- @refuse
SELECT 'Pass `query`, or use view=catalog to list the standards.' WHERE :searches AND coalesce(:query, :rule_id) IS NULL
UNION ALL
SELECT 'Pass `article_id`, such as 455. view=catalog lists them.' WHERE :reads AND :number IS NULL
UNION ALL
SELECT 'Pass `clause_id`, such as 1.2. view=article lists them.' WHERE :view = 'clause' AND :clause IS NULL;

-- @table rules if=shows_rules,query limit=limit offset=offset
SELECT rule_id, standard, guidance, check_id, clause_id FROM standards(:query) WHERE :number IS NULL OR standard = :number;

-- @table rules if=shows_rules,!query limit=limit offset=offset
SELECT rule_id, standard, guidance, check_id, clause_id FROM standards
WHERE (:rule_id IS NULL OR rule_id = :rule_id) AND (:number IS NULL OR standard = :number);

-- @table clauses if=searches,query,imported limit=limit offset=offset
SELECT article_id, clause_id, title, substr(text, 1, 160) || iif(length(text) > 160, '…', '') AS excerpt
FROM standard_clauses(:query) WHERE :number IS NULL OR article_id = :number;

-- @table articles if=lists limit=limit offset=offset
SELECT article_id, max(title) AS title, count(clause_id) AS clauses, group_concat(rule_id, ', ') AS rules_text
FROM (SELECT article_id, title, clause_id, NULL AS rule_id FROM standard_clauses
      UNION ALL
      SELECT standard, NULL, NULL, rule_id FROM standards)
GROUP BY article_id ORDER BY article_id;

-- @fields if=reads
SELECT :number AS article_id, (SELECT title FROM standard_clauses WHERE article_id = :number) AS title;

-- A clause comes with those under it: 2 brings 2.1 and 2.2.
-- @table clauses if=reads,imported limit=limit offset=offset
SELECT clause_id, text FROM standard_clauses
WHERE article_id = :number AND (:clause IS NULL OR substr(clause_id || '.', 1, length(:clause) + 1) = :clause || '.');

-- @table rules if=reads,!clause
SELECT rule_id, guidance, check_id, clause_id FROM standards WHERE standard = :number;

-- @fields if=!found
SELECT 0 AS found, coalesce(:query, :rule_id, :article_id || coalesce(' clause ' || :clause, '')) AS searched,
       (SELECT group_concat(clause_id, ', ') FROM standard_clauses WHERE :reads AND article_id = :number) AS clauses_text,
       'Nothing matches. Try fewer words, or view=catalog.' AS hint;

-- @fields
SELECT 'Only the built-in rules are here. For the articles, run `gyrfalcon standards import DIR` on a checkout of zeegin/v8std.'
           AS note
WHERE :imported = 0;
