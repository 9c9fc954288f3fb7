//! Opening an index.

use std::path::Path;

use anyhow::{Context, Result};
use gyrfalcon_store::Snapshot;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

/// Opens an index for reading, with the extension in place.
pub fn open(path: &Path) -> Result<Connection> {
    // The store names the cause of a bad file better than SQLite does.
    Snapshot::open(path)?;
    gyrfalcon_ext::register();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // An absolute path cannot be taken for a URI or for `:memory:`.
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags);
    let connection = connection.with_context(|| format!("cannot open {}", path.display()))?;
    connection.set_prepared_statement_cache_capacity(256);
    // Otherwise a misspelt "column" is a string, and a filter on it silently matches nothing.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, false)?;
    Ok(connection)
}
