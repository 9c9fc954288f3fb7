/*
description = "The roots, and the platform's English names with their Russian ones."
profile = "all"
position = 0
budget = 4000000
*/

-- @table roots limit=10000
SELECT name, kind FROM roots;

-- @table types limit=100000
SELECT name_en, name FROM platform_types WHERE kind = 'type' AND name_en != name;

-- Where an English name has several Russian ones, the last one is shown.
-- @table members limit=100000
SELECT name_en, name FROM platform_members()
WHERE name_en != name AND (kind = 'event' OR kind = 'property' AND type LIKE '%MetadataObject')
GROUP BY name_en, name ORDER BY max(kind = 'event'), count(*);

-- @table standard_attributes limit=1000
SELECT name, full_name_ru FROM metadata
WHERE id IN (SELECT min(id) FROM metadata WHERE kind = 'StandardAttribute' GROUP BY +name);
