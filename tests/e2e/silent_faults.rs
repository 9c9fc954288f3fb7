//! Broken metadata that must be reported, and answers that must not leave rows out.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Project, stdout};

const FORM: &str = "Documents/Рейс/Forms/Ф/Ext/Form.xml";

fn case(name: &str) -> Project {
    Project::copy_of(&format!("cases/dumps/{name}"))
}

fn replace(project: &Project, path: &str, old: &str, new: &str) {
    let text = fs::read_to_string(project.src.join(path)).unwrap();
    assert!(text.contains(old), "{text}");
    project.write(path, text.replace(old, new));
}

fn messages(project: &Project, check: &str) -> Vec<String> {
    let output = project.run(&["check", "--only", check, "--format", "json"]);
    let findings: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    findings.iter().map(|finding| finding["message"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn broken_paths_and_buttons_are_missing_and_their_sound_twins_are_not() {
    let project = case("footer-total-missing");
    let paths = [
        "Нет.Вес",
        "~Объект.Метка~Объект.Mark",
        "Свод.Нет",
        "Свод.TotalСумма",
        "Свод.RowsCount",
        "Объект.Груз.TotalВес",
    ];
    let fields = paths.map(|path| format!("<LabelField name='П' id='9'><DataPath>{path}</DataPath></LabelField>"));
    let buttons = ["Пуск", "Стоп"]
        .map(|name| format!("<Button name='{name}' id='8'><CommandName>Form.Command.{name}</CommandName></Button>"));
    replace(&project, FORM, "</Table>", &format!("</Table>{}{}", fields.concat(), buttons.concat()));
    replace(
        &project,
        FORM,
        "</Attributes>",
        "<Attribute name='Свод' id='2'><Type><v8:Type>v8:ValueTable</v8:Type></Type>
        <Columns><Column name='Сумма' id='1'/></Columns></Attribute></Attributes>
        <Commands><Command name='Пуск' id='1'/></Commands>",
    );
    assert_eq!(
        project.built().rows("SELECT target FROM missing_references WHERE kind = 'form' ORDER BY 1"),
        [
            "Document.Рейс.Attribute.Метка",
            "Document.Рейс.Form.Ф.Attribute.Нет",
            "Document.Рейс.Form.Ф.Attribute.Свод.Нет",
            "Document.Рейс.Form.Ф.Command.Стоп",
            "Document.Рейс.TabularSection.Груз.Attribute.Объем"
        ]
    );
}

#[test]
fn a_path_that_designer_marked_is_an_error() {
    assert_eq!(
        messages(&case("data-path-tilde").built(), "missing-data-path"),
        ["The form uses CommonForm.Список.Attribute.Список.Осадка, which does not exist"]
    );
}

#[test]
fn an_interceptor_repeats_the_marks_of_passing_by_value() {
    let project = case("interceptor-by-value").built();
    assert_eq!(
        messages(&project, "broken-interceptor"),
        ["Мера.Взвесить takes Груз with Знач, and its interceptor without"]
    );
    replace(&project, "cfe/CommonModules/Мера/Ext/Module.bsl", "(Груз)", "(Знач Вес)");
    assert_eq!(messages(&project.built(), "broken-interceptor"), [""; 0]);
}

#[test]
fn a_bare_id_in_content_is_a_warning() {
    let project = case("default-rights");
    let id = "036353fd-c5c6-4335-87c8-f3993ffe733f";
    for (kind, item) in [("Subsystem", id.to_owned()), ("CommonAttribute", format!("<Metadata>{id}</Metadata>"))] {
        let properties = format!("<Properties><Name>А</Name><Content><Item>{item}</Item></Content></Properties>");
        project.write(
            &format!("{kind}s/А.xml"),
            format!("<MetaDataObject><{kind}>{properties}</{kind}></MetaDataObject>"),
        );
    }
    let expected =
        ["CommonAttribute", "Subsystem"].map(|kind| format!("{kind}.А lists {id}, the id of a deleted object"));
    assert_eq!(messages(&project.built(), "deleted-object-in-content"), expected);
}

#[test]
fn default_rights_count_unless_they_are_denied_or_cannot_apply() {
    let project = case("default-rights");
    let denial = "<object><name>Document.Качка</name><right><name>Delete</name><value>false</value></right></object>";
    replace(&project, "Roles/Пасечник/Ext/Rights.xml", "</Rights>", &format!("{denial}</Rights>"));
    let project = project.built();
    let sql = "SELECT role, can_read, can_delete, can_post, can_use FROM rights_matrix";
    assert_eq!(project.rows(sql), ["Role.Пасечник|1|0|1|-"]);
    let rights = "Read,Insert,Update,Posting,UndoPosting,View,Edit";
    let card = project.call("object", &["name=Качка", "parts=rights"]);
    assert_eq!(card["rights"]["rows"], json!([["Role.Пасечник", rights, "Delete", null, rights]]));
    assert_eq!(project.call("impact", &["symbol=Качка"])["default_rights"]["rows"], json!([["Role.Пасечник", rights]]));
    replace(&project, "Documents/Качка.xml", "Allow", "Deny");
    assert_eq!(project.built().rows(sql), ["Role.Пасечник|1|0|-|-"]);
}

#[test]
fn impact_lists_the_unresolved_namesakes_of_a_field() {
    let project = case("footer-total-missing");
    project.write("Documents/Рейс/Ext/ObjectModule.bsl", "\nТекст = \"ВЫБРАТЬ Т.Строка.Вес ИЗ &Таблица КАК Т\";");
    let answer = project.built().call("impact", &["symbol=Рейс.Груз.Вес"]);
    let rows = json!([["Вес", "Documents/Рейс/Ext/ObjectModule.bsl", 2]]);
    assert_eq!(answer["unresolved_namesakes"]["rows"], rows, "{answer}");
    assert!(answer["not_read"].as_str().unwrap().contains("most code of exchange rules"));
}

#[test]
fn near_names_are_the_same_after_an_update() {
    let project = Project::empty();
    let method = "Процедура Взвесить()\nКонецПроцедуры\n";
    (1..=40).for_each(|number| project.write(&format!("м{number:02}.bsl"), method));
    let project = project.built();
    let sql = "SELECT rel_path FROM near_names('Взвесит', 'method')";
    project.write("м01.bsl", format!("\n{method}"));
    stdout(project.run(&["update"]));
    assert_eq!(project.rows(sql), ["м01.bsl", "м02.bsl", "м03.bsl"]);
}

#[test]
fn async_is_a_name_and_annotations_stand_on_parameters_and_in_annotations() {
    let project = Project::empty();
    project.write("а.bsl", "Асинх Процедура А()\nАсинх = 1; Асинх.Б(Асинх);\nКонецПроцедуры\nАсинх = 2;");
    project.write("б.os", "Процедура Б(&Вид(\"Число\") Знач Вес, &Тег Рост = 1)\nКонецПроцедуры");
    project.write("в.os", "&Список(&Вид(1), Значение = &Вид(-1))\nПроцедура В()\nКонецПроцедуры");
    let project = project.built();
    assert_eq!(project.rows("SELECT rel_path FROM coverage WHERE issue = 'parse_error'"), [""; 0]);
    assert_eq!(project.rows("SELECT name, is_async FROM methods"), ["А|1", "Б|0", "В|0"]);
    assert_eq!(project.rows("SELECT name, by_value, default_value FROM parameters"), ["Вес|1|-", "Рост|0|1"]);
}

#[test]
fn a_module_that_is_got_only_for_an_absent_subsystem_may_lack_a_method() {
    let project = case("dcs-global-call");
    project.write(
        "CommonModules/Мера/Ext/Module.bsl",
        r#"Процедура Начать(Общее) Экспорт
            Если Общее.ПодсистемаСуществует("Нет") Тогда
                Модуль = Общее.ОбщийМодуль("Мера");
            КонецЕсли;
            Если Модуль <> Неопределено Тогда
                Модуль.Необязательный();
            КонецЕсли;
        КонецПроцедуры
        Процедура Кончить(Общее) Экспорт
            Общее.ОбщийМодуль("Мера").Нужный();
        КонецПроцедуры"#,
    );
    assert_eq!(messages(&project.built(), "broken-indirect-call"), ["`Мера` has no method `Нужный`."]);
}
