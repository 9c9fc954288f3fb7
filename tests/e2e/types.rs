//! The types of values: where they come from, and the edges, references and findings that they give.

use std::sync::LazyLock;

use crate::support::Project;

static VINEYARD: LazyLock<Project> = LazyLock::new(|| Project::copy_of("fixtures/vineyard").built());

const FORM: &str = "Catalog.Лозы.Form.Карточка";

fn answers(sql: &str, source: &str, module: &str) -> Vec<String> {
    let connection = VINEYARD.open();
    let mut statement = connection.prepare(sql).unwrap();
    statement.query_map((source, module), |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

/// Puts each body in a procedure with the parameter `А`, and compares the start of what a statement says of it.
#[track_caller]
fn each_gives(sql: &str, header: &str, module: &str, cases: &[(&str, &str)]) {
    let wrong = |(body, expected): &(&str, &str)| {
        let found = answers(sql, &format!("{header} Процедура Черновик(А)\n{body}\nКонецПроцедуры"), module);
        let is_right = found.len() == usize::from(!expected.is_empty()) && found.concat().starts_with(expected);
        (!is_right).then(|| format!("{body} gave {found:?}"))
    };
    assert_eq!(cases.iter().filter_map(wrong).collect::<Vec<_>>(), [""; 0]);
}

/// The type of `Х`, with a full stop after it.
const TYPE_OF_X: &str = "SELECT coalesce(type_text, '?') || '.' FROM value_types(?1, ?2) WHERE text = 'Х'";
const FINDINGS: &str =
    "SELECT printf('%s %s %s', kind, severity, message) FROM check_bsl(?1, ?2) WHERE severity != 'info'";

#[test]
fn types_come_from_the_platform_metadata_and_comments() {
    let cases = [
        ("Х = СтрРазделить(А, \",\")[0];", "String."),
        ("Х = ТекущаяДата() + 60;", "Date."),
        ("Х = ТекущаяДата() + 60 * 60;", "Date."),
        ("Х = ТекущаяДата() - А;", "?."),
        ("Х = ВидСравнения.Равно;", "ComparisonType."),
        ("З = Новый Запрос; Х = З.Выполнить().Выгрузить().Добавить();", "ValueTableRow."),
        ("Х = Справочники.Лозы.СоздатьЭлемент().Грозди.НайтиСтроки(А)[0];", "CatalogTabularSectionRow.Лозы.Грозди."),
        ("Х = Справочники.Лозы.НайтиПоКоду(А).Сорт.Сахар;", "Number."),
        ("Х = Погреб.ЗначенияРеквизитовОбъекта(Справочники.Лозы.ПустаяСсылка(), \"Сорт\").Сорт;", "CatalogRef.Сорта."),
        ("Х = А.Б; // Массив из Строка", "Array."),
        ("Б = А; // см. Погреб.Бочка\nХ = Б.Объем;", "Number."),
        ("Х = А; // Строка таблицы", "?."),
        ("Х = Погреб.НоваяПартия().Бочки;", "Array."),
    ];
    each_gives(TYPE_OF_X, "", "Сбор", &cases);
    let in_form = [
        ("Х = Элементы.Грозди.ТекущиеДанные.Вес;", "Number."),
        ("Х = Замеры[0].День;", "Date."),
        ("Х = РеквизитФормыВЗначение(\"Замеры\");", "ValueTable."),
    ];
    each_gives(TYPE_OF_X, "&НаСервере", FORM, &in_form);
}

#[test]
fn variables_follow_branches_loops_and_tests() {
    let cases = [
        ("Если А Тогда Б = 1; Иначе Б = \"\"; КонецЕсли; Х = Б;", "Number, String."),
        ("Б = 1; Пока А Цикл Х = Б; Б = Новый Массив; КонецЦикла;", "Array, Number."),
        ("Б = 1; Пока А Цикл Б = \"\"; Если А Тогда Прервать; КонецЕсли; Б = 2; КонецЦикла; Х = Б;", "Number, String."),
        ("Б = 1; Попытка Б = \"\"; Исключение Возврат; КонецПопытки; Х = Б;", "String."),
        ("Если ТипЗнч(А) = Тип(\"Массив\") Тогда Х = А; КонецЕсли;", "Array."),
        ("Если ТипЗнч(А) = Тип(\"Массив\") Тогда А.Очистить(); КонецЕсли; Х = А;", "?."),
        ("Если Не ТипЗнч(А) = Тип(\"Дата\") Или А > 1 Тогда Возврат; КонецЕсли; Х = А;", "Date."),
        ("Если ТипЗнч(А) = Тип(\"Дата\") Или А > 1 Тогда Х = А; КонецЕсли;", "?."),
        ("Б = ?(А, 1, \"\"); Если ТипЗнч(Б) = Тип(\"Число\") Тогда Возврат; КонецЕсли; Х = Б;", "String."),
        ("С = Новый Структура(\"К\", 1); Б = \"\"; С.Свойство(\"К\", Б); Х = Б;", "Number."),
    ];
    each_gives(TYPE_OF_X, "", "Сбор", &cases);
}

#[test]
fn events_comments_and_callers_give_edges_and_references() {
    assert_eq!(
        VINEYARD.rows(
            "SELECT caller, receiver_type FROM calls WHERE callee = 'Catalog.Лозы.ObjectModule.Подвязать' ORDER BY 1"
        ),
        [
            "Catalog.Лозы.Form.Карточка.ПередЗаписьюНаСервере",
            "Погреб.Обрезать",
            "Сбор.Обрезать",
            "Сбор.ПриЗаписиЛозы",
            "Сбор.Проверить",
            "Сбор.Собрать"
        ]
        .map(|caller| format!("{caller}|CatalogObject.Лозы"))
    );
    assert_eq!(
        VINEYARD.rows("SELECT target FROM metadata_references WHERE is_certain AND kind = 'code' AND target LIKE '%.Attribute.%' ORDER BY 1"),
        ["Catalog.Лозы.Attribute.Сорт", "Catalog.Лозы.TabularSection.Грозди.Attribute.Вес", "Catalog.Сорта.Attribute.Сахар"]
    );
    assert_eq!(VINEYARD.rows("SELECT caller FROM calls WHERE callee = 'Сбор.Собрать'"), [""; 0]);
    let untyped = "SELECT callee_name FROM calls WHERE receiver IS NOT NULL AND (resolution = 'platform_var') != (receiver_type IS NULL)";
    assert_eq!(VINEYARD.rows(untyped), [""; 0]);
}

#[test]
fn the_index_stores_types_and_findings() {
    assert_eq!(
        VINEYARD.rows("SELECT check_id, severity, method, line, col, target, message FROM code_findings"),
        ["missing-member|error|Сбор.Собрать|13|18|Урожай|`Structure` has no key `Урожай`."]
    );
    assert_eq!(VINEYARD.call("read", &["method=Сбор.Проверить"])["parameter_types"], "Лоза: CatalogObject.Лозы");
    assert_eq!(VINEYARD.call("read", &["method=НоваяПартия"])["returns"], "Structure");
}

#[test]
fn a_closed_type_lacks_what_it_does_not_list() {
    let cases = [
        (
            "Б = Новый Массив; Б.Добавит(1);",
            "missing_member error `Array` has no method `Добавит`. Did you mean `Добавить`?",
        ),
        ("Б = Новый Массив; Б.Добавить(1, 2);", "argument_count error `Добавить` takes 0 to 1 arguments"),
        ("А = Новый Масив;", "unknown_type error The platform has no type `Масив`. Did you mean `Массив`?"),
        ("А = Тип(\"Словарь\");", "unknown_type error"),
        ("А = Новый Файл(А, А);", "argument_count error"),
        ("А = ВидСравнения.Похоже;", "missing_member error `ComparisonType` has no value"),
        ("А = Справочники.Лозы.СоздатьЭлемент().Сорта;", "missing_member error `CatalogObject.Лозы` has no property"),
        ("П = Погреб.НоваяПартия(); Погреб.Показать(П); А = П.Метка;", "missing_member error `Structure` has no key"),
        (
            "Т = Новый ТаблицаЗначений; Т.Колонки.Добавить(\"Б\"); Т.Скопировать().Добавить().В = 1;",
            "missing_member error",
        ),
        ("А = Погреб.Бочка(А).Обьем;", "missing_member warning"),
        ("А = Погреб.ЗначениеРеквизитаОбъекта(Справочники.Сорта.ПустаяСсылка(), \"Вкус\");", "missing_member error"),
        ("Пока А Цикл Сообщить(Б); Б = 1; КонецЦикла;", "undefined_variable error"),
        ("Пока А Цикл А = Справочники.Сорта.НайтиПоКоду(А).Цвет; КонецЦикла;", "dot_on_reference warning"),
    ];
    each_gives(FINDINGS, "", "Сбор", &cases);
    let on_client = [
        ("А = Объект.Сорт.Сахар;", "server_only error `Сахар` cannot be read from a reference"),
        ("А = Объект.Грозди.Выгрузить();", "server_only error"),
        ("А = Взвешенные();", "value_cannot_cross warning"),
        ("А = Объект.Сорта;", "missing_member error"),
    ];
    let header = "&НаСервере Функция Взвешенные() Возврат Новый ТаблицаЗначений; КонецФункции\n&НаКлиенте";
    each_gives(FINDINGS, header, FORM, &on_client);
}

#[test]
fn what_unseen_code_may_change_raises_no_alarm() {
    let quiet = [
        "П = Погреб.НоваяПартия(); Погреб.Дополнить(П); А = П.Метка;",
        "П = Новый Структура; П.Вставить(А); А = П.Метка;",
        "П = Новый Структура; Б = П; Б.Вставить(\"Метка\"); А = П.Метка;",
        "П = Новый Структура; А.Поле = П; А = П.Метка;",
        "П = Новый Структура; Если П.Свойство(\"Метка\") Тогда А = П.Метка; КонецЕсли;",
        "П = Новый Структура; Пока А Цикл А = П.Метка; П.Вставить(\"Метка\"); КонецЦикла;",
        "П = Новый Структура; Выполнить(А); А = П.Метка;",
        "Б = \"\"; А.Заполнить(Б); Б.Очистить();",
        "Б = ?(А, Новый Массив, Новый Структура); Б.Свойство(\"К\");",
        "Т = Новый ТаблицаЗначений; ВыгрузитьЖурналРегистрации(Т); А = Т[0].Событие;",
        "А = Справочники.Лозы.СоздатьЭлемент().Опора;",
        "Б = Погреб.Бочка(А); А = Б.Высота + Б.Ширина;",
    ];
    each_gives(FINDINGS, "", "Сбор", &quiet.map(|body| (body, "")));
}

#[test]
fn circles_and_huge_unions_end_in_an_unknown_type() {
    let function = |name: &str, comment: &str, value: &str| {
        format!("// Returns:\n//  {comment}\nFunction {name}() Return {value}; EndFunction\n")
    };
    let uses_first = "Procedure P() Х = F0(); EndProcedure";
    let links = function("F0", "See F1", "F1()") + &function("F1", "See F0", "F0()");
    let chain: String =
        (0..2000).map(|n| function(&format!("F{n}"), "", &format!("?(1, F{0}(), F{0}())", n + 1))).collect();
    let stars: String = (1..300).map(|n| format!("\n// {} K - Structure:", "*".repeat(n))).collect();
    let many = "Array, Map, Date, Number, String, Boolean, File, Query, ValueList, ValueTable, ValueTree, Type, UUID";
    for (source, expected) in [
        (links, "?."),
        (chain, "?."),
        (function("F0", many, "Eval(1)"), "?."),
        (function("F0", &format!("Structure:{stars}"), "Eval(1)"), "Structure."),
        (function("F0", &"Array of ".repeat(5000), "Eval(1)"), "Array."),
    ] {
        assert_eq!(answers(TYPE_OF_X, &(source + uses_first), "Сбор"), [expected]);
    }
    let loops = format!(
        "Б = 1; {} Х = А; {}",
        "Пока А Цикл В = Б; Б = Новый Массив; ".repeat(100),
        "Б = \"\"; КонецЦикла; ".repeat(100)
    );
    each_gives(TYPE_OF_X, "", "Сбор", &[(&loops, "?.")]);
}

#[test]
fn a_factory_that_differs_by_side_may_give_the_object() {
    let project = Project::copy_of("cases/dumps/factory-by-side").built();
    let sql = "SELECT callee FROM calls WHERE callee_name = 'Откачать'";
    assert_eq!(project.rows(sql), ["DataProcessor.Медогонка.ObjectModule.Откачать"]);
}

#[test]
fn a_variable_that_is_assigned_from_itself_ends_in_an_unknown_type() {
    for (this, module) in [("ЭтотОбъект", "Catalog.Лозы.ObjectModule"), ("ЭтаФорма", FORM)] {
        let source = format!(
            "Перем У Экспорт;\nПроцедура П()\nУ = {this}.У.Родитель;\nКонецПроцедуры\nПроцедура Р()\nХ = У;\nКонецПроцедуры"
        );
        assert_eq!(answers(TYPE_OF_X, &source, module), ["?."], "{this}");
    }
}

#[test]
fn values_nested_through_many_functions_do_not_exhaust_the_stack() {
    let function = |n: usize| {
        let (open, close) = ("New Structure(\"K\", ".repeat(50), ")".repeat(50));
        format!("Function F{n}() Return {open}F{}(){close}; EndFunction\n", n + 1)
    };
    let source = (0..14).map(function).collect::<String>() + "Procedure P() Х = F0(); EndProcedure";
    LazyLock::force(&VINEYARD);
    let small_stack = std::thread::Builder::new().stack_size(1 << 20);
    let found = small_stack.spawn(move || answers(TYPE_OF_X, &source, "Сбор")).unwrap().join().unwrap();
    assert_eq!(found, ["Structure."]);
}

#[test]
fn what_the_platform_has_or_attaches_later_raises_no_alarm() {
    let quiet = [
        "А = Новый БлокировкаУстановкиСоединений;",
        "А = Тип(\"AdministrationCluster\");",
        "А = ПоведениеОбычнойГруппы.Авто;",
        "З = Новый Запрос(А); А = З.Выполнить().ДанныеАктуальны;",
    ];
    each_gives(FINDINGS, "", "Сбор", &quiet.map(|body| (body, "")));
    let forms = [
        ("ОткрытьФорму(\"ВнешнийОтчет.Урожай.Форма.Главная\");", "missing_object warning"),
        ("ОткрытьФорму(\"Отчет.Урожай.Форма.Главная\");", "missing_object error"),
        ("А = РежимВыбора;", ""),
    ];
    each_gives(FINDINGS, "&НаКлиенте", FORM, &forms);
}

#[test]
fn a_forms_attribute_of_any_type_is_what_its_module_always_makes() {
    let project = Project::copy_of("fixtures/vineyard");
    let path = "Catalogs/Лозы/Forms/Карточка/Ext/Form.xml";
    let free = r#"<Attribute name="Кэш" id="3"><Type/></Attribute><Attribute name="Разное" id="4"><Type/></Attribute>"#;
    let form = std::fs::read_to_string(project.src.join(path)).unwrap();
    project.write(path, form.replacen("</Attributes>", &format!("{free}</Attributes>"), 1));
    project.write(
        "Catalogs/Лозы/Forms/Карточка/Ext/Form/Module.bsl",
        "Процедура П(А) Кэш = Новый Структура; Разное = Новый Структура; ЭтотОбъект.Разное = А; КонецПроцедуры
        Процедура Р() Кэш.Вставить(\"К\"); Разное.Вставить(\"К\"); Кэш.Чужой(); КонецПроцедуры",
    );
    let project = project.built();
    let types = project.rows("SELECT receiver, receiver_type FROM calls WHERE caller LIKE '%Карточка.Р' ORDER BY 1, 2");
    assert_eq!(types, ["Кэш|-", "Кэш|Structure", "Разное|-"]);
    assert_eq!(project.rows("SELECT message FROM code_findings WHERE rel_path LIKE '%Карточка%'"), [""; 0]);
}
