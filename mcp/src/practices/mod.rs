//! A project's own rules.

use rusqlite::Connection;

use crate::tools::Variables;

/// Fetches the input, and adds it to a tool's variables.
pub fn bind(_connection: &Connection, _variables: &mut Variables) -> anyhow::Result<()> {
    anyhow::bail!("this input is not built yet")
}
