-- id: deleted-object-in-content
-- severity: warning
-- means: The content of a subsystem, common attribute, functional option or exchange plan holds the bare id of an object
--   that was deleted.
-- fix: Remove the entry from the content.
-- means-ru: В составе подсистемы или другого объекта осталась ссылка на удалённый объект.
-- fix-ru: Уберите ссылку из состава или верните объект.
WITH listed(owner, entry, root, rel_path, line) AS (
    SELECT subsystem, object, root, rel_path, line FROM subsystem_content
    UNION ALL SELECT option, object, root, rel_path, line FROM functional_option_content
    UNION ALL SELECT exchange_plan, object, root, rel_path, line FROM exchange_plan_content
    UNION ALL SELECT referrer, target, root, rel_path, line FROM metadata_references WHERE is_missing = 1 AND +kind = 'property'
)
SELECT rel_path, line, owner AS object, entry AS target, owner || ' lists ' || entry || ', the id of a deleted object' AS message
FROM listed
-- An extension gives ids to those objects of its base that it has not adopted.
WHERE +entry GLOB '????????-????-????-????-????????????' AND +root IN (SELECT name FROM roots WHERE kind = 'configuration');
