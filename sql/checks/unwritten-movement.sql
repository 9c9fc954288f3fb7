-- id: unwritten-movement
-- severity: warning
-- means: A document declares a register that no code is seen to write for it. A document is left out if it is not posted.
--   The case is undecided if its posting fills a register, or hands on its record sets, by a name that cannot be told,
--   or if shared code outside posting writes the register.
-- fix: Write the movements, or remove the register from the document's RegisterRecords.
-- means-ru: У документа объявлен регистр, но не видно кода, который бы в него писал. Непроводимые документы не
--   проверяются. Случай остаётся нерешённым, если проведение выбирает регистр или модуль по имени, которое не
--   удалось определить, или если в регистр пишет общий код вне проведения.
-- fix-ru: Запишите движения или уберите регистр из движений документа.
SELECT m.rel_path, m.line, m.document AS object, m.register AS target, p.state = 'unknown' AS is_undecided,
       m.document || ' declares ' || m.register || ', and its posting reaches no line that writes it'
           || iif(p.state = 'unknown', coalesce(', though ' || p.writer || ' may', ''), '') AS message
FROM posting_registers() p
CROSS JOIN register_movements m ON m.document = p.document AND +m.register = p.register AND +m.origin = 'declared'
WHERE p.state IN ('unwritten', 'unknown');
