-- id: missing-form-handler
-- severity: error
-- means: A form's event or command is bound to a procedure that its module lacks. The event is silently lost.
-- fix: Add the procedure, or clear the binding in the form.
-- means-ru: Событие или команда формы связаны с процедурой, которой нет в модуле. Событие молча теряется.
-- fix-ru: Добавьте процедуру или очистите привязку в форме.
SELECT rel_path, line, owner AS object, handler AS target,
       'The handler ' || handler || ' of ' || iif(kind = 'form_command' AND event != 'Action', 'the command ' || item, coalesce(item || '.', '') || event)
       || ' is not in the form''s module' AS message
FROM handler_bindings
WHERE is_missing = 1 AND +kind IN ('form_event', 'item_event', 'form_command');
