/*
description = "How a document is posted, or who writes a register, as the tool movements tells it."
profile = "all"
position = 0
budget = 128000000
seconds = 60

[parameters]
name = { type = "string", required = true }
*/

-- @let
SELECT min(full_name) AS full_name, iif(min(full_name) LIKE 'Document.%', min(full_name), NULL) AS document,
       iif(min(full_name) LIKE '%Register.%', min(full_name), NULL) AS register, count(DISTINCT full_name) AS meanings
FROM resolve(:name, 'object') WHERE (full_name LIKE 'Document.%' OR full_name LIKE '%Register.%') AND full_name NOT LIKE '%.%.%';

-- @refuse
SELECT :name || iif(:meanings, ' may mean several things.', ' is not in the index.') WHERE :meanings != 1;

-- @fields
SELECT :full_name AS full_name, :document NOT NULL AS is_document;

-- @table registers limit=100000
SELECT document, register, is_declared, state, query, writer, loader, path_text, confidence, reason, runs_in
FROM posting_registers(:document, :register) ORDER BY runs_in, hop IS NULL, state != 'posted', is_declared DESC, document, register;

-- @table lines limit=100000
SELECT register, method, rel_path, line, document, hop, path_text, confidence, is_posting, runs_in,
       EXISTS (SELECT 1 FROM register_movements m WHERE m.document = w.document AND +m.register = w.register AND +m.origin = 'declared')
           AS is_declared,
       (SELECT root FROM files WHERE rel_path = w.rel_path) AS root
FROM posting_writes(:document, :register) w ORDER BY runs_in, is_declared DESC, NOT is_posting, hop, document, register, rel_path, line;
