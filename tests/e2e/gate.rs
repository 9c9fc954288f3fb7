//! What narrows a gate or tightens it, and the tests that a change reaches.

use serde_json::{Value, json};

use crate::checks::{edit, findings};
use crate::graph::changes::committed;
use crate::support::{Project, failure, stdout};

const WEATHER: &str = "CommonModules/Погода/Ext/Module.bsl";
const WATERING: &str = "CommonModules/Полив/Ext/Module.bsl";
const WEATHER_UUID: &str = "0a528d20-6609-508a-91fa-31245524f643";
const ONLY: [&str; 2] = ["--only", "self-assignment,missing-method"];

fn procedure(name: &str, body: &str) -> String {
    format!("Процедура {name}(А = 0, Б = 0) Экспорт\n{body}\nКонецПроцедуры\n")
}

fn with_modules(weather: &str, watering: &str) -> Project {
    let project = Project::copy_of("sample");
    project.write(WEATHER, weather);
    project.write(WATERING, watering);
    project.write("Documents/СборУрожая/Ext/ObjectModule.bsl", "");
    project.write("Catalogs/Сорта/Ext/ManagerModule.bsl", "");
    project
}

#[test]
fn warnings_fail_on_request_and_their_repeats_are_grouped() {
    let project = with_modules(&procedure("П", "А = А;\nА = А;\nБ = Б;\nА = А;"), "").built();
    let text = stdout(project.run(&["check", ONLY[0], ONLY[1]]));
    assert_eq!(text.matches("warning[self-assignment]").count(), 2, "{text}");
    assert!(text.contains(&format!("also {WEATHER}:3\n   also {WEATHER}:5\n")), "{text}");
    assert_eq!(findings(&project, &[ONLY[0], ONLY[1], "--fail-on", "warning"]).0, 1);
    assert_eq!(findings(&project, &["--only", "missing-method", "--fail-on", "warning"]).0, 0);
    for (mildest, failures) in [("error", 0), ("warning", 4)] {
        let output = project.run(&["check", "--only", "self-assignment", "--format", "junit", "--fail-on", mildest]);
        let junit = String::from_utf8(output.stdout).unwrap();
        assert!(junit.contains(&format!("tests=\"4\" failures=\"{failures}\"")), "{junit}");
        assert_eq!(junit.matches("<failure ").count(), failures);
    }
}

#[test]
fn newer_warnings_leave_locked_code_alone() {
    let project = with_modules(&procedure("П", "А = А; Полив.Нет();"), &procedure("П", "Б = Б;"));
    project.write("Ext/ParentConfigurations.bin", format!("{{6,0,1,0,0,{WEATHER_UUID},{WEATHER_UUID}}}"));
    let project = project.built();
    assert_eq!(findings(&project, &ONLY).1, ["missing-method Полив.Нет", "self-assignment Б"]);
    let summary = String::from_utf8(project.run(&["check", ONLY[0], ONLY[1]]).stderr).unwrap();
    assert!(summary.contains("1 in the vendor's locked code"), "{summary}");
    assert_eq!(findings(&project, &[ONLY[0], ONLY[1], "--with-vendor"]).1.len(), 3);
}

#[test]
fn a_change_answers_for_its_methods_and_for_the_callers_that_it_breaks() {
    let watering = procedure("Старая", "А = А; Погода.Давно();") + &procedure("Лить", "");
    let project = committed(with_modules(&procedure("П", "Полив.Лить();"), &watering));
    let arguments = [ONLY[0], ONLY[1], "--changed-since", "main"];
    assert_eq!(findings(&project, &arguments), (0, vec![]));
    edit(&project, WATERING, &procedure("Лить", ""), &procedure("Новая", "Б = Б;"));
    stdout(project.run(&["update"]));
    assert_eq!(findings(&project, &arguments).1, ["missing-method Полив.Лить", "self-assignment Б"]);
    let summary = String::from_utf8(project.run(&[&["check"], &arguments[..]].concat()).stderr).unwrap();
    assert!(summary.contains("2 in unchanged code") && summary.contains("Errors in unchanged code: 1"), "{summary}");
    assert!(failure(project.run(&["check", "--changed-since", "нет"])).contains("--changed-since"));
}

#[test]
fn a_change_names_the_tests_that_reach_it() {
    let registration =
        r#"ЮТТесты.ДобавитьТест("Льет").ДобавитьСерверныйТест("Ждет").Перед("Готовит").ДобавитьТест("Льет");"#;
    let tests = [
        ("ИсполняемыеСценарии", registration),
        ("Льет", "Полив.Первая();"),
        ("Ждет", ""),
        ("Готовит", "Полив.Общая();"),
        ("Лишняя", "Полив.Третья();"),
    ];
    let code = [("Первая", "Вторая();"), ("Вторая", "Третья();"), ("Третья", "А = 1;"), ("Общая", "А = 2;")];
    let module =
        |methods: &[(&str, &str)]| methods.iter().map(|(name, body)| procedure(name, body)).collect::<String>();
    let project = committed(with_modules(&module(&tests), &module(&code)));
    assert_eq!(
        project.rows("SELECT method, event FROM entry_points WHERE kind = 'test' ORDER BY 1"),
        ["Погода.Готовит|Before", "Погода.Ждет|Test", "Погода.ИсполняемыеСценарии|Registration", "Погода.Льет|Test"]
    );
    assert_eq!(project.run(&["tests"]).status.code(), Some(1));

    edit(&project, WATERING, "А = 1;", "А = 3;");
    assert!(failure(project.run(&["tests"])).contains("no tests were chosen"));
    stdout(project.run(&["update"]));
    assert_eq!(project.call("detect_changes", &[])["tests"]["rows"], json!([["Погода.Льет", 3, WEATHER]]));

    edit(&project, WATERING, "А = 2;", "А = 4;");
    stdout(project.run(&["update"]));
    let settings: Value = serde_json::from_str(&stdout(project.run(&["tests"]))).unwrap();
    let roots = project.rows("SELECT name FROM roots");
    assert_eq!(settings, json!({"filter": {"extensions": roots, "tests": ["Погода.Ждет", "Погода.Льет"]}}));
    assert!(failure(committed(Project::copy_of("sample")).run(&["tests"])).contains("no YAxUnit tests"));
}

/// A scan for each method made the checks quadratic where every call has the same callee.
#[test]
fn the_callers_of_a_method_are_searched_for_even_if_all_calls_have_one_callee() {
    let project = Project::empty();
    project.write("Модуль.bsl", "Процедура А()\nА();\nКонецПроцедуры\n".repeat(200));
    let plan = project.built().rows(
        "EXPLAIN QUERY PLAN SELECT id FROM methods m WHERE NOT EXISTS (SELECT 1 FROM calls WHERE callee_id = m.id)",
    );
    assert!(plan.concat().contains("search callee_id=?"), "{plan:?}");
}
