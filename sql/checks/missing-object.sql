-- id: missing-object
-- severity: error
-- means: Code or metadata names an object or a field that does not exist, as in Справочники.X or
--   Метаданные.Справочники.X.
-- fix: Correct the name, restore the object, or test that its subsystem exists first.
-- means-ru: Код или метаданные ссылаются на несуществующий объект или поле, например в Справочники.X или
--   Метаданные.Справочники.X.
-- fix-ru: Исправьте имя, верните объект или сначала проверьте, что его подсистема существует.
SELECT rel_path, line, referrer AS object, method, target,
       (SELECT message FROM fault_message('missing_object', target)) AS message
FROM missing_references
WHERE +kind = 'code' AND category NOT IN ('value', 'named') AND NOT is_optional
   OR +kind IN ('type', 'subsystem', 'property') AND category IN ('object', 'named');
