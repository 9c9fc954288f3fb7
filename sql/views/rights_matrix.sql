/* The main rights of each role to each object: 1 if granted, 0 if denied, NULL if the role's file does not list it. */
SELECT role, object,
       max(CASE WHEN right_name = 'Read' THEN granted END) AS can_read,
       max(CASE WHEN right_name = 'Insert' THEN granted END) AS can_insert,
       max(CASE WHEN right_name = 'Update' THEN granted END) AS can_update,
       max(CASE WHEN right_name = 'Delete' THEN granted END) AS can_delete,
       max(CASE WHEN right_name = 'Posting' THEN granted END) AS can_post,
       max(CASE WHEN right_name = 'View' THEN granted END) AS can_view,
       max(CASE WHEN right_name = 'Edit' THEN granted END) AS can_edit,
       max(CASE WHEN right_name = 'Use' THEN granted END) AS can_use,
       max(condition IS NOT NULL) AS is_restricted, root, min(rel_path) AS rel_path, min(line) AS line
FROM role_rights
GROUP BY role, object, root
