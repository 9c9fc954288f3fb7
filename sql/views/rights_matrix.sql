/* The main rights of each role to each object: 1 if granted, by the role's file or by default; 0 if denied; NULL if not given or
   if the object has no such right. `by_default` names those that the role has only because it sets rights for new objects. */
SELECT role, object,
       max(CASE WHEN right_name = 'Read' THEN granted END) AS can_read,
       max(CASE WHEN right_name = 'Insert' THEN granted END) AS can_insert,
       max(CASE WHEN right_name = 'Update' THEN granted END) AS can_update,
       max(CASE WHEN right_name = 'Delete' THEN granted END) AS can_delete,
       max(CASE WHEN right_name = 'Posting' THEN granted END) AS can_post,
       max(CASE WHEN right_name = 'View' THEN granted END) AS can_view,
       max(CASE WHEN right_name = 'Edit' THEN granted END) AS can_edit,
       max(CASE WHEN right_name = 'Use' THEN granted END) AS can_use,
       max(condition IS NOT NULL) AS is_restricted, root, min(rel_path) AS rel_path, coalesce(min(CASE WHEN origin = 'listed' THEN line END), min(line)) AS line,
       group_concat(CASE WHEN origin = 'default' THEN right_name END) AS by_default
FROM effective_rights
GROUP BY role, object, root
