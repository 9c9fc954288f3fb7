-- Interceptors bear the extension's prefix
-- Begin the name of each intercepting method with its extension's name prefix.
SELECT DISTINCT m.id, substr(m.name, 1, length(r.name_prefix)) = r.name_prefix COLLATE bsl
FROM extension_overrides o JOIN methods m ON m.id = o.ext_id JOIN roots r ON r.name = o.extension
WHERE r.name_prefix IS NOT NULL
