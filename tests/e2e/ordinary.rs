//! Ordinary forms, and configurations that run as an ordinary application.

use crate::checks::{edit, findings, passing};
use crate::support::Project;

const FORM: &str = "Catalog.Сорта.Form.Окно";
const OBJECT_TYPE: &str = "11111111-2222-3333-4444-555555555555";
const MODULE: &str = "Процедура ПриОткрытии()
    Влага = Взвесить() + ЭтотОбъект.Взвесить();
    Учет.Сбросить();
    Кнопка.Действие = Новый Действие(\"Позже\");
КонецПроцедуры
&НаСервере
Процедура ВлагаПриИзменении(Элемент)
    Предупреждение(1);
КонецПроцедуры
Процедура Полить(Кнопка)
КонецПроцедуры
Процедура Позже()
КонецПроцедуры
Процедура Забытая()
КонецПроцедуры";

fn container(entries: &[(&str, &str)]) -> Vec<u8> {
    let block = |data: &[u8]| [format!("\r\n{0:08x} {0:08x} 7fffffff \r\n", data.len()).as_bytes(), data].concat();
    let (mut table, mut body, start) = (Vec::new(), Vec::new(), 16 + 31 + 12 * entries.len());
    for (name, text) in entries {
        let name: Vec<u8> = [0; 10].into_iter().chain(name.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        for data in [&name, text.as_bytes()] {
            table.extend(((start + body.len()) as u32).to_le_bytes());
            body.extend(block(data));
        }
        table.extend(0x7fff_ffff_u32.to_le_bytes());
    }
    [b"\xff\xff\xff\x7f\0\x02\0\0\0\0\0\0\0\0\0\0".to_vec(), block(&table), body].concat()
}

/// A field, a command bar, the main attribute of a type, and an attribute that is named like a common module.
fn layout(main_type: &str) -> String {
    let action =
        |name: &str| format!("e1692cc2-605b-4535-84dd-28440238746c,\r\n{{3,\"{name}\",\r\n{{1,\"{name}\"}}\r\n}}");
    let field =
        format!("{{{{1,{{2147483647,{}}}}},{{14,\"Влага\",4294967295,0,0,0}},{{0}}}}", action("ВлагаПриИзменении"));
    let bar =
        format!("{{{{7,0,1,{}}},{{7,0,1,{}}},{{14,\"Панель\",1,0,0,0}},{{0}}}}", action("Полить"), action("Стертая"));
    let main = format!("{{{{1}},0,0,1,\"Сорт\",\r\n{{\"Pattern\",\r\n{{\"#\",{main_type}}}\r\n}}\r\n}}");
    let other = "{{2},0,1,\"Учет\",{\"Pattern\",{\"S\"},{\"N\"}}}";
    let shown = "{1,{60,{2,{1},{0,08ef89a4-57e9-56f7-8ee3-264409285963}}}}";
    format!(
        "{{27,{{2,{field},{bar}}},{{{{1}},3,{{2,{main},{other}}},{shown}}},{{1,{{70001,{}}}}}}}",
        action("ПриОткрытии")
    )
}

fn give_type(project: &Project, category: &str, id: &str) {
    let generated = format!("<GeneratedType category=\"{category}\"><TypeId>{id}</TypeId></GeneratedType>");
    edit(
        project,
        "cf/Catalogs/Сорта.xml",
        "<Properties>",
        &format!("<InternalInfo>{generated}</InternalInfo><Properties>"),
    );
}

fn with_form(main_type: &str) -> Project {
    let project = passing();
    give_type(&project, "Object", OBJECT_TYPE);
    project.write(
        "cf/Catalogs/Сорта/Forms/Окно.xml",
        "<MetaDataObject><Form><Properties><Name>Окно</Name></Properties></Form></MetaDataObject>",
    );
    project.write(
        "cf/Catalogs/Сорта/Forms/Окно/Ext/Form.bin",
        container(&[("form", &layout(main_type)), ("module", MODULE)]),
    );
    project.write(
        "cf/Catalogs/Сорта/Ext/ObjectModule.bsl",
        "Функция Взвесить() Экспорт\nКонецФункции\nПроцедура Показать() Экспорт\nПолучитьФорму(\"Окно\").Взвесить();\n\
         ЭтотОбъект.ПолучитьФорму(\"Окно\");\nКонецПроцедуры",
    );
    project.built()
}

#[test]
fn the_layout_binds_handlers() {
    let project = with_form(OBJECT_TYPE);
    assert_eq!(
        project.rows(&format!(
            "SELECT kind, item, event, handler, is_missing FROM handler_bindings WHERE owner = '{FORM}'"
        )),
        [
            "item_event|Влага|OnChange|ВлагаПриИзменении|0",
            "form_command|Панель|Action|Полить|0",
            "form_command|Панель|Action|Стертая|1",
            "form_event|-|OnOpen|ПриОткрытии|0"
        ]
    );
    assert_eq!(
        project.rows("SELECT full_name FROM unused_methods WHERE rel_path LIKE '%.bin'"),
        [format!("{FORM}.Забытая")]
    );
    let expected = vec!["missing-form-handler Стертая".to_owned(), format!("unused-method {FORM}.Забытая")];
    assert_eq!(findings(&project, &[]), (1, expected));
}

#[test]
fn a_form_has_what_its_main_attribute_has_and_no_more() {
    let callers = "SELECT line FROM calls WHERE callee = 'Catalog.Сорта.ObjectModule.Взвесить' ORDER BY line";
    let uses = format!(
        "SELECT kind, access FROM metadata_references
         WHERE target = 'Catalog.Сорта.Attribute.Влага' AND referrer = '{FORM}' AND is_certain ORDER BY 1"
    );
    let (of_object, of_list) = (with_form(OBJECT_TYPE), with_form("99999999-2222-3333-4444-555555555555"));
    assert_eq!(of_object.rows(callers), ["2", "2", "4"]);
    assert_eq!(of_object.rows(&uses), ["code|write", "form|read"]);
    assert_eq!([of_list.rows(callers), of_list.rows(&uses)], [[""; 0]; 2]);
}

#[test]
fn an_ordinary_application_may_run_any_of_its_code_on_the_thick_client() {
    let project = passing();
    project.write(
        "cf/Catalogs/Сорта/Ext/ObjectModule.bsl",
        "Процедура Спросить() Экспорт\nПредупреждение(1);\nКонецПроцедуры",
    );
    edit(
        &project,
        "cf/Catalogs/Сорта/Forms/Карточка/Ext/Form/Module.bsl",
        "Освежить()",
        "Освежить()\nПолив.ПолитьВсе();",
    );
    let project = project.built();
    let only = ["--only", "wrong-context"];
    assert_eq!(findings(&project, &only).1, ["wrong-context Полив.ПолитьВсе", "wrong-context Предупреждение"]);
    edit(&project, "cf/Configuration.xml", "</Name>", "</Name><DefaultRunMode>OrdinaryApplication</DefaultRunMode>");
    assert!(project.run(&["update"]).status.success());
    // No client at all has that module.
    assert_eq!(findings(&project, &only).1, ["wrong-context Полив.ПолитьВсе"]);
}

#[test]
fn a_table_column_uses_its_field_or_is_admitted() {
    let project = passing();
    let uuid = |start: &str| format!("{start}-0000-0000-0000-000000000000");
    let (list, section, cell) = (uuid("aaaaaaaa"), uuid("bbbbbbbb"), uuid("cccccccc"));
    give_type(&project, "List", &list);
    project.write(
        "cf/DataProcessors/Подбор.xml",
        format!(
            "<MetaDataObject><DataProcessor><Properties><Name>Подбор</Name></Properties><ChildObjects>
             <TabularSection uuid=\"{section}\"><Properties><Name>Ряды</Name></Properties><ChildObjects>
             <Attribute uuid=\"{cell}\"><Properties><Name>Длина</Name></Properties></Attribute>
             </ChildObjects></TabularSection></ChildObjects></DataProcessor></MetaDataObject>"
        ),
    );
    let columns = ["08ef89a4-57e9-56f7-8ee3-264409285963", &cell, &uuid("dddddddd")]
        .map(|field| format!("{{8,\r\n{{0,{field}}},\r\n{{-1}},\r\n{{-1}}\r\n}}"));
    let layout = layout(&list).replace("08ef89a4-57e9-56f7-8ee3-264409285963", &section);
    let layout = layout.replacen("{27,", &format!("{{27,{},", columns.join(",")), 1);
    project.write("cf/DataProcessors/Подбор/Forms/Окно/Ext/Form.bin", container(&[("form", &layout), ("module", "")]));
    let (project, form) = (project.built(), "DataProcessor.Подбор.Form.Окно");
    assert_eq!(
        project.rows(&format!(
            "SELECT target FROM metadata_references WHERE referrer = '{form}' AND kind = 'form' ORDER BY 1"
        )),
        [
            "Catalog.Сорта.Attribute.Влага",
            "DataProcessor.Подбор.TabularSection.Ряды",
            "DataProcessor.Подбор.TabularSection.Ряды.Attribute.Длина"
        ]
    );
    assert_eq!(project.rows("SELECT subject FROM coverage WHERE detail LIKE '% 1 table columns%'"), [form]);
}
