//! `gyrfalcon update`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, bail};
use gyrfalcon_index::{About, Compacted, Compaction, Error, Scope, UpdateOptions, Updated};
use gyrfalcon_store::{Interrupt, Snapshot};

use crate::build::{Bar, Build, megabytes, on_ctrl_c, stage_times};
use crate::options::Index;

/// Bring an index up to date with its dump
#[derive(clap::Args)]
pub struct Update {
    /// Changed files or folders, from the current folder or the dump's [default: find them by size and time]
    files: Vec<PathBuf>,
    #[command(flatten)]
    index: Index,
    /// Where the dump is now, if it has moved
    #[arg(long, value_name = "FOLDER")]
    src: Option<PathBuf>,
    /// Compact the index even if garbage takes less than 30% of it
    #[arg(long)]
    compact: bool,
}

impl Update {
    pub fn run(self) -> Result<ExitCode> {
        let db = self.index.path()?;
        let started = Instant::now();
        let bar = Bar::new();
        let interrupt = on_ctrl_c();
        let updated = gyrfalcon_index::update(UpdateOptions {
            db: &db,
            scope: if self.files.is_empty() { Scope::Everything } else { Scope::Named(&self.files) },
            source: self.src.as_deref(),
            compaction: if self.compact { Compaction::Always } else { Compaction::WhenDue },
            progress: &bar,
            interrupt: interrupt.clone(),
        });
        bar.clear();
        match updated {
            Err(Error::OtherVersion(_)) => self.rebuild(db, interrupt),
            updated => self.report(&db, &updated?, started).map(|()| ExitCode::SUCCESS),
        }
    }

    /// Builds an index of another version anew, since an update would mix the rows of two versions.
    fn rebuild(self, db: PathBuf, interrupt: Interrupt) -> Result<ExitCode> {
        let about = About::of(&Snapshot::open(&db)?)?;
        let source = self.src.unwrap_or(about.source);
        let name = db.display();
        eprintln!("{name} was built by another version of gyrfalcon, so it is built again from {}", source.display());
        Build::new(source, db, about.dictionary, about.binaries).run_until(interrupt)
    }

    fn report(&self, db: &Path, updated: &Updated, started: Instant) -> Result<()> {
        let Updated { edited, added, removed, relinked, touched, generation, .. } = updated;
        let db = db.display();
        let seconds = started.elapsed().as_secs_f64();
        if edited + added + removed + relinked > 0 {
            eprintln!("Updated {db} to generation {generation} in {seconds:.2} s");
            eprintln!("  files:  {edited} edited, {added} added, {removed} removed, {relinked} linked again");
            eprintln!("  stages: {}", stage_times(&updated.stages));
        } else if updated.examined.is_some() {
            eprintln!("The named files have not changed; no others were looked at");
        } else {
            eprintln!("{db} is up to date ({seconds:.2} s)");
        }
        eprintln!("  source: {}", updated.source.display());
        if *touched > 0 {
            eprintln!("  {touched} touched: a new time, the same content");
        }
        if !self.files.is_empty() && updated.examined.is_none() {
            eprintln!(
                "  The whole dump was looked at, since not every name was that of an indexed file which is still there"
            );
        }
        match &updated.compacted {
            Compacted::Done { garbage_percent, bytes_before, bytes_after } => {
                let before = megabytes(*bytes_before);
                let after = megabytes(*bytes_after);
                eprintln!("Compacted {db} from {before:.1} MB to {after:.1} MB: about {garbage_percent}% was garbage");
            }
            Compacted::Postponed(reason) if self.compact => bail!("{db} is up to date, but not compacted: {reason}"),
            Compacted::Postponed(reason) => eprintln!("Compaction is due, and left for a later update: {reason}"),
            Compacted::NotDue | Compacted::Skipped => {}
        }
        Ok(())
    }
}
