//! Timing commands and statements.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rusqlite::Connection;
use rusqlite::types::Value;

pub struct Usage {
    pub seconds: f64,
    /// Peak anonymous memory, which leaves mapped files out. Known on Linux only.
    pub heap_bytes: Option<u64>,
}

/// Runs a command to its end, looking at its memory every few milliseconds.
pub fn command(command: &mut Command) -> Result<Usage> {
    let started = Instant::now();
    let spawned = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let mut child = spawned.with_context(|| format!("cannot run {command:?}"))?;
    let mut heap_bytes = None;
    loop {
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "{command:?} failed: {status}");
            return Ok(Usage { seconds: started.elapsed().as_secs_f64(), heap_bytes });
        }
        heap_bytes = heap_bytes.max(anonymous_memory(child.id()));
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub fn anonymous_memory(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?.split_whitespace().next()?;
    kilobytes.parse::<u64>().ok().map(|kilobytes| kilobytes << 10)
}

pub fn rows(connection: &Connection, sql: &str) -> Result<Vec<Vec<Value>>> {
    Ok(gyrfalcon_tests::values(&mut *connection.prepare_cached(sql)?, [])?)
}

/// A statement's rows and its median seconds. One that takes very long is run only once.
pub fn statement(connection: &Connection, sql: &str) -> Result<(Vec<Vec<Value>>, f64)> {
    const VERY_LONG: f64 = 3.0;
    let started = Instant::now();
    let found = rows(connection, sql)?;
    let first = started.elapsed().as_secs_f64();
    Ok((found, if first > VERY_LONG { first } else { median(|| rows(connection, sql).map(drop))? }))
}

/// The median, the least and the greatest of some ratios. A mean would let one extreme speak for all.
pub fn median_and_ends(mut ratios: Vec<f64>) -> Option<(f64, f64, f64)> {
    ratios.sort_by(f64::total_cmp);
    let (&least, &greatest) = ratios.first().zip(ratios.last())?;
    Some((f64::midpoint(ratios[(ratios.len() - 1) / 2], ratios[ratios.len() / 2]), least, greatest))
}

/// The median seconds of at least three runs, and of as many as fit in a third of a second.
pub fn median(mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    let (began, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || began.elapsed() < Duration::from_millis(333) {
        let started = Instant::now();
        work()?;
        times.push(started.elapsed());
    }
    times.sort_unstable();
    Ok(times[times.len() / 2].as_secs_f64())
}
