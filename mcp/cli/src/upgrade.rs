//! `gyrfalcon upgrade`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use gyrfalcon_runtime::compare::{Comparison, Indexes, html_report, plan_upgrade, write_merged};
use gyrfalcon_runtime::output::{Format, printable, write_rows};

use crate::options::{Output, create_file};

/// Plan a vendor update from three indexes: what we customised, what merges and what conflicts. Exits with 1 if it lists
/// anything
#[derive(clap::Args)]
#[command(override_usage = "gyrfalcon upgrade [OPTIONS] <OLD_DB> [NEW_DB] <OURS_DB>")]
pub struct Upgrade {
    /// The indexes of the vendor's version that ours began as, of its next version, and of ours. Without the next
    /// version, the rows are what we customised
    #[arg(value_name = "DB", num_args = 2..=3, required = true)]
    indexes: Vec<PathBuf>,
    /// List only the rows in these states [default: all but theirs]
    #[arg(long, value_enum, value_delimiter = ',')]
    state: Vec<State>,
    /// Count the rows of each state and kind instead of listing them
    #[arg(long)]
    summary: bool,
    /// Write every module that holds our edits, merged with the next version, into this new folder
    #[arg(long, value_name = "DIR")]
    merged: Option<PathBuf>,
    /// Write an HTML report with the three texts of each conflict
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// How to print the rows; json is an array of objects
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Conflict,
    Merges,
    Ours,
    Same,
    Theirs,
}

impl Upgrade {
    pub fn run(self) -> Result<ExitCode> {
        let (old, new, ours) = match self.indexes.as_slice() {
            [old, ours] => (old, old, ours),
            [old, new, ours] => (old, new, ours),
            _ => anyhow::bail!("pass two or three indexes: OLD_DB [NEW_DB] OURS_DB"),
        };
        let comparison = Comparison::open(Indexes { old, new, ours: Some(ours) })?;
        plan_upgrade(&comparison)?;
        if let Some(folder) = &self.merged {
            let count = write_merged(&comparison, folder)?;
            eprintln!("Merged modules written to {}: {count}", folder.display());
        }
        if let Some(path) = &self.report {
            let written = create_file(path)?.write_all(html_report(&comparison)?.as_bytes());
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        let has_rows = self.print_rows(&comparison)?;
        self.print_caveats(&comparison)?;
        Ok(ExitCode::from(u8::from(has_rows)))
    }

    fn listed_states(&self) -> &[State] {
        if self.state.is_empty() { &[State::Conflict, State::Merges, State::Ours, State::Same] } else { &self.state }
    }

    /// Returns whether any row is in a listed state.
    fn print_rows(&self, comparison: &Comparison) -> Result<bool> {
        let connection = &comparison.connection;
        connection.execute(
            "CREATE TEMP TABLE listed AS SELECT * FROM upgrade_rows WHERE state IN (SELECT value FROM json_each(?1))",
            [serde_json::to_string(self.listed_states())?],
        )?;
        let report = if self.summary {
            let counted = if self.state.is_empty() { "upgrade" } else { "listed" };
            &format!(
                "SELECT state, kind, count(*) AS count FROM {counted} JOIN upgrade_states USING (state)
                 GROUP BY 1, 2 ORDER BY position, kind"
            )
        } else {
            "SELECT * FROM listed ORDER BY rowid"
        };
        let mut out = self.output.open()?;
        write_rows(&mut connection.prepare(report)?, self.format, &mut out)?;
        out.flush()?;
        Ok(connection.prepare("SELECT 1 FROM listed")?.exists([])?)
    }

    fn print_caveats(&self, comparison: &Comparison) -> Result<()> {
        let count_theirs = "SELECT count(*) FROM upgrade WHERE state = 'theirs'";
        let theirs: u32 = comparison.connection.query_row(count_theirs, [], |row| row.get(0))?;
        if theirs > 0 && !self.summary && !self.listed_states().contains(&State::Theirs) {
            eprintln!("note: rows that only the vendor changed are not listed: {theirs}. --state theirs lists them");
        }
        eprintln!("note: not compared: {}", printable(&comparison.not_compared()?));
        if let Some(warning) = comparison.release_warning()? {
            eprintln!(
                "warning: {warning}. Most of what is listed as ours is then the vendor's. Pass the release that yours began as"
            );
        }
        Ok(())
    }
}
