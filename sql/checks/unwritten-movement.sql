-- id: unwritten-movement
-- severity: warning
-- means: A document declares a register that no code is seen to write for it. A document is left out if it is not posted.
--   The case is undecided if its posting reaches code that chooses a register by a computed name.
-- fix: Write the movements, or remove the register from the document's RegisterRecords.
-- means-ru: У документа объявлен регистр, но не видно кода, который бы в него писал. Непроводимые документы не
--   проверяются. Случай остаётся нерешённым, если проведение выбирает регистр по вычисляемому имени.
-- fix-ru: Запишите движения или уберите регистр из движений документа.
WITH computing(id) AS (
    SELECT DISTINCT m.id FROM coverage c CROSS JOIN methods m ON m.full_name = c.subject
    WHERE c.issue = 'dynamic_code' AND +c.detail LIKE 'the register is chosen%'
), reaching(id) AS (
    SELECT id FROM computing
    UNION
    SELECT method_id FROM callers((SELECT json_group_array(id) FROM computing), 1000)
), unseen(document) AS (
    SELECT +m.object FROM reaching r CROSS JOIN methods m ON m.id = r.id WHERE +m.name IN ('ОбработкаПроведения', 'Posting')
)
SELECT rel_path, line, document AS object, register AS target, +document IN unseen AS is_undecided,
       document || ' declares ' || register || ', and its posting reaches no line that writes it'
           || iif(+document IN unseen, ', unless under a computed name', '') AS message
FROM register_movements
WHERE origin = 'declared' AND +document NOT IN (SELECT full_name FROM metadata_properties WHERE property = 'Posting' AND value = 'Deny')
  AND (document, register) NOT IN (SELECT document, register FROM posting_writes() WHERE document NOT NULL);
