//! `cargo xtask`: the project's chores.

mod bench;
mod demo;
mod dist;
mod measure;
mod suites;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the program and the loadable library into target/dist
    Dist {
        /// Use the quick, unoptimised profile
        #[arg(long)]
        dev: bool,
    },
    /// Build, index a dump, and show answers through the loaded library
    Demo {
        /// The dump [default: the sample configuration]
        dump: Option<PathBuf>,
    },
    /// Measure a build and the query suite, each beside its baseline
    Bench(bench::Bench),
    /// Measure one feature on an index that is already built, with the product in target/dist
    Suite {
        suite: suites::Suite,
        dump: PathBuf,
        db: PathBuf,
        /// How long the build of the index took
        #[arg(long, default_value_t = f64::NAN)]
        build_seconds: f64,
        /// The folder with the program and the library [default: target/dist]
        #[arg(long)]
        dist: Option<PathBuf>,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Dist { dev } => dist::build(dev).map(drop),
        Task::Demo { dump } => demo::run(dump),
        Task::Bench(bench) => bench.run(),
        Task::Suite { suite, dump, db, build_seconds, dist } => {
            let product = &dist::in_folder(&dist.unwrap_or_else(|| gyrfalcon_tests::target_dir().join("dist")));
            let scratch = tempfile::tempdir_in(gyrfalcon_tests::target_dir())?;
            suite.run(&suites::Setup { product, dump: &dump, db: &db, build_seconds, scratch: scratch.path() })
        }
    }
}
