//! Benchmarks of single features, on an index that is already built.

mod checks;
mod graph;
mod queries;
mod search;
mod server;
mod update;
mod writing;

use std::path::Path;

use anyhow::Result;
use gyrfalcon_tests::Product;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Suite {
    /// Typical queries against indexed ordinary tables
    Queries,
    /// Joins on columns with no index against ordinary tables
    Joins,
    /// The navigation tools, against those of another version if one is given
    Tools,
    /// `callers` against a recursive query
    Graph,
    /// `find`, and `grep` against ripgrep
    Search,
    /// Updates against a full build
    Update,
    /// The server's start, its tools and many clients
    Server,
    /// All checks against a build
    Checks,
    /// `check_bsl` against parsing alone
    Writing,
}

/// What a suite measures on. It changes neither the dump nor the index: for that it makes copies in `scratch`.
pub struct Setup<'a> {
    pub product: &'a Product,
    pub dump: &'a Path,
    pub db: &'a Path,
    /// How long the full build of `db` took.
    pub build_seconds: f64,
    pub scratch: &'a Path,
    /// Where the copies of the index in ordinary tables are made, or found.
    pub baselines: &'a Path,
    /// Another version, and its index of the same dump.
    pub against: Option<(&'a Product, &'a Path)>,
}

impl Suite {
    /// Prints its figures as Markdown.
    pub fn run(self, setup: &Setup) -> Result<()> {
        match self {
            Self::Queries => queries::run(setup),
            Self::Joins => queries::run_joins(setup),
            Self::Tools => server::tools::run(setup),
            Self::Graph => graph::run(setup),
            Self::Search => search::run(setup),
            Self::Update => update::run(setup),
            Self::Server => server::run(setup),
            Self::Checks => checks::run(setup),
            Self::Writing => writing::run(setup),
        }
    }
}
