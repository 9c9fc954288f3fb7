//! `.cf`, `.cfe`, `.epf` and `.erf` files.

mod bad_input;
mod choice;
mod samples;

use std::fs;

use gyrfalcon_tests::client::Client;
use gyrfalcon_tests::containers::{Width, binary};
use serde_json::json;

use self::samples::{MODULE, Sample, WATERING, uuid};
use crate::checks::findings;
use crate::server::{eventually, piped};
use crate::support::{Project, corpus, stdout};
use crate::update::equality::assert_as_rebuilt;

/// A project whose source is one file, not yet indexed.
fn named(name: &str, bytes: &[u8]) -> Project {
    let project = Project::empty();
    project.write(name, bytes);
    Project { src: project.src.join(name), ..project }
}

fn errors(project: &Project) -> Vec<String> {
    let (code, found) = findings(project, &[]);
    if code == 0 { Vec::new() } else { found }
}

#[test]
fn a_configuration_gives_the_rows_of_a_dump_in_both_widths() {
    for width in [Width::Narrow, Width::Wide] {
        let project = named("1Cv8.CF", &binary(&Sample::configuration().0, width)).built();
        let expect = |sql: &str, rows: &[&str]| assert_eq!(project.rows(sql), rows, "{width:?}: {sql}");
        expect("SELECT name, kind, format, version FROM roots", &["Сад|configuration|binary|2.1"]);
        expect(
            "SELECT synonym, uuid, rel_path FROM metadata WHERE full_name = 'Enum.Сезоны.EnumValue.Весна'",
            &[&format!("\"Весна\" & <Ко>|{}|Enums/Сезоны.xml", uuid(31))],
        );
        expect(
            "SELECT name, type_text, length, precision, scale FROM object_attributes
             WHERE object = 'Catalog.Сорта' AND name IN ('Code', 'Description', 'Влага', 'Предок') ORDER BY name",
            &["Code|String|9|-|-", "Влага|Number|-|5|2", "Предок|CatalogRef.Сорта|-|-|-"],
        );
        expect("SELECT client, server, server_call, return_values_reuse FROM common_modules", &["0|1|1|DuringSession"]);
        expect("SELECT object, name, code FROM predefined_items", &["Catalog.Сорта|Антоновка|07"]);
        expect("SELECT document, register FROM register_movements", &["Document.Сбор|AccumulationRegister.Урожай"]);
        expect("SELECT object FROM subscription_sources", &["Catalog.Сорта"]);
        expect(
            "SELECT event, handler, is_missing FROM handler_bindings ORDER BY event",
            &[
                "BeforeWrite|CommonModule.Полив.ПередЗаписью|0",
                "OnChange|ВлагаПриИзменении|0",
                "OnOpen|ПриОткрытии|0",
                "Schedule|CommonModule.Полив.Ночью|0",
                "Полить|Полить|0",
            ],
        );
        expect(
            "SELECT kind, name, type_text, data_path, is_main FROM form_elements ORDER BY name",
            &[
                "item|Влага|InputField|Объект.Влага|0",
                "attribute|Объект|CatalogObject.Сорта|-|1",
                "command|Полить|-|-|0",
            ],
        );
        expect("SELECT m.full_name FROM calls c JOIN methods m ON m.id = c.callee_id", &["Полив.Полить"]);
        let read = project.call("read", &["method=Catalog.Сорта.Form.Окно.ПриОткрытии"]).to_string();
        assert!(read.contains(r#"Заголовок = \"{%}\";"#), "{read}");
    }
}

#[test]
fn what_is_not_read_is_in_coverage_and_fires_no_check() {
    let project = named("сад.cf", &Sample::configuration().bytes()).built();
    assert_eq!(
        project.rows("SELECT issue, group_concat(subject) FROM coverage WHERE rel_path = 'сад.cf' GROUP BY 1"),
        ["not_decoded|command_interface,form_details,help,properties,rights,schedules,support"]
    );
    let (code, found) = findings(&project, &[]);
    assert!(code == 0 && !found.iter().any(|finding| finding.contains("rights")), "{found:?}");
}

#[test]
fn a_report_alone_names_the_types_of_its_configuration() {
    let report =
        Sample::external("e41aff26-25cf-4bb6-b6c1-3f478a75f374", "Процедура А()\nПолив.Полить(1);\nКонецПроцедуры");
    let project = named("обход.erf", &report.bytes()).built();
    assert_eq!(
        project.rows("SELECT object, type_text FROM object_attributes"),
        ["ExternalReport.Обход|CatalogRef.Сорта"]
    );
    assert_eq!(project.rows("SELECT full_name FROM methods"), ["ExternalReport.Обход.ObjectModule.А"]);
    assert_eq!(errors(&project), [""; 0]);
}

fn with_snow() -> Sample {
    let mut sample = Sample::configuration();
    sample.set_module(MODULE, &[("text", &format!("{WATERING}\nПроцедура Снег() Экспорт\nКонецПроцедуры"))]);
    sample
}

#[test]
fn an_update_of_a_binary_reads_what_changed_and_equals_a_rebuild() {
    let in_folder = Project::empty();
    in_folder.write("поставка/сад.cf", Sample::configuration().bytes());
    let alone = named("сад.cf", &Sample::configuration().bytes());
    for (file, project) in [(in_folder.src.join("поставка/сад.cf"), in_folder), (alone.src.clone(), alone)] {
        let project = project.built();
        fs::write(&file, with_snow().bytes()).unwrap();
        let output = project.run(&["update", file.to_str().unwrap()]);
        assert!(String::from_utf8_lossy(&output.stderr).contains("1 edited"), "{output:?}");
        assert_as_rebuilt(&project, "a new method");

        let mut renamed = Sample::configuration().edited(&uuid(samples::CATALOG), "\"Сорта\"", "\"Виды\"");
        renamed.0.retain(|(name, _)| !name.ends_with(".1c"));
        fs::write(&file, renamed.bytes()).unwrap();
        stdout(project.run(&["update"]));
        assert_as_rebuilt(&project, "a renamed catalog");

        fs::write(&file, &renamed.bytes()[..900]).unwrap();
        let refusal = crate::support::failure(project.run(&["update"]));
        assert!(refusal.contains("сад.cf") && refusal.contains("cut short"), "{refusal}");
    }
}

#[test]
fn a_server_tells_that_its_binary_has_changed() {
    let project = named("сад.cf", &Sample::configuration().bytes()).built();
    let client = &mut piped(&project, &[]);
    let mut stale = || client.call("sql", json!({"query": "SELECT 1"})).unwrap()["stale"].take();
    eventually(|| stale().is_null().then_some(()));
    fs::write(&project.src, with_snow().bytes()).unwrap();
    let changed = eventually(|| Some(stale()).filter(|stale| stale["changed_files"] == 1));
    assert_eq!(changed["examples"], json!(["CommonModules/Полив/Ext/Module.bsl"]));
}

#[test]
#[ignore = "needs GYRFALCON_CORPORA"]
fn a_real_extension_gives_the_rows_of_its_dump() {
    let [binary, dump] = ["tasks/cfe/ICQ_1.0.cfe", "tasks/src/cfe/ICQ"].map(|path| Project::of_dump(corpus(path)));
    for sql in [
        "SELECT full_name, line, end_line FROM methods ORDER BY 1, 2",
        "SELECT full_name, synonym, uuid, belonging FROM metadata ORDER BY 1",
        "SELECT object, name, type_text, length FROM object_attributes ORDER BY 1, 2",
        "SELECT name, client, server, server_call, external_connection FROM common_modules ORDER BY 1",
        "SELECT m.full_name, c.line FROM calls c JOIN methods m ON m.id = c.callee_id ORDER BY 1, 2",
        "SELECT owner, event, handler, call_type FROM handler_bindings ORDER BY 1, 2, 3",
    ] {
        assert!(!dump.rows(sql).is_empty(), "{sql}");
        assert_eq!(binary.rows(sql), dump.rows(sql), "{sql}");
    }
}
