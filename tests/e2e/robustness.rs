//! A few rounds of each fuzzer.

use std::fs;

use gyrfalcon_tests::fuzz::{Sources, damage_index, mutate_sources, mutate_texts};

use crate::support::{PRODUCT, Project, gyrfalcon, stdout};

#[test]
fn changed_sources_never_stop_a_build() {
    let project = Project::copy_of("fixtures");
    let inputs = mutate_sources(&PRODUCT, &project.src, Sources::All, project.folder.path(), 0..12).unwrap();
    assert!(inputs > 500, "{inputs}");
}

#[test]
fn changed_text_never_breaks_a_function() {
    assert!(mutate_texts(&PRODUCT, &Project::sample().db, 0..300).unwrap() > 2000);
}

#[test]
fn a_damaged_index_gives_the_right_answer_or_an_error() {
    let sample = Project::sample();
    let outcomes = damage_index(&PRODUCT, &sample.db, sample.folder.path(), 0..120).unwrap();
    assert!(outcomes.errors > 0 && outcomes.right > 0, "{outcomes:?}");
}

#[test]
fn the_program_finds_its_library_and_completes_its_commands() {
    let printed = stdout(gyrfalcon().arg("extension").output().unwrap());
    assert_eq!(fs::canonicalize(printed.trim_end()).unwrap(), fs::canonicalize(&PRODUCT.library).unwrap());
    assert!(stdout(gyrfalcon().args(["completions", "powershell"]).output().unwrap()).contains("--write-baseline"));
}
