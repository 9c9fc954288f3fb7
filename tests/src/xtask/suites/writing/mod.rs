//! `check_bsl` on real modules: its alarms, the planted faults that it catches, and its speed against parsing alone.

mod seeds;

use std::collections::BTreeMap;

use std::time::Instant;

use anyhow::Result;
use rusqlite::Connection;

use self::seeds::{Modules, SEEDS};

/// A larger dump is sampled evenly.
const MOST_MODULES: usize = 3000;
const FAULTS_OF_A_KIND: usize = 100;
const TIMED_MODULES: usize = 15;
const TIMED_RUNS: usize = 20;

struct Module {
    path: String,
    text: String,
}

pub fn run(setup: &super::Setup) -> Result<()> {
    let connection = setup.product.open(setup.db)?;
    let modules = sample(&connection)?;
    speed(&connection, &modules)?;
    planted(&connection, &modules)?;
    alarms(&connection, &modules)
}

fn sample(connection: &Connection) -> Result<Vec<Module>> {
    let sql = "SELECT rel_path, text FROM modules WHERE lines > 0 AND id % (SELECT count(*) / ?1 + 1 FROM modules) = 0";
    let mut statement = connection.prepare(sql)?;
    let modules =
        statement.query_map([MOST_MODULES as i64], |row| Ok(Module { path: row.get(0)?, text: row.get(1)? }))?;
    Ok(modules.collect::<Result<_, _>>()?)
}

fn speed(connection: &Connection, modules: &[Module]) -> Result<()> {
    let mut by_length: Vec<_> =
        modules.iter().map(|module| (module.text.lines().count().abs_diff(1000), module)).collect();
    by_length.sort_by_key(|(distance, _)| *distance);
    // The fastest run is the one that other work disturbed least.
    let time = |sql: &str, module: &Module| -> Result<f64> {
        let mut statement = connection.prepare(sql)?;
        (0..TIMED_RUNS).try_fold(f64::MAX, |fastest, _| {
            let started = Instant::now();
            statement.query_row([&module.text, &module.path], |_| Ok(()))?;
            Ok(fastest.min(started.elapsed().as_secs_f64()))
        })
    };
    let mut pairs = Vec::new();
    for (_, module) in by_length.iter().take(TIMED_MODULES) {
        let parse = time("SELECT count(*), ?2 FROM syntax_errors(?1)", module)?;
        pairs.push((parse, time("SELECT count(*) FROM check_bsl(?1, ?2)", module)?));
    }
    pairs.sort_by(|a, b| (a.1 / a.0).total_cmp(&(b.1 / b.0)));
    println!(
        "| Of the {} modules nearest to 1,000 lines | Parsing, ms | `check_bsl`, ms | Ratio |\n|---|---|---|---|",
        pairs.len()
    );
    for (name, pair) in [("Median", pairs.get(pairs.len() / 2)), ("Worst", pairs.last())] {
        pair.into_iter().for_each(|(parse, check)| {
            println!("| {name} | {:.2} | {:.2} | {:.1} |", parse * 1e3, check * 1e3, check / parse)
        });
    }
    Ok(())
}

fn planted(connection: &Connection, modules: &[Module]) -> Result<()> {
    let mut private = connection.prepare(
        "SELECT m.name, (SELECT name FROM methods WHERE module_id = m.id AND NOT is_export) FROM modules m WHERE module_type = 'CommonModule'",
    )?;
    let common: Modules = private.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?;
    let mut found = connection.prepare("SELECT count(*) > 0 FROM check_bsl(?1, ?2) WHERE kind = ?3 AND line = ?4")?;
    println!("\n| Planted fault | Planted | Caught at its line | First miss |\n|---|---|---|---|");
    for seed in SEEDS {
        let (mut tried, mut caught, mut first_miss) = (0, 0, None);
        // A stride that is prime to any likely count visits the modules in a scattered, repeatable order.
        let scattered = (0..modules.len()).map(|at| &modules[at * 7919 % modules.len()]);
        let faults = scattered.filter_map(|module| Some((module, seed.plant(&module.text, &common)?)));
        for (module, (text, line)) in faults.take(FAULTS_OF_A_KIND) {
            tried += 1;
            match found.query_row((text, &module.path, seed.kind, line as i64), |row| row.get(0))? {
                true => caught += 1,
                false => drop(first_miss.get_or_insert(format!("{}:{line}", module.path))),
            }
        }
        println!("| {} | {tried} | {caught} | {} |", seed.name, first_miss.unwrap_or_default());
    }
    Ok(())
}

fn alarms(connection: &Connection, modules: &[Module]) -> Result<()> {
    let mut statement = connection
        .prepare("SELECT kind, severity, coalesce(count, 1) FROM check_bsl(?1, ?2) WHERE kind != 'not_checked'")?;
    let mut counts = BTreeMap::<(String, String), i64>::new();
    for module in modules {
        for row in statement
            .query_map([&module.text, &module.path], |row| Ok(((row.get(1)?, row.get(0)?), row.get::<_, i64>(2)?)))?
        {
            let (key, count) = row?;
            *counts.entry(key).or_default() += count;
        }
    }
    let checked = counts.get(&("info".into(), "checked_calls".into())).copied().unwrap_or_default();
    println!("\n| In {} unchanged modules | Count | Of checked calls |\n|---|---|---|", modules.len());
    for ((severity, kind), count) in &counts {
        println!("| {kind} ({severity}) | {count} | {:.4}% |", 100.0 * *count as f64 / checked.max(1) as f64);
    }
    println!(
        "\nEach finding is a false alarm or a fault of the dump, so their sum bounds the false alarms from above."
    );
    Ok(())
}
