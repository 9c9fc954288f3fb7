//! The object and the method that a place belongs to.

use anyhow::Result;
use rusqlite::Connection;

use crate::finding::Finding;

const METHODS: &str = "SELECT line, end_line, full_name FROM methods WHERE rel_path = ?1 ORDER BY +line";

struct Method {
    line: u32,
    end_line: u32,
    full_name: String,
}

/// Keeps what it has asked about the last file, as findings come in the order of their files.
#[derive(Default)]
pub struct Places {
    rel_path: String,
    object: Option<Option<String>>,
    methods: Option<Vec<Method>>,
}

impl Places {
    /// Takes the object and the method from the place, where the check gave none.
    pub fn complete(&mut self, connection: &Connection, finding: &mut Finding) -> Result<()> {
        if self.rel_path != finding.rel_path {
            *self = Self { rel_path: finding.rel_path.clone(), ..Self::default() };
        }
        if finding.object.is_none() {
            if self.object.is_none() {
                let mut owner = connection.prepare_cached("SELECT object FROM owner_of(?1)")?;
                self.object = Some(owner.query_row([&self.rel_path], |row| row.get(0))?);
            }
            finding.object = self.object.clone().flatten();
        }
        if let Some(line) = finding.line.filter(|_| finding.method.is_none()) {
            if self.methods.is_none() {
                let mut statement = connection.prepare_cached(METHODS)?;
                let rows = statement.query_map([&self.rel_path], |row| {
                    Ok(Method { line: row.get(0)?, end_line: row.get(1)?, full_name: row.get(2)? })
                })?;
                self.methods = Some(rows.collect::<Result<_, _>>()?);
            }
            let methods = self.methods.as_deref().unwrap_or_default();
            let next = methods.get(methods.partition_point(|method| method.end_line < line));
            finding.method = next.filter(|method| method.line <= line).map(|method| method.full_name.clone());
        }
        Ok(())
    }
}
