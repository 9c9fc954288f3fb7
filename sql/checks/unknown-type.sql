-- id: unknown-type
-- severity: error
-- needs: code_findings
-- means: Новый or Тип("…") names a type that neither the platform nor the configuration has.
-- fix: Correct the name of the type, or restore the object.
-- means-ru: В Новый или Тип("…") назван тип, которого нет ни в платформе, ни в конфигурации.
-- fix-ru: Исправьте имя типа или верните объект.
SELECT rel_path, line, method, target, message, severity != 'error' AS is_undecided
FROM code_findings WHERE check_id = 'unknown-type';
/* Example:
Function Rows() Export
    Return New ValueTabel;
             //^^^^^^^^^^ unknown-type
EndFunction
*/
