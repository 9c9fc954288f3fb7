//! The server's start, its tools and many clients.

mod load;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gyrfalcon_tests::client::{Client, Piped};
use serde_json::json;

use super::Setup;
use crate::measure;

const STARTS: usize = 5;
/// A tool's calls stop after this long, so that a slow one cannot hold up the suite.
const TOOL_TIME: Duration = Duration::from_secs(3);

/// One argument in twenty is a hub, and the others are spread over the dump.
const METHODS: &str = "SELECT * FROM (SELECT m.rel_path || '::' || m.name FROM methods m
        WHERE m.id IN (SELECT callee_id FROM calls WHERE callee_id NOT NULL GROUP BY 1 ORDER BY count(*) DESC LIMIT 10))
    UNION ALL SELECT * FROM (SELECT rel_path || '::' || name FROM methods
        WHERE id IN (SELECT id FROM methods ORDER BY id * 7919 % 10007, id LIMIT 190))";
const NAMES: &str =
    "SELECT name FROM methods WHERE id IN (SELECT id FROM methods ORDER BY id * 7919 % 10007, id LIMIT 200)";
const OBJECTS: &str = "SELECT full_name FROM metadata WHERE kind IN ('Catalog', 'Document', 'InformationRegister')
    ORDER BY id * 7919 % 10007, id LIMIT 200";
const DOCUMENTS: &str =
    "SELECT full_name FROM metadata WHERE kind = 'Document' ORDER BY id * 7919 % 10007, id LIMIT 200";

/// A tool, its parameter and the query that gives values for it.
const TOOLS: [(&str, &str, &str); 8] = [
    ("read", "method", METHODS),
    ("callers", "method", METHODS),
    ("impact", "symbol", METHODS),
    ("impact", "symbol", OBJECTS),
    ("object", "name", OBJECTS),
    ("overrides", "object", OBJECTS),
    ("movements", "document", DOCUMENTS),
    ("find", "query", NAMES),
];

pub fn run(setup: &Setup) -> Result<()> {
    first_answer(setup)?;
    warm_tools(setup)?;
    load::run(setup)
}

fn command(setup: &Setup, verb: &str, db: &Path) -> Command {
    let mut command = Command::new(&setup.product.program);
    command.arg(verb).arg("--db").arg(db).env_remove("GYRFALCON_TOKEN");
    command
}

fn start(setup: &Setup) -> Result<Piped> {
    let mut client = Piped::start(&mut command(setup, "serve", setup.db))?;
    client.initialize("2025-11-25")?;
    Ok(client)
}

fn values(setup: &Setup, sql: &str) -> Result<Vec<String>> {
    Ok(setup.product.open(setup.db)?.prepare(sql)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

/// The median, the 95th percentile and the slowest, in milliseconds, as cells.
fn spread(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let at = |percent: usize| times.get((times.len() * percent).div_ceil(100).saturating_sub(1)).copied();
    [50, 95, 100].map(|percent| format!("{:.2}", at(percent).unwrap_or_default().as_secs_f64() * 1e3)).join(" | ")
}

fn first_answer(setup: &Setup) -> Result<()> {
    let method = values(setup, METHODS)?.pop().context("the dump has no method")?;
    let attempt = |_| {
        let started = Instant::now();
        let mut client = start(setup)?;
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

fn warm_tools(setup: &Setup) -> Result<()> {
    let mut client = start(setup)?;
    while client.call("list_projects", json!({}))?.to_string().contains("\"scanning\"") {
        std::thread::sleep(Duration::from_millis(100));
    }
    println!(
        "\n| Warm tool, on stdio | Calls | Refused | Median, ms | p95, ms (target 20) | Slowest, ms | As a new process, median ms |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (tool, parameter, sql) in TOOLS {
        let values = values(setup, sql)?;
        let Some(last) = values.last() else { continue };
        client.call(tool, json!({parameter: last})).with_context(|| format!("cannot call `{tool}`"))?;
        let (began, mut times, mut refused) = (Instant::now(), Vec::new(), 0);
        // A stride that shares no factor with the count keeps the hubs' share if time runs out.
        for at in (0..values.len()).map(|at| at * 7919 % values.len()).take_while(|_| began.elapsed() < TOOL_TIME) {
            let started = Instant::now();
            refused += usize::from(client.call(tool, json!({parameter: values[at]}))?.get("error").is_some());
            times.push(started.elapsed());
        }
        let mut cold = command(setup, "call", setup.db);
        cold.args(["--assume-fresh", tool, &format!("{parameter}={last}")]);
        let cold = measure::median(|| Ok(cold.output().map(drop)?))? * 1e3;
        let subject = if sql == METHODS {
            "methods and hubs"
        } else if sql == NAMES {
            "names"
        } else {
            "objects"
        };
        let calls = times.len();
        println!("| `{tool}`, {subject} | {calls} | {refused} | {} | {cold:.1} |", spread(times));
    }
    Ok(())
}
