//! Queries that code builds and runs: whole texts, temporary tables across texts, parameters and findings.

use crate::support::Project;

const PROBE: &str = "CommonModules/Склад/Ext/Module.bsl";

fn with_module(code: &str) -> Project {
    let project = Project::copy_of("fixtures/shop");
    project.write(PROBE, code);
    project.built()
}

/// The fields that the module's queries name, with their lines. `?` marks a guess.
fn fields(project: &Project) -> Vec<String> {
    project.rows(&format!(
        "SELECT r.line || ' ' || m.name || iif(r.is_certain, '', '?') FROM metadata_references r
         JOIN metadata m ON m.full_name = r.target
         WHERE r.rel_path = '{PROBE}' AND m.kind IN ('Attribute', 'Dimension', 'Resource') ORDER BY r.line, m.name"
    ))
}

/// Holds what `check_bsl` finds against the comments `// expect: kind…` of a module.
#[track_caller]
fn assert_findings(code: &str) {
    let expected: Vec<String> = (code.lines().zip(1..))
        .filter_map(|(line, number)| Some((line.split_once("// expect: ")?.1, number)))
        .flat_map(|(kinds, number)| kinds.split(' ').map(move |kind| format!("{number}|{kind}")))
        .collect();
    let sql = format!(
        "SELECT e.line, e.kind FROM modules m, check_bsl(m.text, m.name) e
         WHERE m.rel_path = '{PROBE}' AND e.severity != 'info' AND e.kind != 'unused_variable' ORDER BY e.line, e.col"
    );
    assert_eq!(with_module(code).rows(&sql), expected);
}

/// A method that runs each text as it is, with what is expected on its line.
fn running(texts: &[(&str, &str)]) -> String {
    let run = |(text, kinds): &(&str, &str)| {
        let comment = if kinds.is_empty() { String::new() } else { format!(" // expect: {kinds}") };
        format!("Запрос = Новый Запрос(\"{text}\"); Запрос.Выполнить();{comment}\n")
    };
    format!("Процедура Проба() Экспорт\n{}КонецПроцедуры\n", texts.iter().map(run).collect::<String>())
}

#[test]
fn every_field_of_a_built_text_keeps_its_line() {
    let project = with_module(
        r#"Процедура Проба(Отбор) Экспорт
        Части = Новый Массив;
        Части.Добавить(Начало("Ц"));
        Если Отбор Тогда Части.Добавить("ГДЕ Цена > 0"); КонецЕсли;
        Текст = СтрСоединить(Части, Символы.ПС);
        Текст = СтрЗаменить(Текст, "&Поле", "Ц.Товар.Артикул");
        Запрос = Новый Запрос(Текст);
        Запрос.Выполнить();
    КонецПроцедуры
    Функция Начало(Имя)
        Возврат СтрШаблон("ВЫБРАТЬ &Поле КАК П, %1.Товар ИЗ РегистрСведений.Цены КАК %1", Имя);
    КонецФункции"#,
    );
    assert_eq!(fields(&project), ["4 Цена", "6 Артикул", "6 Товар", "11 Товар"]);
}

#[test]
fn a_temporary_table_is_known_in_the_code_that_runs_with_its_maker() {
    let project = with_module(
        r#"Процедура Проба(Менеджер) Экспорт
        Создать(Менеджер);
        Т = "ВЫБРАТЬ ВТ.Что.Артикул ИЗ ВТ КАК ВТ";
    КонецПроцедуры
    Процедура Создать(Менеджер)
        Т = "ВЫБРАТЬ Ц.Товар КАК Что ПОМЕСТИТЬ ВТ ИЗ РегистрСведений.Цены КАК Ц";
    КонецПроцедуры
    Процедура Чужая() Экспорт
        Т = "ВЫБРАТЬ ВТ.Что.Вид ИЗ ВТ КАК ВТ";
    КонецПроцедуры"#,
    );
    assert_eq!(fields(&project), ["3 Артикул", "3 Товар", "6 Товар", "9 Вид?", "9 Товар?"]);
}

#[test]
fn texts_that_wait_for_each_others_tables_are_survived() {
    let text = |from: usize, to: usize| format!("Т = \"ВЫБРАТЬ А.Что КАК Что ПОМЕСТИТЬ ВТ{to} ИЗ ВТ{from} КАК А\";\n");
    let ring: String = (0..200).map(|at| text((at + 1) % 200, at)).collect();
    let project = with_module(&format!("Процедура Проба() Экспорт\n{ring}КонецПроцедуры"));
    assert_eq!(project.rows(&format!("SELECT count(*) FROM queries WHERE rel_path = '{PROBE}'")), ["200"]);
}

#[test]
fn a_text_of_too_many_ways_or_unknown_parts_stays_open_and_says_so() {
    let branches = "Если А Тогда Т = Т + \" И Т.Артикул <> &Нет\"; КонецЕсли; ".repeat(300);
    let doubled = "Т = Т + Т; ".repeat(60);
    let start = "Т = \"ВЫБРАТЬ Т.Вид, СУММА(1) КАК С ИЗ Справочник.Товары КАК Т ГДЕ ИСТИНА\";";
    let run = "Запрос = Новый Запрос(Т); Настроить(Запрос); Запрос.Выполнить();";
    let code = format!(
        "Процедура Проба(А) Экспорт\n{start} {branches}\n{run}\n{start} {doubled}\n{run}\n{start} Т = Т + А;\n{run}
        КонецПроцедуры\nПроцедура Настроить(Запрос) Запрос.Текст = \"\"; КонецПроцедуры"
    );
    assert_findings(&code);
    let sql =
        format!("SELECT line FROM coverage WHERE rel_path = '{PROBE}' AND detail LIKE '%text is built%' ORDER BY 1");
    assert_eq!(with_module(&code).rows(&sql), ["3", "5", "7"]);
}

#[test]
fn what_cannot_run_is_an_error() {
    assert_findings(&running(&[
        ("ВЫБРАТЬ Т.Вид, Т.Артикул, СУММА(1) ИЗ Справочник.Товары Т СГРУППИРОВАТЬ ПО Т.Вид", "invalid_query"),
        ("ВЫБРАТЬ Вид, КОЛИЧЕСТВО(*) ИЗ Справочник.Товары", "invalid_query"),
        ("ВЫБРАТЬ Вид, Т.Вид.Порядок, МАКСИМУМ(Т.Артикул), 1 ИЗ Справочник.Товары Т СГРУППИРОВАТЬ ПО Т.Вид", ""),
        (
            "ВЫБРАТЬ Д.Номер, Д.Товары.(СУММА(Количество), Товар) ИЗ Документ.Продажа Д СГРУППИРОВАТЬ ПО Д.Товары.(Товар)",
            "",
        ),
        ("ВЫБРАТЬ Товар ИЗ РегистрСведений.Цены Ц, РегистрНакопления.Запасы З", "invalid_query"),
        ("ВЫБРАТЬ Цена ИЗ РегистрСведений.Цены Ц, РегистрНакопления.Запасы З", ""),
        ("ВЫБРАТЬ Вес ИЗ РегистрСведений.Цены Ц, РегистрНакопления.Запасы З", "missing_query_field"),
        ("ВЫБРАТЬ 1, 2 ОБЪЕДИНИТЬ ВСЕ ВЫБРАТЬ 1", "invalid_query"),
        ("ВЫБРАТЬ * ИЗ Справочник.Товары ОБЪЕДИНИТЬ ВСЕ ВЫБРАТЬ 1", ""),
        ("ВЫБРАТЬ COALESCE(Т.Вид, 0) ИЗ Справочник.Товары Т", "invalid_query"),
        ("ВЫБРАТЬ НАЧАЛОПЕРИОДА(Д.Дата, ВЕК) ИЗ Документ.Продажа Д", "invalid_query"),
        ("ВЫБРАТЬ РАЗНОСТЬДАТ(Д.Дата, Д.Дата, ДЕНЬ), СТРОКА(ГОД(Д.Дата)) ИЗ Документ.Продажа Д", ""),
        ("ВЫБРАТЬ Т.Вид, ИЗ Справочник.Товары КАК Т", "invalid_query"),
        ("ВЫБРАТЬ Т.Вид КАК В ПОМЕСТИТЬ ВТ ИЗ Справочник.Товары Т; ВЫБРАТЬ ВТ.Вид ИЗ ВТ", "missing_query_field"),
        ("ВЫБРАТЬ П.Вид, П.Артикул ИЗ (ВЫБРАТЬ Т.Вид ИЗ Справочник.Товары Т) П", "missing_query_field"),
        ("ВЫБРАТЬ Т.Вид ПОМЕСТИТЬ Виды ИЗ Справочник.Товары Т; ВЫБРАТЬ Виды.Вид", ""),
    ]));
}

#[test]
fn what_costs_too_much_is_a_warning() {
    assert_findings(&running(&[
        ("ВЫБРАТЬ З.Товар ИЗ РегистрНакопления.Запасы.Остатки(, ) З", "virtual_table_unfiltered"),
        ("ВЫБРАТЬ З.Товар ИЗ РегистрНакопления.Запасы.Остатки(, Товар ЕСТЬ NULL) З", ""),
        ("ВЫБРАТЬ Ц.Цена ИЗ РегистрСведений.Цены.СрезПоследних Ц ГДЕ Ц.Товар ЕСТЬ NULL", "virtual_table_unfiltered"),
        ("ВЫБРАТЬ Ц.Цена ИЗ РегистрСведений.Цены.СрезПоследних Ц ГДЕ Ц.Цена > 0", ""),
        ("ВЫБРАТЬ П.А ИЗ Справочник.Товары Т ЛЕВОЕ СОЕДИНЕНИЕ (ВЫБРАТЬ 1 КАК А) П ПО ИСТИНА", "join_to_subquery"),
        ("ВЫБРАТЬ ПЕРВЫЕ 5 Т.Вид ИЗ Справочник.Товары Т", "top_without_order"),
        ("ВЫБРАТЬ ПЕРВЫЕ 5 Т.Вид ИЗ Справочник.Товары Т УПОРЯДОЧИТЬ ПО Вид", ""),
        ("ВЫБРАТЬ ПЕРВЫЕ 1 Т.Вид ИЗ Справочник.Товары Т", ""),
        ("ВЫБРАТЬ 1 КАК А ПОМЕСТИТЬ ВТ; ВЫБРАТЬ Т.Вид ИЗ Справочник.Товары Т; УНИЧТОЖИТЬ ВТ", "unused_temp_table"),
        (
            "ВЫБРАТЬ П.С.ПометкаУдаления ИЗ (ВЫБРАТЬ Ссылка КАК С ИЗ Справочник.Товары ОБЪЕДИНИТЬ ВЫБРАТЬ Ссылка ИЗ Документ.Продажа) П",
            "composite_dereference",
        ),
    ]));
}

#[test]
fn a_fault_that_other_code_may_mend_is_not_reported() {
    assert_findings(
        r#"Функция Начало() Экспорт
        Возврат "ВЫБРАТЬ ПЕРВЫЕ 9 Т.Вид, СУММА(1) КАК С ИЗ Справочник.Товары КАК Т";
    КонецФункции
    Процедура Проба(А, Менеджер) Экспорт
        Текст = "ВЫБРАТЬ Т.Вид, СУММА(1) КАК С ИЗ Справочник.Товары КАК Т";
        Если А Тогда Текст = Текст + " СГРУППИРОВАТЬ ПО Т.Вид"; КонецЕсли;
        Запрос = Новый Запрос(Текст);
        Если А Тогда Запрос.Выполнить(); КонецЕсли;
        Запрос = Новый Запрос("ВЫБРАТЬ Т.Вид ПОМЕСТИТЬ ВТ ИЗ Справочник.Товары КАК Т");
        Запрос.МенеджерВременныхТаблиц = Менеджер;
        Запрос.Выполнить();
    КонецПроцедуры"#,
    );
}

const PARAMETERS: &str = r#"Процедура Забыт(А) Экспорт
        Запрос = Новый Запрос;
        Запрос.Текст = "ВЫБРАТЬ Т.Вид ИЗ Справочник.Товары КАК Т ГДЕ Т.Вид = &Вид";
        Если А Тогда Запрос.Текст = Запрос.Текст + " И Т.Артикул = &Артикул"; КонецЕсли; // expect: query_parameter_not_set
        Запрос.Параметры.Вставить("вид", А);
        Запрос.Выполнить();
    КонецПроцедуры
    Процедура ИмяНеИзвестно(Имя) Экспорт
        Запрос = Новый Запрос("ВЫБРАТЬ Т.Вид ИЗ Справочник.Товары КАК Т ГДЕ Т.Вид = &Любой");
        Запрос.УстановитьПараметр(Имя, 1);
        Запрос.Выполнить();
    КонецПроцедуры
    Процедура Чужой(Запрос) Экспорт
        Запрос.Текст = "ВЫБРАТЬ Т.Вид ИЗ Справочник.Товары КАК Т ГДЕ Т.Вид = &Чужой";
        Запрос.Выполнить();
    КонецПроцедуры
    Процедура Склеен(Виды) Экспорт
        Текст = "";
        Для Каждого Вид Из Виды Цикл
            Если Текст <> "" Тогда Текст = Текст + " ОБЪЕДИНИТЬ "; КонецЕсли;
            Текст = Текст + "ВЫБРАТЬ Т.Вид ИЗ Справочник.Товары КАК Т ГДЕ Т.Вид В (&Виды) И &Да";
        КонецЦикла;
        Запрос = Новый Запрос(Текст);
        Запрос.УстановитьПараметр("Виды", Виды);
        Запрос.УстановитьПараметр("Да", Истина);
        Запрос.Выполнить();
    КонецПроцедуры
    Процедура ДваЗапроса(А) Экспорт
        Текст = "ВЫБРАТЬ Т.Вид ИЗ Справочник.Товары КАК Т ГДЕ Т.Вид = &Первый";
        Запрос = Новый Запрос(Текст);
        Запрос.УстановитьПараметр("Первый", А);
        Запрос.Выполнить();
        Если А = 1 Тогда Текст = "ВЫБРАТЬ 1 КАК А"; ИначеЕсли А = 2 Тогда Текст = "ВЫБРАТЬ 2 КАК А"; КонецЕсли;
        Запрос = Новый Запрос(Текст);
        Запрос.Выполнить();
    КонецПроцедуры"#;

#[test]
fn parameters_are_matched_with_the_code_that_sets_them() {
    assert_findings(PARAMETERS);
    let sql = format!("SELECT line, name, is_set FROM query_parameters WHERE rel_path = '{PROBE}' ORDER BY line, name");
    let expected = ["3|Вид|1", "4|Артикул|0", "9|Любой|-", "14|Чужой|-", "21|Виды|1", "21|Да|1", "29|Первый|1"];
    assert_eq!(with_module(PARAMETERS).rows(&sql), expected);
}

#[test]
fn a_text_that_is_only_written_in_a_loop_does_not_run_in_one() {
    let project = with_module(
        r#"Процедура Проба(Имена) Экспорт
        Части = Новый Массив;
        Для Каждого Имя Из Имена Цикл
            Части.Добавить("ВЫБРАТЬ Т.Вид ИЗ Справочник.Товары КАК Т");
        КонецЦикла;
        Запрос = Новый Запрос(СтрСоединить(Части, " ОБЪЕДИНИТЬ ВСЕ "));
        Запрос.Выполнить();
        Запрос.Текст = "ВЫБРАТЬ Т.Артикул ИЗ Справочник.Товары КАК Т";
        Для Каждого Имя Из Имена Цикл
            Запрос.Выполнить();
        КонецЦикла;
    КонецПроцедуры"#,
    );
    let sql = format!("SELECT line, loop_depth, run_loop_depth FROM queries WHERE rel_path = '{PROBE}' ORDER BY line");
    assert_eq!(project.rows(&sql), ["4|1|0", "8|0|1"]);
}

const RESULTS: &str = r#"Функция Выборка() Экспорт
        Запрос = Новый Запрос("ВЫБРАТЬ Ц.Товар КАК Что, Ц.Цена КАК Почем, Ц.Цена * 2 ИЗ РегистрСведений.Цены КАК Ц");
        Строки = Запрос.Выполнить().Выбрать();
        Строки.Следующий();
        Сообщить(Строки.Что.Артикул);
        Сообщить(Строки.Поле1);
        Возврат Строки.Товар; // expect: missing_member
    КонецФункции
    Функция Пакет() Экспорт
        Запрос = Новый Запрос("ВЫБРАТЬ Т.Вид КАК А ИЗ Справочник.Товары Т; ВЫБРАТЬ Т.Заметка КАК Б ИЗ Справочник.Товары Т");
        Все = Запрос.ВыполнитьПакет();
        Для Каждого Строка Из Все[0].Выгрузить() Цикл
            Сообщить(Строка.А);
            Сообщить(Строка.Б); // expect: missing_member
        КонецЦикла;
        Возврат Все[Все.ВГраница()].Выгрузить().ВыгрузитьКолонку("Б");
    КонецФункции
    Функция Открытая(Поля, Таблица) Экспорт
        Запрос = Новый Запрос(СтрЗаменить("ВЫБРАТЬ Т.Вид КАК А, &Поля ИЗ Справочник.Товары Т", "&Поля", Поля));
        Сообщить(Запрос.Выполнить().Выбрать().Любое);
        Запрос = Новый Запрос("ВЫБРАТЬ * ИЗ Справочник.Товары");
        Сообщить(Запрос.Выполнить().Выбрать().Код);
        Запрос = Новый Запрос("ВЫБРАТЬ Т.Ссылка КАК А ИЗ " + Таблица + " КАК Т");
        Возврат Запрос.Выполнить().Выбрать().Б; // expect: missing_member
    КонецФункции
    Функция Виды()
        Запрос = Новый Запрос("ВЫБРАТЬ Т.Вид КАК А ИЗ Справочник.Товары Т");
        Результат = Запрос.Выполнить();
        Если Результат.Пустой() Тогда Возврат Неопределено; КонецЕсли;
        Возврат Результат.Выбрать();
    КонецФункции
    Функция ИзДругойФункции() Экспорт
        Сообщить(Виды().А);
        Возврат Виды().Б; // expect: missing_member
    КонецФункции"#;

#[test]
fn a_result_has_the_columns_of_its_query() {
    assert_findings(RESULTS);
    let in_code = format!(
        "SELECT r.line, m.name FROM metadata_references r JOIN metadata m ON m.full_name = r.target
         WHERE r.rel_path = '{PROBE}' AND r.kind = 'code' AND r.is_certain ORDER BY 1, 2"
    );
    assert_eq!(with_module(RESULTS).rows(&in_code), ["5|Артикул", "5|Товар", "13|Вид", "16|Заметка", "33|Вид"]);
}

#[test]
fn an_index_keeps_the_findings_of_queries() {
    let project = with_module(&running(&[
        ("ВЫБРАТЬ П.Артикул ИЗ (ВЫБРАТЬ Т.Вид ИЗ Справочник.Товары Т) П", ""),
        ("ВЫБРАТЬ ПЕРВЫЕ 2 Т.Вид ИЗ Справочник.Товары Т ГДЕ &Нет", ""),
    ]));
    assert_eq!(
        project.rows(&format!(
            "SELECT line, check_id, severity FROM code_findings WHERE rel_path = '{PROBE}' ORDER BY line, col"
        )),
        ["2|query-missing-field|error", "3|top-without-order|warning", "3|query-parameter-not-set|error"]
    );
}
