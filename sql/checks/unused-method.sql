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
WITH uncalled AS (
    SELECT t.id, t.module_id, t.name, t.full_name, t.object, t.root, t.rel_path, t.line
    FROM methods t
    WHERE +t.is_export = 0
      AND NOT EXISTS (SELECT 1 FROM entry_points WHERE method_id = t.id)
      AND NOT EXISTS (SELECT 1 FROM calls c WHERE c.callee_id = t.id AND +c.caller_id IS NOT t.id)
    -- The limit keeps SQLite from running the costly tests below on every method.
    LIMIT -1
), unused AS (
    SELECT t.* FROM uncalled t CROSS JOIN modules m ON m.id = t.module_id
    WHERE CASE
        WHEN t.name LIKE 'Подключаемый%' OR t.name LIKE 'Attachable%' THEN 0
        WHEN EXISTS (SELECT 1 FROM extension_overrides WHERE target_id = t.id) THEN 0
        WHEN t.rel_path IN (SELECT rel_path FROM coverage WHERE issue IN ('parse_error', 'too_deep')) THEN 0
        -- Namesakes in the branches of an #Если share their callers.
        WHEN EXISTS (SELECT 1 FROM methods n WHERE n.full_name = t.full_name AND +n.id != t.id) THEN 0
        -- Only the description of a form or an object tells which methods are its handlers.
        WHEN NOT EXISTS (SELECT 1 FROM metadata WHERE full_name = m.owner) THEN 0
        WHEN m.module_type = 'FormModule' AND (NOT EXISTS (SELECT 1 FROM form_elements WHERE form = m.owner)
            OR t.root IN (SELECT root FROM coverage WHERE issue = 'not_decoded')) THEN 0
        ELSE (SELECT possible_call_count FROM methods WHERE id = t.id) = 0 END
), quoted(module_id, name) AS (
    -- The word after each quote of a module, since a string may name the method. JSON is how SQL splits a text.
    SELECT m.id, regexp_extract(piece.value, '^\w+')
    FROM modules m CROSS JOIN json_each('[' || replace(json_quote(m.text || ' '), '\"', '","') || ']') piece
    WHERE m.id IN (SELECT module_id FROM unused) AND piece.key > 0
)
SELECT rel_path, line, object, full_name AS method, 'Nothing uses ' || full_name AS message
FROM unused WHERE (module_id || ' ' || name) COLLATE bsl NOT IN (SELECT module_id || ' ' || name FROM quoted WHERE name NOT NULL);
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
