-- id: lost-export
-- severity: warning
-- needs: base
-- means: Since the base index a method lost Экспорт, and a call on a value of unknown type still bears its name. If
--   that value is this form or object, the call now fails.
-- fix: Mark the method Экспорт again, or change the call.
-- means-ru: По сравнению с базовым индексом метод перестал быть экспортным, а вызов с его именем у значения
--   неизвестного типа остался. Если это значение — данная форма или объект, вызов завершится ошибкой.
-- fix-ru: Верните методу слово Экспорт или измените вызов.
SELECT c.rel_path, c.line, c.caller AS method, n.full_name AS target,
       n.full_name || ' is no longer exported, and this call may be to it' AS message
FROM base.methods b CROSS JOIN main.methods n ON n.full_name = b.full_name CROSS JOIN main.calls c ON c.callee_name = n.name
WHERE +b.is_export AND NOT n.is_export AND +n.root = +b.root
  AND +c.resolution = 'platform_var' AND c.arg_count BETWEEN n.required_count AND n.param_count;
