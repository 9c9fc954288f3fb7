//! `assist_bsl` and `completions`.

use serde_json::Value;

use super::platform::{book, install};
use super::{call, column};
use crate::support::Project;

const TASK: &str = "task=полить дерево";
const FORM: &str = "module=CommonForm.Пульт";

/// The sample with a client module, a server-call module, an enum and a form.
fn orchard() -> Project {
    let project = Project::copy_of("sample");
    let describe = |kind: &str, name: &str, properties: &str, children: &str| {
        let inner =
            format!("<Properties><Name>{name}</Name>{properties}</Properties><ChildObjects>{children}</ChildObjects>");
        project.write(
            &format!("{kind}s/{name}.xml"),
            format!("<MetaDataObject><{kind}>{inner}</{kind}></MetaDataObject>"),
        );
    };
    for (name, flags) in [
        ("ЛейкаКлиент", "<ClientManagedApplication>true</ClientManagedApplication>"),
        ("ЛейкаВызовСервера", "<Server>true</Server><ServerCall>true</ServerCall>"),
    ] {
        describe("CommonModule", name, flags, "");
        project.write(
            &format!("CommonModules/{name}/Ext/Module.bsl"),
            "Процедура ПолитьДерево(Дерево) Экспорт\nКонецПроцедуры",
        );
    }
    describe("Enum", "Сезоны", "", "<EnumValue><Properties><Name>Лето</Name></Properties></EnumValue>");
    describe("CommonForm", "Пульт", "<FormType>Managed</FormType>", "");
    project.write(
        "CommonForms/Пульт/Ext/Form.xml",
        r#"<Form><ChildItems><InputField name="ПолеНапор" id="1"/></ChildItems><Attributes><Attribute name="Напор"/></Attributes></Form>"#,
    );
    project.write("CommonForms/Пульт/Ext/Form/Module.bsl", "&НаСервере\nПроцедура Настроить()\nКонецПроцедуры");
    project.built()
}

/// A draft with `|` at the cursor, as two arguments.
fn draft(marked: &str) -> [String; 2] {
    let (before, after) = marked.split_once('|').unwrap();
    [format!("source={before}{after}"), format!("cursor={}", before.chars().count())]
}

#[track_caller]
fn cell<'v>(answer: &'v Value, method: &str, name: &str) -> &'v str {
    let at = column(&answer["methods"], "full_name").iter().position(|each| *each == method);
    column(&answer["methods"], name)[at.unwrap_or_else(|| panic!("no {method} in {answer}"))]
}

#[test]
fn suggestions_are_marked_from_the_modules_context() {
    let project = orchard();
    let on_server = call(&project, "assist_bsl", &[TASK, "module=Погода", "limit=9"]);
    assert_eq!(cell(&on_server, "Полив.Полить", "usage"), "callable");
    assert_eq!(cell(&on_server, "ЛейкаКлиент.ПолитьДерево", "reason"), "it is not available on the server");
    assert!(column(&on_server["call_sites"], "code").contains(&"Полить(Дерево)"));

    let [source, cursor] = draft("&НаКлиенте\nПроцедура А()\n|\nКонецПроцедуры");
    let on_client = call(&project, "assist_bsl", &[TASK, FORM, &source, &cursor, "limit=9"]);
    assert_eq!(cell(&on_client, "Полив.Полить", "usage"), "reference_only");
    assert_eq!(cell(&on_client, "ЛейкаВызовСервера.ПолитьДерево", "usage"), "callable");

    let private = |module| call(&project, "assist_bsl", &["task=Норма", module]);
    assert_eq!(cell(&private("module=Погода"), "Полив.Норма", "reason"), "it is not exported");
    assert_eq!(cell(&private("module=Полив"), "Полив.Норма", "write_as"), "Норма");
    let manager = call(&project, "assist_bsl", &["task=сорт любит влагу"]);
    assert_eq!(column(&manager["methods"], "write_as")[0], "Справочники.Сорта.ЛюбитВлагу");
    assert_eq!(
        column(&call(&project, "assist_bsl", &["task=сорта деревьев"])["objects"], "write_as")[0],
        "Справочники.Сорта"
    );
}

#[test]
fn nothing_reliable_lists_nothing() {
    let answer = call(&orchard(), "assist_bsl", &["task=рассчитать орбиту спутника над деревом"]);
    assert_eq!(answer["status"], "no_reliable_suggestions");
    assert!(["methods", "objects", "call_sites", "platform"].iter().all(|part| answer.get(part).is_none()), "{answer}");
}

#[test]
fn completions_follow_the_receiver_and_the_side() {
    let project = orchard();
    let callable = |directive: &str, marked: &str| {
        let [source, cursor] = draft(&format!("&{directive}\r\nПроцедура А(Напарник)\r\n{marked}\r\nКонецПроцедуры"));
        let answer = call(&project, "assist_bsl", &[TASK, FORM, &source, &cursor]);
        let marks = column(&answer["completions"], "label").into_iter().zip(column(&answer["completions"], "usage"));
        marks.filter(|(_, usage)| *usage == "callable").map(|(label, _)| label).collect::<Vec<_>>().join(" ")
    };
    for (directive, marked, expected) in [
        ("НаСервере", "Полив.|", "Полить ПолитьРяд"),
        ("НаКлиенте", "Полив.|", ""),
        ("НаСервере", "М = Справочники.Сорта; М.люб|", "ЛюбитВлагу"),
        ("НаСервере", "Х = Справочники.С|", "Сорта"),
        ("НаСервере", "Если Х = Перечисления.Сезоны.Л|", "Лето"),
        ("НаКлиенте", "Элементы.|", "ПолеНапор Найти Индекс Количество Получить"),
        ("НаКлиенте", "Лейка|", "ЛейкаВызовСервера ЛейкаКлиент"),
        ("НаСервере", "Напо|", "Напор"),
        ("НаСервереБезКонтекста", "Напо|", ""),
        ("НаСервереБезКонтекста", "Настроит|", ""),
        ("НаКлиенте", "Настроит|", "Настроить"),
        ("НаКлиенте", "Напа|", "Напарник"),
        ("НаКлиенте", "СтрДли|", "СтрДлина"),
        ("НаСервере", "// Полив.|", ""),
        ("НаКлиенте", "М = Новый Массив; М.В|", "ВГраница Вставить"),
        ("НаКлиенте", "М = Новый Массив; М.ub|", "UBound"),
        ("НаСервере", "М = Новый ТаблицаЗ|", "ТаблицаЗначений"),
        ("НаКлиенте", "М = Новый ТаблицаЗ|", ""),
        ("НаСервере", "М = New\r\nHTTPЗ|", "HTTPЗапрос"),
        ("НаСервере", "М = Новый Напа|", ""),
        ("НаСервере", "// Новый\r\nНапа|", "Напарник"),
        ("НаКлиенте", "С = Новый Структура(\"Сорт, Вес\"); С.С|", "Сорт Свойство"),
        ("НаСервере", "Т = Новый ТаблицаЗначений; Т.Колонки.Добавить(\"Вес\"); Р = Т.Добавить(); Р.В|", "Вес Владелец"),
        ("НаСервере", "Х = ВидГраницы.|", "Включая Исключая"),
        ("НаСервере", "Х = ВидГраницы.Включая.|", ""),
        ("НаСервере", "Х = Справочники.Сорта.ПустаяСсылка().Пус|", "Пустая"),
        ("НаСервере", "РеквизитФормыВЗ|", "РеквизитФормыВЗначение"),
        ("НаСервереБезКонтекста", "РеквизитФормыВЗ|", ""),
    ] {
        assert_eq!(callable(directive, marked), expected, "{directive}: {marked}");
    }
    assert_eq!(
        project.rows("SELECT label FROM completions('А = 1;' || char(10) || 'Погода.Б', '2:9')"),
        ["БудетДождь"]
    );
    assert_eq!(
        project.rows("SELECT label, detail FROM completions('Ф = Новый Файл; Ф.Разме', '1:24') LIMIT 1"),
        ["Размер|(): Number"]
    );
}

#[test]
fn an_empty_draft_gets_a_sound_scaffold_and_any_other_the_check() {
    let project = orchard();
    let empty = call(&project, "assist_bsl", &["task=будет\nдождь", FORM]);
    let scaffold = empty["scaffold"].as_str().unwrap();
    assert!(scaffold.contains("&НаСервере\n") && scaffold.contains("Погода.БудетДождь()"), "{scaffold}");
    let problems =
        |source: &str| call(&project, "assist_bsl", &[TASK, FORM, &format!("source={source}")])["problems"].take();
    assert_eq!(problems(scaffold)["total"], 0);
    // The same method is the best match for a part of its name, but that is a guess.
    let guessed = call(&project, "assist_bsl", &["task=дождь", FORM]);
    assert!(guessed["methods"]["rows"].to_string().contains("Погода.БудетДождь"), "{guessed}");
    assert!(!guessed["scaffold"].as_str().unwrap().contains("Погода."), "{guessed}");
    assert_ne!(problems("Процедура А()\nЕсли Полив.Пол(")["total"].as_u64().unwrap(), 0);
}

#[test]
fn bad_input_is_refused_and_a_damaged_help_is_named() {
    let project = orchard();
    for (argument, cause) in
        [("cursor=4", "0 to 3"), ("cursor=-1", "cursor"), ("cursor=2:1", "1 lines"), ("module=Нет", "Нет")]
    {
        let answer = call(&project, "assist_bsl", &[TASK, "source=А=1", argument]);
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    let oversized =
        crate::support::rows(&project.open(), "SELECT * FROM completions(printf('%.*c', 20000000, 'a'), 0)");
    assert!(oversized.unwrap_err().to_string().contains("limit"));

    let bin = project.folder.path().join("bin");
    install(&bin, &book("Узнает массу."));
    assert_eq!(column(&call(&project, "assist_bsl", &["task=узнать массу"])["platform"], "full_name"), ["Взвесить"]);
    assert_eq!(
        call(&project, "assist_bsl", &["task=узнать массу", "platform_help=false"])["status"],
        "no_reliable_suggestions"
    );
    install(&bin, b"damaged");
    let answer = call(&project, "assist_bsl", &[TASK]);
    assert!(answer["platform_help"].as_str().unwrap().contains("shcntx_ru.hbk") && answer["status"] == "ok");
}
