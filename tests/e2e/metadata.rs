//! Metadata tables, from one configuration in each format.

use serde_json::json;

use crate::support::{Project, corpus};

/// What must not depend on the format.
const SHARED: &[&str] = &[
    "full_name, full_name_ru, synonym, uuid, belonging, support, parent_id IS NULL FROM metadata",
    "full_name, property, value FROM metadata_properties",
    "full_name, object, tabular_section, type_text, length, precision, scale, date_fractions FROM object_attributes",
    "full_name, type FROM attribute_types",
    "full_name, parent, code, description, is_folder FROM predefined_items",
    "subsystem, object FROM subsystem_content",
    "role, object, right_name, granted, condition FROM role_rights",
    "subscription, type, kind, object, defined_type FROM subscription_sources",
    "full_name, root_url, template, http_method, method FROM http_services",
    "owner, kind, item, event, handler, method, is_missing FROM handler_bindings",
    "form, kind, name, parent, type_text, data_path, is_main FROM form_elements",
    "schema, data_set, kind, data_path, expression FROM dcs_fields",
    "target, referrer, kind, is_certain, is_missing FROM metadata_references",
    "name, module_type FROM modules",
    "issue, subject FROM coverage",
];

pub fn designer() -> Project {
    Project::copy_of("fixtures/metadata/designer")
}

/// The rows that do not depend on the format, each after the start of its query.
pub fn shared_rows(project: &Project) -> Vec<String> {
    let labelled = |query: &&str| {
        project
            .rows(&format!("SELECT {query}"))
            .into_iter()
            .map(|row| format!("{}: {row}", &query[..12]))
            .collect::<Vec<_>>()
    };
    let mut rows: Vec<String> = SHARED.iter().flat_map(labelled).collect();
    rows.sort();
    rows
}

#[track_caller]
pub fn assert_same_rows(a: &[String], b: &[String]) {
    let only =
        |one: &[String], other: &[String]| one.iter().filter(|row| !other.contains(row)).cloned().collect::<Vec<_>>();
    assert!(a == b, "only in the first: {:#?}\nonly in the second: {:#?}", only(a, b), only(b, a));
}

#[test]
fn both_formats_give_the_same_rows() {
    let rows = shared_rows(&designer().built());
    assert!(rows.len() > 150, "{}", rows.len());
    assert_same_rows(&rows, &shared_rows(&Project::copy_of("fixtures/metadata/edt").built()));
}

#[test]
fn fields_include_the_standard_and_common_ones_that_apply() {
    let project = designer().built();
    let fields = |object: &str| {
        let columns = "tabular_section, name, kind, type_text, length, precision, scale";
        project.rows(&format!("SELECT {columns} FROM object_attributes WHERE object = '{object}' ORDER BY 1, 2"))
    };
    assert_eq!(
        fields("Catalog.Сорта"),
        [
            "-|DeletionMark|StandardAttribute|Boolean|-|-|-",
            "-|Description|StandardAttribute|String|50|-|-",
            "-|Parent|StandardAttribute|CatalogRef.Сорта|-|-|-",
            "-|Predefined|StandardAttribute|Boolean|-|-|-",
            "-|PredefinedDataName|StandardAttribute|String|-|-|-",
            "-|Ref|StandardAttribute|CatalogRef.Сорта|-|-|-",
            "-|Высота|Attribute|Number|-|5|2",
            "-|Срок|Attribute|EnumRef.Сроки|-|-|-",
            "Опылители|LineNumber|StandardAttribute|Number|-|-|-",
            "Опылители|Опылитель|Attribute|CatalogRef.Сорта|-|-|-",
        ]
    );
    let register = fields("AccumulationRegister.Саженцы");
    assert!(register.contains(&"-|Recorder|StandardAttribute|DocumentRef.Посадка|-|-|-".to_owned()), "{register:?}");
    assert!(register.contains(&"-|Участок|CommonAttribute|String|3|-|-".to_owned()), "{register:?}");
}

#[test]
fn every_kind_has_its_rows() {
    let project = designer().built();
    let nested = "SELECT c.full_name, p.name FROM metadata c JOIN metadata p ON p.id = c.parent_id WHERE c.kind IN ('Shelve', 'Subsystem', 'Form')";
    for (sql, expected) in [
        (
            nested,
            &[
                "Catalog.Сорта.Form.Карточка|Сорта",
                "Greenhouse.Южная.Shelve.Верхняя|Южная",
                "Subsystem.Сад.Subsystem.Грядки|Сад",
            ][..],
        ),
        (
            "SELECT name, support FROM metadata WHERE support IS NOT NULL AND uuid IS NOT NULL",
            &["Высота|editable", "Сорта|locked"],
        ),
        ("SELECT name, parent, description FROM predefined_items", &["Антоновка|Яблони|-", "Яблони|-|Все яблони"]),
        ("SELECT property, value FROM metadata_properties WHERE property LIKE 'Synonym%'", &["Synonym.en|Cultivars"]),
        ("SELECT document, register FROM register_movements", &["Document.Посадка|AccumulationRegister.Саженцы"]),
        ("SELECT right_name, granted, condition FROM role_rights", &["Edit|0|-", "Read|1|ГДЕ Высота < 3"]),
        (
            "SELECT kind, object, defined_type FROM subscription_sources",
            &["Catalog|Catalog.Сорта|DefinedType.Растение", "Document|-|-"],
        ),
        ("SELECT value FROM metadata_properties WHERE property LIKE 'Schedule.%'", &["06:00:00", "1 5"]),
        ("SELECT handler FROM handler_bindings WHERE is_missing", &["CommonModule.Уход.Полить", "Пропавший"]),
        (
            "SELECT target FROM metadata_references WHERE is_missing",
            &["Catalog.Сорта.Attribute.Цвет", "Report.Удаленный"],
        ),
        (
            "SELECT kind, method FROM entry_points",
            &[
                "form_command|Catalog.Сорта.Form.Карточка.Полить",
                "form_event|Catalog.Сорта.Form.Карточка.ПриОткрытии",
                "http_service|HTTPService.Каталог.Module.Отдать",
                "report_schema|Уход.Норма",
                "subscription|Уход.Проверить",
            ],
        ),
    ] {
        assert_eq!(project.rows(&format!("{sql} ORDER BY 1")), expected, "{sql}");
    }
}

#[test]
fn a_field_is_found_wherever_xml_names_it() {
    let project = designer().built();
    let uses = |name: &str| {
        let target = format!("Catalog.Сорта.Attribute.{name}");
        let rows = project.rows(&format!("SELECT kind, rel_path, line FROM metadata_references WHERE target = '{target}' AND is_certain ORDER BY 1, 3"));
        let checked = |row: &String| {
            let [kind, path, line] = row.split('|').collect::<Vec<_>>()[..] else { panic!("{row}") };
            let text = std::fs::read_to_string(project.src.join(path)).unwrap();
            assert!(text.lines().nth(line.parse::<usize>().unwrap() - 1).unwrap().contains(name), "{row}");
            kind.to_owned()
        };
        rows.iter().map(checked).collect::<Vec<_>>()
    };
    assert_eq!(uses("Срок"), ["form", "report_schema", "right"]);
    assert_eq!(uses("Высота"), ["form", "form", "report_schema", "report_schema", "report_schema", "row_restriction"]);
}

#[test]
fn the_card_has_the_parts_that_are_asked_for() {
    let project = designer().built();
    let card = project.call("object", &["name=Справочники.сорта"]);
    assert_eq!((&card["full_name"], &card["synonym"]), (&json!("Catalog.Сорта"), &json!("Сорта деревьев")));
    assert_eq!(card["attributes"]["rows"][0], json!(["Высота", "Attribute", "Number (digits 5.2)", null, null]));
    assert!(card["attributes"]["rows"].as_array().unwrap().iter().any(|row| row[0] == "Наименование"), "{card}");
    assert_eq!(card["basis_for"]["rows"], json!([["Document.Посадка"]]));
    assert_eq!(card["forms"]["rows"], json!([["Карточка", null, "DefaultObjectForm"]]));
    assert_eq!(card["rights"]["rows"], json!([["Role.Садовник", "Read", null, "Read", null]]));
    assert_eq!(card["subscriptions"]["rows"][0][3], "DefinedType.Растение");
    assert_eq!(card["dcs_readers"]["rows"][0][0], "Report.Рост.Template.Схема");

    let card = project.call("object", &["name=Посадка", "category=Документ", "parts=subscriptions, predefined"]);
    assert_eq!(
        (&card["subscriptions"]["rows"][0][3], &card["predefined"]["total"]),
        (&json!("DocumentObject"), &json!(0))
    );
    assert!(card.get("attributes").is_none());
    assert_eq!(
        project.call("object", &["name=Сроки", "parts=all"])["enum_values"]["rows"],
        json!([["Ранний", null], ["Поздний", null]])
    );
}

#[test]
fn the_card_explains_a_miss_and_picks_no_namesake() {
    let project = designer();
    project.write(
        "Enums/Сорта.xml",
        "<MetaDataObject><Enum><Properties><Name>Сорта</Name></Properties></Enum></MetaDataObject>",
    );
    project.write("Enums/Почвы.xml", "");
    let project = project.built();
    assert_eq!(project.call("object", &["name=Сорта"])["candidates"]["total"], 2);
    assert_eq!(project.call("object", &["name=Сорта", "category=Enums"])["kind"], "Enum");
    assert_eq!(project.call("object", &["name=Пасадка"])["near_names"]["rows"][0][0], "Document.Посадка");
    assert_eq!(project.call("object", &["name=Почвы"])["gaps"]["rows"][0][1], "Enums/Почвы.xml");
    assert!(
        project.call("object", &["name=Посадка", "parts=fields"])["error"].as_str().unwrap().contains("attributes")
    );
}

#[test]
#[ignore = "needs GYRFALCON_CORPORA"]
fn a_real_configuration_is_the_same_in_both_formats() {
    let top = corpus("mdclasses/src/test/resources/ext");
    let rows = |path: &str| {
        let mut rows = shared_rows(&Project::of_dump(top.join(path)));
        // Only the EDT copy's files have this flag.
        rows.retain(|row| !row.contains("|Transactioned|"));
        rows
    };
    assert_same_rows(&rows("designer/mdclasses_3_18"), &rows("edt/mdclasses_3_18"));
}
