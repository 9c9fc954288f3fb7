-- id: unused-method
-- severity: warning
-- standard: 456
-- peers: UnusedLocalMethod, module-unused-method
-- means: Nothing uses a method that is not exported: no call, string, event or interceptor. Handlers whose names begin
--   with Подключаемый_ are left out.
-- fix: Delete it, or bind it to the event that it was written for.
-- means-ru: Неэкспортный метод нигде не используется: нет ни вызова, ни строки с именем, ни события, ни перехвата.
--   Обработчики с префиксом Подключаемый_ не проверяются.
-- fix-ru: Удалите его или свяжите с событием, для которого он написан.
WITH partly_read(rel_path) AS (
    SELECT rel_path FROM coverage WHERE issue IN ('parse_error', 'too_deep')
)
SELECT t.rel_path, t.line, t.object, t.full_name AS method, 'Nothing uses ' || t.full_name AS message
FROM methods t CROSS JOIN modules m ON m.id = t.module_id
WHERE t.is_export = 0
  AND NOT EXISTS (SELECT 1 FROM calls c WHERE c.callee_id = t.id AND +c.caller_id IS NOT t.id)
  AND NOT EXISTS (SELECT 1 FROM entry_points WHERE method_id = t.id)
  AND NOT EXISTS (SELECT 1 FROM extension_overrides WHERE target_id = t.id)
  AND t.name NOT LIKE 'Подключаемый%' AND t.name NOT LIKE 'Attachable%' AND +t.rel_path NOT IN partly_read
  -- Namesakes in the branches of an #Если share their callers.
  AND NOT EXISTS (SELECT 1 FROM methods n WHERE n.full_name = t.full_name AND +n.id != t.id)
  -- Only a form's own description tells which of its methods are handlers.
  AND CASE m.module_type
      WHEN 'FormModule' THEN EXISTS (SELECT 1 FROM form_elements WHERE form = m.owner)
          AND +t.root NOT IN (SELECT root FROM coverage WHERE issue = 'not_decoded')
      ELSE EXISTS (SELECT 1 FROM metadata WHERE full_name = m.owner) END
  AND t.possible_call_count = 0
  AND NOT EXISTS (SELECT 1 FROM modules s WHERE s.id = t.module_id AND (s.text LIKE '%"' || t.name || '%'));
/* Example:
Процедура Забытая()
//        ^^^^^^^ unused-method
    Забытая();
КонецПроцедуры

Procedure Named()
EndProcedure

Procedure Run() Export
    Execute("Named()");
EndProcedure
*/
