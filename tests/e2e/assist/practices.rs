//! A project's own rules.

use std::fs;

use serde_json::{Value, json};

use super::{call, column, run};
use crate::graph::repository::{commit_all, git};
use crate::support::{Project, failure, stdout};

const FILE: &str = ".gyrfalcon/project-practices.json";

/// The sample in a repository, with a module of twelve documented public methods.
fn committed() -> Project {
    let project = Project::copy_of("sample");
    git(&project.src, &["init", "-q"]);
    commit_all(&project.src);
    let methods: String = (0..12).map(|n| format!("// Шаг.\nПроцедура Шаг{n}() Экспорт\nКонецПроцедуры\n")).collect();
    project
        .write("CommonModules/Погода/Ext/Module.bsl", format!("#Область ПрограммныйИнтерфейс\n{methods}#КонецОбласти"));
    project.built()
}

fn rule(id: &str, changes: Value) -> Value {
    let mut rule = json!({"id": id, "title": "Т", "guidance": format!("do {id}"), "status": "verified", "legacy": false,
        "source": "review", "sample": 10, "matches": 9, "evidence": [{"module": "Полив", "method": "Полить"}]});
    rule.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    rule
}

fn document(project: &Project, rules: Vec<Value>) -> String {
    let commit = git(&project.src, &["rev-parse", "HEAD"]);
    json!({"version": 1, "project": "сад", "source_commit": &commit[..8], "rules": rules}).to_string()
}

#[test]
fn a_rule_counts_only_if_it_meets_every_condition() {
    let project = committed();
    let faulty = [
        ("status", json!({"status": "candidate"})),
        ("legacy", json!({"legacy": true})),
        ("sample", json!({"sample": 9})),
        ("precision", json!({"sample": 1000, "matches": 899})),
        ("claims", json!({"matches": 11})),
        ("commit", json!({"source_commit": "fedcba9876"})),
        ("no evidence", json!({"evidence": []})),
        ("Погода.Полить", json!({"evidence": [{"module": "Погода", "method": "Полить"}]})),
    ];
    let rules = faulty.iter().map(|(id, changes)| rule(id, changes.clone()));
    project.write(FILE, document(&project, rules.chain([rule("good", json!({}))]).collect()));
    let answer = call(&project, "project_practices", &[]);
    assert_eq!(column(&answer["project_rules"], "guidance"), ["do good"]);
    let reasons = column(&answer["not_counted"], "reason");
    assert_eq!(reasons.len(), faulty.len());
    for ((word, _), reason) in faulty.iter().zip(reasons) {
        assert!(reason.contains(word) && !reason.contains(';'), "{word}: {reason}");
    }
    let candidates = call(&project, "project_practices", &["view=candidates"]);
    assert_eq!(candidates["candidates"]["total"], faulty.len());
    assert!(!format!("{answer}{candidates}").contains("do status"));
    assert_eq!(project.rows("SELECT rule_id FROM practices WHERE is_active"), ["good"]);
}

#[test]
fn reading_pages_the_baseline_and_writes_nothing() {
    let project = Project::sample();
    let page = |offset| call(&project, "project_practices", &["limit=2", offset]);
    assert_eq!(
        column(&page("offset=0")["baseline"], "rule_id")[1],
        column(&page("offset=1")["baseline"], "rule_id")[0]
    );
    assert_eq!(page("offset=0")["project_file"], "absent");
    assert!(!project.src.join(".gyrfalcon").exists());
}

#[test]
fn a_malformed_file_is_named_and_never_overwritten() {
    let project = committed();
    let twice = document(&project, vec![rule("a", json!({})), rule("a", json!({}))]);
    for text in [
        "",
        "{",
        "[]",
        r#"{"version": 2, "rules": []}"#,
        &twice,
        &document(&project, vec![rule("a", json!({"sample": -1}))]),
    ] {
        project.write(FILE, text);
        let answer = call(&project, "project_practices", &[]);
        assert!(answer["problem"].as_str().unwrap().contains("project-practices.json"), "{answer}");
        assert!(answer.get("project_rules").is_none() && answer["baseline"]["total"].as_u64() >= Some(150));
        failure(run(&project, &["practices", "discover"]));
        assert_eq!(fs::read_to_string(project.src.join(FILE)).unwrap(), text);
    }
}

#[test]
fn rules_are_discovered_added_imported_and_accepted() {
    let project = committed();
    let practices = |arguments: &[&str]| run(&project, &[&["practices"], arguments].concat());
    let active = || project.rows("SELECT rule_id FROM practices WHERE is_active");
    assert!(stdout(practices(&["discover"])).contains("documented-interface\tcandidate"));
    stdout(practices(&["add", "--rule", &rule("thin", json!({"sample": 3, "matches": 3})).to_string()]));
    stdout(practices(&["add", "--rule", &rule("old", json!({})).to_string(), "--commit", "fedcba9876"]));
    assert!(active().is_empty());
    assert!(failure(practices(&["accept", "--id", "thin"])).contains("sample is 3"));
    assert!(failure(practices(&["accept", "--id", "absent"])).contains("thin"));

    stdout(practices(&["accept", "--id", "documented-interface"]));
    stdout(practices(&["discover"]));
    project.write("other.json", document(&project, vec![rule("taken", json!({"owner": "Анна"}))]));
    stdout(practices(&["import", "--document", project.src.join("other.json").to_str().unwrap()]));
    assert_eq!(active(), ["documented-interface", "taken"]);
    assert_eq!(project.rows("SELECT reason LIKE '%fedcba9876%' FROM practices WHERE rule_id = 'old'"), ["1"]);
    assert!(fs::read_to_string(project.src.join(FILE)).unwrap().contains("Анна"));
}
