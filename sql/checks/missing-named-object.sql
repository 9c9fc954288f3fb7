-- id: missing-named-object
-- severity: error
-- means: Code names a form, template, role, functional option or session parameter that does not exist.
-- fix: Correct the name, or restore the object.
-- means-ru: Код называет форму, макет, роль, функциональную опцию или параметр сеанса, которых нет.
-- fix-ru: Исправьте имя или верните объект.
SELECT rel_path, line, referrer AS object, method, target,
       (SELECT message FROM fault_message('missing_object', target)) AS message
FROM missing_references
WHERE +kind = 'code' AND category = 'named' AND NOT is_optional;
