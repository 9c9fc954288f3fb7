-- id: undeclared-movement
-- severity: error
-- means: Posting writes a register that the document does not declare. A shared line counts if no document that
--   reaches it declares the register.
-- fix: Add the register to the document's RegisterRecords, or remove the write.
-- means-ru: Проведение пишет в регистр, которого нет среди движений документа. Общая строка учитывается, если регистр
--   не объявлен ни у одного документа, который до неё доходит.
-- fix-ru: Добавьте регистр в движения документа или уберите запись.
SELECT w.rel_path, w.line, w.method, w.register AS target,
       min(w.document) || ' does not declare ' || w.register || ' among its movements' AS message
FROM posting_writes() w
WHERE w.document NOT NULL AND w.is_posting
  AND EXISTS (SELECT 1 FROM metadata m WHERE m.full_name = w.document AND +m.belonging = 'own')
GROUP BY w.rel_path, w.line, w.register
HAVING max(w.reason IS NULL) AND NOT max(EXISTS (
    SELECT 1 FROM register_movements d WHERE d.document = w.document AND +d.register = w.register AND +d.origin = 'declared'))
   AND EXISTS (SELECT 1 FROM metadata_references r
               WHERE r.target = w.register AND +r.rel_path = w.rel_path AND +r.line = w.line AND +r.access = 'write' AND r.is_certain);
