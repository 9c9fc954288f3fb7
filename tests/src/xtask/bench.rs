//! A build and the query suite, each beside its baseline in the same run. It prints Markdown.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gyrfalcon_tests::{Product, target_dir};
use rusqlite::Connection;

use crate::builds::Builds;
use crate::measure;

const QUERIES: &str = include_str!("../../bench/queries.sql");
const BASELINE_INDEXES: &str = include_str!("../../bench/baseline-indexes.sql");
const READ_COLUMNS: [(&str, &str); 3] = [
    (
        "methods",
        "id, rel_path, object, name, full_name, is_export, signature, line, end_line, is_deprecated, complexity",
    ),
    ("calls", "caller_id, caller, callee_id, callee, resolution, loop_depth"),
    ("metadata", "kind, full_name"),
];

#[derive(clap::Args)]
pub struct Bench {
    /// The dump to index
    dump: PathBuf,
    #[command(flatten)]
    builds: Builds,
    /// Keep the index here, for `cargo xtask suite`
    #[arg(long, value_name = "DB")]
    keep: Option<PathBuf>,
    /// Measure the product in this folder instead of building it
    #[arg(long)]
    dist: Option<PathBuf>,
    /// Leave the query suite out
    #[arg(long)]
    build_only: bool,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        let product = self
            .dist
            .as_deref()
            .map_or_else(|| crate::dist::build(false), |folder| Ok(gyrfalcon_tests::Product::in_folder(folder)))?;
        let scratch = tempfile::tempdir_in(target_dir())?;
        let db = self.keep.clone().unwrap_or_else(|| scratch.path().join("index.db"));
        self.builds.run(&product, &self.dump, &db, scratch.path())?;
        if self.build_only { Ok(()) } else { queries(&product, &db, &scratch.path().join("plain.db")) }
    }
}

fn queries(product: &Product, db: &Path, plain: &Path) -> Result<()> {
    let (ours, baseline) = (product.open(db)?, Connection::open(plain)?);
    copy_tables(&ours, plain)?;
    baseline.execute_batch(BASELINE_INDEXES)?;
    println!("\n| Query | gyrfalcon, ms | Plain SQLite, ms | Times faster | Same rows |\n|---|---|---|---|---|");
    let mut logs = Vec::new();
    for (sql, number) in QUERIES.lines().filter(|line| line.starts_with("SELECT")).zip(1..) {
        let is_same = measure::rows(&ours, sql)? == measure::rows(&baseline, sql)?;
        let time = |connection| measure::median(|| measure::rows(connection, sql).map(drop));
        let (a, b) = (time(&ours)?, time(&baseline)?);
        println!(
            "| {number} | {:.3} | {:.3} | {:.2} | {} |",
            a * 1e3,
            b * 1e3,
            b / a,
            if is_same { "yes" } else { "no" }
        );
        logs.push((b / a).ln());
    }
    let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
    println!(
        "\nGeometric mean: {mean:.2} times faster. The plain database takes {} MB.",
        fs::metadata(plain)?.len() / 1_000_000
    );
    Ok(())
}

/// Makes ordinary tables of the columns that the suite reads. A full export of a large index takes over 10 GB,
/// and its wide rows would only slow the baseline down.
fn copy_tables(index: &Connection, plain: &Path) -> Result<()> {
    index.execute("ATTACH ?1 AS plain", [plain.to_string_lossy()])?;
    index.execute_batch("PRAGMA plain.journal_mode = OFF; PRAGMA plain.synchronous = OFF")?;
    for (table, columns) in READ_COLUMNS {
        index.execute_batch(&format!("CREATE TABLE plain.{table} AS SELECT {columns} FROM main.{table}"))?;
    }
    Ok(index.execute_batch("DETACH plain")?)
}
