//! All checks against a build.

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::Setup;

pub fn run(setup: &Setup) -> Result<()> {
    let mut command = Command::new(&setup.product.program);
    // The index is its own base, so that the check that compares two runs as well.
    command.args(["check", "--format", "json", "--db"]).arg(setup.db).arg("--base").arg(setup.db);
    let started = Instant::now();
    let output = command.output()?;
    let seconds = started.elapsed().as_secs_f64();
    ensure!(matches!(output.status.code(), Some(0 | 1)), "{}", String::from_utf8_lossy(&output.stderr));
    let findings: Vec<Value> = serde_json::from_slice(&output.stdout)?;
    let errors = findings.iter().filter(|finding| finding["severity"] == "error").count();
    println!("| All checks, with the test for staleness | The build | Ratio | Errors | Other findings |");
    println!("|---:|---:|---:|---:|---:|");
    let (build, others) = (setup.build_seconds, findings.len() - errors);
    println!("| {seconds:.2} s | {build:.2} s | {:.2} | {errors} | {others} |", seconds / build);
    Ok(())
}
