/*
description = "Pairs of a document and a register: declared, or written by the document's own code."
profile = "all"
position = 0
budget = 4000000

[parameters]
focus = { type = "string" }
filter = { type = "string" }
*/

-- @table links limit=100000
SELECT document, register, max(origin = 'declared') AS is_declared, max(is_posting) AS is_posting
FROM register_movements
WHERE document IS NOT NULL AND (:focus IS NULL OR document = :focus OR register = :focus)
  AND (:filter IS NULL OR document LIKE '%' || :filter || '%' OR register LIKE '%' || :filter || '%')
GROUP BY document, register;
