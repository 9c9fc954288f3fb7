//! Every way of pushing a query down gives the rows that ordinary tables give.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use rusqlite::Connection;

use crate::support::{Project, copy_folder, rows};

const TABLES: [(&str, &[&str]); 3] = [
    (
        "methods",
        &[
            "id",
            "name",
            "full_name",
            "method_key",
            "rel_path",
            "object",
            "line",
            "is_export",
            "region",
            "complexity",
            "caller_count",
        ],
    ),
    (
        "calls",
        &[
            "id",
            "caller_id",
            "caller",
            "callee",
            "callee_id",
            "callee_key",
            "callee_name",
            "rel_path",
            "resolution",
            "confidence",
            "line",
        ],
    ),
    ("modules", &["id", "root", "object", "rel_path", "size", "module_type"]),
];

const ODD_VALUES: [&str; 16] = [
    "NULL",
    "0",
    "1",
    "-1",
    "2.5",
    "3.0",
    "'3'",
    "' 3'",
    "'3.0'",
    "''",
    "x'41'",
    "1e300",
    "9223372036854775807",
    "'я'",
    "'Z'",
    "'пол'",
];

/// Makes `temp.odd`, which has the odd values in a column of each affinity.
pub fn make_odd_table(connection: &Connection) {
    let columns = "as_integer INTEGER, as_real REAL, as_numeric NUMERIC, as_text TEXT, as_blob BLOB";
    let values = ODD_VALUES.map(|value| format!("({})", [value; 5].join(", "))).join(", ");
    connection.execute_batch(&format!("CREATE TEMP TABLE odd ({columns}); INSERT INTO odd VALUES {values}")).unwrap();
}

/// Copies each table to `temp.plain_<name>`, with the same types and collations.
pub fn make_plain_copies(connection: &Connection) {
    make_odd_table(connection);
    for (table, _) in TABLES {
        let sql = format!(
            "SELECT name || ' ' || type || iif(is_caseless, ' COLLATE bsl', '') FROM describe_columns('{table}') WHERE NOT is_hidden"
        );
        let columns = rows(connection, &sql).unwrap().join(", ");
        let copy =
            format!("CREATE TEMP TABLE plain_{table} ({columns}); INSERT INTO plain_{table} SELECT * FROM {table}");
        connection.execute_batch(&copy).unwrap();
    }
}

/// Literals for a column: its own values, those in upper case or cut short, and values of the wrong type.
fn literals(connection: &Connection, table: &str, column: &str) -> impl Strategy<Value = String> + Clone + use<> {
    let own = rows(connection, &format!("SELECT DISTINCT quote({column}) FROM plain_{table}")).unwrap();
    let cut =
        |text: &String| if text.starts_with('\'') { format!("substr({text}, 1, 12)") } else { format!("{text} + 0.5") };
    let changed = own.iter().flat_map(|text| [text.to_uppercase(), cut(text)]).collect::<Vec<_>>();
    prop_oneof![3 => select(own), 2 => select(changed), 1 => select(ODD_VALUES.map(str::to_owned).to_vec())]
}

fn term(connection: &Connection, table: &str, column: &'static str) -> BoxedStrategy<String> {
    let shapes = [
        "C = 1st",
        "C = 1st",
        "1st = C",
        "C != 1st",
        "C < 1st",
        "C <= 1st",
        "C > 1st",
        "C >= 1st",
        "C BETWEEN 1st AND 2nd",
        "C > 1st AND C < 2nd",
        "C IN (1st, 2nd)",
        "C NOT IN (1st, 2nd)",
        "C IS 1st",
        "C IS NOT 1st",
        "C IS NULL",
        "C IS NOT NULL",
        "C LIKE 1st || '%'",
        "C LIKE '%' || substr(1st, 3, 3) || '_%'",
        "C NOT LIKE 1st || '%'",
        "C = 1st COLLATE BINARY",
        "C = 1st COLLATE bsl",
        "C > 1st COLLATE BINARY",
        "C <= 1st COLLATE NOCASE",
        "C IN (SELECT 1st UNION SELECT 2nd)",
        "C IN (SELECT as_integer FROM odd)",
        "C IN (SELECT as_real FROM odd)",
        "C IN (SELECT as_text FROM odd)",
        "C IN (SELECT as_blob FROM odd)",
    ];
    let values = literals(connection, table, column);
    let fill = move |(shape, a, b): (&str, String, String)| {
        let words = shape
            .split(' ')
            .map(|word| if word == "C" { format!("t.{column}") } else { word.replace("1st", &a).replace("2nd", &b) });
        words.collect::<Vec<_>>().join(" ")
    };
    (select(shapes.to_vec()), values.clone(), values).prop_map(fill).boxed()
}

/// Statements in which `@` stands before each table's name.
fn statements(connection: &Connection) -> impl Strategy<Value = String> + use<> {
    let of_table = |(table, columns): (&'static str, &'static [&'static str])| {
        let term = proptest::strategy::Union::new(columns.iter().map(|column| term(connection, table, column)));
        let filter = prop_oneof![
            3 => term.clone(),
            1 => Just("1".to_owned()),
            2 => (term.clone(), select(vec!["AND", "OR", "AND NOT"]), term).prop_map(|(a, joint, b)| format!("({a}) {joint} ({b})")),
        ];
        let column = select(columns.to_vec());
        let way = select(vec!["", "DESC"]);
        (filter, column.clone(), column, way.clone(), way, 0..9).prop_map(move |(filter, a, b, up, down, shape)| {
            let from = format!("FROM @{table} t WHERE {filter}");
            let sorted = |select: String| format!("SELECT * FROM ({select} LIMIT -1) ORDER BY 1, 2");
            match shape {
                0 => format!("SELECT id {from} ORDER BY {a} {up}, id {down}"),
                1 => format!("SELECT id {from} ORDER BY {a} {up}, {b} {down}, id LIMIT 7 OFFSET 2"),
                2 => format!("SELECT count(*) n, min(id) {from} GROUP BY {a} ORDER BY n DESC, 2"),
                3 => sorted(format!("SELECT count(*), sum(id) {from} GROUP BY {a}, {b}")),
                4 => format!("SELECT count(*) FROM (SELECT DISTINCT {a} {from})"),
                5 => sorted(format!("SELECT t.id, u.id FROM @{table} t JOIN @{table} u ON u.{a} = t.{b} WHERE {filter}")),
                6 => format!("SELECT count(*), count(c.id) FROM @{table} t LEFT JOIN @calls c ON c.callee_id = t.{a} WHERE {filter}"),
                7 => sorted(format!("WITH v AS (SELECT * FROM @{table}) SELECT id, {a} FROM v t WHERE {filter}")),
                _ => sorted(format!("SELECT id, {a} {from}")),
            }
        })
    };
    proptest::strategy::Union::new(TABLES.map(of_table))
}

/// Holds seeded random statements on the tables of a schema against their plain copies.
pub fn compare_with_plain(connection: &Connection, schema: &str, cases: u32) {
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 64, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]));
    let compare = |sql: String| {
        let on = |prefix: &str| rows(connection, &sql.replace('@', prefix)).unwrap();
        prop_assert_eq!(on(schema), on("plain_"));
        Ok(())
    };
    runner.run(&statements(connection), compare).unwrap();
}

#[test]
fn pushed_down_queries_equal_ordinary_ones() {
    let project = Project::copy_of("sample");
    copy_folder(&gyrfalcon_tests::workspace().join("tests/cases/bsl"), &project.src.join("cases"));
    let project = project.built();
    let connection = project.open();
    make_plain_copies(&connection);
    connection.execute("ATTACH ?1 AS other", [project.db.to_str()]).unwrap();
    for (table, _) in TABLES {
        connection.execute_batch(&format!("CREATE TEMP VIEW view_{table} AS SELECT * FROM other.{table}")).unwrap();
    }
    compare_with_plain(&connection, "main.", 5000);
    compare_with_plain(&connection, "view_", 1000);
}

#[test]
fn plans_use_indexes_and_say_so() {
    let sample = Project::sample();
    for (sql, plan) in [
        ("SELECT line FROM calls WHERE callee = 'а'", "search callee=?"),
        ("SELECT line FROM methods WHERE id BETWEEN 2 AND 4", "search id>=? and id<=?"),
        ("SELECT count(*) FROM calls GROUP BY callee", "scan order by callee"),
        ("SELECT id FROM methods ORDER BY complexity DESC, full_name", "scan order by complexity desc, full_name"),
    ] {
        let steps = sample.rows(&format!("EXPLAIN QUERY PLAN {sql}"));
        assert!(steps.len() == 1 && steps[0].ends_with(plan), "{sql}: {steps:?}");
    }
}

#[test]
fn a_small_table_is_not_sorted_through_a_large_one() {
    let project = Project::copy_of("sample");
    let methods: String = (0..2000).map(|at| format!("Процедура П{at}()\nКонецПроцедуры\n")).collect();
    project.write("CommonModules/Много/Ext/Module.bsl", methods);
    let steps = project.built().rows("EXPLAIN QUERY PLAN SELECT line FROM entry_points ORDER BY method");
    assert!(steps.len() == 2 && steps[0].ends_with("scan"), "{steps:?}");
}
