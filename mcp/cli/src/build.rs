//! `gyrfalcon build`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use gyrfalcon_index::{Binaries, BuildOptions, Progress, Stage, Summary};
use gyrfalcon_runtime::database;
use gyrfalcon_store::{BuildId, Interrupt};
use indicatif::{ProgressBar, ProgressStyle};

/// Index a dump, or a .cf, .cfe, .epf or .erf file
#[derive(clap::Args)]
pub struct Build {
    /// The folder that holds the dump, or one binary file
    src: PathBuf,
    /// The index to write; an existing one is replaced when the new one is whole
    #[arg(long, env = "GYRFALCON_DB", value_name = "DB")]
    out: PathBuf,
    /// Word vectors for search by meaning, in the word2vec or fastText text format
    #[arg(long, value_name = "FILE")]
    dict: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Also read the .cf, .cfe, .epf and .erf files in the folder whose sources are not there
    #[arg(long)]
    binaries: bool,
}

impl Build {
    pub fn new(src: PathBuf, out: PathBuf, dict: Option<PathBuf>, binaries: Binaries) -> Self {
        Self { src, out, dict, threads: None, binaries: binaries == Binaries::All }
    }

    pub fn run(self) -> Result<ExitCode> {
        self.run_until(on_ctrl_c())
    }

    pub fn run_until(self, interrupt: Interrupt) -> Result<ExitCode> {
        let started = Instant::now();
        let build_id = BuildId::random();
        let bar = Bar::new();
        let options = BuildOptions {
            source: &self.src,
            out: &self.out,
            dictionary: self.dict.as_deref(),
            threads: self.threads.map(usize::from),
            build_id,
            pages: database::pages(build_id)?,
            progress: &bar,
            interrupt,
        };
        let binaries = if self.binaries { Binaries::All } else { Binaries::IfAlone };
        let summary = gyrfalcon_index::build_with(options, binaries);
        bar.clear();
        self.report(&summary?, started)?;
        Ok(ExitCode::SUCCESS)
    }

    fn report(&self, summary: &Summary, started: Instant) -> Result<()> {
        let read = megabytes(summary.source_bytes);
        let written = megabytes(summary.index_bytes);
        let seconds = started.elapsed().as_secs_f64();
        let counts: Vec<_> = summary
            .counts
            .iter()
            .filter(|(table, _)| *table != "coverage")
            .map(|(table, count)| format!("{count} {table}"))
            .collect();
        let index = database::open(&self.out)?;
        let passed_over: u32 = index.query_row(
            "SELECT count(*) FROM coverage WHERE issue = 'not_indexed' AND detail LIKE '%--binaries%'",
            [],
            |row| row.get(0),
        )?;
        let gaps: Option<String> = index.query_row(
            "SELECT group_concat(gap, ', ') FROM (SELECT count(*) || ' ' || issue AS gap FROM coverage GROUP BY issue)",
            [],
            |row| row.get(0),
        )?;
        eprintln!("Indexed {read:.1} MB into {} ({written:.1} MB) in {seconds:.2} s", self.out.display());
        eprintln!("  rows:   {}", counts.join(", "));
        eprintln!("  gaps:   {}", gaps.map_or("none".to_owned(), |gaps| format!("{gaps} (SELECT * FROM coverage)")));
        eprintln!("  stages: {}", stage_times(&summary.stages));
        if passed_over > 0 {
            eprintln!("  binary files that were not read: {passed_over}. Add --binaries to index them too");
        }
        summary.lost_help_sources.iter().for_each(|why| eprintln!("  dropped the help source {why}"));
        Ok(())
    }
}

pub fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / 1e6
}

pub fn stage_times(stages: &[(Stage, Duration)]) -> String {
    let times = stages.iter().map(|(stage, time)| format!("{} {:.2} s", stage.name(), time.as_secs_f64()));
    times.collect::<Vec<_>>().join(", ")
}

/// An interrupt that Ctrl-C fires, so that the work stops and cleans up.
pub fn on_ctrl_c() -> Interrupt {
    let interrupt = Interrupt::default();
    let fired = interrupt.clone();
    // Without a handler Ctrl-C ends the process, which leaves an index whole too.
    let _ = ctrlc::set_handler(move || fired.cancel());
    interrupt
}

/// Draws on stderr, and only when that is a terminal.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        Self(ProgressBar::no_length())
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }
}

impl Progress for Bar {
    fn begin(&self, stage: Stage, total: Option<u64>) {
        let template =
            if total.is_some() { "{msg:8} {wide_bar} {decimal_bytes}/{decimal_total_bytes}" } else { "{msg}…" };
        self.0.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
        self.0.set_length(total.unwrap_or(0));
        self.0.set_position(0);
        self.0.set_message(stage.name());
    }

    fn advance(&self, bytes: u64) {
        self.0.inc(bytes);
    }
}
