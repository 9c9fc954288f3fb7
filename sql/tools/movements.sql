/*
description = """The registers that a document writes, or who writes a register: each register's query, \
writer and path from the posting handler, then every writing line."""
profile = "analysis"
position = 11
budget = 24000

[parameters]
document = { type = "string" }
register = { type = "string" }
substring = { type = "boolean", default = false, description = "Match part of a name" }
limit = { type = "integer", minimum = 1, description = "Rows in each table; 100 or fewer if left out" }
more = { type = "string", description = "A table's next rows; see `cut`" }
*/

-- @refuse if=!document,!register
SELECT 'Pass `document` or `register`.';

-- @let
WITH named(is_document, kind, full_name) AS (
    SELECT 1, 'Document', full_name FROM resolve(:document, 'object') WHERE full_name LIKE 'Document.%' AND full_name NOT LIKE '%.%.%'
    UNION
    SELECT 0, 'Register', full_name FROM resolve(:register, 'object') WHERE full_name LIKE '%Register.%' AND full_name NOT LIKE '%.%.%'
    UNION
    SELECT kind = 'Document', iif(kind = 'Document', kind, 'Register'), full_name FROM metadata
    WHERE :substring AND kind IN ('Document', 'AccumulationRegister', 'InformationRegister', 'AccountingRegister', 'CalculationRegister')
      AND name LIKE '%' || replace(replace(replace(iif(kind = 'Document', :document, :register), '\', '\\'), '%', '\%'), '_', '\_') || '%' ESCAPE '\'
), lists AS (
    SELECT json_group_array(full_name) FILTER (WHERE is_document) AS documents,
           json_group_array(full_name) FILTER (WHERE NOT is_document) AS registers
    FROM named
)
SELECT iif(:document IS NULL, '[null]', documents) AS documents, iif(:register IS NULL, '[null]', registers) AS registers,
       CASE WHEN :document NOT NULL AND documents = '[]' THEN :document WHEN :register NOT NULL AND registers = '[]' THEN :register END
           AS missing,
       coalesce(:limit, 100) AS most_registers,
       EXISTS (SELECT 1 FROM describe_tables WHERE name = 'register_queries' AND row_count NOT NULL) AS has_queries
FROM lists;

-- @refuse if=!substring
SELECT 'Several registers have that name. Pass one full name.', value AS full_name FROM json_each(:registers)
WHERE json_array_length(:registers) > 1;

-- @fields if=missing
SELECT 0 AS found, iif(:missing = :document, 'document ', 'register ') || :missing AS searched,
       coalesce((SELECT full_name || ' is not a ' || iif(:missing = :document, 'document.', 'register.') FROM resolve(:missing, 'object')),
                'It is not in the index. `substring` matches part of a name; `coverage` lists the files that could not be read.') AS hint;

-- @table near_names if=missing
SELECT DISTINCT full_name FROM near_names(:missing, 'object');

-- @table registers if=!missing limit=most_registers share=16
WITH found AS (
    SELECT p.*, rtrim(p.path_text, replace(p.path_text, '>', '')) AS calls
    FROM json_each(:documents) d CROSS JOIN json_each(iif(:document IS NULL, :registers, '[null]')) r
    CROSS JOIN posting_registers(d.value, r.value) p
    WHERE :register IS NULL OR p.register IN (SELECT value FROM json_each(:registers))
), ranked AS (
    SELECT *, row_number() OVER (ORDER BY runs_in, hop IS NULL, query IS NULL, state != 'posted', document, calls, register) AS position
    FROM found
)
SELECT iif(document = lag(document) OVER above, '…', document) AS document, register, state,
       replace(query, document || '.', '') AS query, writer, iif(loader = lag(loader) OVER above, '…', loader) AS loader,
       iif(calls != '' AND calls = lag(calls) OVER above, '…', path_text) AS path_text, confidence, runs_in, is_declared
FROM ranked WINDOW above AS (ORDER BY position) ORDER BY position;

-- @let
SELECT coalesce(:limit, iif(:found > 12, 25, 100)) AS most_declared, coalesce(:limit, iif(:found > 12, 5, 100)) AS most_writes;

-- @table declared if=!missing limit=most_declared
SELECT document, register, rel_path, line FROM register_movements
WHERE origin = 'declared' AND :document NOT NULL AND document IN (SELECT value FROM json_each(:documents))
  AND (:register IS NULL OR register IN (SELECT value FROM json_each(:registers)))
UNION ALL
SELECT document, register, rel_path, line FROM register_movements
WHERE origin = 'declared' AND :document IS NULL AND register IN (SELECT value FROM json_each(:registers))
ORDER BY document, register;

-- A register may have hundreds of documents, each with a long path in `registers`. Their names alone are short.
-- @table declared_names if=!missing,!document compacts=declared optional share=8
SELECT register, count(*) AS count, group_concat(substr(document, instr(document, '.') + 1), ', ') AS documents_text
FROM (SELECT DISTINCT register, document FROM register_movements
      WHERE origin = 'declared' AND register IN (SELECT value FROM json_each(:registers)) ORDER BY 1, 2)
GROUP BY register;

-- @table writes if=!missing limit=most_writes
SELECT w.document, w.register,
       EXISTS (SELECT 1 FROM register_movements m WHERE m.document = w.document AND +m.register = w.register AND m.origin = 'declared')
           AS is_declared,
       coalesce(w.path_text, w.method) AS path_text, w.hop, w.confidence, w.rel_path, w.line, w.runs_in
FROM json_each(:documents) d CROSS JOIN json_each(iif(:document IS NULL, :registers, '[null]')) r
CROSS JOIN posting_writes(d.value, r.value) w
WHERE :register IS NULL OR w.register IN (SELECT value FROM json_each(:registers))
ORDER BY w.runs_in, is_declared DESC, w.document IS NULL, w.hop IS NULL, w.hop, w.document, w.register, w.rel_path, w.line;

-- @fields if=!missing
SELECT iif(:found, 'A path shows what posting can reach, whatever its conditions. ', 'No movement is declared, and no writing line is known. ')
       || '`…` is as in the row above; in a path, up to the writer. `posting_registers()` says how each computed name was resolved.'
       || iif(:has_queries, '', ' This index is too old to have queries; build it again to see them.')
           AS hint;
