//! Queries and joins against the same rows in ordinary tables, in one process and one SQLite.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rusqlite::types::Value;
use rusqlite::{Connection, OpenFlags};

use super::Setup;
use crate::measure;

/// A statement that takes less than this on both sides is too quick for anyone to notice which is slower.
const NOTICEABLE_SECONDS: f64 = 0.01;

/// Statements, and the ordinary tables that they are held against.
struct Comparison {
    name: &'static str,
    statements: &'static str,
    /// Only the columns that the statements read. A full export of a large index takes over 10 GB, and its wide rows
    /// would only slow the baseline down.
    columns: [(&'static str, &'static str); 3],
    indexes: &'static str,
}

const QUERIES: Comparison = Comparison {
    name: "queries",
    statements: include_str!("../../../bench/queries.sql"),
    columns: [
        (
            "methods",
            "id, rel_path, object, name, full_name, is_export, signature, line, end_line, is_deprecated, complexity",
        ),
        ("calls", "caller_id, caller, callee_id, callee, resolution, loop_depth"),
        ("metadata", "kind, full_name"),
    ],
    indexes: include_str!("../../../bench/baseline-indexes.sql"),
};

const JOINS: Comparison = Comparison {
    name: "joins",
    statements: include_str!("../../../bench/joins.sql"),
    columns: [
        ("methods", "id, full_name, method_key, signature, body_hash"),
        ("calls", "id, rel_path, line, callee, callee_key"),
        ("metadata_references", "rel_path, line"),
    ],
    indexes: "",
};

/// Groups come in the order of their collation, which ordinary tables do not have.
fn in_one_order(rows: Vec<Vec<Value>>) -> Vec<String> {
    let mut rows: Vec<_> = rows.iter().map(|row| format!("{row:?}")).collect();
    rows.sort_unstable();
    rows
}

pub fn run(setup: &Setup) -> Result<()> {
    QUERIES.run(setup)
}

pub fn run_joins(setup: &Setup) -> Result<()> {
    JOINS.run(setup)
}

impl Comparison {
    fn run(&self, setup: &Setup) -> Result<()> {
        let ours = setup.product.open(setup.db)?;
        let plain = self.plain_copy(&ours, setup.baselines)?;
        let baseline = Connection::open_with_flags(&plain, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        println!("\n| `{}.sql` | gyrfalcon, ms | Plain SQLite, ms | Times faster |\n|---|---|---|---|", self.name);
        let mut ratios = Vec::new();
        let mut noticeable = Vec::new();
        for (sql, number) in self.statements.lines().filter(|line| line.starts_with("SELECT")).zip(1..) {
            let (our_rows, our_seconds) = measure::statement(&ours, sql)?;
            let (plain_rows, plain_seconds) = measure::statement(&baseline, sql)?;
            ensure!(
                in_one_order(our_rows) == in_one_order(plain_rows),
                "{} gives other rows for: {sql}",
                plain.display()
            );
            let ratio = plain_seconds / our_seconds;
            println!("| {number} | {:.3} | {:.3} | {ratio:.2} |", our_seconds * 1e3, plain_seconds * 1e3);
            ratios.push(ratio);
            noticeable.extend((our_seconds.max(plain_seconds) > NOTICEABLE_SECONDS).then_some(ratio));
        }
        let (median, worst, _) = measure::median_and_ends(ratios).context("there is no statement")?;
        println!("\nTimes faster: the median is {median:.2}, and the worst {worst:.2}.");
        if let Some(worst) = noticeable.into_iter().reduce(f64::min) {
            println!("The worst of those that take over 10 ms is {worst:.2}.");
        }
        println!("The plain database takes {} MB.", fs::metadata(plain)?.len() / 1_000_000);
        Ok(())
    }

    /// Makes the ordinary tables, unless an earlier run has left them in the folder.
    fn plain_copy(&self, index: &Connection, folder: &Path) -> Result<PathBuf> {
        let path = folder.join(format!("plain-{}.db", self.name));
        if path.exists() {
            return Ok(path);
        }
        fs::create_dir_all(folder)?;
        let unfinished = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
        index.execute("ATTACH ?1 AS plain", [unfinished.to_string_lossy()])?;
        index.execute_batch("PRAGMA plain.journal_mode = OFF; PRAGMA plain.synchronous = OFF")?;
        for (table, columns) in self.columns {
            index.execute_batch(&format!("CREATE TABLE plain.{table} AS SELECT {columns} FROM main.{table}"))?;
        }
        index.execute_batch("DETACH plain")?;
        Connection::open(&unfinished)?.execute_batch(self.indexes)?;
        unfinished.persist(&path)?;
        Ok(path)
    }
}
