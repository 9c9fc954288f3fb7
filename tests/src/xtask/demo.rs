//! The main job, from a fresh checkout to answers.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use gyrfalcon_tests::{target_dir, workspace};
use rusqlite::types::Value;

const QUESTIONS: [(&str, &str); 4] = [
    (
        "The most called methods",
        "SELECT full_name, caller_count FROM methods ORDER BY caller_count DESC, full_name LIMIT 5",
    ),
    (
        "Who calls the first of them",
        "SELECT caller, rel_path, line FROM calls \
         WHERE callee_id = (SELECT id FROM methods ORDER BY caller_count DESC, full_name LIMIT 1) LIMIT 5",
    ),
    (
        "What the configuration consists of",
        "SELECT kind, count(*) n FROM metadata GROUP BY kind ORDER BY n DESC LIMIT 5",
    ),
    ("What the index does not know", "SELECT issue, count(*) FROM coverage GROUP BY issue"),
];

pub fn run(dump: Option<PathBuf>) -> Result<()> {
    let product = crate::dist::build(false)?;
    let dump = dump.unwrap_or_else(|| workspace().join("tests/sample"));
    let db = target_dir().join("demo.db");
    gyrfalcon_tests::run(Command::new(&product.program).arg("build").arg(dump).arg("--out").arg(&db))?;
    let connection = product.open(&db)?;
    for (title, sql) in QUESTIONS {
        println!("\n-- {title}\n{sql};");
        let rows = crate::measure::rows(&connection, sql)?;
        rows.iter().for_each(|row| println!("  {}", row.iter().map(show).collect::<Vec<_>>().join(" | ")));
        if rows.is_empty() {
            println!("  (no rows)");
        }
    }
    println!("\nAsk your own:\n  sqlite3 -cmd \".load '{}'\" \"{}\"", product.library.display(), db.display());
    Ok(())
}

fn show(value: &Value) -> String {
    match value {
        Value::Integer(number) => number.to_string(),
        Value::Text(text) => text.clone(),
        other => format!("{other:?}"),
    }
}
