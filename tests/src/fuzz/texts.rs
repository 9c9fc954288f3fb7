//! Hands changed text to the table functions that parse theirs. They may refuse it, but not fail.

use std::path::Path;

use anyhow::{Result, bail};
use fastrand::Rng;

use super::mutate::mutate;
use crate::{Product, values};

const CALLS: [&str; 4] = [
    "SELECT * FROM check_bsl(?1)",
    "SELECT * FROM split_arguments(?1)",
    "SELECT * FROM completions(?1, length(?1) / 2)",
    "SELECT * FROM resolve(substr(?1, 1, 80)) UNION ALL SELECT * FROM near_names(substr(?1, 1, 40))",
];
const SEARCHES: [&str; 3] =
    ["SELECT * FROM find(?1) LIMIT 5", "SELECT * FROM grep(?1) LIMIT 5", "SELECT * FROM help(?1) LIMIT 5"];
const DIFFS: [&str; 1] = ["SELECT * FROM changed_methods(?1)"];

/// Runs one round for each seed, on texts taken from the index itself. Returns the number of calls.
pub fn mutate_texts(product: &Product, db: &Path, seeds: impl Iterator<Item = u64>) -> Result<u64> {
    let connection = product.open(db)?;
    let mut select = connection
        .prepare("SELECT body, signature, rel_path, line FROM methods WHERE end_line - line < 80 LIMIT 500")?;
    let methods: Vec<(String, String, String, u32)> =
        select.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
    anyhow::ensure!(!methods.is_empty(), "{} has no methods", db.display());
    let mut calls = 0;
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        let ((body, signature, path, line), (other, ..)) =
            (&methods[rng.usize(..methods.len())], &methods[rng.usize(..methods.len())]);
        let diff = format!(
            "diff --git a/{path} b/{path}\n--- a/{path}\n+++ b/{path}\n@@ -{line},{} +{line},{} @@\n-{}\n+{}\n",
            body.lines().count(),
            other.lines().count(),
            body.replace('\n', "\n-"),
            other.replace('\n', "\n+")
        );
        for (statements, input) in [(&CALLS[..], body), (&SEARCHES[..], signature), (&DIFFS[..], &diff)] {
            let text = String::from_utf8_lossy(&mutate(&mut rng, input.as_bytes(), other.as_bytes())).into_owned();
            for sql in statements {
                calls += 1;
                let mut statement = connection.prepare_cached(sql)?;
                if values(&mut statement, [&text]).is_err_and(|error| error.to_string().contains("fault in gyrfalcon"))
                {
                    bail!("seed {seed}: {sql} fails on {text:?}");
                }
            }
        }
    }
    Ok(calls)
}
