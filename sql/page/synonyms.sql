/*
description = "The objects and elements that have a word in their synonym, with either of its two spellings of ё."
profile = "all"
position = 0
budget = 4000000

[parameters]
word = { type = "string", required = true }
*/

-- @table names limit=1000000
SELECT full_name, synonym FROM metadata WHERE synonym LIKE '%' || replace(replace(:word, 'е', '_'), 'ё', '_') || '%';
