//! Damages copies of an index, and queries each in this process: a right answer or an error, and nothing else.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use fastrand::Rng;
use rusqlite::types::Value;

use crate::{Product, values};

const QUERIES: [&str; 8] = [
    "SELECT resolution, count(*), sum(line), max(callee_id) FROM calls WHERE id % 64 = 0 AND id < 40000 GROUP BY resolution",
    "SELECT full_name, signature, caller_count, doc FROM methods ORDER BY complexity DESC, full_name LIMIT 20",
    "SELECT kind, count(*), max(full_name) FROM metadata WHERE parent_id IS NULL GROUP BY kind",
    "SELECT count(*), max(rel_path) FROM methods WHERE name LIKE 'по%'",
    "SELECT rel_path, line FROM grep('Экспорт') LIMIT 20",
    "SELECT full_name FROM find('полить дерево') LIMIT 5",
    "SELECT full_name, score FROM find('прогноз погоды', 'code') LIMIT 5",
    "SELECT rel_path, score FROM help('полив') LIMIT 5",
];

/// How the queries on damaged copies ended.
#[derive(Debug, Default)]
pub struct Outcomes {
    pub right: u64,
    pub errors: u64,
}

/// Flips a bit, or one time in eight cuts the file, for each seed. `gyrfalcon verify` must notice every time.
pub fn damage_index(
    product: &Product,
    db: &Path,
    scratch: &Path,
    seeds: impl Iterator<Item = u64>,
) -> Result<Outcomes> {
    let (whole, copy) = (fs::read(db)?, scratch.join("damaged.db"));
    fs::write(&copy, &whole)?;
    let expected = answers(product, &copy).into_iter().collect::<Result<Vec<_>>>()?;
    let mut file = File::options().write(true).open(&copy)?;
    let mut outcomes = Outcomes::default();
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        // The table list and the manifest are a small part of a real index, and every query reads them.
        let edge = whole.len().min(1 << 16);
        let at =
            [rng.usize(..edge), whole.len() - 1 - rng.usize(..edge), rng.usize(..whole.len())][rng.usize(..6).min(2)];
        let end = if rng.u8(..8) == 0 {
            file.set_len(at as u64)?;
            whole.len()
        } else {
            write_at(&mut file, at, &[whole[at] ^ 1 << rng.u8(..8)])?;
            at + 1
        };
        for (answer, right) in answers(product, &copy).into_iter().zip(&expected) {
            match answer {
                Ok(rows) => ensure!(rows == *right, "seed {seed}, byte {at}: a wrong answer"),
                Err(error) => {
                    ensure!(!error.to_string().contains("fault in gyrfalcon"), "seed {seed}, byte {at}: {error}");
                    outcomes.errors += 1;
                    continue;
                }
            }
            outcomes.right += 1;
        }
        let verified = Command::new(&product.program).arg("verify").arg("--db").arg(&copy).output()?;
        ensure!(verified.status.code() == Some(2), "seed {seed}, byte {at}: verify ended with {}", verified.status);
        write_at(&mut file, at, &whole[at..end])?;
    }
    Ok(outcomes)
}

fn write_at(file: &mut File, at: usize, bytes: &[u8]) -> std::io::Result<()> {
    file.seek(SeekFrom::Start(at as u64))?;
    file.write_all(bytes)
}

fn answers(product: &Product, db: &Path) -> Vec<Result<Vec<Vec<Value>>>> {
    let connection = product.open(db);
    let answer = |sql| {
        let connection = connection.as_ref().map_err(|error| anyhow::anyhow!("{error}"))?;
        Ok(values(&mut connection.prepare(sql)?, [])?)
    };
    QUERIES.into_iter().map(answer).collect()
}
