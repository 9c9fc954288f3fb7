//! The server's start, its tools and many clients.

mod load;
pub mod tools;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gyrfalcon_tests::client::{Client, Piped};
use serde_json::json;

use super::Setup;

const STARTS: usize = 5;

/// One argument in twenty is a hub, and the others are spread over the dump.
const METHODS: &str = "SELECT * FROM (SELECT m.rel_path || '::' || m.name FROM methods m
        WHERE m.id IN (SELECT callee_id FROM calls WHERE callee_id NOT NULL GROUP BY 1 ORDER BY count(*) DESC LIMIT 10))
    UNION ALL SELECT * FROM (SELECT rel_path || '::' || name FROM methods
        WHERE id IN (SELECT id FROM methods ORDER BY id * 7919 % 10007, id LIMIT 190))";

pub fn run(setup: &Setup) -> Result<()> {
    first_answer(setup)?;
    tools::run(setup)?;
    load::run(setup)
}

fn command(setup: &Setup, verb: &str, db: &Path) -> Command {
    let mut command = Command::new(&setup.product.program);
    command.arg(verb).arg("--db").arg(db).env_remove("GYRFALCON_TOKEN");
    command
}

fn start(program: &Path, db: &Path) -> Result<Piped> {
    let mut client = Piped::start(Command::new(program).arg("serve").arg("--db").arg(db))?;
    client.initialize("2025-11-25")?;
    Ok(client)
}

fn values(setup: &Setup, sql: &str) -> Result<Vec<String>> {
    Ok(setup.product.open(setup.db)?.prepare(sql)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

/// The median, the 95th percentile and the slowest, in milliseconds.
fn percentiles(mut times: Vec<Duration>) -> [f64; 3] {
    times.sort_unstable();
    let at = |percent: usize| times.get((times.len() * percent).div_ceil(100).saturating_sub(1)).copied();
    [50, 95, 100].map(|percent| at(percent).unwrap_or_default().as_secs_f64() * 1e3)
}

/// The [`percentiles`] as cells.
fn spread(times: Vec<Duration>) -> String {
    percentiles(times).map(|milliseconds| format!("{milliseconds:.2}")).join(" | ")
}

fn first_answer(setup: &Setup) -> Result<()> {
    let method = values(setup, METHODS)?.pop().context("the dump has no method")?;
    let attempt = |_| {
        let started = Instant::now();
        let mut client = start(&setup.product.program, setup.db)?;
        let answer = client.call("read", json!({"method": method}))?;
        ensure!(answer["body"].is_string(), "{answer}");
        Ok(started.elapsed())
    };
    println!(
        "| From the start of the process | Median, ms | p95, ms | Slowest, ms | Target, ms |\n|---|---|---|---|---|"
    );
    println!("| The first `read` | {} | 100 |", spread((0..STARTS).map(attempt).collect::<Result<_>>()?));
    Ok(())
}
