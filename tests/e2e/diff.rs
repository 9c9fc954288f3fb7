//! `gyrfalcon diff`.

use std::fs;
use std::process::Output;

use serde_json::Value;

use crate::support::{Project, corpus, failure, gyrfalcon};

const COMMON: &str = "CommonModules/Общее/Ext/Module.bsl";
const HOOKS: &str = "CommonModules/ЦеныПереопределяемый/Ext/Module.bsl";
const GOODS: &str = "Catalogs/Товары.xml";

/// The shop, with texts replaced in its files.
fn shop(edits: &[(&str, &str, &str)]) -> Project {
    let project = Project::copy_of("fixtures/shop");
    for (path, from, to) in edits {
        let text = fs::read_to_string(project.src.join(path)).unwrap();
        assert!(text.contains(from), "{from}");
        project.write(path, text.replace(from, to));
    }
    project
}

fn next_release() -> Project {
    let project = shop(&[
        (COMMON, "Округлить(Сумма, Знаков = 2)", "Округлить(Сумма)"),
        (COMMON, "Функция ДоКопеек", "Функция ДоРублей"),
        (COMMON, "Сообщить(Текст)", "Сообщить(СокрЛП(Текст))"),
        (HOOKS, "(Цена) Экспорт", "(Цена)"),
        (GOODS, "<Name>Артикул", "<Name>Шифр"),
        (GOODS, "<v8:Length>0", "<v8:Length>99"),
        ("Configuration.xml", "<Name>Лавка", "<Name>Лавка2"),
        ("Configuration.xml", "<ScheduledJob>Переоценка</ScheduledJob>", ""),
    ]);
    fs::remove_file(project.src.join("ScheduledJobs/Переоценка.xml")).unwrap();
    project.built()
}

fn diff(old: &Project, new: &Project, options: &[&str]) -> Output {
    gyrfalcon().arg("diff").arg(&old.db).arg(&new.db).args(["--format", "json"]).args(options).output().unwrap()
}

/// Some columns of each row, from a run that found something.
#[track_caller]
fn listed(output: Output, columns: &[&str]) -> Vec<String> {
    assert_eq!(output.status.code(), Some(1), "{}", String::from_utf8_lossy(&output.stderr));
    let rows: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    let cells = |row: &Value| columns.iter().map(|name| row[name].to_string().replace('"', "")).collect::<Vec<_>>();
    rows.iter().map(|row| cells(row).join(" ")).collect()
}

#[test]
fn layout_and_comments_are_no_change_of_a_method() {
    let old = shop(&[]).built();
    let same = diff(&old, &old, &[]);
    assert_eq!((same.status.code(), &*same.stdout), (Some(0), &b"[]\n"[..]));
    let new =
        shop(&[(COMMON, "\tСообщить(Текст);", "// Так.\nсообщить( Текст );"), (COMMON, "Знаков = 2", "знаков=2")]);
    assert_eq!(listed(diff(&old, &new.built(), &[]), &["change", "name"]), ["module_changed Общее"]);
}

#[test]
fn a_release_is_compared_by_name_and_uuid() {
    let (old, new) = (shop(&[]).built(), next_release());
    let expected = [
        "1 element_renamed Catalog.Товары.Attribute.Артикул",
        "1 hook_removed ЦеныПереопределяемый.ПриРасчетеЦены",
        "1 method_removed Общее.ДоКопеек",
        "1 object_removed ScheduledJob.Переоценка",
        "1 signature_changed Общее.Округлить",
        "0 body_changed Общее.Уведомить",
        "0 method_added Общее.ДоРублей",
        "0 module_changed Общее",
        "0 module_changed ЦеныПереопределяемый",
        "0 type_changed Catalog.Товары.Attribute.Заметка",
    ];
    assert_eq!(listed(diff(&old, &new, &[]), &["is_breaking", "change", "name"]), expected);
    assert_eq!(listed(diff(&old, &new, &["--breaking", "--summary"]), &["count"]), ["1"; 5]);
}

#[test]
fn used_by_keeps_our_own_places() {
    let ours = shop(&[(HOOKS, "Экспорт\n", "Экспорт\nЦена = 1;\n")]);
    let description = fs::read_to_string(ours.src.join("CommonModules/Склад.xml")).unwrap();
    ours.write("CommonModules/Наш.xml", description.replace("Склад", "Наш"));
    ours.write(
        "CommonModules/Наш/Ext/Module.bsl",
        "Процедура П()\nА = Общее.Округлить(1);\nА = Общее.Округлить(1, 0);\n\
         Т = \"ВЫБРАТЬ Т.Артикул ИЗ Справочник.Товары Т\";\nКонецПроцедуры",
    );
    let ours = ours.built();
    let (new, options) = (next_release(), ["--used-by", ours.db.to_str().unwrap()]);
    assert_eq!(listed(diff(&ours, &new, &options), &["change", "used_by", "line"]), ["call_does_not_fit Наш.П 3"]);
    let output = diff(&shop(&[]).built(), &new, &options);
    let expected = [
        "1 element_renamed query Наш.П 4",
        "1 hook_removed edit ЦеныПереопределяемый.ПриРасчетеЦены 3",
        "1 signature_changed call Наш.П 3",
        "0 signature_changed call Наш.П 2",
    ];
    assert_eq!(listed(output, &["is_breaking", "change", "used_as", "used_by", "line"]), expected);
}

#[test]
fn what_cannot_be_read_is_not_called_removed() {
    let new = shop(&[]);
    fs::remove_file(new.src.join(COMMON)).unwrap();
    new.write("CommonModules/Общее/Ext/Module.bin", [0xff, 0xff, 0xff, 0x7f, 0, 2, 0, 0]);
    new.write(GOODS, "<MetaDataObject");
    let changes = listed(diff(&shop(&[]).built(), &new.built(), &["--breaking", "--summary"]), &["change"]);
    assert_eq!(changes, ["not_compared"]);
}

#[test]
fn a_file_that_is_no_index_is_named() {
    let (old, none) = (shop(&[]).built(), Project::empty());
    fs::write(&none.db, "not an index").unwrap();
    assert!(failure(diff(&none, &old, &[])).contains(none.db.to_str().unwrap()));
}

#[test]
#[ignore = "needs GYRFALCON_CORPORA"]
fn a_real_update_loses_its_known_methods() {
    let old = corpus("ssl31/src/cf");
    let new = corpus("ssl32/src/cf");
    let rows = listed(diff(&Project::of_dump(old), &Project::of_dump(new), &["--breaking"]), &["change", "name"]);
    for row in
        ["method_removed ОбщегоНазначения.ВыполнитьФоновоеЗадание", "signature_changed Пользователи.СоздатьПароль"]
    {
        assert!(rows.iter().any(|each| each == row), "{row}");
    }
}

#[test]
fn a_break_outside_the_public_interface_is_counted() {
    let version = |text: &str| {
        let project = shop(&[]);
        project.write("Catalogs/Товары/Ext/ManagerModule.bsl", text);
        project.built()
    };
    let old = version("Процедура Учесть() Экспорт\nКонецПроцедуры\nПроцедура Своя()\nКонецПроцедуры");
    let output = diff(&old, &version("Процедура Учесть(Товар) Экспорт\nКонецПроцедуры"), &["--breaking"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("are not listed: 1."), "{output:?}");
}
