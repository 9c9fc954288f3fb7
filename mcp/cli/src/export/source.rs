//! Reading the index that is exported.

use anyhow::{Result, bail};
use rusqlite::Connection;

/// Runs `read` so that all its statements see one generation of the index, whatever an update does meanwhile.
pub fn in_one_generation<T>(source: &Connection, read: impl FnOnce() -> Result<T>) -> Result<T> {
    // A connection keeps its generation while any result is open.
    let mut statement = source.prepare("SELECT 1 FROM index_meta")?;
    let mut open_result = statement.query([])?;
    open_result.next()?;
    read()
}

/// The name and SQL type of each column that `SELECT *` gives. There are none if the index is older than the table.
pub fn columns(source: &Connection, table: &str) -> Result<Vec<(String, String)>> {
    let mut described = source.prepare("SELECT name, type FROM pragma_table_info(?1)")?;
    Ok(described.query_map([table], |row| row.try_into())?.collect::<Result<_, _>>()?)
}

/// Refuses a `--table` that is not among `names`.
pub fn check_wanted(wanted: &[String], names: &[&str]) -> Result<()> {
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        bail!("there is no table `{unknown}` in this format. Choose from: {}", names.join(", "));
    }
    Ok(())
}
