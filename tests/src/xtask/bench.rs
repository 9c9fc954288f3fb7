//! A build, queries and joins, each beside its baseline in the same run. It prints Markdown.

use std::path::PathBuf;

use anyhow::Result;
use gyrfalcon_tests::target_dir;

use crate::builds::Builds;
use crate::suites::{Setup, Suite};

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
    /// Leave the queries and the joins out
    #[arg(long)]
    build_only: bool,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        let product = self.dist.as_deref().map_or_else(gyrfalcon_tests::Product::build_dist, |folder| {
            Ok(gyrfalcon_tests::Product::in_folder(folder))
        })?;
        let scratch = tempfile::tempdir_in(target_dir())?;
        let db = self.keep.clone().unwrap_or_else(|| scratch.path().join("index.db"));
        self.builds.run(&product, &self.dump, &db, scratch.path())?;
        if self.build_only {
            return Ok(());
        }
        let scratch = scratch.path();
        let setup = Setup {
            product: &product,
            dump: &self.dump,
            db: &db,
            build_seconds: f64::NAN,
            scratch,
            baselines: scratch,
            against: None,
        };
        [Suite::Queries, Suite::Joins].into_iter().try_for_each(|suite| suite.run(&setup))
    }
}
