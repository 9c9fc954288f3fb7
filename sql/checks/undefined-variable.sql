-- id: undefined-variable
-- severity: error
-- standard: 467
-- needs: code_findings
-- means: Code reads a name that nothing declares, or reads a variable above its first assignment. The module does not
--   compile.
-- fix: Correct the name, assign the variable first, or restore the attribute or the module.
-- means-ru: Код читает имя, которое нигде не объявлено, или читает переменную выше первого присваивания. Модуль не
--   скомпилируется.
-- fix-ru: Исправьте имя, сначала присвойте переменной значение либо верните реквизит или модуль.
SELECT rel_path, line, method, target, message, severity != 'error' AS is_undecided
FROM code_findings WHERE check_id = 'undefined-variable';
/* Example:
Функция Сумма(Рамка) Экспорт
    Возврат Рмка + 1;
          //^^^^ undefined-variable
КонецФункции
*/
