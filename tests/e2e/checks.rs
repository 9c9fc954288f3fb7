//! `gyrfalcon check`. `fixtures/checks/passing` is clean; the files of `failing`, laid over it, break the checks.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Output;

use gyrfalcon_checks::Check;
use gyrfalcon_tests::workspace;
use serde_json::Value;

use crate::support::{Project, copy_folder, corpus, failure, load, sqlite3, stdout};

const CONFIG: &str = ".gyrfalcon/config.toml";
const GARDEN: &str = "cf/CommonModules/мойСад/Ext/Module.bsl";
/// Divides the configuration, and yet leaves no finding out.
const ALMOST_ALL_OURS: &str = "[ours]\nprefixes = ['мой', 'Сорта', 'Сбор', 'Учет', 'Поте', 'Ночной', 'ПоливВ', 'Норма', 'Забытая', 'Садовник', 'Опрыскать']";

pub fn passing() -> Project {
    Project::copy_of("fixtures/checks/passing")
}

fn break_everything(project: &Project) {
    copy_folder(&workspace().join("tests/fixtures/checks/failing"), &project.src);
}

pub fn failing() -> Project {
    let project = passing();
    break_everything(&project);
    project.built()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn check(project: &Project, arguments: &[&str]) -> Output {
    project.run(&[&["check"], arguments].concat())
}

/// The exit code, and the report in a JSON format.
#[track_caller]
fn report(project: &Project, format: &str, arguments: &[&str]) -> (i32, Value) {
    let output = check(project, &[&["--format", format], arguments].concat());
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}")))
}

/// The exit code, and each finding as its check and target.
#[track_caller]
pub fn findings(project: &Project, arguments: &[&str]) -> (i32, Vec<String>) {
    let (code, found) = report(project, "json", arguments);
    let brief = |finding: &Value| {
        let about = ["target", "method", "object"].iter().find_map(|key| finding[key].as_str());
        format!("{} {}", finding["check_id"].as_str().unwrap(), about.unwrap_or_default())
    };
    let mut found: Vec<_> = found.as_array().unwrap().iter().map(brief).collect();
    found.sort();
    (code, found)
}

pub fn edit(project: &Project, path: &str, from: &str, to: &str) {
    let before = fs::read_to_string(project.src.join(path)).unwrap();
    assert!(before.contains(from), "{path} lacks {from}");
    project.write(path, before.replacen(from, to, 1));
}

fn own_check(project: &Project, sql: &str) -> String {
    let path = project.folder.path().join("правило.sql");
    fs::write(&path, sql).unwrap();
    text(&path).to_owned()
}

#[test]
fn every_check_passes_one_fixture_and_fails_the_other() {
    let (clean, broken) = (passing().built(), failing());
    let base = ["--base", text(&clean.db)];
    clean.write(CONFIG, ALMOST_ALL_OURS);
    broken.write(CONFIG, ALMOST_ALL_OURS);
    assert_eq!(findings(&clean, &base), (0, vec![]));

    let (code, found) = findings(&broken, &base);
    let expected = include_str!("../fixtures/checks/expected.txt");
    assert_eq!((code, found.join("\n").as_str()), (1, expected.trim_end()));
    let ids =
        |lines: &str| lines.lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect::<BTreeSet<_>>();
    // The others are held to the examples in their own files, and `lost-export` has a test of its own.
    let mut unexampled = Check::built_in().unwrap();
    unexampled.retain(|check| !check.sql.contains("/* Example") && check.id != "lost-export");
    assert!(unexampled.iter().all(|check| ids(expected).contains(&check.id)));
}

#[test]
fn code_for_an_absent_library_is_no_error() {
    let project = passing();
    edit(&project, GARDEN, "МодульТеплицы.Закрыть();", "МодульТеплицы.Закрыть(); Справочники.Грядки.Выбрать();");
    edit(&project, GARDEN, "Если Не", "Запрос = Новый Запрос(\"ВЫБРАТЬ Ссылка ИЗ Справочник.Рамы\"); Если Не");
    let (code, found) = findings(&project.built(), &[]);
    assert!(code == 0 && found.contains(&"unguarded-optional-module Catalog.Рамы".to_owned()), "{found:?}");
}

#[test]
fn a_check_that_needs_a_base_says_that_it_did_not_run() {
    let project = passing().built();
    assert!(String::from_utf8_lossy(&check(&project, &[]).stderr).contains("public-api-break did not run"));
    assert!(failure(check(&project, &["--only", "public-api-break"])).contains("--base"));
    assert!(stdout(check(&project, &["--explain", "wrong-context"])).contains("-- fix: Restore"));
    assert!(failure(check(&project, &["--explain", "nothing"])).contains("wrong-context"));
}

#[test]
fn a_baseline_survives_moved_lines_and_stops_new_findings() {
    let project = failing();
    let baseline = project.folder.path().join("accepted.json");
    stdout(check(&project, &["--write-baseline", text(&baseline)]));
    let gate = || {
        stdout(project.build());
        findings(&project, &["--baseline", text(&baseline)])
    };
    edit(&project, GARDEN, "#Область", "\n\n#Область");
    assert_eq!(gate(), (0, vec![]));
    edit(&project, GARDEN, "Полив.Удобрить(Дерево);", "Полив.Удобрить(Дерево);\nполив.удобрить(1);");
    let (code, found) = gate();
    assert_eq!((code, found.len()), (1, 1), "{found:?}");
}

#[test]
fn the_first_version_of_the_baseline_stays_readable() {
    let project = failing();
    let baseline = workspace().join("tests/fixtures/checks/baseline-v1.json");
    assert_eq!(findings(&project, &["--only", "missing-method", "--baseline", text(&baseline)]), (0, vec![]));
    assert_eq!(findings(&project, &["--only", "missing-method"]).0, 1);
}

#[test]
fn a_comment_suppresses_only_with_a_reason() {
    let project = failing();
    edit(
        &project,
        GARDEN,
        "Удобрить(Дерево);",
        "Удобрить(Дерево); // gyrfalcon:ignore missing-method придёт с обновлением",
    );
    edit(&project, GARDEN, "\tПустой", "\t// gyrfalcon:ignore other, missing-object: есть у заказчика\n\tПустой");
    edit(&project, GARDEN, "5, Истина);", "5, Истина); // gyrfalcon:ignore wrong-arguments");
    edit(&project, GARDEN, "Межсезонье;", "Межсезонье; Т = \"// gyrfalcon:ignore missing-value в строке\";");
    let only = ["--only", "missing-method,missing-object,wrong-arguments,missing-value"];
    let (_, found) = findings(&project.built(), &only);
    assert_eq!(found, ["missing-value Enum.Сезоны.EnumValue.Межсезонье", "wrong-arguments Полив.Полить"]);
}

#[test]
fn settings_choose_severities_and_what_is_ours() {
    let project = failing();
    project.write(CONFIG, "exclude = []\n[ours]\nsubsystems = ['Склад']\n[severity]\nundeclared-movement = 'info'\nunwritten-movement = 'off'");
    let (_, found) = findings(&project, &[]);
    let ids: BTreeSet<_> = found.iter().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(Vec::from_iter(ids), ["broken-interceptor", "undeclared-movement"]);
    assert_eq!(findings(&project, &["--only", "undeclared-movement"]).0, 0);

    for (settings, cause) in [
        ("[severity]\nno-such = 'off'", "no-such"),
        ("[severity]\nmissing-method = 'fatal'", "fatal"),
        ("[ours]\nsubsystems = ['Нет']", "Нет"),
        ("[our]", "unknown field"),
    ] {
        project.write(CONFIG, settings);
        let error = failure(check(&project, &[]));
        assert!(error.contains("config.toml") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_project_adds_its_own_checks() {
    let project = passing().built();
    let sql = "\u{feff}-- id: no-watering-can\r\n-- severity: warning\r\n-- means: Cans are\r\n--   slow.\r\n\
               SELECT rel_path, line, 'a can' AS message FROM methods WHERE name LIKE '%лейки'; -- done\r\n";
    project.write(".gyrfalcon/checks/cans.sql", sql);
    assert_eq!(findings(&project, &[]), (0, vec!["no-watering-can Полив.ПолитьИзЛейки".to_owned()]));
    assert!(stdout(check(&project, &["--list"])).contains("Cans are slow"));
}

#[test]
fn a_gate_that_cannot_run_fails() {
    let project = passing().built();
    let forever = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT 'a' rel_path, max(i) line, 'b' message FROM n";
    for (sql, cause) in [
        ("SELEKT 1", "syntax error"),
        ("-- id: empty", "SELECT"),
        ("SELECT rel_path, line FROM methods WHERE 0", "`message`"),
        ("SELECT 'a' rel_path, 'b' line, 'c' message", "`line`"),
        ("DELETE FROM readme", "not allowed"),
        ("-- severity: fatal\nSELECT 1", "fatal"),
        (forever, "time limit"),
    ] {
        let error = failure(check(&project, &[&own_check(&project, sql), "--timeout", "1"]));
        assert!(error.contains("правило.sql") && error.contains(cause), "{error}");
    }
    let baseline = project.folder.path().join("accepted.json");
    assert!(failure(check(&project, &["--baseline", text(&baseline)])).contains("accepted.json"));
    for content in ["", "{", "[]", r#"{"version": 1}"#, r#"{"version": 99, "findings": []}"#] {
        fs::write(&baseline, content).unwrap();
        assert!(failure(check(&project, &["--baseline", text(&baseline)])).contains("accepted.json"));
    }
    break_everything(&project);
    assert!(failure(check(&project, &[])).contains("index.db"));
    stdout(check(&project, &["--allow-stale"]));
}

#[test]
fn every_format_keeps_text_as_text_and_paths_from_the_repository() {
    let project = passing().built();
    fs::create_dir(project.folder.path().join(".git")).unwrap();
    let message = "<a href=\"x\">&\n::error::\u{1b}[2J";
    let row = format!("SELECT '{GARDEN}' rel_path, 3 line, '{message}' message");
    let (file, path) = (
        own_check(&project, &format!("{row} UNION ALL {}", row.replace(" 3 ", " 4 "))),
        format!("выгрузка 1С/{GARDEN}"),
    );
    let json = |format| report(&project, format, &[&file]).1;
    let plain = |format| String::from_utf8(check(&project, &[&file, "--format", format]).stdout).unwrap();

    assert_eq!(
        [&json("json")[0]["message"], &json("json")[0]["path"], &json("json")[0]["rel_path"]],
        [message, &path, GARDEN]
    );
    let gitlab = json("gitlab");
    assert_eq!([&gitlab[0]["description"], &gitlab[0]["location"]["path"]], [message, &path]);
    assert_ne!(gitlab[0]["fingerprint"], gitlab[1]["fingerprint"]);
    assert_eq!(json("sonar")["issues"][0]["primaryLocation"]["filePath"], path);
    let result = &json("sarif")["runs"][0]["results"][0];
    assert_eq!([&result["message"]["text"], &result["level"]], [message, "error"]);
    let uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].as_str().unwrap();
    assert!(uri.is_ascii() && uri.contains("%201%D0%A1/cf/CommonModules/"), "{uri}");
    assert!(plain("junit").contains(r#"message="&lt;a href=&quot;x&quot;&gt;&amp;\n::error::\u{1b}[2J""#));
    let shown = plain("text");
    assert!(shown.starts_with(&format!("{path}:3: error[правило]: ")) && !shown.contains('\u{1b}'), "{shown}");
    assert_eq!(shown.lines().nth(1).unwrap().trim(), "3 | Процедура Ухаживать(Дерево) Экспорт");
}

#[test]
fn the_checks_run_in_the_sqlite3_shell_alone() {
    let project = failing();
    for entry in fs::read_dir(workspace().join("sql/checks")).unwrap() {
        let path = entry.unwrap().path();
        let Some(mut shell) = sqlite3() else { return };
        shell.args(["-cmd", &load(), "-cmd", &format!("ATTACH '{}' AS base", project.db.display())]);
        let output = shell.arg(&project.db).stdin(fs::File::open(&path).unwrap()).output().unwrap();
        let needs_settings = ["public-api-break.sql", "internal-api-call.sql", "lost-export.sql"]
            .iter()
            .any(|name| path.ends_with(name));
        let is_empty = stdout(output).is_empty();
        if !fs::read_to_string(&path).unwrap().contains("/* Example") {
            assert_eq!(is_empty, needs_settings, "{}", path.display());
        }
    }
}

#[test]
#[ignore = "needs GYRFALCON_CORPORA"]
fn real_dumps_have_their_known_faults() {
    let dump = corpus("ssl31/src/cf");
    let (_, found) = report(&Project::of_dump(dump), "json", &[]);
    let errors: Vec<_> = found.as_array().unwrap().iter().filter(|finding| finding["severity"] == "error").collect();
    // Inferred types find about twenty real faults of their own, which are counted apart.
    let (of_types, errors): (Vec<_>, Vec<_>) = errors.into_iter().partition(|it| it["check_id"] == "missing-member");
    assert!(of_types.len() <= 25, "{of_types:?}");
    assert!(of_types.iter().any(|finding| finding["target"] == "АдресЗапроса"));
    assert!(errors.len() <= 20, "{errors:?}");
    assert!(errors.iter().any(|finding| finding["target"] == "ПроверитьАдресОбработчикОжидания"));
}

#[test]
fn a_new_baseline_replaces_only_the_entries_of_the_checks_that_ran() {
    let project = failing();
    let index = fs::read(&project.db).unwrap();
    assert!(failure(check(&project, &["--write-baseline", text(&project.db)])).contains("is not a baseline"));
    assert!(fs::read(&project.db).unwrap() == index);

    let baseline = project.folder.path().join("accepted.json");
    stdout(check(&project, &["--write-baseline", text(&baseline)]));
    let whole = fs::read_to_string(&baseline).unwrap();
    stdout(check(&project, &["--only", "missing-method", "--write-baseline", text(&baseline)]));
    assert_eq!(fs::read_to_string(&baseline).unwrap(), whole);
}
