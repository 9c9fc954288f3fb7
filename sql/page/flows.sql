/*
description = "Pairs of a document and a register."
profile = "all"
position = 0
budget = 4000000

[parameters]
focus = { type = "string" }
filter = { type = "string" }
*/

-- @table links limit=20000
SELECT document, register, max(origin = 'declared') AS is_declared
FROM register_movements
WHERE document IS NOT NULL AND (:focus IS NULL OR document = :focus OR register = :focus)
  AND (:filter IS NULL OR document LIKE '%' || :filter || '%' OR register LIKE '%' || :filter || '%')
GROUP BY document, register;
