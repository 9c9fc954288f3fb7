//! Tables and fields in query texts.

use crate::support::{Project, corpus};

const PROBE: &str = "CommonModules/Склад/Ext/Module.bsl";

/// The shop, with one method whose statements start on line 2.
fn with_code(code: &str) -> Project {
    let project = Project::copy_of("fixtures/shop");
    project.write(PROBE, format!("Процедура Проба()\n{code}\nКонецПроцедуры\n"));
    project.built()
}

fn literal(query: &str) -> String {
    format!("Т = \"{}\";", query.replace('"', "\"\"").replace('\n', "\n|"))
}

/// What the method's queries name, but for standard attributes: `?` marks a guess, and `!` a missing name.
fn references(project: &Project) -> Vec<String> {
    project.rows(&format!(
        "SELECT line || ' ' || target || iif(is_certain, '', '?') || iif(is_missing, '!', '') FROM metadata_references
         WHERE kind = 'query' AND rel_path = '{PROBE}' AND target NOT LIKE '%.StandardAttribute.%' ORDER BY line, target"
    ))
}

fn named(query: &str) -> Vec<String> {
    references(&with_code(&literal(query)))
}

#[test]
fn fields_resolve_through_aliases_dots_and_temporary_tables() {
    let batch = "ВЫБРАТЬ Т.Товар КАК Что ПОМЕСТИТЬ ВТ ИЗ Документ.Продажа.Товары КАК Т;
        ВЫБРАТЬ ВТ.Что.Артикул, П.Товар.Вид // Т.Цена
        ИЗ ВТ ЛЕВОЕ СОЕДИНЕНИЕ (ВЫБРАТЬ * ИЗ РегистрСведений.Цены) П ПО ИСТИНА
        ГДЕ ВЫРАЗИТЬ(&Что КАК Справочник.Товары).Вид = ЗНАЧЕНИЕ(Перечисление.ВидыТоваров.Услуга)";
    assert_eq!(
        named(batch),
        [
            "2 Document.Продажа",
            "2 Document.Продажа.TabularSection.Товары",
            "2 Document.Продажа.TabularSection.Товары.Attribute.Товар",
            "3 Catalog.Товары.Attribute.Артикул",
            "3 Catalog.Товары.Attribute.Вид",
            "3 Document.Продажа.TabularSection.Товары.Attribute.Товар",
            "3 InformationRegister.Цены.Dimension.Товар",
            "4 InformationRegister.Цены",
            "5 Catalog.Товары",
            "5 Catalog.Товары.Attribute.Вид",
            "5 Enum.ВидыТоваров",
            "5 Enum.ВидыТоваров.EnumValue.Услуга",
        ]
    );
}

#[test]
fn virtual_tables_resolve_in_either_language() {
    let expected = [
        "2 AccumulationRegister.Запасы.Resource.Количество",
        "3 AccumulationRegister.Запасы",
        "3 AccumulationRegister.Запасы.Dimension.Товар",
    ];
    let russian = "ВЫБРАТЬ З.КоличествоКонечныйОстаток, З.ПериодМесяц, З.Регистратор
        ИЗ РегистрНакопления.Запасы.ОстаткиИОбороты(, , Авто, Движения, Товар В (&Т)) КАК З";
    let english = "select z.количествоClosingBalance, z.MonthPeriod, z.Recorder
        from AccumulationRegister.запасы.BalanceAndTurnovers(, , Auto, Records, Товар in (&T)) z";
    assert_eq!(named(russian), expected);
    assert_eq!(named(english), expected);
}

#[test]
fn missing_names_are_reported() {
    let query = "ВЫБРАТЬ Вес, Т.Цвет ИЗ Справочник.Товары Т;
        ВЫБРАТЬ Н.Поле, ЗНАЧЕНИЕ(Перечисление.ВидыТоваров.Тара) ИЗ Справочник.Нет Н, Документ.Продажа.Услуги У";
    let missing: Vec<_> = named(query).into_iter().filter(|row| row.ends_with('!')).collect();
    let expected = [
        "2 Catalog.Товары.Attribute.Вес!",
        "2 Catalog.Товары.Attribute.Цвет!",
        "3 Catalog.Нет!",
        "3 Document.Продажа.TabularSection.Услуги!",
        "3 Enum.ВидыТоваров.EnumValue.Тара!",
    ];
    assert_eq!(missing, expected);
}

#[test]
fn what_only_looks_missing_is_not() {
    let code = [
        literal(
            "ВЫБРАТЬ ПланОбмена.Код, НАЧАЛОПЕРИОДА(&Д, МЕСЯЦ) КАК М ИЗ Справочник.Товары ПланОбмена УПОРЯДОЧИТЬ ПО М",
        ),
        literal("ВЫБРАТЬ С.ПолеПоиска, С.Представление ИЗ Справочник.Товары КАК С"),
        "Т = СтрЗаменить(Т, \"С.ПолеПоиска\", Поле);".to_owned(),
        "Т = \"ВЫБРАТЬ 1 ИЗ Справочник.Това\" + Окончание;".to_owned(),
        literal("ВЫБРАТЬ С.%1, С.Поле#Номер ИЗ Справочник.Товары КАК С, Справочник.[Имя] КАК Д"),
    ];
    let found = references(&with_code(&code.join("\n")));
    assert_eq!(found, ["2 Catalog.Товары", "3 Catalog.Товары", "6 Catalog.Товары"]);
}

#[test]
fn what_does_not_parse_gives_what_it_can_and_says_so() {
    let code = [
        literal("ВЫБРАТЬ Т.Артикул ИЗ Справочник.Товары КАК Т #Соединения ГДЕ Т.Нет"),
        literal(" ЛЕВОЕ СОЕДИНЕНИЕ РегистрСведений.Цены КАК Ц ПО Цена > 0"),
        literal("ВЫБРАТЬ Т.Вид, ИЗ Справочник.Товары КАК Т"),
        literal("ВЫБРАТЬ ВТ.Товар.Артикул ИЗ ВТ"),
        literal("Выбрать товар из списка"),
    ];
    let project = with_code(&code.join("\n"));
    let expected = [
        "2 Catalog.Товары",
        "2 Catalog.Товары.Attribute.Артикул",
        "3 InformationRegister.Цены",
        "3 InformationRegister.Цены.Resource.Цена?",
        "4 Catalog.Товары",
        "4 Catalog.Товары.Attribute.Вид",
        "5 Catalog.Товары.Attribute.Артикул?",
    ];
    assert_eq!(references(&project), expected);
    let states = project.rows(&format!("SELECT line, state FROM queries WHERE rel_path = '{PROBE}' ORDER BY line"));
    assert_eq!(states, ["2|template", "3|fragment", "4|invalid", "5|complete"]);
    let gaps = project.rows(&format!("SELECT line, issue FROM coverage WHERE rel_path = '{PROBE}' ORDER BY line"));
    assert_eq!(
        gaps,
        [
            "2|unparsed_query",
            "3|unparsed_query",
            "4|unparsed_query",
            "5|unresolved_reference",
            "5|unresolved_reference"
        ]
    );
}

#[test]
fn a_piece_may_use_the_alias_of_another_string() {
    let code = [literal("ВЫБРАТЬ 1 ИЗ Справочник.Товары КАК Тов"), literal(" И Тов.Артикул = &А И Тов.Нет")];
    assert_eq!(references(&with_code(&code.join("\n"))), ["2 Catalog.Товары", "3 Catalog.Товары.Attribute.Артикул?"]);
}

#[test]
fn a_restriction_names_its_object_by_any_alias() {
    let (project, path) = (Project::copy_of("fixtures/shop"), "Roles/Продавец/Ext/Rights.xml");
    let rights = std::fs::read_to_string(project.src.join(path)).unwrap();
    project.write(path, rights.replace("ГДЕ Артикул", "#Если А #Тогда #Шаблон(\"Вид\") #Иначе Эта ГДЕ Эта.Заметка"));
    let found = project
        .built()
        .rows("SELECT target, is_certain FROM metadata_references WHERE kind = 'row_restriction' ORDER BY 1");
    assert_eq!(found, ["Catalog.Товары.Attribute.Вид|0", "Catalog.Товары.Attribute.Заметка|1"]);
}

#[test]
fn a_report_schemas_extensions_and_a_restriction_name_fields() {
    let project = with_code(&literal("ВЫБРАТЬ Т.Код {ВЫБРАТЬ Код.*} ИЗ Справочник.Товары Т {ГДЕ (Т.Артикул) КАК А}"));
    assert_eq!(references(&project), ["2 Catalog.Товары", "2 Catalog.Товары.Attribute.Артикул"]);
    let restricted = project.rows("SELECT target, is_certain FROM metadata_references WHERE kind = 'row_restriction'");
    assert_eq!(restricted, ["Catalog.Товары.Attribute.Артикул|1"]);
}

#[test]
fn every_prefix_of_a_query_and_absurd_nesting_are_survived() {
    let query = "ВЫБРАТЬ Т.Товары.(Товар), ВЫБОР КОГДА \"а;\" = Т. Ссылка.Номер ТОГДА (1).Ё КОНЕЦ ИЗ Документ.Продажа Т {ГДЕ Т.*} // …";
    let mut code: Vec<_> = query.char_indices().map(|(end, _)| literal(&query[..end])).collect();
    code.push(literal(&format!("ВЫБРАТЬ {}1{} ИЗ Справочник.Товары", "(".repeat(20_000), ")".repeat(20_000))));
    let found = references(&with_code(&code.join("\n")));
    assert_eq!(found.last(), Some(&format!("{} Catalog.Товары", code.len() + 1)));
}

#[test]
#[ignore = "needs GYRFALCON_CORPORA"]
fn real_queries_parse_and_name_their_fields() {
    let dump = corpus("ssl31/src/cf");
    let project = Project::of_dump(dump);
    let share = "SELECT avg(state = 'complete') >= 0.98 FROM queries WHERE state IN ('complete', 'invalid')";
    assert_eq!(project.rows(share), ["1"]);
    let uses = "SELECT line FROM metadata_references WHERE target = 'Catalog.Валюты.Attribute.Наценка' AND kind = 'query' AND is_certain";
    assert_eq!(project.rows(uses), ["386", "398"]);
    assert_eq!(
        project
            .rows("SELECT target FROM metadata_references WHERE kind = 'query' AND is_missing AND target LIKE '%.%.%'"),
        [""; 0]
    );
}

#[test]
fn a_late_column_of_a_wide_temporary_table_keeps_its_type() {
    let filler: String = (0..200).map(|at| format!("{at} КАК П{at}, ")).collect();
    let batch = format!(
        "ВЫБРАТЬ {filler} Т.Товар КАК Что ПОМЕСТИТЬ ВТ ИЗ Документ.Продажа.Товары КАК Т;\nВЫБРАТЬ ВТ.чТО.Артикул ИЗ ВТ"
    );
    assert_eq!(named(&batch)[3], "3 Catalog.Товары.Attribute.Артикул");
}
