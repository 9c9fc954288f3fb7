//! `cargo xtask`: the project's chores.

mod bench;
mod demo;
mod dist;
mod measure;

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
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Dist { dev } => dist::build(dev).map(drop),
        Task::Demo { dump } => demo::run(dump),
        Task::Bench(bench) => bench.run(),
    }
}
