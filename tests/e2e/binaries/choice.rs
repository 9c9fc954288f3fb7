//! Which binaries in a folder are read, and what they are resolved against.

use super::errors;
use super::samples::{MAIN, MODULE, Sample, WATERING, uuid};
use crate::support::{Project, gyrfalcon, stdout};

const CALLER: &str = "Процедура Обойти()\nПолив.Полить(Сорт);\nКонецПроцедуры";
const ROOTS: &str = "SELECT rel_path, kind, base FROM roots WHERE format = 'binary' ORDER BY 1";

fn build_with_binaries(project: &Project) {
    stdout(
        gyrfalcon().arg("build").arg(&project.src).arg("--out").arg(&project.db).arg("--binaries").output().unwrap(),
    );
}

#[test]
fn binaries_alone_in_a_folder_are_read_and_a_change_shows_the_processor_that_it_breaks() {
    let project = Project::empty();
    let mut configuration = Sample::configuration();
    project.write("сад.cf", configuration.bytes());
    project.write("теплица.cfe", Sample::extension().bytes());
    project.write("обработки/обход.epf", Sample::processor(CALLER).bytes());
    let project = project.built();
    assert_eq!(
        project.rows(ROOTS),
        ["обработки/обход.epf|external|Сад", "сад.cf|configuration|-", "теплица.cfe|extension|Сад"]
    );
    assert_eq!(project.rows("SELECT target_method FROM extension_overrides WHERE target_id"), ["Полив.Полить"]);
    assert_eq!(errors(&project), [""; 0]);

    configuration.set_module(MODULE, &[("text", &WATERING.replace("Полить", "Оросить"))]);
    project.write("сад.cf", configuration.bytes());
    stdout(project.run(&["update"]));
    let report = String::from_utf8(project.run(&["check"]).stdout).unwrap();
    assert!(report.contains("обработки/обход.epf/Ext/ObjectModule.bsl:2"), "{report}");
}

#[test]
fn beside_a_dump_a_binary_takes_the_flag_which_updates_keep() {
    let project = Project::copy_of("sample");
    project.write("обход.epf", Sample::processor(CALLER).bytes());
    let said = String::from_utf8(project.build().stderr).unwrap();
    assert!(said.contains("not read: 1. Add --binaries"), "{said}");
    assert_eq!(project.rows(ROOTS), [""; 0]);

    build_with_binaries(&project);
    let base = &project.rows("SELECT name FROM roots WHERE kind = 'configuration'")[0];
    project.write("второй.epf", Sample::processor("").bytes());
    stdout(project.run(&["update"]));
    assert_eq!(project.rows(ROOTS), [format!("второй.epf|external|{base}"), format!("обход.epf|external|{base}")]);
}

#[test]
fn a_binary_with_its_sources_and_the_vendors_configuration_are_no_roots() {
    let project = Project::empty();
    let descriptor = |kind: &str, id, name: &str| {
        let uuid = uuid(id);
        format!(
            "<MetaDataObject><{kind} uuid=\"{uuid}\"><Properties><Name>{name}</Name></Properties></{kind}></MetaDataObject>"
        )
    };
    project.write("src/Configuration.xml", descriptor("Configuration", MAIN, "Сад"));
    project.write("tools/Обход.xml", descriptor("ExternalDataProcessor", MAIN, "Обход"));
    project.write("сад.cf", Sample::configuration().bytes());
    project.write("обход.epf", Sample::processor(CALLER).bytes());
    let namesake = Sample::processor("").edited(&uuid(MAIN), &uuid(MAIN), &uuid(77));
    project.write("тёзка.epf", namesake.bytes());
    let vendors = Sample::configuration().edited(&uuid(MAIN), "\"Сад\"", "\"Типовой\"");
    project.write("src/Ext/ParentConfigurations/Типовой.cf", vendors.bytes());
    build_with_binaries(&project);
    assert_eq!(project.rows(ROOTS), ["тёзка.epf|external|Сад"]);
    assert_eq!(
        project.rows("SELECT rel_path, substr(detail, 1, 48) FROM coverage WHERE issue = 'not_indexed' ORDER BY 1"),
        [
            "src/Ext/ParentConfigurations/Типовой.cf|it is the vendor's configuration, and no part of",
            "обход.epf|it is not read, because its sources are in `tool",
            "сад.cf|it is not read, because its sources are in `src`",
        ]
    );
    let old = Project::of_dump(project.src.join("src/Ext/ParentConfigurations/Типовой.cf"));
    assert_eq!(old.rows("SELECT name FROM roots"), ["Типовой"]);
}
