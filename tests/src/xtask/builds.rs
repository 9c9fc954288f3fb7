//! A build beside its yardsticks. They take turns, so that a machine's slow minute falls on all of them.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use gyrfalcon_tests::{Product, copy_folder, files_in, target_dir};

use crate::measure::{self, Usage};

#[derive(clap::Args)]
pub struct Builds {
    /// A peer's command that indexes the dump, split at spaces; `{}` stands for a scratch copy of the dump
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// Also build on one thread
    #[arg(long)]
    one_thread: bool,
    /// Also time a pass that only reads and parses the modules
    #[arg(long)]
    parse_only: bool,
    /// How many times each runs; the fastest counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
}

/// What a run cost, and the bytes that it left.
type Outcome = (Usage, Option<u64>);
type Contender<'a> = (&'static str, Box<dyn Fn() -> Result<Outcome> + 'a>);

impl Builds {
    /// Leaves the dump's index at `db`.
    pub fn run(&self, product: &Product, dump: &Path, db: &Path, scratch: &Path) -> Result<()> {
        let mut all: Vec<Contender> = vec![("gyrfalcon", Box::new(|| ours(product, dump, db, &[])))];
        if self.one_thread {
            all.push(("On one thread", Box::new(|| ours(product, dump, db, &["--threads", "1"]))));
        }
        if self.parse_only {
            gyrfalcon_tests::cargo(&["build", "--release", "--package", "gyrfalcon-bsl", "--example", "parse_only"])?;
            all.push(("Parsing alone, by the grammar", Box::new(|| parse_only(dump, &["--grammar"]))));
            all.push(("Parsing alone, with the shortcut", Box::new(|| parse_only(dump, &[]))));
        }
        if let Some(command) = &self.peer {
            all.push(("The peer", Box::new(|| peer(command, dump, &scratch.join("copy")))));
        }
        let mut best = all.iter().map(|(_, run)| run()).collect::<Result<Vec<_>>>()?;
        for _ in 1..self.runs {
            for ((_, run), best) in all.iter().zip(&mut best) {
                let outcome = run()?;
                if outcome.0.seconds < best.0.seconds {
                    *best = outcome;
                }
            }
        }
        let source: i64 = product.open(db)?.query_row("SELECT sum(size) FROM files", [], |row| row.get(0))?;
        print(all.iter().map(|(name, _)| *name), &best, source as f64);
        Ok(())
    }
}

fn ours(product: &Product, dump: &Path, db: &Path, flags: &[&str]) -> Result<Outcome> {
    let usage =
        measure::command(Command::new(&product.program).arg("build").arg(dump).arg("--out").arg(db).args(flags))?;
    Ok((usage, Some(fs::metadata(db)?.len())))
}

fn parse_only(dump: &Path, flags: &[&str]) -> Result<Outcome> {
    let program = target_dir().join("release/examples/parse_only");
    Ok((measure::command(Command::new(program).arg(dump).args(flags))?, None))
}

/// A peer may write into the dump, and would find its last index there, so each run gets a copy.
fn peer(command: &str, dump: &Path, copy: &Path) -> Result<Outcome> {
    let copied = copy_folder(dump, copy)?;
    let mut words = command.split_whitespace().map(|word| word.replace("{}", &copy.to_string_lossy()));
    let usage = measure::command(Command::new(words.next().context("--peer is empty")?).args(words))?;
    let bytes = files_in(copy)?.iter().map(|file| Ok(fs::metadata(file)?.len())).sum::<Result<u64>>()?;
    fs::remove_dir_all(copy)?;
    Ok((usage, Some(bytes.saturating_sub(copied))))
}

fn print<'a>(names: impl Iterator<Item = &'a str>, outcomes: &[Outcome], source_bytes: f64) {
    let megabytes = |bytes: Option<u64>| bytes.map_or(String::new(), |bytes| format!("{:.1}", bytes as f64 / 1e6));
    println!("| {:.0} MB | Seconds | Times ours | Seconds a GB | Peak heap, MB | Index, MB |", source_bytes / 1e6);
    println!("|---|---|---|---|---|---|");
    for (name, &(Usage { seconds, heap_bytes }, written)) in names.zip(outcomes) {
        let (ratio, per_gigabyte) = (seconds / outcomes[0].0.seconds, seconds * 1e9 / source_bytes);
        let (heap, written) = (megabytes(heap_bytes), megabytes(written));
        println!("| {name} | {seconds:.2} | {ratio:.2} | {per_gigabyte:.1} | {heap} | {written} |");
    }
}
