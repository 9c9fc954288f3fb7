//! The tools of a warm server, taking turns with those of another version if one is given.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use gyrfalcon_tests::client::{Client, Piped};
use serde_json::{Value, json};

use super::{METHODS, Setup, command, percentiles, start, values};
use crate::measure;

/// A tool's calls stop after this long, so that a slow one cannot hold up the suite.
const TOOL_TIME: Duration = Duration::from_secs(10);
const CALLS_WITHOUT_ARGUMENTS: usize = 50;

const NAMES: &str =
    "SELECT name FROM methods WHERE id IN (SELECT id FROM methods ORDER BY id * 7919 % 10007, id LIMIT 200)";
const OBJECTS: &str = "SELECT full_name FROM metadata WHERE kind IN ('Catalog', 'Document', 'InformationRegister')
    ORDER BY id * 7919 % 10007, id LIMIT 200";
const DOCUMENTS: &str =
    "SELECT full_name FROM metadata WHERE kind = 'Document' ORDER BY id * 7919 % 10007, id LIMIT 200";

/// A tool, what it is asked about, and its parameter with the query that gives values for it.
type Case = (&'static str, &'static str, Option<(&'static str, &'static str)>);

const CASES: [Case; 9] = [
    ("read", "methods and hubs", Some(("method", METHODS))),
    ("callers", "methods and hubs", Some(("method", METHODS))),
    ("impact", "methods and hubs", Some(("symbol", METHODS))),
    ("impact", "objects", Some(("symbol", OBJECTS))),
    ("object", "objects", Some(("name", OBJECTS))),
    ("overrides", "objects", Some(("object", OBJECTS))),
    ("movements", "documents", Some(("document", DOCUMENTS))),
    ("find", "names", Some(("query", NAMES))),
    ("coverage", "the index", None),
];

/// One server's calls of one tool.
#[derive(Clone, Default)]
struct Calls {
    times: Vec<Duration>,
    refused: usize,
}

pub fn run(setup: &Setup) -> Result<()> {
    let mut clients = vec![start_warm(&setup.product.program, setup.db)?];
    if let Some((other, db)) = setup.against {
        clients.push(start_warm(&other.program, db)?);
    }
    let columns = "Calls | Refused | Median, ms | p95, ms | Slowest, ms | As a new process, median ms";
    let compared = if setup.against.is_some() { " The other's p95, ms | Times faster at p95 |" } else { "" };
    let header = format!("| Warm tool, on stdio | {columns} |{compared}");
    println!("\n{header}\n{}|", "|---".repeat(header.matches('|').count() - 1));
    let mut ratios = Vec::new();
    for (tool, subject, parameter) in CASES {
        let arguments = match parameter {
            Some((name, sql)) => values(setup, sql)?.iter().map(|value| json!({name: value})).collect(),
            None => vec![json!({}); CALLS_WITHOUT_ARGUMENTS],
        };
        let Some(last) = arguments.last() else { continue };
        let mut calls = call_in_turns(&mut clients, tool, &arguments)?.into_iter();
        let Calls { times, refused } = calls.next().unwrap_or_default();
        let count = times.len();
        let [median, p95, slowest] = percentiles(times);
        let cold = as_new_process(setup, tool, last)? * 1e3;
        print!("| `{tool}`, {subject} | {count} | {refused} | {median:.2} | {p95:.2} | {slowest:.2} | {cold:.1} |");
        if let Some(other) = calls.next() {
            let [_, other_p95, _] = percentiles(other.times);
            ratios.push(other_p95 / p95);
            print!(" {other_p95:.2} | {:.2} |", other_p95 / p95);
        }
        println!();
    }
    if let Some((median, worst, _)) = measure::median_and_ends(ratios) {
        println!("\nTimes faster at the 95th percentile: the median is {median:.2}, and the worst {worst:.2}.");
    }
    Ok(())
}

fn start_warm(program: &Path, db: &Path) -> Result<Piped> {
    let mut client = start(program, db)?;
    while client.call("list_projects", json!({}))?.to_string().contains("\"scanning\"") {
        std::thread::sleep(Duration::from_millis(100));
    }
    Ok(client)
}

/// Gives the calls of each client, after one that warms it up.
fn call_in_turns(clients: &mut [Piped], tool: &str, arguments: &[Value]) -> Result<Vec<Calls>> {
    for (client, last) in clients.iter_mut().zip(arguments.last().into_iter().cycle()) {
        client.call(tool, last.clone()).with_context(|| format!("cannot call `{tool}`"))?;
    }
    let began = Instant::now();
    let mut all = vec![Calls::default(); clients.len()];
    // A stride that shares no factor with the count keeps the hubs' share if time runs out.
    let order = (0..arguments.len()).map(|at| at * 7919 % arguments.len());
    for at in order.take_while(|_| began.elapsed() < TOOL_TIME) {
        for (client, calls) in clients.iter_mut().zip(&mut all) {
            let started = Instant::now();
            let answer = client.call(tool, arguments[at].clone())?;
            calls.times.push(started.elapsed());
            calls.refused += usize::from(answer.get("error").is_some());
        }
    }
    Ok(all)
}

/// The median seconds of `gyrfalcon call`.
fn as_new_process(setup: &Setup, tool: &str, arguments: &Value) -> Result<f64> {
    let mut call = command(setup, "call", setup.db);
    call.args(["--assume-fresh", tool]);
    for (name, value) in arguments.as_object().into_iter().flatten() {
        call.arg(format!("{name}={}", value.as_str().unwrap_or_default()));
    }
    measure::median(|| Ok(call.output().map(drop)?))
}
