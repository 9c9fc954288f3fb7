//! The parameter `more`, which asks for the rest of one table of an answer.

use anyhow::{Context, Result, ensure};
use rusqlite::types::Value as SqlValue;

use super::answer::UNNAMED;
use super::parameter::Variables;
use super::template::{Action, Step, Tool};

/// A tool that declares this parameter can give any of its tables page by page.
pub const MORE: &str = "more";
const LIMIT: &str = "limit";
/// The rows that are read for a page. The budget usually leaves fewer.
const PAGE_ROWS: u64 = 200;

/// One page of one table.
pub struct More {
    pub table: String,
    /// The rows before the page.
    pub skipped: u64,
    pub rows: u64,
}

impl More {
    /// Reads `TABLE` or `TABLE:N`. It also raises `limit` to the page's last row, since a step may use that in its SQL.
    pub fn take(tool: &Tool, variables: &mut Variables, has_limit: bool) -> Result<Option<Self>> {
        let Some(SqlValue::Text(text)) = variables.get(MORE) else { return Ok(None) };
        let (table, skipped) = text.split_once(':').unwrap_or((text, "0"));
        let skipped: u32 = skipped.trim().parse().ok().with_context(|| {
            format!("`more` must be a table's name and the number of its rows to skip, as `cut` gives it, not `{text}`")
        })?;
        let mut tables: Vec<_> = tool.steps.iter().filter_map(table_name).collect();
        tables.sort_unstable();
        tables.dedup();
        let table = table.trim().to_ascii_lowercase();
        ensure!(tables.contains(&&*table), "`{}` has no table `{table}`. It has: {}", tool.name, tables.join(", "));

        let rows = match variables.get(LIMIT) {
            Some(SqlValue::Integer(limit)) if has_limit => limit.unsigned_abs(),
            _ => PAGE_ROWS,
        };
        let last_row = i64::try_from(rows + u64::from(skipped)).unwrap_or(i64::MAX);
        variables.insert(LIMIT.to_owned(), last_row.into());
        Ok(Some(Self { table, skipped: skipped.into(), rows }))
    }

    /// Whether a step makes the table that is asked for.
    pub fn is_of(&self, step: &Step) -> bool {
        table_name(step) == Some(&self.table)
    }
}

fn table_name(step: &Step) -> Option<&'static str> {
    (step.action == Action::Table).then(|| step.name.unwrap_or(UNNAMED))
}
