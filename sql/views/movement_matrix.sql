/* Each document and register: whether it is declared, how many lines of the document's own code write it, and how many lines of shared code write that register for any document. */
SELECT m.document, m.register, max(m.origin = 'declared') AS is_declared, sum(m.origin = 'code') AS own_writes,
       (SELECT count(*) FROM register_movements s WHERE s.register = m.register AND +s.document IS NULL) AS shared_writes
FROM register_movements m
WHERE m.document IS NOT NULL
GROUP BY m.document, m.register
