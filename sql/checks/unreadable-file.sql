-- id: unreadable-file
-- severity: error
-- standard: 467
-- peers: ParseError
-- means: A module or metadata file could not be read in full, so no other check saw all of it.
-- fix: Correct the syntax error, resolve the merge conflict, or dump the file again.
-- means-ru: Модуль или файл метаданных не удалось прочитать полностью, поэтому остальные проверки видели его не
--   целиком.
-- fix-ru: Исправьте синтаксическую ошибку, разрешите конфликт слияния или выгрузите файл заново.
SELECT rel_path, line, issue AS target, detail AS message
FROM coverage
WHERE issue IN ('parse_error', 'unreadable', 'too_large', 'too_deep')
  AND EXISTS (SELECT 1 FROM json_each('["bsl", "os", "txt", "xml", "mdo", "form", "rights", "dcs", "bin", "oform", "cf", "cfe", "epf", "erf"]')
              WHERE rel_path LIKE '%.' || value);
