//! What releases offered and stored. The records in `tests/formats` are written by a release's own program, with
//! `cargo xtask record`, and nothing regenerates them.

use std::fs;
use std::path::PathBuf;

use gyrfalcon_tests::release::{Exchange, differences, surface};
use gyrfalcon_tests::workspace;
use serde_json::{Value, json};

use crate::support::{PRODUCT, Project, gyrfalcon, rows, stdout};

/// One folder for each released format, named by its number.
fn releases() -> Vec<PathBuf> {
    let top = workspace().join("tests/formats");
    let folders: Vec<_> = (1..).map(|format| top.join(format.to_string())).take_while(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    folders
}

#[test]
fn every_released_name_is_still_offered() {
    let offered = surface(&PRODUCT, &Project::sample().db).unwrap();
    for release in releases() {
        let released = fs::read_to_string(release.join("surface.txt")).unwrap();
        for kind in ["column", "function", "parameter", "flag", "check"] {
            assert!(released.lines().any(|name| name.starts_with(kind)), "no {kind} is recorded");
        }
        let gone: Vec<_> = released.lines().filter(|name| !offered.contains(*name)).collect();
        assert_eq!(gone, [""; 0]);
    }
}

#[test]
fn the_first_format_keeps_every_row() {
    let folder = workspace().join("tests/formats/1");
    let db = folder.join("index.db");
    stdout(gyrfalcon().arg("verify").arg("--db").arg(&db).output().unwrap());
    let connection = PRODUCT.open(&db).unwrap();
    for case in fs::read_to_string(folder.join("answers.txt")).unwrap().trim_end().split("\n\n") {
        let (sql, expected) = case.split_once('\n').unwrap();
        assert_eq!(rows(&connection, sql).unwrap().join("\n"), expected, "{sql}");
    }
}

#[test]
fn a_released_index_gives_its_recorded_answers_without_its_sources() {
    for release in releases() {
        let db = release.join("release.db");
        stdout(gyrfalcon().arg("verify").arg("--db").arg(&db).output().unwrap());
        let mut found = Vec::new();
        for line in fs::read_to_string(release.join("answers.jsonl")).unwrap().lines() {
            let released: Exchange = serde_json::from_str(line).unwrap();
            let now = Exchange::run(&PRODUCT, &db, released.arguments.clone()).unwrap();
            found.extend(differences(&released, &now));
        }
        assert!(found.is_empty(), "{}", found.join("\n"));
    }
}

#[test]
fn an_answer_may_add_but_not_take_away() {
    let exchange = |answer: Value| Exchange { arguments: vec!["call".into(), "find".into()], exit_code: None, answer };
    let released = exchange(json!({"total": 2, "hits": {"columns": ["a"], "rows": [[1], [2]]}}));
    let count = |answer| differences(&released, &exchange(answer)).len();
    assert_eq!(count(json!({"total": 2, "new": 1, "hits": {"columns": ["b", "a"], "rows": [[0, 1], [0, 2]]}})), 0);
    assert_eq!(count(json!({"total": 3, "hits": {"columns": ["a"], "rows": [[2], [1]]}})), 2);
    assert_eq!(count(json!({"hits": {"columns": ["b"], "rows": [[1], [2]]}})), 2);
}

#[test]
fn a_released_baseline_still_accepts_its_findings() {
    for release in releases() {
        let check = || {
            let mut command = gyrfalcon();
            command.args(["check", "--allow-stale", "--db"]).arg(release.join("release.db"));
            command
        };
        assert_eq!(check().output().unwrap().status.code(), Some(1));
        stdout(check().arg("--baseline").arg(release.join("baseline.json")).output().unwrap());
    }
}

#[test]
fn a_released_practices_file_keeps_every_rule() {
    for release in releases() {
        let text = fs::read_to_string(release.join("practices.json")).unwrap();
        let stored: Value = serde_json::from_str(&text).unwrap();
        let project = Project::sample();
        project.write(".gyrfalcon/project-practices.json", &text);
        let answer = project.call("project_practices", &["project=index", "view=candidates"]).to_string();
        let rules = stored["rules"].as_array().unwrap();
        assert!(!rules.is_empty());
        for rule in rules {
            assert!(answer.contains(&rule["id"].to_string()), "{} is not in {answer}", rule["id"]);
        }
    }
}
