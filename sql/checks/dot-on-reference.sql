-- id: dot-on-reference
-- severity: warning
-- standard: 496
-- peers: reading-attribute-from-database
-- needs: code_findings
-- means: A loop reads an attribute through a dot on a reference. Each turn loads a whole object with its tabular
--   sections.
-- fix: Read the attributes of all the references with one query before the loop.
-- means-ru: В цикле реквизит читается через точку от ссылки. На каждой итерации загружается весь объект с табличными
--   частями.
-- fix-ru: Прочитайте реквизиты всех ссылок одним запросом до цикла.
SELECT rel_path, line, method, target, message
FROM code_findings WHERE check_id = 'dot-on-reference';
/* Example:
Процедура Показать(Имена) Экспорт
    Для Каждого Имя Из Имена Цикл
        Сорт = Справочники.Сорта.НайтиПоНаименованию(Имя);
        Сообщить(Сорт.Влага);
                    //^^^^^ dot-on-reference
    КонецЦикла;
КонецПроцедуры
*/
