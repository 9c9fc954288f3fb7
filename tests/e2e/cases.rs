//! Small modules with one trap each, and real dumps when they are at hand.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::support::{Project, corpus};

#[derive(Deserialize)]
struct Expected {
    methods: Vec<Method>,
    calls: Vec<Call>,
}

#[derive(Deserialize)]
struct Method {
    name: String,
    line: u32,
    is_export: bool,
    params: u32,
}

#[derive(Deserialize)]
struct Call {
    caller: Option<String>,
    callee: String,
    line: u32,
}

#[test]
fn every_case_gives_its_methods_and_calls() {
    let project = Project::copy_of("cases/bsl").built();
    let cases: BTreeMap<String, Expected> = serde_json::from_str(include_str!("../cases/bsl/expected.json")).unwrap();
    assert_eq!(project.rows("SELECT count(*) FROM modules"), [cases.len().to_string()]);
    assert_eq!(project.rows("SELECT rel_path FROM coverage WHERE issue = 'parse_error'"), [""; 0]);
    for (file, expected) in cases {
        let methods =
            expected.methods.iter().map(|m| format!("{}|{}|{}|{}", m.name, m.line, u8::from(m.is_export), m.params));
        let sql = format!(
            "SELECT name, line, is_export, (SELECT count(*) FROM parameters WHERE method_id = m.id)
             FROM methods m WHERE rel_path = '{file}' ORDER BY id"
        );
        assert_eq!(project.rows(&sql), methods.collect::<Vec<_>>(), "{file}");

        let mut calls: Vec<_> = expected
            .calls
            .iter()
            .map(|c| format!("{}|{}|{}", c.caller.as_deref().unwrap_or("-"), c.callee, c.line))
            .collect();
        let mut found = project.rows(&format!(
            "SELECT a.name, b.name, c.line FROM calls c LEFT JOIN methods a ON a.id = c.caller_id
             JOIN methods b ON b.id = c.callee_id WHERE c.rel_path = '{file}'"
        ));
        calls.sort();
        found.sort();
        assert_eq!(found, calls, "{file}");
    }
}

#[test]
#[ignore = "needs GYRFALCON_CORPORA"]
fn the_standard_library_parses_whole() {
    for (dump, methods) in [("ssl31/src/cf", "38310"), ("ssl31en/src/cf", "32625")] {
        let project = Project::of_dump(corpus(dump));
        assert_eq!(project.rows("SELECT rel_path, line FROM coverage WHERE issue = 'parse_error'"), [""; 0]);
        assert_eq!(project.rows("SELECT count(*) FROM methods"), [methods]);
    }
}
