//! `gyrfalcon upgrade`, and what `diff` shares with it.

use std::fs;
use std::process::Output;

use serde_json::Value;

use crate::support::{Project, corpus, failure, gyrfalcon, stdout};

const MODULE: &str = "CommonModules/Общее/Ext/Module.bsl";
const GOODS: &str = "Catalogs/Товары.xml";

fn run(command: &str, versions: &[&Project], options: &[&str]) -> Output {
    let indexes = versions.iter().map(|project| &project.db);
    gyrfalcon().arg(command).args(indexes).args(["--format", "json"]).args(options).output().unwrap()
}

#[track_caller]
fn listed(output: &Output, columns: &[&str]) -> Vec<String> {
    assert_eq!(output.status.code(), Some(1), "{}", String::from_utf8_lossy(&output.stderr));
    let rows: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    let cell = |row: &Value, name: &str| row[name].to_string().replace('"', "");
    rows.iter().map(|row| columns.iter().map(|name| cell(row, name)).collect::<Vec<_>>().join(" ")).collect()
}

fn three_way() -> [Project; 3] {
    ["old", "new", "ours"].map(|version| Project::copy_of(&format!("cases/three-way/{version}")).built())
}

fn shop(edit: impl FnOnce(&Project)) -> Project {
    let project = Project::copy_of("fixtures/shop");
    edit(&project);
    project.built()
}

#[track_caller]
fn replace(project: &Project, path: &str, from: &str, to: &str) {
    let text = fs::read_to_string(project.src.join(path)).unwrap();
    assert!(text.contains(from), "{from}");
    project.write(path, text.replacen(from, to, 1));
}

#[test]
fn each_row_says_whose_change_it_is() {
    let [old, new, ours] = three_way();
    let output = run("upgrade", &[&old, &new, &ours], &[]);
    let expected = [
        "conflict method Соты.А",
        "conflict module Соты",
        "merges defined_type DefinedType.Владелец",
        "ours object Catalog.мыДымари",
    ];
    assert_eq!(listed(&output, &["state", "kind", "name"]), expected);
    assert!(String::from_utf8_lossy(&output.stderr).contains("are not listed: 1."));
    let theirs = run("upgrade", &[&old, &new, &ours], &["--state", "theirs"]);
    assert_eq!(listed(&theirs, &["name", "their_change"]), ["Соты.Помощник removed"]);

    assert_eq!(listed(&run("upgrade", &[&old, &ours], &[]), &["state"]), ["ours"; 4]);
    assert_eq!(stdout(run("upgrade", &[&old, &new, &old], &[])), "[]\n");
}

#[test]
fn diff_calls_a_collision_breaking_and_a_vendors_line_not_ours() {
    let [old, new, ours] = three_way();
    assert!(
        listed(&run("diff", &[&old, &new], &[]), &["name", "detail"])
            .contains(&"DefinedType.Владелец +CatalogRef.Матки".into())
    );
    // Our edited method still calls the removed `Помощник`, in a line that the vendor wrote and has replaced.
    let options = ["--used-by", ours.db.to_str().unwrap(), "--breaking", "--summary"];
    let counts = listed(&run("diff", &[&old, &new], &options), &["change", "used_as", "count"]);
    assert_eq!(counts, ["body_changed edit 1", "type_changed edit 1"]);
}

#[test]
fn properties_rights_content_and_templates_are_compared() {
    let with_template = |project: &Project, text: &str| {
        let description = "<MetaDataObject><CommonTemplate uuid=\"1\"><Properties><Name>Бланк</Name></Properties></CommonTemplate></MetaDataObject>";
        project.write("CommonTemplates/Бланк.xml", description);
        project.write("CommonTemplates/Бланк/Ext/Template.txt", text);
    };
    let old = shop(|project| with_template(project, "а\nб"));
    let resaved = shop(|project| with_template(project, "\u{feff}а\r\nб"));
    assert_eq!(stdout(run("diff", &[&old, &resaved], &[])), "[]\n");

    let new = shop(|project| {
        with_template(project, "в");
        replace(project, GOODS, "<Name>Товары</Name>", "<Name>Товары</Name><Comment>Все</Comment>");
        replace(project, "Roles/Продавец/Ext/Rights.xml", "<name>Read</name>", "<name>Delete</name>");
        replace(project, "Subsystems/Справочники.xml", "Catalog.Товары", "Enum.ВидыТоваров");
    });
    let expected = [
        "content_changed Subsystem.Справочники",
        "properties_changed Catalog.Товары",
        "rights_changed Role.Продавец",
        "template_changed CommonTemplate.Бланк",
    ];
    assert_eq!(listed(&run("diff", &[&old, &new], &[]), &["change", "name"]), expected);

    fs::remove_dir_all(&new.src).unwrap();
    let output = run("diff", &[&old, &new], &[]);
    assert_eq!(listed(&output, &["change", "name"]), expected[..3]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("template of 1 (such as CommonTemplate.Бланк)"));
}

#[test]
fn merged_modules_are_saved_as_ours_were_and_never_into_a_dump() {
    let old = shop(|_| {});
    let new = shop(|project| replace(project, MODULE, "Знаков = 2", "Знаков = 3"));
    let as_designer = |text: String| format!("\u{feff}{}", text.trim_start_matches('\u{feff}').replace('\n', "\r\n"));
    let edited = |project: &Project| {
        as_designer(fs::read_to_string(project.src.join(MODULE)).unwrap().replace("Сообщить(Текст)", "Сообщить(1)"))
    };
    let ours = shop(|project| project.write(MODULE, edited(project)));
    let folder = ours.folder.path().join("merged");
    let merge_into =
        |folder: &std::path::Path| run("upgrade", &[&old, &new, &ours], &["--merged", folder.to_str().unwrap()]);

    assert_eq!(listed(&merge_into(&folder), &["state", "name"]), ["merges Общее", "ours Общее.Уведомить"]);
    assert_eq!(fs::read_to_string(folder.join(MODULE)).unwrap(), edited(&new));
    assert!(failure(merge_into(&folder)).contains("is not empty"));
    assert!(failure(merge_into(&old.src.join("merged"))).contains("is inside a dump"));
    assert!(!old.src.join("merged").exists());
}

#[test]
fn a_stale_copy_is_rebased_and_a_broken_call_is_listed() {
    const BASE: &str = "cf/CommonModules/Учет/Ext/Module.bsl";
    const EXTENSION: &str = "cfe/Зима/CommonModules/Учет/Ext/Module.bsl";
    let version = |first_line: &str, helper: &str| {
        let project = Project::copy_of("fixtures/apiary");
        let helper = format!("Процедура {helper}() Экспорт\nКонецПроцедуры\n");
        project.write(BASE, format!("Процедура Счет()\n{first_line}\nБ = 2;\nВ = 3;\nКонецПроцедуры\n{helper}"));
        project
    };
    let vendors = |project: Project| {
        fs::remove_dir_all(project.src.join("cfe")).unwrap();
        project.built()
    };
    let copy = "&ИзменениеИКонтроль(\"Счет\")\nПроцедура Зима_Счет()\nА = 1;\nБ = 2;\nВ = 3;\n\
                #Вставка\nУчет.Сверить();\n#КонецВставки\nКонецПроцедуры\n";
    let old = vendors(version("А = 1;", "Сверить"));
    let new = vendors(version("А = 10;", "Сличить"));
    let ours = version("А = 1;", "Сверить");
    ours.write(EXTENSION, copy);
    let ours = ours.built();

    let folder = ours.folder.path().join("merged");
    let output = run("upgrade", &[&old, &new, &ours], &["--merged", folder.to_str().unwrap()]);
    let expected = ["conflict call Учет.Зима_Счет", "merges interceptor Учет.Зима_Счет", "ours extension Зима"];
    assert_eq!(listed(&output, &["state", "kind", "name"]), expected);
    assert_eq!(fs::read_to_string(folder.join(EXTENSION)).unwrap(), copy.replace("А = 1;", "А = 10;"));
}

#[test]
fn the_report_shows_three_texts_as_text() {
    let version =
        |text: &str| shop(|project| replace(project, MODULE, "Сообщить(Текст)", &format!("Сообщить(\"{text}\")")));
    let [old, new, ours] = ["<i>было", "<b>стало", "<script>наше"].map(version);
    let report = ours.folder.path().join("report.html");
    run("upgrade", &[&old, &new, &ours], &["--report", report.to_str().unwrap()]);
    let page = fs::read_to_string(report).unwrap();
    assert!(["&lt;i&gt;было", "&lt;b&gt;стало", "&lt;script&gt;наше"].iter().all(|text| page.contains(text)), "{page}");
    assert!(!page.contains("<script"));
}

#[test]
fn the_tool_reads_three_projects() {
    let versions = three_way();
    let folder = tempfile::tempdir().unwrap();
    for (name, project) in ["old", "new", "ours"].iter().zip(&versions) {
        fs::copy(&project.db, folder.path().join(format!("{name}.db"))).unwrap();
    }
    let call = |more: &[&str]| -> Value {
        let mut command = gyrfalcon();
        command.args(["call", "upgrade", "old=old", "new=new", "project=ours"]).args(more);
        serde_json::from_str(&stdout(command.arg("--index-dir").arg(folder.path()).output().unwrap())).unwrap()
    };
    assert_eq!(call(&[])["changes"]["total"], 4);
    let texts = &call(&["name=соты.а"])["texts"]["rows"][0];
    assert!(texts[1].as_str().unwrap().contains("Х = 2") && texts[2].as_str().unwrap().contains("Наше = 1"), "{texts}");
}

#[test]
#[ignore = "needs GYRFALCON_CORPORA"]
fn a_real_update_has_its_known_edits() {
    let [old, new, ours] = ["ssl319/src/cf", "ssl32/src/cf", "tasks/src"].map(|dump| Project::of_dump(corpus(dump)));
    let rows = listed(&run("upgrade", &[&old, &new, &ours], &[]), &["kind", "our_change", "their_change"]);
    let count = |start: &str| rows.iter().filter(|row| row.starts_with(start)).count();
    assert_eq!((count("method edited"), count("method edited null"), count("defined_type")), (26, 19, 23));
}
