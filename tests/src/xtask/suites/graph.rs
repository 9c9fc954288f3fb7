//! `callers` against a recursive query.

use anyhow::{Result, ensure};
use rusqlite::Connection;

use super::Setup;
use crate::measure::{median, rows};

const DEPTH: u32 = 3;
const BUSIEST: &str = "SELECT m.id, m.full_name FROM methods m WHERE m.id = \
    (SELECT callee_id FROM calls WHERE callee_id NOT NULL GROUP BY callee_id ORDER BY count(*) DESC LIMIT 1)";

pub fn run(setup: &Setup) -> Result<()> {
    let index = setup.product.open(setup.db)?;
    let plain = plain_copy(setup, &index)?;
    let (id, name): (i64, String) = index.query_row(BUSIEST, [], |row| Ok((row.get(0)?, row.get(1)?)))?;
    let up = format!(
        "WITH RECURSIVE up(id, hop) AS (SELECT {id}, 0 UNION SELECT c.caller_id, up.hop + 1 FROM up \
         JOIN calls c ON c.callee_id = up.id WHERE up.hop < {DEPTH} AND c.caller_id NOT NULL), \
         nearest(id, hop) AS (SELECT id, min(hop) FROM up WHERE id != {id} GROUP BY id)"
    );
    let native = format!("callers({id}, {DEPTH})");
    let named = "nearest n JOIN methods m ON m.id = n.id";
    let found = rows(&index, &format!("SELECT method_id, method, hop FROM {native} ORDER BY 1"))?;
    let expected = rows(&plain, &format!("{up} SELECT n.id, m.full_name, n.hop FROM {named} ORDER BY 1"))?;
    ensure!(
        found == expected,
        "callers gives {} methods, and the recursive query {} or other ones",
        found.len(),
        expected.len()
    );

    println!("Callers of `{name}` to depth {DEPTH}: {} methods, the same with the same hops from both.\n", found.len());
    println!("| What is read | `callers` | Recursive query, B-tree indexes | Ratio |\n|---|---:|---:|---:|");
    for (label, ours, theirs) in [
        ("The count", format!("SELECT count(*) FROM {native}"), "SELECT count(*) FROM nearest".to_owned()),
        ("Ids and hops", format!("SELECT method_id, hop FROM {native}"), "SELECT id, hop FROM nearest".to_owned()),
        (
            "Names and hops",
            format!("SELECT method, hop FROM {native}"),
            format!("SELECT m.full_name, n.hop FROM {named}"),
        ),
    ] {
        let (ours, theirs) = (time(&index, &ours)?, time(&plain, &format!("{up} {theirs}"))?);
        println!("| {label} | {:.1} ms | {:.1} ms | {:.1} |", ours * 1e3, theirs * 1e3, theirs / ours);
    }
    Ok(())
}

/// Steps through a statement and looks at every cell, without copying it.
fn time(connection: &Connection, sql: &str) -> Result<f64> {
    let mut statement = connection.prepare(sql)?;
    let width = statement.column_count();
    median(|| {
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            (0..width).try_for_each(|at| row.get_ref(at).map(|cell| _ = std::hint::black_box(cell)))?;
        }
        Ok(())
    })
}

/// Only the columns and rows that the query needs, with a covering index and all in cache: the best case for it.
fn plain_copy(setup: &Setup, index: &Connection) -> Result<Connection> {
    let mut plain = Connection::open(setup.scratch.join("graph.db"))?;
    plain.execute_batch(
        "PRAGMA journal_mode = off; PRAGMA synchronous = off; PRAGMA cache_size = -500000; PRAGMA temp_store = memory;
         CREATE TABLE methods (id INTEGER PRIMARY KEY, full_name TEXT);
         CREATE TABLE calls (callee_id INTEGER, caller_id INTEGER)",
    )?;
    let copying = plain.transaction()?;
    for (table, select) in [
        ("methods", "SELECT id, full_name FROM methods"),
        ("calls", "SELECT callee_id, caller_id FROM calls WHERE callee_id NOT NULL"),
    ] {
        let mut insert = copying.prepare(&format!("INSERT INTO {table} VALUES (?1, ?2)"))?;
        rows(index, select)?.iter().try_for_each(|row| insert.execute(rusqlite::params_from_iter(row)).map(drop))?;
    }
    copying.commit()?;
    plain.execute_batch("CREATE INDEX by_callee ON calls (callee_id, caller_id); ANALYZE")?;
    Ok(plain)
}
