//! The registry of checks: their examples, their texts, the peers' comments, and baselines of earlier releases.

use std::collections::BTreeSet;
use std::fs;

use gyrfalcon_checks::Check;
use gyrfalcon_tests::workspace;
use serde_json::Value;

use crate::checks::{edit, failing, findings, passing};
use crate::support::{PRODUCT, Project, failure, gyrfalcon, rows, stdout};

const SERVER_MODULE: &str = "cf/CommonModules/Учет/Ext/Module.bsl";
const FORM_MODULE: &str = "cf/Catalogs/Сорта/Forms/Карточка/Ext/Form/Module.bsl";
/// The headings of the examples in `sql/checks`, each with the module of the passing fixture that it is added to.
const EXAMPLE_PLACES: [(&str, &str); 3] = [
    ("/* Example:", SERVER_MODULE),
    ("/* Example in a form:", FORM_MODULE),
    ("/* Example in a document's module:", "cf/Documents/Сбор/Ext/ObjectModule.bsl"),
];

/// Adds code to a module, and gives the number of lines above it.
fn append(project: &Project, path: &str, code: &str) -> usize {
    let before = fs::read_to_string(project.src.join(path)).unwrap();
    project.write(path, format!("{before}{code}\n"));
    before.lines().count()
}

fn with_server_code(code: &str) -> Project {
    let project = passing();
    append(&project, SERVER_MODULE, code);
    project.built()
}

fn report(project: &Project, arguments: &[&str]) -> Vec<Value> {
    serde_json::from_slice(&project.run(&[&["check", "--format", "json"], arguments].concat()).stdout).unwrap()
}

#[test]
fn each_check_in_sql_finds_just_what_its_example_marks() {
    let checks = Check::built_in().unwrap();
    let mut examples = 0;
    for check in checks.iter().filter(|check| !check.is_syntax_rule) {
        for (part, (heading, path)) in check.parts.iter().flat_map(|part| EXAMPLE_PLACES.map(|place| (part, place))) {
            let Some((_, rest)) = part.sql.split_once(heading) else { continue };
            let code = rest.split("*/").next().unwrap();
            let project = passing();
            let above = append(&project, path, code);
            let marks = code.lines().zip(above..).filter(|(line, _)| line.ends_with(&format!("^ {}", check.id)));
            let expected: BTreeSet<_> = marks.map(|(_, line)| format!("{path}:{line}")).collect();
            let place = |it: &Value| format!("{}:{}", it["rel_path"].as_str().unwrap(), it["line"]);
            let found: BTreeSet<_> = report(&project.built(), &["--only", &check.id]).iter().map(place).collect();
            assert!(!expected.is_empty() && found == expected, "{} finds {found:?}, not {expected:?}", part.name);
            examples += 1;
        }
    }
    assert!(examples >= 3);
}

#[test]
fn every_check_is_explained_in_both_languages() {
    for check in Check::built_in().unwrap() {
        assert!(!check.fix.is_empty() && !check.means_ru.is_ascii() && !check.fix_ru.is_ascii(), "{}", check.id);
    }
    let run = |arguments: &[&str]| stdout(gyrfalcon().arg("check").args(arguments).output().unwrap());
    let russian = run(&["--explain", "empty-except", "--lang", "ru"]);
    assert!(russian.contains("Ошибка теряется") && russian.contains("standard: 499") && !russian.contains("is lost"));
    assert!(!run(&["--explain", "missing-method"]).contains("Исправьте"));
    assert!(run(&["--list", "--lang", "ru"]).contains("Запрос читает несуществующую таблицу"));
}

#[test]
fn a_draft_and_the_gate_use_the_same_words() {
    for code in [
        "Процедура А() Экспорт\nВозврат 1;\nКонецПроцедуры",
        "Процедура А() Экспорт\nПолив = 1;\nКонецПроцедуры",
        "Процедура А(Б) Экспорт\nБ = 1;\nЕсли Б Тогда\nБ = 2;\nКонецПроцедуры",
        "Процедура А(Б) Экспорт\nБ = СтрШаблон(\"%1\", 1, 2);\nКонецПроцедуры",
    ] {
        let project = with_server_code(code);
        let drafted =
            project.rows(&format!("SELECT message FROM check_bsl('{code}', 'Учет') WHERE severity = 'error'"));
        let mut gated = report(&project, &[]);
        gated.retain(|finding| finding["severity"] == "error");
        assert_eq!((drafted.len(), gated.len()), (1, 1), "{drafted:?} {gated:?}");
        assert!(gated[0]["message"].as_str().unwrap().starts_with(&drafted[0]), "{drafted:?} {gated:?}");
    }
}

#[test]
fn every_error_of_check_bsl_is_an_error_of_the_gate_in_the_same_words() {
    let project = failing();
    let gated = report(&project, &[]);
    let drafted = project.rows(
        "SELECT d.kind, m.rel_path, d.line, d.message FROM modules m, check_bsl(m.text, m.rel_path) d
         WHERE d.severity = 'error'",
    );
    let mut kinds = BTreeSet::new();
    let mut missed = Vec::new();
    for row in &drafted {
        let [kind, path, line, message] = row.splitn(4, '|').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let words = message.split(" Did you mean").next().unwrap();
        let is_it = |found: &Value| {
            found["severity"] == "error"
                && found["rel_path"] == path
                && found["line"] == line.parse::<u32>().unwrap()
                && found["message"].as_str().unwrap().starts_with(words)
        };
        kinds.insert(kind);
        missed.extend((!gated.iter().any(is_it)).then_some(row));
    }
    assert!(missed.is_empty(), "{missed:#?}");
    assert!(kinds.len() >= 8, "{kinds:?}");
}

#[test]
fn what_the_gate_takes_for_optional_is_no_error_in_a_draft() {
    let code = "Процедура Забытая() Экспорт\nМодуль = ОбщегоНазначения.ОбщийМодуль(\"Облако\"); Модуль.Начать();\n\
                Набор = РегистрыСведений.Облака;\nКонецПроцедуры";
    let project = with_server_code(code);
    let gated = report(&project, &[]);
    assert!(gated.iter().all(|found| found["severity"] != "error"), "{gated:?}");
    assert!(gated.iter().any(|found| found["target"] == "InformationRegister.Облака"), "{gated:?}");
    let verdict = |code: &str| project.call("check_bsl", &[&format!("source={code}")])["verdict"].take();
    assert_eq!(verdict("Набор = РегистрыСведений.Облака;"), "warnings");
    assert_eq!(verdict("Набор = РегистрыСведений.Тучи;"), "errors");
    assert_eq!(verdict("Форма = ПолучитьФорму(\"ВнешнийОтчет.Иной.Форма\");"), "warnings");
    let in_sql = "SELECT severity FROM check_bsl('А = РегистрыСведений.Облака; Б = РегистрыСведений.Тучи;')
                  WHERE kind = 'missing_object'";
    assert_eq!(project.rows(in_sql), ["warning", "error"]);
}

#[test]
fn the_peers_comments_silence_released_and_new_checks() {
    let code = "Процедура А(Сорта) Экспорт\nДля Каждого Сорт Из Сорта Цикл\n// @skip-check query-in-loop - мало\n\
                Полив.Норма(Сорт);\nСорт.Имя = Сорт.Имя; // BSLLS:SelfAssign-off\nКонецЦикла;\nКонецПроцедуры";
    let only = ["--only", "costly-call-in-loop,self-assignment"];
    assert_eq!(findings(&with_server_code(code), &only).1, [""; 0]);
    let bare = code.replace("@skip-check", "").replace("BSLLS", "");
    assert_eq!(
        findings(&with_server_code(&bare), &only).1,
        ["costly-call-in-loop Полив.Норма", "self-assignment Сорт.Имя"]
    );
}

#[test]
fn checks_newer_than_the_baseline_are_notes_until_it_is_renewed() {
    let broken = "Процедура А() Экспорт\nВозврат 1;\nКонецПроцедуры";
    let project = with_server_code(broken);
    let path = project.folder.path().join("accepted.json");
    let baseline = path.to_str().unwrap();
    fs::write(&path, r#"{"version": 1, "findings": []}"#).unwrap();
    let gate = || project.run(&["check", "--baseline", baseline]);
    assert_eq!(project.run(&["check"]).status.code(), Some(1));
    assert!(String::from_utf8_lossy(&gate().stderr).contains("renews it: does-not-compile 1"));
    assert!(stdout(gate()).contains("info[does-not-compile]"));
    assert!(!stdout(project.run(&["check", "--baseline", baseline, "--format", "junit"])).contains("failures=\"1\""));

    stdout(project.run(&["check", "--only", "missing-method", "--write-baseline", baseline]));
    assert!(stdout(gate()).contains("info[does-not-compile]"));

    project.write(".gyrfalcon/checks/own.sql", "SELECT rel_path, line, 'no' message FROM methods WHERE name = 'А'");
    assert_eq!(gate().status.code(), Some(1));
    stdout(project.run(&["check", "--write-baseline", baseline]));
    assert_eq!(stdout(gate()), "");
    append(&project, SERVER_MODULE, &broken.replace("А()", "Б()"));
    stdout(project.build());
    assert_eq!(findings(&project, &["--baseline", baseline, "--only", "does-not-compile"]).0, 1);
}

#[test]
fn a_lost_export_is_reported_at_the_call_that_may_need_it() {
    let [before, after] = [passing(), passing()].map(|project| {
        append(&project, SERVER_MODULE, "Процедура А(Форма) Экспорт\nФорма.ПослеОтвета(1);\nКонецПроцедуры");
        project
    });
    edit(&after, FORM_MODULE, "(Дополнительно) Экспорт", "(Дополнительно)");
    let before = before.built();
    let arguments = ["--only", "lost-export", "--base", before.db.to_str().unwrap()];
    assert_eq!(findings(&before, &arguments).1, [""; 0]);
    assert_eq!(findings(&after.built(), &arguments).1, ["lost-export Catalog.Сорта.Form.Карточка.ПослеОтвета"]);
}

#[test]
fn the_rules_are_plain_sql_even_on_an_index_of_the_first_release() {
    let project = with_server_code("Процедура А(Б) Экспорт\n\tБ = Б; Б = ТекущаяДата();\nКонецПроцедуры");
    let sql = "SELECT check_id, col, method FROM rule_findings(NULL, '%учет%')";
    assert_eq!(project.rows(sql), ["self-assignment|2|Учет.А", "machine-date|13|Учет.А"]);
    for (arguments, cause) in [("'no-such'", "It has: "), ("NULL, 'Нет'", "no module")] {
        assert!(failure(project.run(&["sql", &format!("SELECT * FROM rule_findings({arguments})")])).contains(cause));
    }

    let old = workspace().join("tests/formats/1/release.db");
    let count = "SELECT count(*) FROM rule_findings('stray-proceed')";
    assert_eq!(rows(&PRODUCT.open(&old).unwrap(), count).unwrap(), ["0"]);
    let connection = project.open();
    connection.execute("ATTACH ?1 AS old", [old.to_str().unwrap()]).unwrap();
    assert!(rows(&connection, &count.replace("FROM ", "FROM old.")).unwrap_err().to_string().contains("older"));
}
