//! Copies the live rows into a new file, and so frees what updates have left behind.

use gyrfalcon_schema::all_tables;
use gyrfalcon_store::{ErrorKind, Result, Snapshot, WriteLock, Writer};

use crate::progress::Stage;
use crate::run::Run;

/// The share of the file that garbage may take.
const MOST_GARBAGE_PERCENT: u64 = 30;
/// Less than this is not worth a new file.
const LEAST_GARBAGE_BYTES: u64 = 1 << 20;

/// When an update compacts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Compaction {
    WhenDue,
    Always,
    Never,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Compacted {
    #[default]
    NotDue,
    /// Compaction is due, but the options forbid it.
    Skipped,
    Done {
        garbage_percent: u64,
        bytes_before: u64,
        bytes_after: u64,
    },
    /// It failed, for this reason. The index is whole and up to date all the same.
    Postponed(String),
}

pub(super) fn compact(lock: &WriteLock, when: Compaction, run: &mut Run) -> Result<Compacted> {
    let (garbage, bytes_before) = lock.open().map(|snapshot| (snapshot.garbage_bytes(), snapshot.file_bytes()))?;
    let garbage_percent = garbage * 100 / bytes_before;
    let is_due = garbage >= LEAST_GARBAGE_BYTES && garbage_percent >= MOST_GARBAGE_PERCENT;
    Ok(match when {
        Compaction::WhenDue | Compaction::Never if !is_due => Compacted::NotDue,
        Compaction::Never => Compacted::Skipped,
        _ if !lock.can_replace() => Compacted::Postponed("another program has the index open".to_owned()),
        _ => match run.stage(Stage::Compact, None, |run| run.interrupt.govern(|| rewrite(lock.open()?, run))) {
            Ok(bytes_after) => Compacted::Done { garbage_percent, bytes_before, bytes_after },
            Err(error) => Compacted::Postponed(match error.kind() {
                ErrorKind::NotReplaced { kept, cause, .. } => {
                    // The next update would make the copy stale, and it holds nothing that the index lacks.
                    let _ = std::fs::remove_file(kept);
                    format!("the index cannot be replaced: {cause}")
                }
                _ => error.to_string(),
            }),
        },
    })
}

fn rewrite(snapshot: Snapshot, run: &Run) -> Result<u64> {
    let mut writer = Writer::compacting(&snapshot, &all_tables())?;
    super::attach(&mut writer, &snapshot, 0)?;
    // Windows does not replace a mapped file.
    drop(snapshot);
    run.interrupt.check()?;
    writer.commit()
}
