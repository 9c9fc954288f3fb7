//! How `find` ranks a task: by callers, the comments at calls, wrappers, and the kind of row.

use crate::support::{Project, stdout};

fn module(name: &str) -> String {
    format!("CommonModules/{name}/Ext/Module.bsl")
}

fn procedure(header: &str, body: &str) -> String {
    format!("Процедура {header} Экспорт\n{body}\nКонецПроцедуры\n")
}

fn public(methods: &str) -> String {
    format!("#Область ПрограммныйИнтерфейс\n{methods}#КонецОбласти\n")
}

/// The sample, with one more common module.
fn with_code(methods: &[String]) -> Project {
    let project = Project::copy_of("sample");
    project.write(&module("Пасека"), methods.concat());
    project
}

fn found(project: &Project, query: &str, columns: &str) -> Vec<String> {
    project.rows(&format!("SELECT {columns} FROM find('{query}') WHERE full_name LIKE 'Пасека%'"))
}

/// Two methods that the query `окурить леток` cannot tell apart, each called once.
fn twins_called_by(first: &str, second: &str) -> Vec<String> {
    let calls = |call: &str| format!("{call}\nСообщить(1);");
    vec![
        procedure("ОкуритьБыстро()", ""),
        procedure("ОкуритьГусто()", ""),
        procedure("ОчиститьЛетокЛетом()", ""),
        procedure("Утро()", &calls("ОкуритьБыстро();")),
        procedure(first, &calls(second)),
    ]
}

fn smokers(project: &Project) -> Vec<String> {
    let mut rows = found(project, "окурить леток", "full_name, callers > 0");
    rows.retain(|row| row.contains("Окурить"));
    rows
}

#[test]
fn a_callers_name_describes_a_method() {
    let project = with_code(&twins_called_by("Вечер()", "ОкуритьГусто();")).built();
    assert_eq!(smokers(&project), ["Пасека.ОкуритьБыстро|0", "Пасека.ОкуритьГусто|0"]);
    project.write(&module("Пасека"), twins_called_by("ЗакрытьЛеток()", "ОкуритьГусто();").concat());
    stdout(project.run(&["update"]));
    assert_eq!(smokers(&project), ["Пасека.ОкуритьГусто|1", "Пасека.ОкуритьБыстро|0"]);
}

#[test]
fn the_comment_right_above_a_call_describes_a_method() {
    let above = with_code(&twins_called_by("Вечер()", "// Перед тем как закрыть леток.\nОкуритьГусто();")).built();
    assert_eq!(smokers(&above), ["Пасека.ОкуритьГусто|1", "Пасека.ОкуритьБыстро|0"]);
    let apart = with_code(&twins_called_by("Вечер()", "// Закрыть леток.\nА = 1;\nОкуритьГусто();")).built();
    assert_eq!(smokers(&apart), ["Пасека.ОкуритьБыстро|0", "Пасека.ОкуритьГусто|0"]);
}

#[test]
fn a_wrapper_gives_its_place_to_the_method_that_does_the_work() {
    let worker = procedure("Крутить(Рамка, Скорость = 1)", "А = Рамка;");
    let middle = procedure("Запустить(Рамка)", "Крутить(Рамка);");
    let wrapper = procedure("ОткачатьНектар(Рамка)", "Запустить(Рамка);");
    let ask = |methods: &[String]| found(&with_code(methods).built(), "откачать нектар", "full_name, reason, matches");

    let rows = ask(&[worker.clone(), middle.clone(), wrapper.clone()]);
    assert_eq!(rows, ["Пасека.Крутить|wrapper|2", "Пасека.ОткачатьНектар|name|2"]);
    let behind_interface = ask(&[worker.clone(), middle, public(&wrapper)]);
    assert_eq!(behind_interface, ["Пасека.ОткачатьНектар|name|2", "Пасека.Крутить|wrapper|2"]);
    let adds_an_argument = ask(&[worker, procedure("ОткачатьНектар(Рамка)", "Крутить(Рамка, 5);")]);
    assert_eq!(adds_an_argument, ["Пасека.ОткачатьНектар|name|1"]);
    let ring = ask(&[wrapper, procedure("Запустить(Рамка)", "ОткачатьНектар(Рамка);")]);
    assert!(ring.iter().any(|row| row.starts_with("Пасека.ОткачатьНектар")), "{ring:?}");
}

#[test]
fn wrapped_methods_come_once_and_alike_after_an_update() {
    // More rows than one tier holds. One wrapped method matches weakly by itself, and the other not at all.
    let crowd: Vec<_> = (0..300).map(|number| procedure(&format!("ОткачатьНектарИзУлья{number}()"), "")).collect();
    let project = with_code(&crowd).built();
    let methods = [
        procedure("ОткачатьНектар()", "Крутить();"),
        procedure("Крутить()", ""),
        procedure("НектарОткачать()", "Слить();"),
        format!("// Нектар после откачки.\n{}", procedure("Слить()", "")),
    ];
    project.write(&module("Медогонка"), methods.concat());
    let answers = || {
        let from = "FROM find('откачать нектар', 'method')";
        let counts = project.rows(&format!("SELECT count(*), count(DISTINCT id), max(matches) {from}"));
        (counts, project.rows(&format!("SELECT full_name, score {from} LIMIT 4")))
    };
    stdout(project.run(&["update"]));
    let updated = answers();
    assert_eq!(updated.0, ["304|304|304"]);
    assert!(updated.1[0].starts_with("Медогонка.Крутить|"), "{updated:?}");
    stdout(project.build());
    assert_eq!(answers(), updated);
}

#[test]
fn a_task_finds_a_method_before_the_module_or_object_of_that_name() {
    let project = Project::copy_of("sample");
    project.write(&module("ОткачкаНектара"), procedure("ОткачатьНектарИзВсехУльев()", ""));
    let project = project.built();
    let first = |query: &str| project.rows(&format!("SELECT kind FROM find('{query}') LIMIT 1"));
    assert_eq!(first("откачать нектар"), ["method"]);
    assert_eq!(first("откачка нектара"), ["module"]);
}

#[test]
fn copies_of_one_method_leave_room_for_another() {
    let project = with_code(&[procedure("ОткачатьНектарВручную()", "")]);
    (0..8).for_each(|number| project.write(&module(&format!("Улей{number}")), procedure("ОткачатьНектар()", "")));
    let rows = project.built().rows("SELECT full_name FROM find('откачать нектар') LIMIT 5");
    assert!(
        rows[0].ends_with(".ОткачатьНектар") && rows.contains(&"Пасека.ОткачатьНектарВручную".to_owned()),
        "{rows:?}"
    );
}

#[test]
fn in_code_a_summary_counts_for_more_than_mentions_in_a_body() {
    let mentions = procedure("Утро()", "Нектар = 1; Нектар = 2; Нектар = 3;");
    let project = with_code(&[mentions, format!("// Про нектар.\n{}", procedure("Полдень()", "А = 1;"))]).built();
    assert_eq!(project.rows("SELECT full_name FROM find('нектар', 'code')"), ["Пасека.Полдень", "Пасека.Утро"]);
}
