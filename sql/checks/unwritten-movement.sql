-- id: unwritten-movement
-- severity: warning
-- means: A document declares a register that no code is seen to write for it. A register chosen by a computed name is
--   not seen.
-- fix: Write the movements, or remove the register from the document's RegisterRecords.
SELECT rel_path, line, document AS object, register AS target,
       document || ' declares ' || register || ', and its posting reaches no line that writes it' AS message
FROM register_movements
WHERE origin = 'declared' AND (document, register) NOT IN (SELECT document, register FROM posting_writes() WHERE document NOT NULL);
