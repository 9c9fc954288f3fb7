//! What a person at a terminal sees: readable answers, the help of `call`, and commands without `--db`.

use std::fs;
use std::path::Path;
use std::process::Output;

use crate::support::{Project, failure, gyrfalcon, stdout};

fn shown(project: &Project, columns: usize, arguments: &[&str]) -> Output {
    let mut command = gyrfalcon();
    command.args(["call", "--format", "text", "--db"]).arg(&project.db).args(arguments);
    command.env("COLUMNS", columns.to_string()).output().unwrap()
}

fn run_in(folder: &Path, arguments: &[&str]) -> Output {
    gyrfalcon().current_dir(folder).args(arguments).output().unwrap()
}

#[test]
fn columns_line_up_in_any_script_and_wide_ones_go_below() {
    let sample = Project::sample();
    let query = "query=SELECT column1 AS name, column2 AS rel_path, column3 AS line, NULL AS unused, 'да' AS same, 1 AS n \
                 FROM (VALUES ('Мёд', 'Пасека/Улей.bsl', 7), ('蜂蜜', 'a.bsl', NULL), ('honey', 'b.bsl', 12))";
    let head = "rows (3)\nevery same: да\nevery n: 1\n";
    assert_eq!(
        stdout(shown(&sample, 24, &["sql", query])),
        format!("{head}name   at\n-----  -----------------\nМёд    Пасека/Улей.bsl:7\n蜂蜜   a.bsl\nhoney  b.bsl:12\n")
    );
    assert_eq!(
        stdout(shown(&sample, 23, &["sql", query])),
        format!("{head}name\n-----\nМёд\n    at: Пасека/Улей.bsl:7\n蜂蜜\n    at: a.bsl\nhoney\n    at: b.bsl:12\n")
    );
    let long_first = "query=SELECT 'a name that is too long' AS name, 1 AS a, 2 AS b, 'nor does this fit' AS c";
    assert!(stdout(shown(&sample, 20, &["sql", long_first])).ends_with("\n    a: 1  b: 2\n    c: nor does this fit\n"));
    let cut = stdout(shown(&sample, 80, &["sql", "query=SELECT name FROM methods", "limit=2"]));
    assert!(cut.starts_with("rows (2 of 8)\n"), "{cut}");
}

#[test]
fn code_is_plain_and_cannot_drive_the_terminal() {
    let project = Project::copy_of("sample");
    let code = "Процедура А() Экспорт\n\tБ = \"\u{1b}[2J\";\nКонецПроцедуры";
    project.write("CommonModules/Погода/Ext/Module.bsl", code);
    let project = project.built();
    let read = stdout(shown(&project, 80, &["read", "method=Погода.А"]));
    assert!(read.contains(&format!("\nbody:\n{}\n", code.replace('\u{1b}', "\\u{1b}"))), "{read}");
    assert!(!stdout(shown(&project, 80, &["grep", "pattern=2J"])).contains('\u{1b}'));
}

#[test]
fn a_refusal_goes_to_stderr_and_a_pipe_gets_json() {
    let sample = Project::sample();
    let refusal = failure(shown(&sample, 80, &["read"]));
    assert!(refusal.starts_with("error: Pass `method`"), "{refusal}");
    assert!(stdout(sample.run(&["call", "read", "method=Полить"])).starts_with("{\"method\":"));
    let sql_error = failure(sample.run(&["sql", "SELEC 1"]));
    let advice = sql_error.split('`').filter(|part| part.starts_with("SELECT"));
    assert_eq!(advice.filter(|statement| !sample.rows(statement).is_empty()).count(), 2, "{sql_error}");
}

#[test]
fn call_explains_its_tools_and_their_typos_with_no_index() {
    let empty = Project::empty();
    let call = |arguments: &[&str]| run_in(&empty.src, &[&["call"], arguments].concat());
    let listed = stdout(call(&["--help"]));
    assert!(listed.contains("--assume-fresh") && listed.contains("\n  movements "), "{listed}");
    let parameters = stdout(call(&["callers", "--help"]));
    assert!(parameters.contains("direction  [in | out | both, default in]"), "{parameters}");
    assert!(parameters.contains("A bare or full name [text, required]"), "{parameters}");
    assert!(failure(call(&["calers"])).contains("Did you mean `callers`?"));
    assert!(!failure(call(&["xyzzy", "--help"])).contains("Did you mean"));
    assert!(failure(call(&["object", "Сорта"])).contains("`name=Сорта`"));
    assert!(failure(run_in(&empty.src, &["check", "--explain", "empty-exept"])).contains("mean `empty-except`?"));
    let answer = Project::sample().call("callers", &["methd=Полить"]);
    assert!(answer["error"].as_str().unwrap().contains("Did you mean `method`?"), "{answer}");
}

#[test]
fn without_db_the_only_index_nearby_is_used_and_named() {
    let sample = Project::sample();
    let top = sample.folder.path();
    fs::write(top.join("other.db"), "not an index").unwrap();
    let commands: [&[&str]; 6] =
        [&["sql", "SELECT 1"], &["call", "coverage"], &["check"], &["update"], &["verify"], &["kb", "audit"]];
    for command in commands {
        let output = run_in(&sample.src.join("CommonModules"), command);
        let said = String::from_utf8_lossy(&output.stderr);
        let first = said.lines().next().unwrap_or_default();
        assert!(output.status.success() && first.starts_with("Using ") && first.ends_with("index.db"), "{output:?}");
    }

    fs::copy(&sample.db, top.join("copy.db")).unwrap();
    assert!(failure(run_in(top, &["verify"])).contains("several indexes: copy.db, index.db"));
    fs::copy(&sample.db, sample.src.join("near.db")).unwrap();
    assert!(stdout(run_in(&sample.src, &["verify"])).contains("near.db is whole"));
    // Above a temporary folder there may be anybody's index.
    let file_system_root = top.ancestors().last().unwrap();
    assert!(failure(run_in(file_system_root, &["verify"])).contains("gyrfalcon build"));
}
