//! Binaries that are damaged, too large, protected or of an unknown layout.

use gyrfalcon_tests::containers::{Width, binary};
use gyrfalcon_tests::fuzz::mutate_binaries;

use super::samples::{CATALOG, FORM, MODULE, Sample, uuid};
use super::{errors, named};
use crate::support::{PRODUCT, Project, failure};

/// Makes the first block of the list of entries its own next one.
fn looping(mut bytes: Vec<u8>) -> Vec<u8> {
    const FIRST_BLOCK: usize = 16;
    bytes[FIRST_BLOCK + 20..][..8].copy_from_slice(format!("{FIRST_BLOCK:08x}").as_bytes());
    bytes
}

fn gaps(project: &Project, issue: &str) -> Vec<String> {
    project.rows(&format!("SELECT subject, detail FROM coverage WHERE issue = '{issue}' AND subject GLOB '[^a-z]*'"))
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_the_cause() {
    let mut sample = Sample::configuration();
    // Enough entries for their list to take two blocks.
    (0..9).for_each(|number| sample.set(&number.to_string(), b"{0}".to_vec()));
    let whole = sample.bytes();
    let wide = binary(&sample.0, Width::Wide);
    let cases = [
        (whole[..whole.len() - 9].to_vec(), "cut short"),
        (whole[..20].to_vec(), "cut short"),
        (wide[..wide.len() / 2 + 2500].to_vec(), "cut short"),
        (looping(whole), "loops back to byte 16"),
        (b"version https://git-lfs.github.com/spec/v1\n".to_vec(), "git lfs pull"),
        (Vec::new(), "not a 1C container"),
        (binary(&[], Width::Narrow), "no configuration, extension or processor"),
        (sample.edited("version", "216", "300").bytes(), "layout version 300"),
    ];
    for (bytes, cause) in cases {
        let alone = named("сад.cf", &bytes);
        let in_folder = Project::empty();
        in_folder.write("сад.cf", &bytes);
        for refusal in [failure(alone.build()), failure(in_folder.build())] {
            assert!(refusal.contains("сад.cf") && refusal.contains(cause), "{cause}: {refusal}");
        }
        in_folder.write("обход.epf", Sample::processor("").bytes());
        let row = in_folder.built().rows("SELECT detail FROM coverage WHERE rel_path = 'сад.cf'").concat();
        assert!(row.contains(cause), "{cause}: {row}");
    }
    assert!(failure(named("сад.dt", b"1CIBDmpF").build()).contains("is a file, but no .cf"));
}

#[test]
fn an_unknown_layout_is_not_guessed_at_and_fires_no_check() {
    let body = format!("{}.0", uuid(FORM));
    let cases = [
        (uuid(CATALOG), "{56,", "{99,", "SELECT name FROM metadata WHERE kind IN ('Catalog', 'Attribute')"),
        (uuid(MODULE), "{12,", "{99,", "SELECT name FROM common_modules"),
        (body, "{37,", "{99,", "SELECT name FROM form_elements"),
    ];
    for (entry, from, to, rows) in cases {
        let project = named("сад.cf", &Sample::configuration().edited(&entry, from, to).bytes()).built();
        let said = gaps(&project, "not_decoded").concat();
        assert!(said.contains("сад.cf") && said.contains("layout version 99"), "{said}");
        assert_eq!(project.rows(rows), [""; 0]);
        assert_eq!(project.rows("SELECT count(*) FROM methods"), ["6"]);
        assert_eq!(errors(&project), [""; 0], "{rows}");
        let found = crate::checks::findings(&project, &[]).1;
        assert!(!found.iter().any(|finding| finding.contains("missing-")), "{found:?}");
    }
}

#[test]
fn an_unknown_class_or_type_proves_nothing_missing() {
    let mut sample = Sample::configuration().edited(&uuid(CATALOG), "cf4abea7", "aaaaaaaa").edited(
        &format!("{}.0", uuid(FORM)),
        &uuid(21),
        &uuid(98),
    );
    let query = "Процедура А()\nЗ = Новый Запрос(\"ВЫБРАТЬ Т.Влага ИЗ Справочник.Сорта КАК Т\");\nКонецПроцедуры";
    sample.set_module(MODULE, &[("text", &format!("{}\n{query}", super::WATERING))]);
    let project = named("сад.cf", &sample.bytes()).built();
    let said = gaps(&project, "not_decoded").concat();
    assert!(said.contains("Catalog.Сорта|2 of its children") && said.contains("shown as UnknownType"), "{said}");
    assert_eq!(errors(&project), [""; 0]);
}

#[test]
fn a_protected_module_and_an_entry_past_the_limit_cost_only_themselves() {
    let mut sample = Sample::configuration();
    sample.set_module(MODULE, &[("image", "{1,{\"Cmd\"}}")]);
    let project = named("сад.cf", &sample.bytes()).built();
    assert_eq!(
        project.rows("SELECT rel_path FROM coverage WHERE issue = 'protected_module'"),
        ["CommonModules/Полив/Ext/Module.bsl"]
    );
    assert_eq!(errors(&project), [""; 0]);

    sample.set(&format!("{}.0", uuid(MODULE)), vec![0; gyrfalcon_binary::MAX_ENTRY_BYTES + 1]);
    let project = named("сад.cf", &sample.bytes()).built();
    let said = gaps(&project, "too_large").concat();
    assert!(said.starts_with("Полив|сад.cf") && said.contains("limit of 64 MiB"), "{said}");
    assert_eq!(project.rows("SELECT count(*) FROM methods"), ["3"]);
}

#[test]
fn an_object_that_is_lost_is_an_error_and_no_use_of_it_is() {
    let mut sample = Sample::configuration();
    sample.set(&uuid(50), b"{1,{28,".to_vec());
    let project = named("сад.cf", &sample.bytes()).built();
    assert!(gaps(&project, "unreadable").concat().starts_with("AccumulationRegister|one AccumulationRegister is not"));
    let found = errors(&project);
    assert!(found.iter().any(|each| each.contains("unreadable-file")), "{found:?}");
}

#[test]
fn changed_binaries_never_break_the_reader() {
    let project = Project::empty();
    project.write("a.cf", Sample::configuration().bytes());
    project.write("b.cfe", Sample::extension().bytes());
    project.write("c.epf", Sample::processor("А = 1;").bytes());
    let readings = mutate_binaries(&PRODUCT, &project.src, project.folder.path(), 0..200).unwrap();
    assert!(readings.refused_files > 0 && readings.refused_members > 0, "{readings:?}");
    assert!(readings.members > 2 * readings.refused_members, "{readings:?}");
}
