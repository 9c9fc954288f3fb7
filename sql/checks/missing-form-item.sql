-- id: missing-form-item
-- severity: warning
-- means: Code names an item that its form does not have, and the form is not seen to create items.
-- fix: Correct the name after Элементы, or restore the item.
-- means-ru: Код обращается к элементу, которого нет на форме, и не видно, чтобы форма создавала элементы.
-- fix-ru: Исправьте имя после Элементы или верните элемент.
SELECT rel_path, line, form AS object, method, name AS target, 'The form has no item `' || name || '`.' AS message
FROM missing_form_items WHERE NOT may_be_created;
