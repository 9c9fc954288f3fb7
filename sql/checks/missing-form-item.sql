-- id: missing-form-item
-- severity: warning
-- means: Code names an item that its form does not have, and the form is not seen to create items.
-- fix: Correct the name after Элементы, or restore the item.
SELECT rel_path, line, form AS object, method, name AS target, 'The form has no item ' || name AS message
FROM missing_form_items WHERE NOT may_be_created;
