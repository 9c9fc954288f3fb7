//! `gyrfalcon tests`

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use gyrfalcon_runtime::service::{Projects, Service, Tracking};
use gyrfalcon_runtime::tools::{JsonObject, Profile};
use gyrfalcon_store::{Interrupt, Snapshot};
use serde_json::{Value, json};

use crate::options::{Index, Output};

/// Print the YAxUnit tests that a change reaches, as the `filter` of YAxUnit's settings. Exits with 1 if there are none
#[derive(clap::Args)]
pub struct Tests {
    #[command(flatten)]
    index: Index,
    /// The branch, tag or commit that the working tree is compared with
    #[arg(long, value_name = "REF", default_value = "main")]
    changed_since: String,
    #[command(flatten)]
    output: Output,
}

impl Tests {
    pub fn run(self) -> Result<ExitCode> {
        let db = self.index.path()?;
        Snapshot::open(&db)?;
        if let Some(stale) = gyrfalcon_runtime::freshness::check(&db) {
            bail!("no tests were chosen from {}: {stale}", db.display());
        }
        let service = Service {
            projects: Projects::file(std::path::absolute(&db)?),
            profile: Profile::All,
            tracking: Tracking::Off,
            rebuilds: None,
            outdated_files: gyrfalcon_install::outdated_files,
        };
        let arguments = [("since", self.changed_since.as_str()), ("scope", "tests")];
        let arguments: JsonObject =
            arguments.into_iter().map(|(name, value)| (name.to_owned(), value.into())).collect();
        let answer = service.call_once(service.tool("detect_changes")?, &arguments, &Interrupt::default());
        let text = |name: &str| answer.get(name).and_then(Value::as_str);
        let hint = text("error").or(text("tests_hint")).unwrap_or_default();
        let filter: Value = serde_json::from_str(text("yaxunit_filter").context(hint.to_owned())?)?;
        let count = filter["tests"].as_array().map_or(0, Vec::len);
        let mut out = self.output.open()?;
        writeln!(out, "{:#}", json!({ "filter": filter }))?;
        out.flush()?;
        eprintln!("Tests reached: {count}. {hint}");
        if let Some(gap) = text("gap_hint") {
            eprintln!("{gap} `gyrfalcon call detect_changes` prints that list.");
        }
        Ok(ExitCode::from(u8::from(count == 0)))
    }
}
