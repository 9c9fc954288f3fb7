-- id: wrong-arguments.platform
-- needs: code_findings
-- The same for the platform's methods and constructors.
SELECT rel_path, line, method, target, message, severity != 'error' AS is_undecided
FROM code_findings WHERE check_id = 'wrong-arguments';
/* Example:
Функция Размер() Экспорт
    Список = Новый Массив;
    Возврат Список.Количество(1);
                 //^^^^^^^^^^ wrong-arguments
КонецФункции
*/
