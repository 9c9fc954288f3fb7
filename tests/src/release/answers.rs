//! Recorded answers, and how a later answer may differ from one: it may add, and may not take away.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Product;

/// One run of the program on a stored index.
#[derive(Serialize, Deserialize)]
pub struct Exchange {
    pub arguments: Vec<String>,
    pub exit_code: Option<i32>,
    /// What it printed, which is JSON for every recorded command.
    pub answer: Value,
}

impl Exchange {
    pub fn run(product: &Product, db: &Path, arguments: Vec<String>) -> Result<Self> {
        let output = Command::new(&product.program).args(&arguments).env("GYRFALCON_DB", db).output()?;
        let answer = serde_json::from_slice(&output.stdout)
            .with_context(|| format!("{arguments:?} printed no JSON: {}", String::from_utf8_lossy(&output.stderr)))?;
        Ok(Self { arguments, exit_code: output.status.code(), answer })
    }

    /// Whether the values come from the program or the machine and not from the index, so that only names are held.
    fn holds_names_only(&self) -> bool {
        let tools = ["schema", "standards_1c", "project_practices", "list_projects", "assist_bsl", "check_bsl"];
        self.arguments[0] == "call" && tools.contains(&self.arguments[1].as_str())
    }
}

/// What `now` has lost or changed of `released`.
pub fn differences(released: &Exchange, now: &Exchange) -> Vec<String> {
    let mut comparison = Comparison { names_only: released.holds_names_only(), found: Vec::new() };
    if released.exit_code != now.exit_code {
        comparison.found.push(format!("the exit code was {:?} and is {:?}", released.exit_code, now.exit_code));
    }
    if released.arguments[0] != "sql" {
        comparison.compare("answer", &released.answer, &now.answer);
    } else if !has_same_rows(items(&released.answer), items(&now.answer)) {
        comparison.found.push(format!("the rows were {} and are {}", released.answer, now.answer));
    }
    comparison.found.iter().map(|difference| format!("{:?}: {difference}", released.arguments)).collect()
}

/// Whether a query gave the same rows in the same order. It may have gained columns.
fn has_same_rows(released: &[Value], now: &[Value]) -> bool {
    let is_kept = |(old, new): (&Value, &Value)| {
        old.as_object().into_iter().flatten().all(|(column, cell)| new.get(column) == Some(cell))
    };
    released.len() == now.len() && released.iter().zip(now).all(is_kept)
}

struct Comparison {
    names_only: bool,
    found: Vec<String>,
}

impl Comparison {
    fn compare(&mut self, path: &str, released: &Value, now: &Value) {
        match released {
            Value::Object(_) if released.get("columns").is_some() => self.compare_tables(path, released, now),
            Value::Object(fields) => {
                for (name, value) in fields {
                    match now.get(name) {
                        Some(present) => self.compare(&format!("{path}.{name}"), value, present),
                        None => self.found.push(format!("{path}.{name} is gone")),
                    }
                }
            }
            // Sentences for the reader may be reworded.
            Value::String(text) if text.contains(' ') && !path.ends_with(".text") && now.is_string() => {}
            _ if self.names_only || released == now => {}
            _ => self.found.push(format!("{path} was {released} and is {now}")),
        }
    }

    /// Every released column is still there, and every released row, in the same order.
    fn compare_tables(&mut self, path: &str, released: &Value, now: &Value) {
        let mut positions = Vec::new();
        for column in items(&released["columns"]) {
            match items(&now["columns"]).iter().position(|name| name == column) {
                Some(position) => positions.push(position),
                None => return self.found.push(format!("{path} has lost the column {column}")),
            }
        }
        if self.names_only {
            return;
        }
        let released_cells = |row: &Value| positions.iter().map(|&at| row[at].clone()).collect::<Value>();
        let mut rows = items(&now["rows"]).iter().map(released_cells);
        if let Some(lost) = items(&released["rows"]).iter().find(|wanted| !rows.any(|row| row == **wanted)) {
            self.found.push(format!("{path} has lost or moved the row {lost}"));
        }
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
