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
            "signature",
            "body_hash",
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
            "receiver",
            "args_text",
            "line",
        ],
    ),
    ("modules", &["id", "root", "object", "rel_path", "size", "module_type"]),
];

const ODD_VALUES: [&str; 25] = [
    "NULL",
    "0",
    "1",
    "-1",
    "2.5",
    "3.0",
    "'3'",
    "' 3'",
    "'3.0'",
    "'+3 '",
    "'.3e1'",
    "'3e'",
    "'0x3'",
    "'inf'",
    "-0.0",
    "-0.5",
    "-1e300",
    "9223372036854775808",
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
        "C LIKE '%' || substr(1st, 5, 9) || '%'",
        "C LIKE substr(1st, 1, 2) || '%' || substr(1st, -4)",
        "C NOT LIKE 1st || '%'",
        "C = 1st COLLATE BINARY",
        "C = 1st COLLATE bsl",
        "C > 1st COLLATE BINARY",
        "C <= 1st COLLATE NOCASE",
        "C = 1st COLLATE NOCASE",
        "C = 1st COLLATE RTRIM",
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
        (filter, column.clone(), column, way.clone(), way, 0..11).prop_map(move |(filter, a, b, up, down, shape)| {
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
                8 => format!("SELECT count(DISTINCT {a}) {from}"),
                9 => format!("SELECT count(*), sum(id), total(length({b})) {from} GROUP BY {a} ORDER BY {a} {up}"),
                _ => sorted(format!("SELECT id, {a} {from}")),
            }
        })
    };
    proptest::strategy::Union::new(TABLES.map(of_table))
}

/// Statements that search one table again and again, which gives the search an index in memory.
fn repeated_searches(connection: &Connection) -> impl Strategy<Value = String> + use<> {
    let of_table = |(table, columns): (&'static str, &'static [&'static str])| {
        let filter = proptest::strategy::Union::new(columns.iter().map(|column| term(connection, table, column)));
        let shapes = select(vec![
            "t.C = u.C",
            "t.C = u.C",
            "t.C IS u.C",
            "t.C = +u.C",
            "t.C = u.C COLLATE BINARY",
            "t.C = upper(u.C) COLLATE NOCASE",
            "t.C = upper(u.C) COLLATE bsl",
            "t.C = u.C || ' ' COLLATE RTRIM",
            "t.C = u.C || ''",
            "t.C = u.C * 1.0",
            "t.C = iif(u.id % 3, u.C, x'41')",
            "t.C < u.C",
            "(t.C, t.id) IN (VALUES (u.C, u.id), (u.C, u.id + 1))",
        ]);
        let column = select(columns.to_vec());
        let comparison =
            (shapes, column.clone()).prop_map(|(shape, column)| shape.replace(".C", &format!(".{column}")));
        let comparisons = prop::collection::vec(comparison, 1..4).prop_map(|all| all.join(" AND "));
        let filter = prop_oneof![Just("1".to_owned()), filter];
        let odd =
            (column, select(vec!["=", "IS", "<", ">="]), select(vec!["integer", "real", "numeric", "text", "blob"]));
        (comparisons, filter, odd, 0..5).prop_map(move |(on, filter, (column, operator, affinity), shape)| {
            let totals = "SELECT count(*), count(t.id), total(t.id * u.id)";
            let subquery = format!("FROM @{table} t WHERE {on} AND {filter}");
            match shape {
                0 => {
                    format!("{totals}, total(length(t.{column})) FROM @{table} u JOIN @{table} t ON {on} AND {filter}")
                }
                1 => format!("{totals} FROM @{table} u LEFT JOIN @{table} t ON {on} AND {filter}"),
                2 => format!("SELECT (SELECT total(t.id) {subquery}) FROM @{table} u ORDER BY u.id"),
                3 => format!("SELECT u.id FROM @{table} u WHERE EXISTS (SELECT 1 {subquery}) ORDER BY 1"),
                _ => format!(
                    "SELECT count(*), total(t.id * u.rowid) FROM odd u \
                     CROSS JOIN @{table} t ON t.{column} {operator} u.as_{affinity} AND {filter}"
                ),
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
    let statements = prop_oneof![3 => statements(connection), 1 => repeated_searches(connection)];
    runner.run(&statements, compare).unwrap();
    compare_counts(connection);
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
        ("SELECT id FROM calls WHERE kind = 'direct' AND caller_id = 1", "search caller_id=? and kind=?"),
        ("SELECT id FROM calls WHERE caller_id = 1 AND callee_id IN (1, 2, 3)", "search caller_id=?"),
        ("SELECT count(*) FROM calls GROUP BY callee", "scan order by callee"),
        ("SELECT id FROM methods ORDER BY complexity DESC, full_name", "scan order by complexity desc, full_name"),
    ] {
        let steps = sample.rows(&format!("EXPLAIN QUERY PLAN {sql}"));
        assert!(steps.len() == 1 && steps[0].ends_with(plan), "{sql}: {steps:?}");
    }
}

#[test]
fn rows_are_grouped_by_a_column_with_no_index_without_sqlites_sorter() {
    let steps = with_many_methods().rows("EXPLAIN QUERY PLAN SELECT count(*) FROM methods GROUP BY region");
    assert!(steps.len() == 1 && steps[0].ends_with("scan sort by region"), "{steps:?}");
}

#[test]
fn like_finds_a_piece_of_a_name_whatever_its_characters() {
    let project = Project::copy_of("sample");
    let long = "Длинное".repeat(12);
    let names = ["Ёлка", "ЁлкаЁж", "ёлкаЕж", "Ґрунт", "ҐрунтЁж", "\u{212a}elvin", "АKelvin", "АаАаб", &long];
    let methods: String = names.iter().map(|name| format!("Процедура {name}()\nКонецПроцедуры\n")).collect();
    project.write("CommonModules/Имена/Ext/Module.bsl", methods);
    let project = project.built();
    let connection = project.open();
    for piece in ["ёж", "КАЁ", "ґр", "тё", "kel", "аааб", "а_ж", &long, &format!("{long}д")] {
        let matching = |column| {
            let sql = format!("SELECT id FROM methods WHERE {column} LIKE '%{piece}%' ORDER BY +id");
            rows(&connection, &sql).unwrap()
        };
        assert_eq!(matching("name"), matching("+name"), "{piece}");
        assert_eq!(matching("name").is_empty(), piece.len() > long.len(), "{piece}");
    }
}

#[test]
fn a_small_table_is_not_sorted_through_a_large_one() {
    let steps = with_many_methods().rows("EXPLAIN QUERY PLAN SELECT line FROM entry_points ORDER BY method");
    assert!(steps.len() == 2 && steps[0].ends_with("scan"), "{steps:?}");
}

/// A join of 2,000 methods with each other that has 2,000 rows.
const SAME_SIGNATURE: &str = "SELECT count(*) FROM methods a JOIN methods b ON a.signature = b.signature \
    WHERE a.object = 'CommonModule.Много'";

fn with_many_methods() -> Project {
    let project = Project::copy_of("sample");
    let methods: String = (0..2000).map(|at| format!("Процедура П{at}()\nКонецПроцедуры\n")).collect();
    project.write("CommonModules/Много/Ext/Module.bsl", methods);
    project.built()
}

#[test]
fn a_join_on_a_column_with_no_index_takes_steps_in_proportion_to_its_rows() {
    let project = with_many_methods();
    let connection = project.open();
    let subquery = "SELECT sum((SELECT count(*) FROM methods b WHERE b.method_key = a.method_key \
        COLLATE NOCASE)) FROM methods a WHERE a.object = 'CommonModule.Много'";
    for sql in [SAME_SIGNATURE, subquery] {
        let mut statement = connection.prepare(sql).unwrap();
        assert_eq!(statement.query_row([], |row| row.get(0)), Ok(2000), "{sql}");
        let steps = statement.get_status(rusqlite::StatementStatus::VmStep);
        assert!(steps < 2000 * 100, "{steps} steps for {sql}");
    }
}

/// Holds `call_counts` and `gap_counts` against the statements that they save.
fn compare_counts(connection: &Connection) {
    let grouped = "SELECT resolution, is_resolvable, count(*), count(callee_id), iif(resolution = 'platform_var', \
        sum(callee_name IN (SELECT name FROM methods WHERE is_export)), NULL) FROM calls GROUP BY resolution";
    assert_eq!(rows(connection, "SELECT * FROM call_counts()").unwrap(), rows(connection, grouped).unwrap());
    let gaps = "SELECT issue, count(*), min(rel_path), line, subject, detail FROM coverage GROUP BY issue";
    assert_eq!(rows(connection, "SELECT * FROM gap_counts()").unwrap(), rows(connection, gaps).unwrap());
}
