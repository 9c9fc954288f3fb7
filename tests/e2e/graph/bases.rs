//! `detect_changes` where a zero would be wrong: submodules, other default branches, shallow clones, unknown callers.

use std::fs;
use std::path::Path;

use super::cells;
use super::changes::{changed, committed};
use super::repository::{commit_all, git};
use crate::checks::edit;
use crate::support::Project;

const WATERING: &str = "CommonModules/Полив/Ext/Module.bsl";
const CHANGED: &str = "Полив.ПолитьРяд|changed";

fn change_a_method(project: &Project, folder: &str) {
    edit(project, &format!("{folder}{WATERING}"), "Процедура ПолитьРяд(", "Процедура ПолитьРяд(Лишний, ");
}

fn repository(branch: &str) -> Project {
    let project = Project::copy_of("sample");
    git(&project.src, &["init", "-qb", branch]);
    commit_all(&project.src);
    project
}

fn clone(from: &Path, options: &[&str]) -> Project {
    let project = Project::empty();
    git(&project.src, &[&["clone", "-q"], options, &[&format!("file://{}", from.display()), "."]].concat());
    project
}

#[test]
fn changes_in_a_submodule_are_found_from_outside_and_from_inside() {
    let dump = repository("main");
    let outer = Project::empty();
    git(&outer.src, &["init", "-qb", "main"]);
    git(&outer.src, &["-c", "protocol.file.allow=always", "submodule", "add", "-q", dump.src.to_str().unwrap(), "cf"]);
    commit_all(&outer.src);
    git(&outer.src, &["checkout", "-qb", "work"]);
    let outer = outer.built();
    let inner = Project::of_dump(outer.src.join("cf"));
    change_a_method(&outer, "cf/");
    for repository in [&inner.src, &outer.src, &outer.src] {
        for project in [&outer, &inner] {
            let answer = project.call("detect_changes", &[]);
            assert!(changed(&answer) == [CHANGED] && answer["total"].as_u64() > Some(0), "{answer}");
        }
        commit_all(repository);
    }

    fs::rename(&dump.src, outer.src.join("чужой")).unwrap();
    let answer = outer.call("detect_changes", &[]);
    assert!(cells(&answer["not_compared"], &["rel_path"]) == ["чужой"] && answer["gap_hint"].is_string(), "{answer}");
}

#[test]
fn the_default_branch_stands_in_for_main() {
    let (master, develop) = (repository("master"), repository("develop"));
    let cloned = clone(&develop.src, &[]);
    for (project, base) in [(master, "master"), (cloned, "origin/develop")] {
        git(&project.src, &["checkout", "-qb", "work"]);
        change_a_method(&project, "");
        commit_all(&project.src);
        let answer = project.built().call("detect_changes", &[]);
        assert!(answer["base"] == base && changed(&answer) == [CHANGED], "{answer}");
    }
}

#[test]
fn a_clone_that_is_too_shallow_says_so() {
    let origin = repository("main");
    git(&origin.src, &["checkout", "-qb", "work"]);
    change_a_method(&origin, "");
    commit_all(&origin.src);
    git(&origin.src, &["checkout", "-q", "main"]);
    for branches in ["--single-branch", "--no-single-branch"] {
        let project = clone(&origin.src, &["--depth=1", "--branch=work", branches]).built();
        for argument in ["base_branch=main", "since=HEAD~1"] {
            let answer = project.call("detect_changes", &[argument]);
            assert!(answer["error"].to_string().contains("too shallow"), "{answer}");
        }
    }
}

#[test]
fn possible_callers_are_listed_beside_a_total_of_zero() {
    const MODULE: &str = "Catalogs/Сорта/Ext/ObjectModule.bsl";
    let project = Project::copy_of("sample");
    project.write(
        MODULE,
        "Процедура Привить() Экспорт\nА = 1;\nКонецПроцедуры\nПроцедура Забыть() Экспорт\nА = 2;\nКонецПроцедуры",
    );
    project.write(
        "CommonModules/Уход/Ext/Module.bsl",
        "Процедура Ухаживать(Нечто) Экспорт\nНечто.Привить();\nКонецПроцедуры",
    );
    let project = committed(project);
    edit(&project, MODULE, "А = 2", "А = 3");
    assert!(project.call("detect_changes", &[])["callers_hint"].to_string().contains("dynamic_code"));
    edit(&project, MODULE, "А = 1", "А = 4");
    let answer = project.call("detect_changes", &[]);
    assert!(answer["total"] == 0 && answer["possible_total"] == 1, "{answer}");
    assert_eq!(cells(&answer["possible_callers"], &["caller", "line"]), ["Уход.Ухаживать|2"]);
}

#[test]
fn a_diff_may_have_any_prefixes() {
    let project = committed(Project::copy_of("sample"));
    change_a_method(&project, "");
    project.write("CommonModules/Новый/Ext/Module.bsl", "Процедура П()\nКонецПроцедуры\n");
    git(&project.src, &["add", "-N", "."]);
    let ways: [&[&str]; 4] = [
        &["-c", "diff.mnemonicPrefix=true", "diff"],
        &["diff", "--no-prefix"],
        &["diff", "--src-prefix=было/", "--dst-prefix=new version/2/"],
        &["-c", "core.quotePath=false", "diff", "--src-prefix=old one/", "--dst-prefix=b/"],
    ];
    for way in ways {
        let diff = git(project.folder.path(), way).replace('\'', "''");
        let found = project.rows(&format!("SELECT method, change FROM changed_methods('{diff}') ORDER BY 1"));
        assert_eq!(found, ["Новый.П|added", CHANGED], "{way:?}");
    }
}
