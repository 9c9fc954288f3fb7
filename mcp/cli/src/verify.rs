//! `gyrfalcon verify`

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use gyrfalcon_store::Snapshot;

use crate::build::megabytes;
use crate::options::Index;

/// Check every checksum of an index
#[derive(clap::Args)]
pub struct Verify {
    #[command(flatten)]
    index: Index,
}

impl Verify {
    pub fn run(self) -> Result<ExitCode> {
        let db = self.index.path()?;
        let snapshot = Snapshot::open(&db)?;
        snapshot.verify()?;
        writeln!(
            std::io::stdout(),
            "{} is whole: generation {}, segments {}, {:.1} MB, about {}% garbage",
            db.display(),
            snapshot.generation(),
            snapshot.segment_count(),
            megabytes(snapshot.file_bytes()),
            snapshot.garbage_bytes() * 100 / snapshot.file_bytes()
        )?;
        Ok(ExitCode::SUCCESS)
    }
}
