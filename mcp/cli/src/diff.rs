//! `gyrfalcon diff`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use gyrfalcon_runtime::database;
use gyrfalcon_runtime::output::{Format, write_rows};
use rusqlite::Connection;

use crate::options::Output;

const CHANGES: &str = include_str!("../../../sql/diff/changes.sql");
const USED_BY: &str = include_str!("../../../sql/diff/used_by.sql");
const UNLISTED_BREAKS: &str = "SELECT count(*) FROM changes c CROSS JOIN old.methods m ON m.id = c.old_id
    WHERE c.is_breaking AND NOT c.is_public AND m.is_export";

/// Compare two indexes: public methods, override hooks and metadata. Exits with 1 if it lists anything
#[derive(clap::Args)]
pub struct Diff {
    /// The index of the earlier version
    #[arg(value_name = "OLD_DB")]
    old: PathBuf,
    /// The index of the later version
    #[arg(value_name = "NEW_DB")]
    new: PathBuf,
    /// Keep only what our own code and extensions in this index touch, and show those places
    #[arg(long, value_name = "DB")]
    used_by: Option<PathBuf>,
    /// Keep only the changes that break code
    #[arg(long)]
    breaking: bool,
    /// Count the changes of each kind instead of listing them
    #[arg(long)]
    summary: bool,
    /// How to print the rows; json is an array of objects
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    output: Output,
}

impl Diff {
    pub fn run(self) -> Result<ExitCode> {
        let connection = self.compare()?;
        let filter = if self.breaking { "WHERE is_breaking" } else { "" };
        connection.execute_batch(&format!("CREATE TEMP TABLE listed AS SELECT * FROM findings {filter}"))?;
        let report = if self.summary {
            "SELECT change, count(*) AS count, sum(is_breaking) AS breaking FROM listed GROUP BY 1 ORDER BY 3 > 0 DESC, 1"
        } else {
            "SELECT * FROM listed ORDER BY is_breaking DESC, change, name, rel_path, line"
        };
        let mut out = self.output.open()?;
        write_rows(&mut connection.prepare(report)?, self.format, &mut out)?;
        out.flush()?;
        let has_findings: bool = connection.query_row("SELECT EXISTS (SELECT 1 FROM listed)", [], |row| row.get(0))?;
        Ok(ExitCode::from(u8::from(has_findings)))
    }

    fn compare(&self) -> Result<Connection> {
        let connection = database::open(&self.new)?;
        attach(&connection, self.vendors_old(), "old")?;
        attach(&connection, &self.new, "new")?;
        self.used_by.iter().try_for_each(|ours| attach(&connection, ours, "ours"))?;
        let failure = || format!("cannot compare {} with {}", self.old.display(), self.new.display());
        run_script(&connection, CHANGES).with_context(failure)?;
        if let Some(ours) = &self.used_by {
            run_script(&connection, USED_BY).with_context(|| format!("cannot find the uses in {}", ours.display()))?;
            self.warn_of_blind_spots(&connection, ours)?;
        } else if let unlisted @ 1.. = connection.query_row(UNLISTED_BREAKS, [], |row| row.get::<_, u32>(0))? {
            eprintln!(
                "note: breaking changes of exports outside the public interface are not listed: {unlisted}. \
                 --used-by DB shows those that your code uses"
            );
        }
        Ok(connection)
    }

    /// The index that stands for the vendor's code. That is the old one, unless the user passed their own index as the
    /// old one too: then all their code would count as the vendor's, so the new one is taken.
    fn vendors_old(&self) -> &Path {
        let is_ours =
            self.used_by.as_ref().is_some_and(|ours| ours.canonicalize().ok() == self.old.canonicalize().ok());
        if is_ours { &self.new } else { &self.old }
    }

    fn warn_of_blind_spots(&self, connection: &Connection, ours: &Path) -> Result<()> {
        let (is_same, differing, methods): (bool, u32, u32) =
            connection.query_row("SELECT is_same, differing, methods FROM release", [], |row| row.try_into())?;
        if !is_same {
            eprintln!(
                "warning: {differing} of the {methods} vendor methods in {} differ from {}, so it is on another release. \
                 Your edits inside vendor modules, override hooks aside, cannot be told apart and are left out",
                ours.display(),
                self.vendors_old().display()
            );
        }
        if !connection.prepare("SELECT 1 FROM uses")?.exists([])? {
            eprintln!(
                "warning: {} has no code or objects beyond the vendor's, so nothing uses a change",
                ours.display()
            );
        }
        Ok(())
    }
}

/// The connection is read-only, and so is what it attaches.
fn attach(connection: &Connection, path: &Path, schema: &str) -> Result<()> {
    // The store names the cause of a bad file better than SQLite does.
    gyrfalcon_store::Snapshot::open(path)?;
    let absolute = std::path::absolute(path)?;
    let name = absolute.to_str().with_context(|| format!("{} is not a Unicode path. Rename it", path.display()))?;
    let attached = connection.execute(&format!("ATTACH ?1 AS {schema}"), [name]);
    attached.map(drop).with_context(|| format!("cannot open {}", path.display()))
}

/// A script fails to compile on an index that lacks a table or a column.
fn run_script(connection: &Connection, script: &str) -> Result<()> {
    connection.execute_batch(script).map_err(|error| match error {
        rusqlite::Error::SqlInputError { msg, .. } => anyhow!("{msg}. Build the indexes again with this version"),
        other => other.into(),
    })
}
