//! `gyrfalcon diff`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use gyrfalcon_runtime::compare::{Comparison, Indexes};
use gyrfalcon_runtime::output::{Format, printable, write_rows};

use crate::options::Output;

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
        let comparison =
            Comparison::open(Indexes { old: self.vendors_old(), new: &self.new, ours: self.used_by.as_deref() })?;
        comparison.find_changes()?;
        print_caveats(&comparison)?;
        let connection = &comparison.connection;
        let filter = if self.breaking { "WHERE is_breaking" } else { "" };
        connection.execute_batch(&format!("CREATE TEMP TABLE listed AS SELECT * FROM findings {filter}"))?;
        let report = if self.summary && self.used_by.is_some() {
            "SELECT change, used_as, count(*) AS count, sum(is_breaking) AS breaking FROM listed
             GROUP BY 1, 2 ORDER BY sum(is_breaking) > 0 DESC, 1, 2"
        } else if self.summary {
            "SELECT change, count(*) AS count, sum(is_breaking) AS breaking FROM listed
             GROUP BY 1 ORDER BY sum(is_breaking) > 0 DESC, 1"
        } else {
            "SELECT * FROM listed ORDER BY is_breaking DESC, change, name, rel_path, line"
        };
        let mut out = self.output.open()?;
        write_rows(&mut connection.prepare(report)?, self.format, &mut out)?;
        out.flush()?;
        let has_findings: bool = connection.query_row("SELECT EXISTS (SELECT 1 FROM listed)", [], |row| row.get(0))?;
        Ok(ExitCode::from(u8::from(has_findings)))
    }

    /// The index that stands for the vendor's code. That is the old one, unless the user passed their own index as the
    /// old one too: then all their code would count as the vendor's, so the new one is taken.
    fn vendors_old(&self) -> &Path {
        let is_ours =
            self.used_by.as_ref().is_some_and(|ours| ours.canonicalize().ok() == self.old.canonicalize().ok());
        if is_ours { &self.new } else { &self.old }
    }
}

fn print_caveats(comparison: &Comparison) -> Result<()> {
    let connection = &comparison.connection;
    eprintln!("note: not compared: {}", printable(&comparison.not_compared()?));
    let Some(ours) = comparison.indexes.ours else {
        if let unlisted @ 1.. = connection.query_row(UNLISTED_BREAKS, [], |row| row.get::<_, u32>(0))? {
            eprintln!(
                "note: breaking changes of exports outside the public interface are not listed: {unlisted}. \
                 --used-by DB shows those that your code uses"
            );
        }
        return Ok(());
    };
    if let Some(warning) = comparison.release_warning()? {
        eprintln!(
            "warning: {warning}. Your edits inside vendor modules, override hooks aside, cannot be told apart and are left out"
        );
    }
    if !connection.prepare("SELECT 1 FROM uses")?.exists([])? {
        eprintln!("warning: {} has no code or objects beyond the vendor's, so nothing uses a change", ours.display());
    }
    Ok(())
}
