//! `detect_changes` and `changed_methods`, on real repositories.

use std::fs;

use serde_json::Value;

use super::cells;
use super::repository::git;
use crate::checks::{edit, passing};
use crate::sources::ordinary_form;
use crate::support::{Project, gyrfalcon, stdout};

const WATERING: &str = "CommonModules/Полив/Ext/Module.bsl";

/// The dump becomes a subfolder of a repository, on a branch off `main`.
pub fn committed(project: Project) -> Project {
    let top = project.folder.path();
    fs::write(top.join(".gitignore"), "index.db*\n").unwrap();
    for arguments in ["init -q -b main", "add -A", "commit -qm first", "checkout -qb work"] {
        git(top, &arguments.split(' ').collect::<Vec<_>>());
    }
    project.built()
}

pub fn changed(answer: &Value) -> Vec<String> {
    cells(&answer["changed_methods"], &["method", "change"])
}

#[test]
fn every_kind_of_edit_is_found_whether_or_not_the_index_has_it() {
    let project = committed(Project::copy_of("sample"));
    assert!(project.call("detect_changes", &[])["hint"].as_str().unwrap().contains("no change"));
    edit(&project, "Catalogs/Сорта/Ext/ManagerModule.bsl", "Антоновка", "Ранет");
    git(&project.src, &["commit", "-qam", "second"]);
    edit(&project, "Catalogs/Сорта.xml", "<Properties>", "<Properties> ");
    git(&project.src, &["add", "-A"]);
    edit(&project, WATERING, "Процедура ПолитьРяд", "\n\n\nПроцедура ПолитьАллею");
    project.write("CommonModules/Обрезка/Ext/Module.bsl", "Процедура Обрезать() Экспорт\nКонецПроцедуры");
    for _index_is_old_then_new in 0..2 {
        let answer = project.call("detect_changes", &["depth=5"]);
        let expected = [
            "Catalog.Сорта.ManagerModule.ЛюбитВлагу|changed",
            "Обрезка.Обрезать|added",
            "Полив.ПолитьАллею|added",
            "Полив.ПолитьРяд|removed",
        ];
        assert_eq!(changed(&answer), expected);
        assert_eq!(cells(&answer["changed_methods"], &["renamed_to"])[3], "Полив.ПолитьАллею");
        assert_eq!(cells(&answer["changed_metadata"], &["object", "change"]), ["Catalog.Сорта|changed"]);
        let mut impacted = cells(&answer["impacted"], &["risk", "method"]);
        impacted.sort();
        let expected = [
            "CRITICAL|Document.СборУрожая.ObjectModule.ПолитьПослеСбора",
            "CRITICAL|Полив.Норма",
            "HIGH|Полив.Полить",
            "MEDIUM|Полив.ПолитьИзЛейки",
        ];
        assert_eq!(impacted, expected);
        let broken = "Document.СборУрожая.ObjectModule.ПолитьПослеСбора|Полив.ПолитьРяд|1.0".to_owned();
        assert!(cells(&answer["impacted"], &["method", "via", "confidence"]).contains(&broken), "{answer}");
        let cut = project.call("detect_changes", &["depth=5", "limit=1"]);
        assert_eq!(cut["total"], 4);
        assert_eq!(cells(&cut["by_risk"], &["methods"]), ["2", "1", "1", "0"]);
        stdout(project.build());
    }
    assert_eq!(changed(&project.call("detect_changes", &["since=HEAD"])).len(), 3);
    assert_eq!(project.call("detect_changes", &["scope=files"])["files"]["total"], 4);
}

#[test]
fn the_radius_starts_from_what_a_description_loses_or_changes() {
    let project = committed(passing());
    let impacted = |arguments: &[&str]| {
        let mut rows = cells(&project.call("detect_changes", arguments)["impacted"], &["hop", "method", "via"]);
        rows.sort();
        rows
    };
    edit(&project, "cf/Catalogs/Сорта.xml", "<Name>Сорта</Name>", "<Name>Сорта</Name><Comment>яблони</Comment>");
    assert_eq!(impacted(&[]), [""; 0]);
    edit(&project, "cf/Catalogs/Сорта.xml", "Влага", "Сырость");
    edit(&project, "cf/CommonModules/Учет.xml", "<Server>true", "<Server>false");
    let posting = "1|Document.Сбор.ObjectModule.ОбработкаПроведения|CommonModule.Учет";
    for _index_is_old_then_new in 0..2 {
        assert_eq!(impacted(&["depth=1"]), [posting, "1|Полив.Норма|Catalog.Сорта.Attribute.Влага"]);
        stdout(project.run(&["update"]));
    }
    git(&project.src, &["checkout", "."]);
    edit(&project, "cf/CommonModules/Полив/Ext/Module.bsl", "Осушить(1);", "Справочники.Сорта.Выбрать();");
    git(&project.src, &["commit", "-qam", "second"]);
    stdout(project.run(&["update"]));
    edit(&project, "cf/Catalogs/Сорта.xml", "<Name>Сорта</Name>", "<Name>Сорта</Name><CodeLength>0</CodeLength>");
    assert!(impacted(&["since=HEAD"]).contains(&"2|мойСад.Ухаживать|Полив.ПолитьВсе".to_owned()));
}

#[test]
fn a_bare_use_of_a_deleted_attribute_is_still_shown_after_an_update() {
    let project = passing();
    project.write(
        "cf/Catalogs/Сорта/Ext/ObjectModule.bsl",
        "Функция Пить()\nВлагаРяда = 1;\nВозврат влага;\nКонецФункции",
    );
    let code = "Процедура Завести()\nСорт = Справочники.Сорта.СоздатьЭлемент();\nСорт.Влага = 1;\nКонецПроцедуры
        Процедура Чужая(Почва)\nПочва.Влага = 1;\nКонецПроцедуры";
    project.write("cf/Documents/Сбор/Ext/ManagerModule.bsl", code);
    let project = committed(project);
    edit(&project, "cf/Catalogs/Сорта.xml", "Влага", "Сырость");
    assert!(project.call("detect_changes", &[])["removed_hint"].is_null());
    stdout(project.run(&["update"]));
    let answer = project.call("detect_changes", &[]);
    let mut uses = cells(&answer["possible_uses"], &["method", "line"]);
    uses.retain(|place| place.contains("Module."));
    assert_eq!(uses, ["Catalog.Сорта.ObjectModule.Пить|3", "Document.Сбор.ManagerModule.Завести|3"], "{answer}");
    assert!(answer["removed_hint"].is_string());
}

#[test]
fn a_worktree_and_an_intercepted_method() {
    let first = committed(passing());
    let mut second = Project::empty();
    let tree = second.folder.path().join("дерево");
    git(&first.src, &["worktree", "add", "-qb", "other", tree.to_str().unwrap()]);
    second.src = tree.join("выгрузка 1С");
    edit(&second, &format!("cf/{WATERING}"), "Литры = 10", "Литры");
    let answer = second.built().call("detect_changes", &[]);
    assert_eq!(
        cells(&answer["changed_methods"], &["method", "signature_changed", "has_overrides"]),
        ["Полив.Полить|1|1"]
    );
    assert_eq!(answer["has_overrides"], 1);
}

#[test]
fn hunks_find_their_methods_past_lone_carriage_returns() {
    let project = Project::copy_of("sample");
    let method = |name: &str| format!("Процедура {name}()\r\n\t{name} = 1;\r\nКонецПроцедуры\r\n");
    project
        .write(WATERING, format!("\u{feff}{}\r\n{}", "//\r".repeat(4), ["А", "Б", "В", "Г", "Д"].map(method).concat()));
    let project = committed(project);
    edit(&project, WATERING, "В = 1", "В = 2");
    edit(&project, WATERING, &method("Д"), "");
    for _index_is_old_then_new in 0..2 {
        for context in ["-U0", "-U3", "-U1000"] {
            let diff =
                git(project.folder.path(), &["diff", "--no-color", "--no-ext-diff", context]).replace('\'', "''");
            let found = project.rows(&format!("SELECT method, change, rel_path, line FROM changed_methods('{diff}')"));
            assert_eq!(
                found,
                [format!("Полив.В|changed|{WATERING}|12"), format!("Полив.Д|removed|{WATERING}|18")],
                "{context}"
            );
        }
        assert_eq!(changed(&project.call("detect_changes", &[])), ["Полив.В|changed", "Полив.Д|removed"]);
        stdout(project.build());
    }
}

#[test]
fn another_encoding_changes_no_method_and_binary_data_is_admitted() {
    let project = committed(Project::copy_of("sample"));
    let text = fs::read_to_string(project.src.join(WATERING)).unwrap() + "\nПолитьРяд(1);";
    project.write(WATERING, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    project.write("CommonModules/Погода/Ext/Module.bsl", b"\xff\xff\xff\x7f\0\0\0");
    let answer = project.call("detect_changes", &[]);
    assert_eq!(changed(&answer), ["Полив (outside methods)|changed"]);
    assert_eq!(cells(&answer["not_compared"], &["rel_path"]), ["CommonModules/Погода/Ext/Module.bsl"]);
}

#[test]
fn the_module_inside_an_ordinary_form_is_compared() {
    let project = Project::copy_of("sample");
    let path = "Catalogs/Сорта/Forms/Окно/Ext/Form.bin";
    let form = |body: &str| ordinary_form(&format!("\u{feff}Процедура Нажать()\r\n{body}\r\nКонецПроцедуры"));
    project.write(path, form("А = 1;"));
    let project = committed(project);
    project.write(path, form("А = 2;"));
    project.write(&path.replace("Окно", "Дверь"), form(""));
    let expected = ["Catalog.Сорта.Form.Дверь.Нажать|added", "Catalog.Сорта.Form.Окно.Нажать|changed"];
    assert_eq!(changed(&project.call("detect_changes", &[])), expected);
}

#[test]
fn what_git_cannot_tell_is_an_error() {
    let error = |project: &Project, arguments: &[&str]| project.call("detect_changes", arguments)["error"].to_string();
    assert!(error(&Project::sample(), &[]).contains("not a git repository"));
    let project = committed(Project::copy_of("sample"));
    assert!(error(&project, &["base_branch=нет"]).contains("Branches: main, work"));
    assert!(error(&project, &["since=--output=x"]).contains("must not start with"));
    let mut without_git = gyrfalcon();
    without_git.args(["call", "detect_changes", "--db"]).arg(&project.db).env("PATH", project.folder.path());
    assert!(String::from_utf8_lossy(&without_git.output().unwrap().stdout).contains("git is not installed"));
    git(&project.src, &["rm", "-rq", "--cached", "."]);
    fs::write(project.folder.path().join(".gitignore"), "*").unwrap();
    assert!(error(&project, &[]).contains("ignores everything"));
}
