-- id: missing-data-path
-- severity: error
-- peers: WrongDataPathForFormElements
-- means: A form's data path, a button or the query of a dynamic list names something that does not exist, or Designer
--   has marked the path with ~ as unresolved.
-- fix: Restore the attribute or command, or remove what shows it from the form.
-- means-ru: Путь к данным на форме, кнопка или запрос динамического списка ссылается на то, чего нет, либо Конфигуратор
--   пометил путь знаком ~ как неразрешённый.
-- fix-ru: Верните реквизит или команду либо уберите с формы то, что его показывает.
SELECT rel_path, line, referrer AS object, target, 'The form uses ' || target || ', which does not exist' AS message
FROM missing_references
WHERE +kind = 'form';
