/* The libraries that a configuration declares to 1C's Standard Subsystems Library in `ПриДобавленииПодсистемы`, that library
   among them. `library` and `version` are read from a string, or from a function that only returns one. They are NULL where
   other code computes them; `library_text` and `version_text` show the code as written. */
WITH properties(property, assignment) AS (
    VALUES ('library', '(?im)^\s*\w+\.(?:Имя|Name)\s*='), ('version', '(?im)^\s*\w+\.(?:Версия|Version)\s*=')
),
assigned AS (
    SELECT m.id, m.module, m.root, m.rel_path, m.line, p.property,
           regexp_extract(m.body, p.assignment || '\s*([^;\n]*[^;\s])', 1) AS code,
           regexp_extract(m.body, p.assignment || '(?s:.*)' || p.assignment) IS NULL AS is_assigned_once
    FROM methods m CROSS JOIN properties p
    WHERE m.name IN ('ПриДобавленииПодсистемы', 'OnAddSubsystem') AND m.is_export
),
evaluated AS (
    SELECT a.*, CASE WHEN a.is_assigned_once THEN coalesce(
        regexp_extract(a.code, '^"([^"]*)"$', 1),
        (SELECT regexp_extract(f.body, '(?i)^[^(]*\(\)\s*(?:Экспорт|Export)?(?:\s|//.*\n)*(?:Возврат|Return)\s*"([^"]*)"\s*;', 1)
         FROM calls c CROSS JOIN methods f ON f.id = c.callee_id
         WHERE c.caller_id = a.id AND a.code = coalesce(c.receiver || '.', '') || c.callee_name || '()')) END AS value
    FROM assigned a WHERE a.code IS NOT NULL
)
SELECT max(CASE WHEN property = 'library' THEN value END) AS library,
       max(CASE WHEN property = 'version' THEN value END) AS version,
       max(CASE WHEN property = 'library' THEN code END) AS library_text,
       max(CASE WHEN property = 'version' THEN code END) AS version_text,
       module, root, rel_path, line
FROM evaluated
GROUP BY id
