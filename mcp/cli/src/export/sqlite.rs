//! An ordinary SQLite database, with indexes and the views.

use std::path::Path;

use anyhow::{Result, ensure};
use gyrfalcon_runtime::database::{self, as_text, quote_name};
use gyrfalcon_schema::public_tables;
use gyrfalcon_store::Table;
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, OpenFlags};

/// SQLite's `application_id` in an export, `gyrx`. Only such a file is ever replaced.
const APPLICATION: i32 = 0x6779_7278;

/// These get a lower-case twin, `<name>_folded`: without our collation, SQLite compares Cyrillic with case.
const FOLDED: [(&str, &[&str]); 3] =
    [("methods", &["name", "full_name"]), ("calls", &["caller", "callee"]), ("metadata", &["name", "full_name"])];

pub fn write(source: &Connection, out: &Path) -> Result<()> {
    ensure!(
        !out.exists() || is_export(out),
        "it exists and is not an earlier export, so it is left as it is. Choose another path"
    );
    let out = std::path::absolute(out)?;
    let temporary = tempfile::Builder::new()
        .prefix(".export")
        .make_in(out.parent().unwrap_or(&out), |path| std::fs::File::create_new(path))?;
    let target = Connection::open(temporary.path())?;
    gyrfalcon_store::inherit_permissions(&out, temporary.as_file());
    target.execute_batch(&format!(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA application_id = {APPLICATION}; BEGIN"
    ))?;
    for table in public_tables() {
        copy(source, &target, table.name, &indexed_columns(table))?;
    }
    for (view, select) in database::views() {
        // A view stays one, unless it needs a function of the extension.
        if target.prepare(select).is_ok() {
            target.execute_batch(&format!("CREATE VIEW {} AS {select}", quote_name(view)))?;
        } else {
            copy(source, &target, view, &["call_id"])?;
        }
    }
    target.execute_batch("COMMIT; PRAGMA analysis_limit = 1000; ANALYZE")?;
    target.close().map_err(|(_, error)| error)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&out)?;
    Ok(())
}

fn is_export(path: &Path) -> bool {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY);
    connection.and_then(|file| file.pragma_query_value(None, "application_id", |row| row.get(0))).ok()
        == Some(APPLICATION)
}

/// Ids, references and the names that people look up.
fn indexed_columns(table: &Table) -> Vec<&'static str> {
    let keys =
        table.columns.iter().filter(|column| column.is_id() || column.refers().is_some()).map(|column| column.name());
    keys.chain(["name", "full_name", "object", "callee", "target", "register", "role"]).collect()
}

/// Copies what `SELECT *` gives, with BINARY collation.
fn copy(source: &Connection, target: &Connection, name: &str, indexed: &[&str]) -> Result<()> {
    let mut columns = super::source::columns(source, name)?;
    if columns.is_empty() {
        eprintln!("warning: this index has no `{name}`; a rebuild would add it");
        return Ok(());
    }
    let width = columns.len();
    let twins = FOLDED.iter().filter(|(table, _)| *table == name).flat_map(|(_, twins)| twins.iter());
    let folded: Vec<usize> = twins.filter_map(|twin| columns.iter().position(|(column, _)| column == twin)).collect();
    columns
        .extend(folded.iter().map(|&at| (format!("{}_folded", columns[at].0), "TEXT".to_owned())).collect::<Vec<_>>());

    let table = quote_name(name);
    let definitions: Vec<_> =
        columns.iter().map(|(column, sql_type)| format!("{} {sql_type}", quote_name(column))).collect();
    target.execute_batch(&format!("CREATE TABLE {table} ({})", definitions.join(", ")))?;
    let mut insert =
        target.prepare(&format!("INSERT INTO {table} VALUES ({})", vec!["?"; columns.len()].join(", ")))?;
    let mut select = source.prepare(&format!("SELECT * FROM {table}"))?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        for at in 0..width {
            insert.raw_bind_parameter(at + 1, ToSqlOutput::Borrowed(row.get_ref(at)?))?;
        }
        for (place, &at) in (width + 1..).zip(&folded) {
            let value = Some(row.get_ref(at)?).filter(|value| *value != ValueRef::Null);
            insert.raw_bind_parameter(place, value.map(|value| gyrfalcon_text::fold(&as_text(value))))?;
        }
        insert.raw_execute()?;
    }
    for (column, _) in
        columns.iter().filter(|(column, _)| indexed.contains(&column.as_str()) || column.ends_with("_folded"))
    {
        target.execute_batch(&format!(
            "CREATE INDEX {} ON {table} ({})",
            quote_name(&format!("{name}_{column}")),
            quote_name(column)
        ))?;
    }
    Ok(())
}
