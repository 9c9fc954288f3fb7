//! The main job, from a fresh checkout to answers.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use gyrfalcon_xtask::{ProductFiles, Profile, run, target_dir, workspace};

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

pub fn show(dump: Option<PathBuf>) -> Result<()> {
    let product = ProductFiles::build(Profile::Release)?.copy_to_dist()?;
    let dump = dump.unwrap_or_else(|| workspace().join("tests/sample"));
    let db = target_dir().join("demo.db");
    run(Command::new(&product.program).arg("build").arg(dump).arg("--out").arg(&db))?;
    for (title, sql) in QUESTIONS {
        println!("\n-- {title}\n{sql};");
        run(Command::new(&product.program).args(["sql", "--format", "table", "--db"]).arg(&db).arg(sql))?;
    }
    println!("\nAsk your own:\n  sqlite3 -cmd \".load '{}'\" \"{}\"", product.library.display(), db.display());
    Ok(())
}
