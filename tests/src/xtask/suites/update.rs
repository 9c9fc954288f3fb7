//! Updates against a full build, and queries after many of them.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::Setup;
use crate::measure;

const QUERIES: &str = include_str!("../../../bench/queries.sql");
const UPDATES: usize = 200;
const UNAIDED_UPDATES: usize = 5;
/// The middle half of the modules by size, in an order that spreads them over the dump.
const ORDINARY_MODULES: &str = "SELECT rel_path FROM (
        SELECT id, rel_path, ntile(4) OVER (ORDER BY size) AS quarter FROM modules WHERE lines > 0 AND rel_path LIKE '%.bsl'
    ) WHERE quarter IN (2, 3) ORDER BY id * 7919 % 10007, id";

pub fn run(setup: &Setup) -> Result<()> {
    let (dump, db) = (setup.scratch.join("dump"), setup.scratch.join("updated.db"));
    link_folder(setup.dump, &dump)?;
    fs::copy(setup.db, &db)?;
    let update = || {
        let mut command = Command::new(&setup.product.program);
        command.arg("update").arg("--db").arg(&db);
        command
    };
    measure::command(update().arg("--src").arg(&dump))?;
    let modules: Vec<String> = setup
        .product
        .open(&db)?
        .prepare(ORDINARY_MODULES)?
        .query_map([], |row| row.get(0))?
        .collect::<Result<_, _>>()?;

    let (mut named, mut unaided) = (Vec::new(), Vec::new());
    for (module, number) in modules.iter().cycle().zip(0..UPDATES) {
        let path = dump.join(module);
        add_method(&path, number)?;
        if number < UNAIDED_UPDATES {
            unaided.push(measure::command(&mut update())?.seconds);
        } else {
            named.push(measure::command(update().arg(&path))?.seconds);
        }
    }
    println!("| Update of one module | Median, s | Slowest, s | Full build, s | Median's share | Target |");
    println!("|---|---|---|---|---|---|");
    for (name, mut times, target) in [("Named", named, 1), ("Found unaided", unaided, 2)] {
        times.sort_by(f64::total_cmp);
        let (median, slowest) = times.get(times.len() / 2).zip(times.last()).context("the dump has too few modules")?;
        let (build, share) = (setup.build_seconds, median / setup.build_seconds * 100.0);
        println!("| {name} | {median:.3} | {slowest:.3} | {build:.1} | {share:.2}% | {target}% |");
    }
    queries(setup, &db)
}

fn queries(setup: &Setup, db: &Path) -> Result<()> {
    let (before, after) = (setup.product.open(setup.db)?, setup.product.open(db)?);
    println!("\n| Query | Built, ms | After {UPDATES} updates, ms | Times slower |\n|---|---|---|---|");
    let mut ratios = Vec::new();
    for (sql, number) in QUERIES.lines().filter(|line| line.starts_with("SELECT")).zip(1..) {
        let time = |connection| measure::median(|| measure::rows(connection, sql).map(drop));
        let (built, updated) = (time(&before)?, time(&after)?);
        println!("| {number} | {:.3} | {:.3} | {:.2} |", built * 1e3, updated * 1e3, updated / built);
        ratios.push(updated / built);
    }
    let (median, _, worst) = measure::median_and_ends(ratios).context("there is no query")?;
    let [old, new] = [fs::metadata(setup.db)?, fs::metadata(db)?].map(|file| file.len() / 1_000_000);
    println!("\nTimes slower: the median is {median:.2} (target 1.3), and the worst {worst:.2}.");
    println!("The file went from {old} MB to {new} MB.");
    Ok(())
}

/// Puts a new file in the place of the link, so the original stays as it is.
fn add_method(module: &Path, number: usize) -> Result<()> {
    let mut text = fs::read(module)?;
    text.extend(format!("\nПроцедура Добавленная{number}()\nКонецПроцедуры\n").bytes());
    fs::remove_file(module)?;
    Ok(fs::write(module, text)?)
}

/// Hard links where they can be made, and copies elsewhere.
pub(super) fn link_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            link_folder(&entry.path(), &target)?;
        } else if fs::hard_link(entry.path(), &target).is_err() {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
