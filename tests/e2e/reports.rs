//! What `check` admits that it did not see, and where reports are written.

use std::fs;

use serde_json::Value;

use crate::checks::{edit, findings, passing};
use crate::support::{Project, failure, gyrfalcon, stdout};

fn summary(project: &Project, arguments: &[&str]) -> String {
    String::from_utf8(project.run(&[&["check"], arguments].concat()).stderr).unwrap()
}

#[test]
fn check_names_the_binary_files_that_it_did_not_read() {
    let project = passing().built();
    assert!(!summary(&project, &[]).contains("Binary files"));
    project.write("Обработки/Загрузка.EPF", [0xff, 0xff, 0xff, 0x7f]);
    let project = project.built();
    let said = "Binary files that were not read, and so not checked: 1 (Обработки/Загрузка.EPF)";
    assert!(summary(&project, &[]).contains(said));
    assert!(stdout(project.run(&["check", "--format", "sarif"])).contains(said));
}

#[test]
fn prefixes_alone_are_said_to_hide_edits_of_the_vendors_code() {
    let project = passing();
    edit(&project, "cf/CommonModules/мойСад/Ext/Module.bsl", "МодульТеплицы.Закрыть();", "НетТакого();");
    let project = project.built();
    project.write(".gyrfalcon/config.toml", "[ours]\nprefixes = ['Сорта']");
    assert!(summary(&project, &[]).contains("your edit of a vendor's method"));
    project.write(".gyrfalcon/config.toml", "[ours]\nprefixes = ['Сорта']\nsupport = ['editable']");
    assert!(!summary(&project, &[]).contains("your edit of a vendor's method"));
}

#[test]
fn a_header_is_read_from_any_leading_comment_and_hidden_files_are_no_checks() {
    let project = passing().built();
    project.write(".gyrfalcon/checks/._a.sql", [0, 5, 22, 7, 0, 2]);
    for header in [
        "/* Лицензия */\r\n-- id: mine\r\n-- severity: warning\r\n",
        "-- Лицензия\n/* id: mine */ /* severity: warning */",
        "/*\n * id: mine\n * severity: warning\n */",
    ] {
        let check = format!("{header} SELECT 'a' AS rel_path, 1 AS line, 'm' AS message, 't' AS target");
        project.write(".gyrfalcon/checks/a.sql", check);
        assert_eq!(findings(&project, &["--only", "mine"]), (0, vec!["mine t".to_owned()]), "{header}");
    }
}

#[test]
fn sarif_has_errors_first_and_says_when_github_would_cut_it() {
    let project = passing().built();
    project.write(".gyrfalcon/checks/last.sql", "SELECT 'я' AS rel_path, 1 AS line, 'm' AS message");
    for (notes, said) in [(4_999, ""), (5_000, "keeps only the 5000"), (25_000, "rejects")] {
        let many = format!(
            "-- severity: info\nWITH n(line) AS (SELECT 1 UNION ALL SELECT line + 1 FROM n LIMIT {notes})
             SELECT 'a' AS rel_path, line, 'm' AS message, 'o' AS object, 'm' AS method FROM n"
        );
        project.write(".gyrfalcon/checks/first.sql", many);
        let output = project.run(&["check", "--only", "first,last", "--format", "sarif"]);
        let sarif: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(sarif["runs"][0]["results"][0]["level"], "error");
        let summary = String::from_utf8(output.stderr).unwrap();
        assert!(summary.contains(said) && summary.contains("GitHub") != said.is_empty(), "{summary}");
    }
}

#[test]
fn out_gets_what_stdout_would_and_never_replaces_an_input() {
    let project = Project::sample();
    let file = project.folder.path().join("отчёт.txt");
    let (out, db) = (file.to_str().unwrap(), project.db.to_str().unwrap());
    let commands: [&[&str]; 4] = [
        &["check", "--format", "sarif"],
        &["check", "--list"],
        &["sql", "SELECT 'ёж'"],
        &["diff", db, db, "--format", "json"],
    ];
    for command in commands {
        let printed = project.run(command);
        let written = project.run(&[command, &["--out", out]].concat());
        assert!(written.status == printed.status && written.stdout.is_empty(), "{written:?}");
        assert!(!printed.stdout.is_empty() && fs::read(&file).unwrap() == printed.stdout, "{command:?}");
        assert!(failure(project.run(&[command, &["--out", db]].concat())).contains("is an index"));
    }
    assert!(failure(project.run(&["check", "--baseline", out, "--out", out])).contains("would replace"));
    stdout(gyrfalcon().args(["verify", "--db", db]).output().unwrap());
}

#[test]
fn a_csv_cell_with_a_semicolon_is_quoted() {
    let csv = stdout(Project::sample().run(&["sql", "SELECT 'А = 1;' AS \"a;b\", 2 AS c", "--format", "csv"]));
    assert_eq!(csv, "\"a;b\",c\n\"А = 1;\",2\n");
}
