//! Measures how closely the code follows each habit in `sql/practices/`.
//!
//! A file there has a title and a guidance line as comments, then a query that gives, for each method that the habit
//! applies to, its id and whether it follows the habit.

use anyhow::{Context, Result};
use gyrfalcon_assist::practices::{Evidence, Rule};
use include_dir::{Dir, File, include_dir};
use rusqlite::Connection;

/// The `source` of a mined rule.
pub const DISCOVERED: &str = "discover";
const EVIDENCE: usize = 3;

static HABITS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../sql/practices");

/// The wanted habits as candidates, however few methods follow them.
pub fn discover(connection: &Connection, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Rule>> {
    let named = HABITS.files().filter_map(|file| Some((file.path().file_stem()?.to_str()?, file)));
    let measured = |(id, file)| measure(connection, id, file).with_context(|| format!("cannot measure `{id}`"));
    named.filter(|(id, _)| is_wanted(id)).map(measured).collect()
}

fn measure(connection: &Connection, id: &str, file: &File) -> Result<Rule> {
    let sql = file.contents_utf8().unwrap_or_default();
    let comment = |at| sql.lines().nth(at).unwrap_or_default().trim_start_matches("-- ").to_owned();
    let mut sample = 0;
    let mut followers = Vec::<u32>::new();
    let mut statement = connection.prepare(sql)?;
    for row in statement.query_map([], |row| Ok((row.get::<_, Option<u32>>(0)?, row.get::<_, Option<bool>>(1)?)))? {
        let (method, follows) = row?;
        sample += u32::from(method.is_some());
        followers.extend(method.filter(|_| follows == Some(true)));
    }
    let evidence = |id: &u32| {
        let read = |row: &rusqlite::Row| Ok(Evidence { module: row.get(0)?, method: row.get(1)? });
        connection.query_row("SELECT module, name FROM methods WHERE id = ?1", [id], read)
    };
    let examples = followers.iter().step_by((followers.len() / EVIDENCE).max(1)).take(EVIDENCE);
    Ok(Rule {
        id: id.to_owned(),
        title: comment(0),
        guidance: comment(1),
        status: Rule::CANDIDATE.to_owned(),
        source: Some(DISCOVERED.to_owned()),
        sample,
        matches: followers.len() as u32,
        evidence: examples.map(evidence).collect::<Result<_, _>>()?,
        ..Rule::default()
    })
}
