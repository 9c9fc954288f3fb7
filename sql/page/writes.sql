/*
description = "The lines that write a register, or a document's registers: its own lines, and shared ones."
profile = "all"
position = 0
budget = 4000000

[parameters]
name = { type = "string", required = true }
*/

-- @table lines limit=200
SELECT register, method, rel_path, line FROM register_movements
WHERE origin = 'code' AND (register = :name OR document = :name OR document IS NULL
      AND register IN (SELECT register FROM register_movements WHERE document = :name))
ORDER BY document IS NULL, register, rel_path, line;
