//! Table functions, and text that spells numbers, give the rows that ordinary tables give.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::pushdown::make_odd_table;
use crate::support::{Project, rows};

const METHODS: [&str; 4] = ["Погода.БудетДождь", "Полив.Полить", "Полив.Норма", "Полив.ПолитьРяд"];

#[test]
fn a_function_under_or_and_in_equals_a_table_of_all_its_calls() {
    let sample = Project::sample();
    let connection = sample.open();
    for function in ["callers", "callees"] {
        let columns = "method TEXT COLLATE bsl, hop INTEGER, line INTEGER, arg_method, arg_depth";
        connection.execute_batch(&format!("CREATE TEMP TABLE plain_{function} ({columns})")).unwrap();
        for (method, depth) in METHODS.iter().flat_map(|method| [1, 2, 3].map(|depth| (method, depth))) {
            let call = format!("SELECT method, hop, line, arg_method, arg_depth FROM {function}('{method}', {depth})");
            connection.execute_batch(&format!("INSERT INTO plain_{function} {call}")).unwrap();
        }
    }
    let method = || select(METHODS.to_vec());
    let methods = prop_oneof![
        method().prop_map(|one| format!("= '{one}'")),
        (method(), method()).prop_map(|(one, other)| format!("IN ('{one}', '{other}')")),
        (method(), method()).prop_map(|(one, other)| format!("IN (SELECT '{one}' UNION ALL SELECT '{other}')")),
    ];
    let depths = select(vec!["= 1", "= 2", "= 3", "IN (1, 3)"]);
    let filters = select(vec!["1", "hop = 1", "hop > 1", "line % 2 = 0", "method LIKE 'полив%'"]);
    let branch = (methods, depths, filters)
        .prop_map(|(methods, depths, filter)| format!("(arg_method {methods} AND arg_depth {depths} AND {filter})"));
    let statements =
        (select(vec!["callers", "callees"]), prop::collection::vec(branch, 1..4)).prop_map(|(function, branches)| {
            let filter = branches.join(" OR ");
            format!(
                "SELECT method, hop, line, arg_method, arg_depth FROM @{function} WHERE {filter} ORDER BY 1, 2, 3, 4, 5"
            )
        });
    let config = Config { cases: 400, failure_persistence: None, max_shrink_iters: 64, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]));
    let compare = |sql: String| {
        let on = |prefix: &str| rows(&connection, &sql.replace('@', prefix)).unwrap();
        prop_assert_eq!(on(""), on("plain_"));
        Ok(())
    };
    runner.run(&statements, compare).unwrap();

    let apart = "callers('Полив.Норма') WHERE arg_depth = 1 AND hop = 1 OR arg_depth = 3 AND hop = 2";
    let expected = rows(&connection, "SELECT count(*) FROM callers('Полив.Норма', 2)").unwrap();
    assert_eq!(rows(&connection, &format!("SELECT count(*) FROM {apart}")).unwrap(), expected);
    assert_eq!(rows(&connection, "SELECT rowid FROM split_arguments('А, Б')").unwrap(), ["1", "2"]);
}

#[test]
fn an_argument_that_only_some_branches_of_an_or_give_is_refused() {
    let sample = Project::sample();
    let connection = sample.open();
    let mut unrelated = connection.prepare("SELECT arg_depth FROM callers('Полив.Норма') WHERE hop = 1").unwrap();
    assert!(unrelated.exists([]).unwrap());
    for filter in ["arg_depth = 3 OR hop = 1", "hop = 1 OR arg_depth = 3"] {
        let error = rows(&connection, &format!("SELECT hop FROM callers('Полив.Норма') WHERE {filter}")).unwrap_err();
        assert!(error.to_string().contains("Give it in every branch of the OR"), "{error}");
    }
    assert!(unrelated.exists([]).unwrap());
}

#[test]
fn text_that_spells_a_number_meets_each_affinity_as_in_an_ordinary_table() {
    let project = Project::copy_of("sample");
    let method =
        "Процедура П(А = 1, Б = 1.0, В = 01, Г = 2.50, Д = 3, Е = -1, Ж = Истина)\nП(01); П(3.0); КонецПроцедуры";
    project.write("CommonModules/Числа/Ext/Module.bsl", method);
    let project = project.built();
    let connection = project.open();
    make_odd_table(&connection);
    for (table, column) in [("parameters", "default_value"), ("calls", "args_text"), ("index_meta", "value")] {
        let copy = format!("CREATE TEMP TABLE plain_{table} AS SELECT {column} FROM {table}");
        connection.execute_batch(&copy).unwrap();
        for other in ["as_integer", "as_real", "as_numeric", "as_text", "as_blob", "+as_integer"] {
            let lists = ["IN", "NOT IN"]
                .map(|test| format!("@{table} WHERE {column} {test} (SELECT {other} FROM odd WHERE as_blob NOT NULL)"));
            let joins =
                ["=", "IS", "<", ">="].map(|test| format!("odd CROSS JOIN @{table} ON {column} {test} {other}"));
            let pairs = [format!("@{table} WHERE ({column}, 1) IN (SELECT {other}, 1 FROM odd)")];
            for from in lists.iter().chain(&joins).chain(&pairs) {
                let on = |prefix| {
                    rows(&connection, &format!("SELECT {column} FROM {} ORDER BY 1", from.replace('@', prefix)))
                        .unwrap()
                };
                assert_eq!(on(""), on("plain_"), "{from}");
            }
        }
    }
    let ones = "SELECT name FROM parameters WHERE method = 'Числа.П' AND default_value IN (SELECT as_integer FROM odd WHERE as_blob = 1)";
    assert_eq!(rows(&connection, ones).unwrap(), ["А", "Б", "В"]);
}
