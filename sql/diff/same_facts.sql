/* In place of `facts.sql` for the new version, when it is the old one: copies what was read of that. */

INSERT INTO root_keys SELECT 'new', root, root_key, prefix FROM root_keys WHERE side = 'old';
INSERT INTO things SELECT 'new', root_key, name, kind, parent, root, rel_path, line FROM things WHERE side = 'old';
INSERT INTO gaps SELECT 'new', root_key, path, kind, name FROM gaps WHERE side = 'old';
INSERT INTO facts SELECT 'new', root_key, kind, name, item, value, root, rel_path, line FROM facts WHERE side = 'old';
