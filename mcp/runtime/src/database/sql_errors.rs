//! What to say about a statement that SQLite would not prepare.

use rusqlite::Connection;

use crate::spelling::likeness;

const MOST_TABLES: usize = 4;
/// It is SQL, so that it serves an agent, the command line and the page alike.
const WHERE_TO_LOOK: &str = "`SELECT name, description FROM describe_tables` lists the tables, and \
    `SELECT * FROM describe_columns('calls')` the columns of one";

/// SQLite's message, followed by the names that exist if it is about an unknown table or column.
pub fn explain(connection: &Connection, sql: &str, message: &str) -> String {
    let wrong = |prefix| message.strip_prefix(prefix).map(last_name);
    let advice = if let Some(table) = wrong("no such table: ") {
        relations(connection).ok().map(|names| format!("There are: {}", nearest_first(names, table).join(", ")))
    } else if let Some(column) = wrong("no such column: ") {
        columns_of_named(connection, sql, column).ok().filter(|advice| !advice.is_empty())
    } else if message.contains("may not be modified") || message.starts_with("cannot modify") {
        Some("A statement that changes something is not allowed: only a SELECT on this index may run".to_owned())
    } else {
        None
    };
    let advice = advice.as_deref().unwrap_or(WHERE_TO_LOOK);
    format!("{message}{} {advice}", if message.ends_with('?') { "" } else { "." })
}

/// `name` of `m.name`, or of `"name" - should this be…`.
fn last_name(text: &str) -> &str {
    let qualified = text.split(" - ").next().unwrap_or(text);
    qualified.rsplit('.').next().unwrap_or(qualified).trim_matches('"')
}

fn relations(connection: &Connection) -> rusqlite::Result<Vec<String>> {
    let mut statement = connection.prepare_cached("SELECT name FROM sqlite_schema WHERE name != 'readme'")?;
    statement.query_map([], |row| row.get(0))?.collect()
}

/// The columns of the tables that the statement names.
fn columns_of_named(connection: &Connection, sql: &str, wrong: &str) -> rusqlite::Result<String> {
    let words: Vec<_> = sql.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let is_named = |table: &String| words.iter().any(|word| word.eq_ignore_ascii_case(table));
    let mut statement = connection.prepare_cached("SELECT name FROM pragma_table_xinfo(?1)")?;
    let describe = |table: String| {
        let columns = statement.query_map([&table], |row| row.get(0))?.collect::<Result<_, _>>()?;
        Ok(format!("`{table}` has: {}", nearest_first(columns, wrong).join(", ")))
    };
    let named = relations(connection)?.into_iter().filter(is_named).take(MOST_TABLES);
    Ok(named.map(describe).collect::<rusqlite::Result<Vec<_>>>()?.join(". "))
}

fn nearest_first(mut names: Vec<String>, wrong: &str) -> Vec<String> {
    names.sort_by_cached_key(|name| std::cmp::Reverse((likeness(name, wrong) * 1000.0) as u32));
    names
}
