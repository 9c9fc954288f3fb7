//! The SQLite database that an index begins with.

use anyhow::Result;
use gyrfalcon_store::BuildId;
use include_dir::{Dir, include_dir};
use rusqlite::{Connection, MAIN_DB};

use super::value::quote_name;

static VIEWS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../sql/views");

const README: [&str; 4] = [
    "This file is a gyrfalcon index of a 1C:Enterprise configuration. Its tables need the gyrfalcon extension.",
    "In sqlite3, run: .load PATH/libgyrfalcon. Elsewhere: SELECT load_extension('PATH/libgyrfalcon').",
    "The library lies beside the gyrfalcon program; `cargo xtask dist` in its source builds both.",
    "Without the extension: `gyrfalcon sql --db FILE QUERY`, or `gyrfalcon export` for an ordinary database.",
];

/// The name and `SELECT` of each view, in the order of their names.
pub fn views() -> Vec<(&'static str, &'static str)> {
    let mut views: Vec<_> =
        VIEWS.files().filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?))).collect();
    views.sort_unstable();
    views
}

/// Declares every table and view for a build.
pub fn pages(build: BuildId) -> Result<Vec<u8>> {
    gyrfalcon_ext::register();
    let connection = Connection::open_in_memory()?;
    connection.execute_batch("PRAGMA page_size = 4096; CREATE TABLE readme (text TEXT)")?;
    README.iter().try_for_each(|line| connection.execute("INSERT INTO readme VALUES (?1)", [line]).map(drop))?;
    gyrfalcon_ext::create_statements(build).try_for_each(|statement| connection.execute_batch(&statement))?;
    for (name, select) in views() {
        connection.execute_batch(&format!("CREATE VIEW {} AS {select}", quote_name(name)))?;
    }
    Ok(connection.serialize(MAIN_DB)?.to_vec())
}
