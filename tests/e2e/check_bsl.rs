//! `check_bsl`, as a function and as a tool.

use rusqlite::Connection;

use crate::resolution::NURSERY;

const FORM: &str = "Catalog.Саженцы.Form.Карточка";

/// Each finding as `line:col kind severity message`.
fn check(connection: &Connection, source: &str, module: Option<&str>) -> rusqlite::Result<Vec<String>> {
    let sql = "SELECT printf('%d:%d %s %s %s', line, col, kind, severity, message) FROM check_bsl(?1, ?2) WHERE severity != 'info'";
    connection.prepare(sql)?.query_map((source, module), |row| row.get(0))?.collect()
}

/// Checks each body, which begins on line 2, for exactly one finding that begins as expected.
#[track_caller]
fn each_gives(header: &str, module: &str, cases: &[(&str, &str)]) {
    let connection = NURSERY.open();
    let wrong = |(body, expected): &(&str, &str)| {
        let found =
            check(&connection, &format!("{header} Процедура Черновик(А)\n{body}\nКонецПроцедуры"), Some(module))
                .unwrap();
        let is_right =
            if expected.is_empty() { found.is_empty() } else { found.len() == 1 && found[0].starts_with(expected) };
        (!is_right).then(|| format!("{body} gave {found:?}"))
    };
    assert_eq!(cases.iter().filter_map(wrong).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn broken_structure_is_told_in_plain_words() {
    each_gives(
        "",
        "Пути",
        &[
            (
                "\tЕсли А Тогда\n\t\tЕсли А Тогда\n\t\t\tА = 1;\n\tКонецЕсли;",
                "3:3 syntax error `Если` is not closed with `КонецЕсли`",
            ),
            ("\tWhile А Do\n\t\tIf А Then\n\tEndDo;", "3:3 syntax error `If` is not closed with `EndIf`"),
            ("\tЕсли А\n\t\tА = 1;\n\tКонецЕсли;", "2:2 syntax error `Если` has no `Тогда`"),
            ("\tА = 1;\n\tКонецЦикла;", "3:2 syntax error `КонецЦикла` has no"),
            ("\tА = Цел(1));", "2:12 syntax error A stray `)`"),
            ("\tА = Цел(1;", "2:9 syntax error The bracket `(` is not closed"),
            ("\tА = 1\n\tА = 2;", "2:7 syntax error A `;` is missing"),
            ("\tА = 1 + ;", "2:8 syntax error A value is missing after `+`"),
            ("\tА = \"без конца;", "2:6 syntax error The string is not closed"),
            ("\tА = «текст»;", "2:6 lookalike error `«` (U+00AB) only looks like `\"`"),
            (
                "\tEсли А Тогда КонецЕсли;",
                "2:2 lookalike error `Eсли` looks like `Если`, but its `E` is a Latin letter",
            ),
            ("\tУход.Пoлить(А);", "2:7 lookalike error"),
            ("#Если Сервер Тогда\n\tА = 1;", "2:1 syntax error `#Если` is not closed"),
            ("\tВозврат А;", "2:2 syntax error A procedure cannot return"),
        ],
    );
}

#[test]
fn names_are_checked_against_the_index() {
    each_gives(
        "",
        "Пути",
        &[
            ("Уход.Полит(А);", "2:6 missing_method error `Уход` has no method `Полит`. Did you mean `Полить`?"),
            ("Общее.ОбщийМодуль(\"Уход\").Отметить();", "2:27 not_exported error"),
            ("Уход.Полить();", "2:6 argument_count error `Полить` takes 1 to 2 arguments, but is given 0"),
            ("А = СтрДлина(А, А);", "2:5 argument_count"),
            ("А = Уход.Полить(А);", "2:10 procedure_as_value"),
            (
                "А = Справочники.Сажецы.ПустаяСсылка();",
                "2:17 missing_object error The configuration has no `Справочник.Сажецы`. Did you mean `Саженцы`?",
            ),
            ("А = Перечисления.Почвы.Песок;", "2:24 missing_enum_value"),
            ("А = Справочники.Саженцы.Первый;", "2:25 missing_predefined_item"),
            ("А = \"ВЫБРАТЬ Т.Ссылка\n|ИЗ Справочник.Лейки КАК Т\";", "3:"),
            ("А = \"ВЫБРАТЬ\n|Т.Ширина ИЗ Справочник.Саженцы КАК Т\";", "3:4 missing_query_field"),
            ("Итог = 1; А = Итго;", "2:15 undefined_variable error"),
            ("Напомнить();", "2:1 client_only"),
            ("ПоИмени(А); Счет = Счет + 1; А.Что(Угодно(А));", "2:36 missing_method"),
            ("А = РежимИзБудущейВерсии.Авто; Общее.ОбщийМодуль(\"Метео\").Прогноз();", ""),
        ],
    );
}

#[test]
fn the_module_gives_attributes_and_a_side() {
    each_gives(
        "&НаКлиенте",
        FORM,
        &[
            ("Объект.Высота = Элементы.Рост.Высота; ПересадитьНаСервере(); Закрыть();", ""),
            ("А = Метаданные.Имя;", "2:5 server_only"),
            ("А = Новый Запрос;", "2:11 server_only"),
            ("Уход.Полить(А);", "2:6 server_only"),
            ("#Если ТолстыйКлиентУправляемоеПриложение Тогда\nА = Метаданные.Имя;\n#КонецЕсли", ""),
        ],
    );
    each_gives(
        "&НаСервереБезКонтекста",
        FORM,
        &[("А = Объект;", "2:5 undefined_variable"), ("ПересадитьНаСервере();", "2:1 needs_form_context")],
    );
    let found = check(&NURSERY.open(), "А = Объект.Высота;", None).unwrap();
    assert!(found.len() == 1 && found[0].starts_with("1:5 undefined_variable warning"), "{found:?}");
}

#[test]
fn a_module_with_no_file_yet_has_its_context() {
    each_gives(
        "",
        "AccumulationRegister.Остатки.RecordSetModule",
        &[("А = Отбор.Саженец.Значение + Количество();", "")],
    );
}

#[test]
fn the_tool_says_what_it_did_not_check() {
    let answer = NURSERY.call(
        "check_bsl",
        &["source=Процедура П(А)\nА.Б(); Уход.Полить(А);\nКонецПроцедуры", "module=Пути", "deep=true"],
    );
    assert_eq!(answer["verdict"], "no_problems_found", "{answer}");
    assert_eq!((&answer["checked_calls"], &answer["skipped_calls"]), (&1.into(), &1.into()));
    assert_eq!(answer["not_checked"]["rows"][0][0], "calls on values of unknown type");
    assert_eq!(answer["complexity"]["rows"][0][1], 1);
    assert_eq!(NURSERY.call("check_bsl", &["source=Уход."])["verdict"], "errors");
    assert!(NURSERY.call("check_bsl", &["source=// ничего"]).to_string().contains("no code"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let connection = NURSERY.open();
    let refusal = |source: &str, module| check(&connection, source, module).unwrap_err().to_string();
    assert!(refusal(&"А = 1;\n".repeat(1_100_000), None).contains("over 8 MiB"));
    assert!(refusal("А = 1;", Some("Путь")).contains("Near names: Пути"));
    assert!(refusal("А = 1;", Some("Уход")).contains("cfe/CommonModules/Уход/Ext/Module.bsl"));
    assert_eq!(check(&connection, "\u{feff}А = 1;\r\nА = (;\r\n", None).unwrap().len(), 1);
    assert!(
        !check(&connection, &format!("А = {}1{};", "Цел(".repeat(5000), ")".repeat(5000)), None).unwrap().is_empty()
    );
}

#[test]
fn no_cut_of_a_method_is_green() {
    let (connection, module) =
        (NURSERY.open(), include_str!("../fixtures/nursery/cf/CommonModules/Пути/Ext/Module.bsl"));
    let method = &module[module.find("Procedure Uses").unwrap()..].trim_end();
    for (end, _) in method.char_indices().skip(1) {
        let found = check(&connection, &method[..end], Some("Пути")).unwrap();
        assert!(found.iter().any(|finding| finding.contains(" syntax error ")), "{}", &method[..end]);
    }
}

#[test]
fn a_field_that_code_may_add_to_a_form_is_named_as_not_checked() {
    let source = "source=Процедура П()\nЭтотОбъект.Высотаа = 1;\nКонецПроцедуры";
    let listed = NURSERY.call("check_bsl", &[source, &format!("module={FORM}")])["not_checked"].to_string();
    assert!(listed.contains("Высотаа"), "{listed}");
}
