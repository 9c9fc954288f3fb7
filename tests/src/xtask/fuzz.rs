//! Long runs of the seeded fuzzers.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use gyrfalcon_tests::fuzz::{Sources, damage_index, mutate_binaries, mutate_sources, mutate_texts};
use gyrfalcon_tests::{Product, target_dir};

#[derive(clap::Args)]
pub struct Fuzz {
    #[command(subcommand)]
    target: Target,
    /// Stop after this many seconds
    #[arg(long, global = true, default_value_t = 600)]
    seconds: u64,
    /// Stop after this many rounds
    #[arg(long, global = true, default_value_t = usize::MAX, hide_default_value = true)]
    rounds: usize,
    /// The first round's seed
    #[arg(long, global = true, default_value_t = 0)]
    seed: u64,
}

#[derive(clap::Subcommand)]
enum Target {
    /// Index a dump whose files are changed at random
    Sources { which: Sources, dump: PathBuf },
    /// Read the .cf, .cfe, .epf and .erf files of a folder, with their bytes or their entries changed at random
    Binaries { folder: PathBuf },
    /// Hand changed code, diffs and search text to the table functions
    Texts { db: PathBuf },
    /// Flip bits in an index, and cut it short
    Index { db: PathBuf },
}

impl Fuzz {
    pub fn run(self, product: &Product) -> Result<()> {
        let (started, scratch) = (Instant::now(), tempfile::tempdir_in(target_dir())?.keep());
        let seeds =
            (self.seed..).take(self.rounds).take_while(|_| started.elapsed() < Duration::from_secs(self.seconds));
        let report = match self.target {
            Target::Sources { which, dump } => {
                format!("{} changed files", mutate_sources(product, &dump, which, &scratch, seeds)?)
            }
            Target::Binaries { folder } => format!("{:?}", mutate_binaries(product, &folder, &scratch, seeds)?),
            Target::Texts { db } => format!("{} calls", mutate_texts(product, &db, seeds)?),
            Target::Index { db } => format!("{:?}", damage_index(product, &db, &scratch, seeds)?),
        };
        println!("No fault in {} s: {report}", started.elapsed().as_secs());
        Ok(std::fs::remove_dir_all(scratch)?)
    }
}
