//! Many clients on loopback while another process updates the index. Every answer is checked.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gyrfalcon_tests::client::{Client, Listening};
use serde_json::{Value, json};

use super::super::update::link_folder;
use super::{METHODS, Setup, command, spread, values};
use crate::measure;

const CLIENTS: usize = 32;
const SECONDS: &str = "GYRFALCON_LOAD_SECONDS";
const PAUSE: Duration = Duration::from_millis(200);
const SMALL_MODULE: &str =
    "SELECT rel_path FROM modules WHERE lines > 0 AND rel_path LIKE '%.bsl' ORDER BY size, id LIMIT 1";

/// A module to which each update gives a method that returns that update's number.
struct Probe {
    path: PathBuf,
    rel_path: String,
    original: Vec<u8>,
    /// The last update that was begun, and the last that has ended.
    begun: AtomicU64,
    ended: AtomicU64,
}

/// A call whose answer no update changes.
struct Known {
    tool: &'static str,
    arguments: Value,
    answer: Value,
}

#[derive(Default)]
struct Tally {
    times: Vec<Duration>,
    faults: Vec<String>,
}

pub fn run(setup: &Setup) -> Result<()> {
    let seconds: u64 = std::env::var(SECONDS).map_or(Ok(60), |seconds| seconds.parse()).context(SECONDS)?;
    let (dump, db) = (setup.scratch.join("served"), setup.scratch.join("served.db"));
    link_folder(setup.dump, &dump)?;
    let probe = Probe::new(&dump, values(setup, SMALL_MODULE)?.pop().context("the dump has no module")?)?;
    fs::copy(setup.db, &db)?;
    measure::command(command(setup, "update", &db).arg("--src").arg(&dump))?;
    probe.update(setup, &db)?;

    let server = Listening::start(command(setup, "serve", &db).args(["--http", "--port", "0"]))?;
    let known = learn(setup, &mut server.connect()?, &probe)?;
    let (end, mut memory) = (Instant::now() + Duration::from_secs(seconds), Vec::new());
    let tallies = std::thread::scope(|scope| {
        let (server, known, probe) = (&server, &known, &probe);
        let clients: Vec<_> =
            (0..CLIENTS).map(|first| scope.spawn(move || client(server, known, probe, first, end))).collect();
        while Instant::now() < end {
            probe.update(setup, &db)?;
            memory.extend(measure::anonymous_memory(server.process.0.id()));
            std::thread::sleep(PAUSE);
        }
        clients.into_iter().map(|client| client.join().ok().context("a client panicked")?).collect::<Result<Vec<_>>>()
    })?;

    let (times, faults): (Vec<_>, Vec<_>) = tallies.into_iter().map(|tally| (tally.times, tally.faults)).unzip();
    let (times, faults, updates) = (times.concat(), faults.concat(), probe.ended.load(SeqCst) - 1);
    let calls = times.len();
    println!(
        "\n| {CLIENTS} clients on loopback | Updates | Calls | Failed or wrong (target 0) | Median, ms | p95, ms | Slowest, ms |"
    );
    println!("|---|---|---|---|---|---|---|");
    println!("| {seconds} s | {updates} | {calls} | {} | {} |", faults.len(), spread(times));
    let peak = |part: &[u64]| format!("{:.0}", part.iter().max().copied().unwrap_or(0) as f64 / 1e6);
    let peaks: Vec<_> = memory.chunks(memory.len().div_ceil(4).max(1)).map(peak).collect();
    if !peaks.is_empty() {
        println!("\nThe server's peak heap in each quarter of the run: {} MB.", peaks.join(", "));
    }
    ensure!(faults.is_empty(), "the first fault: {}", faults[0]);
    Ok(())
}

impl Probe {
    fn new(dump: &Path, rel_path: String) -> Result<Self> {
        let path = dump.join(&rel_path);
        let original =
            fs::read(&path).with_context(|| format!("DUMP is not the folder that was indexed: no {rel_path}"))?;
        Ok(Self { original, path, rel_path, begun: 0.into(), ended: 0.into() })
    }

    fn update(&self, setup: &Setup, db: &Path) -> Result<()> {
        let number = self.begun.fetch_add(1, SeqCst) + 1;
        let method = format!("\nFunction LoadProbe() Return {number}; EndFunction\n");
        // The file is a link to the original, which must stay as it is.
        fs::remove_file(&self.path)?;
        fs::write(&self.path, [&self.original, method.as_bytes()].concat())?;
        measure::command(command(setup, "update", db).arg(&self.path))?;
        self.ended.store(number, SeqCst);
        Ok(())
    }

    /// The answer must come from an update that had ended when it was asked for, or from a later one.
    fn check(&self, client: &mut impl Client) -> Result<()> {
        let least = self.ended.load(SeqCst);
        let answer = client.call("read", json!({"method": "LoadProbe", "module": self.rel_path}))?;
        let number = answer["body"].as_str().and_then(|body| body.split([' ', ';']).find_map(|word| word.parse().ok()));
        let expected = least..=self.begun.load(SeqCst);
        ensure!(number.is_some_and(|number: u64| expected.contains(&number)), "not of update {expected:?}: {answer}");
        Ok(())
    }
}

/// Between an edit and its update an answer is rightly called stale.
fn ask(client: &mut impl Client, tool: &str, arguments: &Value) -> Result<Value> {
    let mut answer = client.call(tool, arguments.clone())?;
    answer.as_object_mut().context("not an object")?.shift_remove("stale");
    ensure!(answer.get("error").is_none(), "{tool} {arguments}: {answer}");
    Ok(answer)
}

fn learn(setup: &Setup, client: &mut impl Client, probe: &Probe) -> Result<Vec<Known>> {
    let methods = values(setup, METHODS)?.into_iter().filter(|method| !method.starts_with(&probe.rel_path));
    let about =
        |method: String| [("read", json!({"method": method})), ("callers", json!({"method": method, "depth": 1}))];
    let count = ("sql", json!({"query": "SELECT count(*) FROM methods WHERE name = 'LoadProbe'"}));
    let learn = |(tool, arguments)| Ok(Known { answer: ask(client, tool, &arguments)?, tool, arguments });
    methods.step_by(5).flat_map(about).chain([count]).map(learn).collect()
}

fn client(server: &Listening, known: &[Known], probe: &Probe, first: usize, end: Instant) -> Result<Tally> {
    let (mut client, mut tally) = (server.connect()?, Tally::default());
    for (turn, known) in known.iter().cycle().enumerate().skip(first).take_while(|_| Instant::now() < end) {
        let started = Instant::now();
        let outcome = if turn % 4 == 0 { probe.check(&mut client) } else { known.check(&mut client) };
        tally.times.push(started.elapsed());
        tally.faults.extend(outcome.err().map(|error| error.to_string()));
    }
    Ok(tally)
}

impl Known {
    fn check(&self, client: &mut impl Client) -> Result<()> {
        let answer = ask(client, self.tool, &self.arguments)?;
        ensure!(answer == self.answer, "{} {} gave {answer}, not {}", self.tool, self.arguments, self.answer);
        Ok(())
    }
}
