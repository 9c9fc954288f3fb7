-- id: missing-member
-- severity: error
-- peers: UnknownMember, dynamic-access-method-not-found
-- needs: code_findings
-- means: Code uses a method, a property, a key or a column that its value lacks. It is reported only where the type and
--   all its members are known.
-- fix: Correct the name, or add the key, the column or the attribute.
-- means-ru: Код обращается к методу, свойству, ключу или колонке, которых у значения нет. Замечание выдаётся, только
--   когда известны и тип, и весь его состав.
-- fix-ru: Исправьте имя или добавьте ключ, колонку или реквизит.
SELECT rel_path, line, method, target, message, severity != 'error' AS is_undecided
FROM code_findings WHERE check_id = 'missing-member';
/* Example:
Функция Размер() Экспорт
    Список = Новый Массив;
    Возврат Список.Длина();
                 //^^^^^ missing-member
КонецФункции
*/
