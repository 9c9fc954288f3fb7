//! The tasks of `cargo xtask` that measure and test the product. `tests/xtask` starts this program.

mod bench;
mod builds;
mod fuzz;
mod measure;
mod record;
mod scaling;
mod suites;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

const BUILDING_TASKS: &str = "\
To build the product:
  demo [DUMP]  Build, index a dump, and show answers
  dist         Build the program, the library, a release archive and a Python wheel into target/dist";

#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = BUILDING_TASKS)]
enum Task {
    /// Measure a build, queries and joins, each beside its baseline
    Bench(bench::Bench),
    /// Fuzz the product in target/dist
    Fuzz(fuzz::Fuzz),
    /// Record what a release offers, stores and answers, for the tests of later ones
    Record(record::Record),
    /// Time files that grow in one direction, at two sizes
    Scaling(scaling::Scaling),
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
        /// Keep the index's copies in ordinary tables in this folder, for later runs on the same index
        #[arg(long, value_name = "FOLDER")]
        baselines: Option<PathBuf>,
        /// Compare the tools with those of the program in a folder, on its own index of the dump
        #[arg(long, num_args = 2, value_names = ["DIST", "DB"])]
        against: Vec<PathBuf>,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Fuzz(fuzz) => fuzz.run(&gyrfalcon_tests::Product::in_folder(&gyrfalcon_tests::target_dir().join("dist"))),
        Task::Bench(bench) => bench.run(),
        Task::Record(record) => record.run(),
        Task::Scaling(scaling) => scaling.run(),
        Task::Suite { suite, dump, db, build_seconds, dist, baselines, against } => {
            let product = &gyrfalcon_tests::Product::in_folder(
                &dist.unwrap_or_else(|| gyrfalcon_tests::target_dir().join("dist")),
            );
            let scratch = tempfile::tempdir_in(gyrfalcon_tests::target_dir())?;
            let scratch = scratch.path();
            let baselines = baselines.as_deref().unwrap_or(scratch);
            let other = against.first().map(|dist| gyrfalcon_tests::Product::in_folder(dist));
            let against = other.as_ref().zip(against.get(1).map(PathBuf::as_path));
            suite.run(&suites::Setup { product, dump: &dump, db: &db, build_seconds, scratch, baselines, against })
        }
    }
}
