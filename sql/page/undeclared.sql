/*
description = "The registers that a document's posting reaches through its movements, and that it does not declare."
profile = "all"
position = 0
budget = 4000000
seconds = 60
*/

-- @table links limit=100000
SELECT document, register, 0 AS is_declared, 1 AS is_posting FROM posting_writes() w WHERE hop NOT NULL AND is_posting
GROUP BY document, register
HAVING NOT EXISTS (SELECT 1 FROM register_movements d WHERE d.document = w.document AND +d.register = w.register AND +d.origin = 'declared');
