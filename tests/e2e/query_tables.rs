//! Which tables and columns queries have, and the SQL tables that describe a query.

use crate::support::Project;

const PROBE: &str = "CommonModules/Склад/Ext/Module.bsl";

/// An element of a descriptor. `properties` is XML, and `children` are elements.
fn element(kind: &str, name: &str, properties: &str, children: &[String]) -> String {
    let children = children.concat();
    format!(
        "<{kind}><Properties><Name>{name}</Name>{properties}</Properties><ChildObjects>{children}</ChildObjects></{kind}>"
    )
}

fn field(kind: &str, name: &str, of_type: &str, properties: &str) -> String {
    element(kind, name, &format!("<Type><v8:Type>{of_type}</v8:Type></Type>{properties}"), &[])
}

fn number(kind: &str, name: &str, properties: &str) -> String {
    field(kind, name, "xs:decimal", properties)
}

/// The shop with a register of every kind, and an external data source.
fn ledger() -> Project {
    const SHARED: &str = "<Balance>true</Balance>";
    const GOODS: &str = "cfg:CatalogRef.Товары";
    let project = Project::copy_of("fixtures/shop");
    let mut listed = String::new();
    let mut add = |folder: &str, kind: &str, name: &str, properties: &str, children: &[String]| {
        let object = element(kind, name, properties, children);
        let spaces = r#"xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:v8="http://v8.1c.ru/8.1/data/core""#;
        project.write(&format!("{folder}/{name}.xml"), format!("<MetaDataObject {spaces}>{object}</MetaDataObject>"));
        if !folder.contains('/') {
            listed.push_str(&format!("<{kind}>{name}</{kind}>"));
        }
    };
    let goods = format!("<Type><v8:Type>{GOODS}</v8:Type></Type>");
    add("ChartsOfCharacteristicTypes", "ChartOfCharacteristicTypes", "Аналитика", &goods, &[]);
    let chart = "<ExtDimensionTypes>ChartOfCharacteristicTypes.Аналитика</ExtDimensionTypes>
        <MaxExtDimensionCount>2</MaxExtDimensionCount>";
    let flags = [number("Attribute", "Раздел", ""), field("ExtDimensionAccountingFlag", "Суммовой", "xs:boolean", "")];
    add("ChartsOfAccounts", "ChartOfAccounts", "Счета", chart, &flags);
    let book = "<ChartOfAccounts>ChartOfAccounts.Счета</ChartOfAccounts><Correspondence>true</Correspondence>";
    let fields = [
        number("Resource", "Сумма", SHARED),
        number("Resource", "Вес", ""),
        number("Dimension", "Фирма", SHARED),
        number("Dimension", "Валюта", ""),
    ];
    add("AccountingRegisters", "AccountingRegister", "Книга", book, &fields);
    let sales = [number("Resource", "Выручка", ""), field("Dimension", "Товар", GOODS, "")];
    add("AccumulationRegisters", "AccumulationRegister", "Сбыт", "<RegisterType>Turnovers</RegisterType>", &sales);
    add("InformationRegisters", "InformationRegister", "График", "", &[number("Resource", "Часы", "")]);
    let pay =
        "<ActionPeriod>true</ActionPeriod><BasePeriod>true</BasePeriod><Schedule>InformationRegister.График</Schedule>";
    let fields = [number("Resource", "Итог", ""), number("Dimension", "Работник", "")];
    add("CalculationRegisters", "CalculationRegister", "Оплата", pay, &fields);
    add("CalculationRegisters", "CalculationRegister", "Налоги", "", &fields);
    add("ExternalDataSources", "ExternalDataSource", "Порт", "", &["<Table>Суда</Table>".to_owned()]);
    add("ExternalDataSources/Порт/Tables", "Table", "Суда", "", &[number("Field", "Осадка", "")]);
    let configuration = std::fs::read_to_string(project.src.join("Configuration.xml")).unwrap();
    project.write("Configuration.xml", configuration.replace("</ChildObjects>", &format!("{listed}</ChildObjects>")));
    project
}

fn with_queries(project: Project, queries: &[String]) -> Project {
    let lines: Vec<String> = queries.iter().map(|query| format!("Т = \"{}\";", query.replace('\n', "\n|"))).collect();
    project.write(PROBE, format!("Процедура Проба()\n{}\nКонецПроцедуры\n", lines.join("\n")));
    project.built()
}

/// The names that the queries miss, each with its line.
fn missing(project: &Project) -> Vec<String> {
    let sql = format!("SELECT line, target FROM missing_references WHERE rel_path = '{PROBE}' ORDER BY line, target");
    let short = |row: String| format!("{}|{}", row.split('|').next().unwrap(), row.rsplit('.').next().unwrap());
    project.rows(&sql).into_iter().map(short).collect()
}

#[test]
fn each_table_has_its_own_columns_and_no_others() {
    // A table, the columns that it has, and some that it lacks.
    #[rustfmt::skip]
    let tables = [
        ("РегистрНакопления.Запасы", "Количество ВидДвижения Период МоментВремени", "КоличествоОстаток"),
        ("РегистрНакопления.Запасы.Остатки", "Товар КоличествоОстаток КоличествоBalance", "Количество КоличествоПриход Период Регистратор ТоварОстаток"),
        ("РегистрНакопления.Запасы.Обороты", "КоличествоОборот КоличествоПриход", "КоличествоОстаток Период"),
        ("РегистрНакопления.Запасы.Обороты(, , Авто)", "Период Регистратор ПериодМесяц", "ПериодВек ВидДвижения"),
        ("РегистрНакопления.Запасы.ОстаткиИОбороты", "КоличествоНачальныйОстаток КоличествоРасход", "КоличествоОстаток"),
        ("РегистрНакопления.Сбыт.Обороты", "ВыручкаОборот", "ВыручкаПриход"),
        ("РегистрСведений.Цены.СрезПоследних", "Цена Период", "ЦенаОстаток НомерСтроки"),
        ("РегистрБухгалтерии.Книга", "СчетДт Сумма ВесДт Фирма ВалютаКт", "Счет СуммаДт Вес Валюта СубконтоДт1"),
        ("РегистрБухгалтерии.Книга.Остатки", "Счет Субконто2 Валюта СуммаОстатокДт ВесРазвернутыйОстатокКт", "КорСчет Субконто3 СуммаОборот СуммаРазвернутыйОстаток"),
        ("РегистрБухгалтерии.Книга.Обороты", "КорСчет КорСубконто1 ВалютаКор СуммаОборотКт ВесКорОборот BalancedAccount", "СчетДт СуммаОстаток"),
        ("РегистрБухгалтерии.Книга.ОстаткиИОбороты", "СуммаКонечныйОстатокДт СуммаОборот", "КорСчет СуммаОстаток"),
        ("РегистрБухгалтерии.Книга.ОборотыДтКт", "СчетКт СубконтоДт1 СуммаОборот ВесОборотДт ВалютаДт", "Счет Субконто1 СуммаОборотДт ВесОборот"),
        ("РегистрБухгалтерии.Книга.ДвиженияССубконто", "Сумма СубконтоКт2 ВидСубконтоДт1 Регистратор", "Субконто1 СуммаОборот"),
        ("РегистрБухгалтерии.Книга.Субконто", "Вид Значение Регистратор", "Сумма"),
        ("ПланСчетов.Счета.ВидыСубконто", "Ссылка ВидСубконто Суммовой ТолькоОбороты", "Раздел"),
        ("РегистрРасчета.Оплата.ДанныеГрафика", "Итог ЧасыФактическийПериодДействия ЧасыПериодДействия", "Часы ИтогПериодДействия"),
        ("РегистрРасчета.Оплата.БазаНалоги", "Работник ИтогБаза РаботникРазрез", "РаботникБаза"),
        ("Справочник.Товары.Изменения", "Узел НомерСообщения Ссылка", "Артикул"),
        ("ВнешнийИсточникДанных.Порт.Таблица.Суда", "Осадка Ссылка", "Длина"),
    ];
    let mut expected = Vec::new();
    let mut queries = Vec::new();
    for ((table, has, lacks), line) in tables.into_iter().zip(2..) {
        let fields: Vec<_> = has.split(' ').chain(lacks.split(' ')).map(|name| format!("Т.{name}")).collect();
        queries.push(format!("ВЫБРАТЬ {} ИЗ {table} КАК Т", fields.join(", ")));
        let mut lacking: Vec<_> = lacks.split(' ').map(|name| format!("{line}|{name}")).collect();
        lacking.sort();
        expected.extend(lacking);
    }
    assert_eq!(missing(&with_queries(ledger(), &queries)), expected);
}

#[test]
fn a_register_has_only_the_virtual_tables_of_its_kind() {
    let tables = [
        "РегистрСведений.Цены.Остатки",
        "РегистрСведений.График.СрезПоследних",
        "РегистрНакопления.Запасы.СрезПоследних",
        "РегистрНакопления.Сбыт.Остатки",
        "РегистрРасчета.Налоги.ДанныеГрафика",
        "РегистрРасчета.Налоги.БазаОплата",
        "ВнешнийИсточникДанных.Порт.Куб.Сборы",
    ];
    let project = with_queries(ledger(), &tables.map(|table| format!("ВЫБРАТЬ Т.Что ИЗ {table} КАК Т")));
    let expected: Vec<_> =
        tables.iter().zip(2..).map(|(table, line)| format!("{line}|{}", table.rsplit('.').next().unwrap())).collect();
    assert_eq!(missing(&project), expected);
    let categories = format!("SELECT DISTINCT category FROM missing_references WHERE rel_path = '{PROBE}' ORDER BY 1");
    assert_eq!(project.rows(&categories), ["object", "tabular_section"]);
}

#[test]
fn accounts_and_their_extra_dimensions_have_types() {
    let query = "ВЫБРАТЬ О.КорСчет.Раздел, О.Субконто1.Артикул ИЗ РегистрБухгалтерии.Книга.Обороты КАК О".to_owned();
    let found = with_queries(ledger(), &[query]).rows(&format!(
        "SELECT target FROM metadata_references WHERE rel_path = '{PROBE}' AND is_certain AND target LIKE '%.Attribute.%' ORDER BY 1"
    ));
    assert_eq!(found, ["Catalog.Товары.Attribute.Артикул", "ChartOfAccounts.Счета.Attribute.Раздел"]);
}

#[test]
fn sources_columns_and_parameters_are_rows() {
    let batch = "ВЫБРАТЬ Т.Товар КАК Что, СУММА(З.КоличествоОстаток) КАК Есть, Т.Товар = &Товар КАК Тот ПОМЕСТИТЬ ВТ
        ИЗ Документ.Продажа.Товары КАК Т
        ЛЕВОЕ СОЕДИНЕНИЕ РегистрНакопления.Запасы.Остатки(&Дата) КАК З ПО З.Товар = &товар СГРУППИРОВАТЬ ПО Т.Товар;
        ВЫБРАТЬ ВТ.Что, Ц.* ИЗ ВТ СОЕДИНЕНИЕ (ВЫБРАТЬ * ИЗ РегистрСведений.Цены) КАК Ц ПО ИСТИНА // &Нет";
    let project =
        with_queries(Project::copy_of("fixtures/shop"), &["ВЫБРАТЬ Ч.А ИЗ Чужая КАК Ч".to_owned(), batch.to_owned()]);
    let of_batch = |columns: &str, table: &str| {
        let query = format!("(SELECT id FROM queries WHERE rel_path = '{PROBE}' AND line = 3)");
        project.rows(&format!("SELECT {columns} FROM {table} WHERE query_id = {query}"))
    };
    assert_eq!(
        of_batch("line, source, alias, join_kind, virtual_table, has_parameters, is_temporary", "query_sources"),
        [
            "4|Document.Продажа.TabularSection.Товары|Т|-|-|0|0",
            "5|AccumulationRegister.Запасы|З|left|Balance|1|0",
            "6|ВТ|-|-|-|0|1",
            "6|-|Ц|inner|-|0|0",
            "6|InformationRegister.Цены|-|-|-|0|0",
        ]
    );
    assert_eq!(
        of_batch("statement, position, name, type_text, origin, into_table", "query_columns"),
        [
            "1|1|Что|CatalogRef.Товары|Document.Продажа.TabularSection.Товары.Attribute.Товар|ВТ",
            "1|2|Есть|Number|AccumulationRegister.Запасы.Resource.Количество|ВТ",
            "1|3|Тот|Boolean|-|ВТ",
            "2|-|Что|CatalogRef.Товары|Document.Продажа.TabularSection.Товары.Attribute.Товар|-",
            "2|-|*|-|InformationRegister.Цены|-",
        ]
    );
    assert_eq!(
        of_batch("name, is_set, line, method", "query_parameters"),
        ["Товар|-|3|Склад.Проба", "Дата|-|5|Склад.Проба"]
    );
    let gaps = project.rows(&format!("SELECT line, issue FROM coverage WHERE rel_path = '{PROBE}'"));
    assert_eq!(gaps, ["2|unresolved_reference"]);
}

#[test]
fn a_text_with_a_placeholder_that_the_module_replaces_is_a_template() {
    let project = Project::copy_of("fixtures/shop");
    let code = r#"Процедура Проба(Запрос, Вставка)
        А = СтрЗаменить("ВЫБРАТЬ Ссылка ИЗ {Источник} ГДЕ ПометкаУдаления", "{Источник}", Вставка);
        Б = СтрЗаменить("ВЫБРАТЬ Т.Вид ИЗ Справочник.Товары Т СОЕДИНЕНИЕ (&Вложенный) КАК В ПО ИСТИНА", "&Вложенный", Вставка);
        В = СтрЗаменить("ВЫБРАТЬ Т.Вид ИЗ Справочник.Товары Т ГДЕ &Условие", "&Условие", Вставка);
        Г = "ВЫБРАТЬ Т.Вид ИЗ Справочник.Товары Т ГДЕ &УсловиеДругое";
    КонецПроцедуры"#;
    project.write(PROBE, code);
    let states = project.built().rows(&format!("SELECT state FROM queries WHERE rel_path = '{PROBE}' ORDER BY line"));
    assert_eq!(states, ["template", "template", "template", "complete"]);
}

#[test]
fn a_dynamic_list_on_turnovers_shows_the_resource() {
    let project = Project::copy_of("fixtures/shop");
    let form = r#"<Form xmlns="http://v8.1c.ru/8.3/xcf/logform" xmlns:v8="http://v8.1c.ru/8.1/data/core">
        <ChildItems><LabelField name="Поле" id="2"><DataPath>Список.КоличествоОборот</DataPath></LabelField></ChildItems>
        <Attributes><Attribute name="Список" id="1"><Type><v8:Type>cfg:DynamicList</v8:Type></Type>
        <Settings><MainTable>AccumulationRegister.Запасы.Turnovers</MainTable></Settings></Attribute></Attributes></Form>"#;
    project.write("CommonForms/Обороты/Ext/Form.xml", form);
    let sql =
        "SELECT target FROM metadata_references WHERE referrer = 'CommonForm.Обороты' AND target LIKE '%.Resource.%'";
    assert_eq!(project.built().rows(sql), ["AccumulationRegister.Запасы.Resource.Количество"]);
}

#[test]
fn a_query_of_too_many_tables_names_them_and_says_that_it_stopped() {
    let joins: String =
        (1..=600).map(|at| format!(" ЛЕВОЕ СОЕДИНЕНИЕ Справочник.Товары Т{at} ПО Т{at}.Вид = Т.Нет")).collect();
    let project =
        with_queries(Project::copy_of("fixtures/shop"), &[format!("ВЫБРАТЬ 1 ИЗ Справочник.Товары Т{joins}")]);
    let named = project.rows(&format!("SELECT target FROM metadata_references WHERE rel_path = '{PROBE}'"));
    assert_eq!(named, ["Catalog.Товары"]);
    let gaps = format!("SELECT count(*) FROM coverage WHERE rel_path = '{PROBE}' AND detail LIKE '%more than 500%'");
    assert_eq!(project.rows(&gaps), ["1"]);
}
