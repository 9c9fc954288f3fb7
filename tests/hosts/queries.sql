-- One statement for each part of SQLite's API that the library uses, on an index of tests/sample.
-- answers.txt has what the sqlite3 shell prints for them.
SELECT 'look-up', caller, line FROM calls WHERE callee = 'погода.будетдождь' AND caller LIKE 'пОлив%';
SELECT 'join', count(*) FROM methods m JOIN calls c ON c.callee_id = m.id WHERE m.full_name = 'полив.полить';
SELECT 'order', full_name FROM methods WHERE module = 'Погода' ORDER BY full_name DESC;
SELECT 'collation', 'ЁЖ' = 'ёж' COLLATE bsl, 'ЕЖ' = 'ёж' COLLATE bsl;
SELECT 'like', 'ЁЖ_' LIKE 'ёж!_' ESCAPE '!', 120 LIKE '12_', 1.0 LIKE '1.0', NULL LIKE '%';
SELECT 'function', method, hop, confidence FROM callees('Полив.Полить', 1) WHERE method = 'Погода.БудетДождь';
SELECT 'argument from a join', s.text FROM (SELECT 'А, Б' list) JOIN split_arguments(list) s;
SELECT 'arguments in the branches of an OR', count(*) = (SELECT count(*) FROM callers('Полив.Норма', 2))
FROM callers('Полив.Норма') WHERE arg_depth = 1 AND hop = 1 OR arg_depth = 3 AND hop = 2;
SELECT 'join with no index', count(*) FROM methods a JOIN methods b ON a.signature = b.signature WHERE a.module = 'Погода';
SELECT 'threads', count(*) FROM grep('Функция БудетДождь');
-- A view may use only tables that call themselves harmless.
PRAGMA trusted_schema = OFF;
SELECT 'view', count(*) > 0 FROM hot_spots;
