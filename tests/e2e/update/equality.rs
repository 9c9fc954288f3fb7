//! Compares two indexes, ids aside, without knowing their tables.

use rusqlite::Connection;

use crate::support::{Project, rows};

/// What stands for an id: something that tells its row from the others.
fn without_id(column: &str) -> Option<String> {
    let (table, name) = match column {
        "method_id" | "caller_id" | "callee_id" => ("methods", "o.method_key || o.line"),
        "module_id" => ("modules", "o.rel_path"),
        "query_id" => ("queries", "o.rel_path || o.line || o.text"),
        "parent_id" => ("metadata", "o.rel_path || o.full_name"),
        _ => return None,
    };
    Some(format!("t.{column} IS NULL, (SELECT {name} FROM {table} o WHERE o.id = t.{column})"))
}

/// A statement for every column of a table or of a function's call.
fn select(connection: &Connection, relation: &str, arguments: &str) -> String {
    let columns = format!("SELECT name, type FROM describe_columns('{relation}') WHERE type != ''");
    let shown = |column: String| match column.split_once('|').unwrap() {
        (name, "INTEGER") if name == "id" || name.ends_with("_id") => without_id(name),
        (name, _) => Some(format!("t.\"{name}\"")),
    };
    let columns: Vec<_> = rows(connection, &columns).unwrap().into_iter().filter_map(shown).collect();
    format!("SELECT {} FROM {relation}{arguments} t", columns.join(", "))
}

fn statements(connection: &Connection) -> Vec<String> {
    let list = |sql| rows(connection, sql).unwrap();
    let tables = list("SELECT name FROM describe_tables WHERE kind = 'table' AND name != 'index_meta'");
    let mut all: Vec<_> = tables.iter().map(|table| select(connection, table, "")).collect();
    all.push("SELECT * FROM index_meta WHERE key NOT LIKE '%_at' AND key != 'source_from_index'".to_owned());
    all.push("SELECT name, row_count FROM describe_tables".to_owned());
    all.extend(["posting_writes", "posting_queries", "posting_registers"].map(|it| select(connection, it, "()")));
    let most_called = "SELECT quote(min(method_key)), quote(min(name)) FROM methods
        GROUP BY method_key HAVING count(*) = 1 ORDER BY max(caller_count) DESC, method_key LIMIT 3";
    for (key, name) in list(most_called).iter().filter_map(|row| row.split_once('|')) {
        all.push(select(connection, "callers", &format!("({key}, 3)")));
        all.push(select(connection, "callees", &format!("({key}, 3)")));
        all.push(select(connection, "grep", &format!("({name})")));
        all.push(format!("SELECT full_name, kind, rel_path, line FROM find({name}) WHERE reason NOT LIKE '%meaning%'"));
    }
    all
}

/// Holds a project's index against a new build of its dump. `context` says how it came about.
#[track_caller]
pub fn assert_as_rebuilt(project: &Project, context: &str) {
    let rebuilt = Project::of_dump(project.src.clone());
    let (updated, rebuilt) = (project.open(), rebuilt.open());
    for sql in statements(&rebuilt) {
        let [ours, right] = [&updated, &rebuilt].map(|connection| {
            let mut rows = rows(connection, &sql).unwrap_or_else(|error| panic!("{sql}: {error}"));
            rows.sort_unstable();
            rows
        });
        let only = |one: &[String], other: &[String]| -> Vec<String> {
            one.iter().filter(|row| other.binary_search(row).is_err()).take(3).cloned().collect()
        };
        assert!(
            ours == right,
            "{context}\n{sql}\n{} rows for {}\nonly updated: {:#?}\nonly rebuilt: {:#?}",
            ours.len(),
            right.len(),
            only(&ours, &right),
            only(&right, &ours)
        );
    }
}
