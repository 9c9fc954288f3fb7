//! What the core tables say about the sample configuration.

use crate::support::{Project, gyrfalcon, stdout};

#[test]
fn methods_have_their_facts() {
    let sample = Project::sample();
    assert_eq!(
        sample.rows("SELECT name, type, api, is_deprecated, line, end_line, complexity, caller_count FROM methods WHERE module = 'ПОЛИВ'"),
        ["Полить|procedure|public|0|9|14|3|3", "ПолитьРяд|procedure|public|0|17|21|2|1", "ПолитьИзЛейки|procedure|public|1|24|26|1|0", "Норма|function|private|0|32|34|2|1"]
    );
    assert_eq!(
        sample.rows("SELECT signature, substr(doc, 1, 15), root FROM methods WHERE method_key = 'CommonModules/Полив/Ext/Module.bsl::полить'"),
        ["Процедура Полить(Дерево, Знач Литры = 10) Экспорт|Поливает дерево|Сад"]
    );
    assert_eq!(
        sample.rows("SELECT position, name, by_value, default_value FROM parameters WHERE method = 'полив.полить'"),
        ["1|Дерево|0|-", "2|Литры|1|10"]
    );
}

#[test]
fn direct_calls_resolve_and_a_parameter_hides_a_module() {
    let sample = Project::sample();
    assert_eq!(
        sample.rows("SELECT line, resolution, callee, result_used FROM calls WHERE rel_path = 'Documents/СборУрожая/Ext/ObjectModule.bsl'"),
        ["2|common_module|Погода.БудетДождь|1", "7|platform_var|-|1", "8|common_module|Полив.ПолитьРяд|0", "9|common_module|Полив.Полить|0"]
    );
    assert_eq!(
        sample.rows("SELECT resolution, callee FROM calls WHERE caller = 'Полив.Норма'"),
        ["object_manager|Catalog.Сорта.ManagerModule.ЛюбитВлагу"]
    );
    assert_eq!(sample.rows("SELECT resolution, loop_depth FROM calls WHERE caller = 'Полив.ПолитьРяд'"), ["local|1"]);
    assert_eq!(
        sample.rows("SELECT position, text FROM call_arguments a JOIN calls c ON c.id = a.call_id WHERE c.line = 9 AND callee = 'Полив.Полить'"),
        ["1|Ряд[0]", "2|-"]
    );
}

#[test]
fn objects_have_both_names() {
    assert_eq!(
        Project::sample().rows("SELECT full_name, full_name_ru, synonym, belonging FROM metadata WHERE name = 'сорта'"),
        ["Catalog.Сорта|Справочник.Сорта|Сорта деревьев|own"]
    );
}

#[test]
fn any_number_of_threads_gives_the_same_rows() {
    let project = Project::copy_of("sample");
    crate::support::copy_folder(&gyrfalcon_tests::workspace().join("tests/cases/bsl"), &project.src.join("cases"));
    let dump = |threads| {
        stdout(
            gyrfalcon()
                .arg("build")
                .arg(&project.src)
                .args(["--threads", threads, "--out"])
                .arg(&project.db)
                .output()
                .unwrap(),
        );
        let tables = project.rows("SELECT name FROM describe_tables WHERE kind = 'table' AND name != 'index_meta'");
        tables.iter().map(|table| project.rows(&format!("SELECT * FROM {table}"))).collect::<Vec<_>>()
    };
    assert_eq!(dump("1"), dump("7"));
}
