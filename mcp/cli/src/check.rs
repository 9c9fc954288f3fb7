//! `gyrfalcon check`

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gyrfalcon_checks::report::{self, Format, printable};
use gyrfalcon_checks::{
    self as checks, Baseline, Changes, Language, Outcome, Project, Runner, Severity, TIME_LIMIT_SECONDS,
};
use gyrfalcon_runtime::database;
use gyrfalcon_runtime::spelling::did_you_mean;
use gyrfalcon_store::{Interrupt, Snapshot};
use rusqlite::Connection;

use crate::options::{Index, Output};

/// Run checks on the whole configuration. Exits with 1 on a finding of error severity, and with 2 if it cannot check
#[derive(clap::Args)]
pub struct Check {
    /// Checks to run, or folders of them [default: the built-in ones and those in .gyrfalcon/checks]
    #[arg(value_name = "FILES.sql")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    index: Index,
    /// The index of an earlier version, for checks that compare the two
    #[arg(long, value_name = "DB")]
    base: Option<PathBuf>,
    /// Run only these checks, even if they are turned off
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave out the findings that this file accepts
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Accept all present findings, and write them to this file
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
    /// Report only the findings in or about what has changed since this branch, tag or commit
    #[arg(long, value_name = "REF", conflicts_with = "write_baseline")]
    changed_since: Option<String>,
    /// Also report the warnings of newer checks in objects that the vendor has locked
    #[arg(long)]
    with_vendor: bool,
    /// The mildest severity that exits with 1
    #[arg(long, value_enum, value_name = "SEVERITY", default_value_t)]
    fail_on: FailOn,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    output: Output,
    /// How long one check may run
    #[arg(long, value_name = "SECONDS", default_value_t = TIME_LIMIT_SECONDS, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    timeout: u64,
    /// Check the index as it is, even if its sources have changed or cannot be reached
    #[arg(long)]
    allow_stale: bool,
    /// Also report, as notes, the cases that a check could not decide
    #[arg(long)]
    undecided: bool,
    /// The language of what checks mean and of how to fix their findings
    #[arg(long, value_enum, default_value_t)]
    lang: Language,
    /// List the checks
    #[arg(long)]
    list: bool,
    /// Print what a check means, how to fix its findings, and its SQL
    #[arg(long, value_name = "ID", conflicts_with = "list")]
    explain: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum FailOn {
    #[default]
    Error,
    Warning,
}

impl Check {
    pub fn run(self) -> Result<ExitCode> {
        let only_describes = self.list || self.explain.is_some();
        let db = if only_describes { self.index.named().map(Path::to_owned) } else { Some(self.index.path()?) };
        let connection = db.as_deref().map(database::open).transpose()?;
        let project = connection.as_ref().map_or_else(|| Project::around(std::env::current_dir()?), Project::of)?;
        let mut checks = project.checks(&self.files)?;
        checks.iter_mut().for_each(|check| check.translate(self.lang));
        match (db.as_deref().zip(connection), &self.explain) {
            (_, Some(id)) => self.describe(&[find(&checks, id)?.explanation(self.lang).trim_end().to_owned()])?,
            (Some((db, connection)), None) if !self.list => return self.gate(db, &connection, &project, checks),
            _ => self.describe(&list(&checks))?,
        }
        Ok(ExitCode::SUCCESS)
    }

    fn describe(&self, lines: &[String]) -> Result<()> {
        let mut out = self.output.open()?;
        lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        Ok(out.flush()?)
    }

    fn gate(
        &self,
        db: &Path,
        connection: &Connection,
        project: &Project,
        checks: Vec<checks::Check>,
    ) -> Result<ExitCode> {
        let checks = self.chosen(checks)?;
        let mut named = self.baseline.iter().chain(&self.write_baseline).chain(&self.files);
        if let Some(input) = named.find(|path| self.output.names(path)) {
            bail!("--out would replace {}. Give it another path", input.display());
        }
        let baseline = self.baseline.as_deref().map(Baseline::read).transpose()?;
        let replaced = self.write_baseline.as_deref().map(Baseline::replaced).transpose()?;
        if let Some(stale) = (!self.allow_stale).then(|| gyrfalcon_runtime::freshness::check(db)).flatten() {
            bail!("nothing was checked in {}: {stale}. To check it as it is, pass --allow-stale", db.display());
        }
        if let Some(base) = &self.base {
            Snapshot::open(base)?;
            connection.execute("ATTACH ?1 AS base", [std::path::absolute(base)?.to_string_lossy()])?;
        }
        let changes = match &self.changed_since {
            Some(reference) => Some(Changes::since(reference, project, &Snapshot::open(db)?, connection)?),
            None => None,
        };
        let has_base = self.base.is_some();
        let time_limit = Duration::from_secs(self.timeout);
        let mut outcome =
            Runner { connection, project, has_base, time_limit, cancel: &Interrupt::default() }.run(checks)?;
        let has_not_run = |id: &&String| outcome.checks.iter().all(|check| check.id != **id);
        if let Some(id) = self.only.iter().find(has_not_run) {
            bail!("{} is older than the check {id}, and lacks what it reads. Build it again", db.display());
        }
        if !self.with_vendor {
            outcome.leave_vendor_alone(connection)?;
        }
        if let Some((path, mut replaced)) = self.write_baseline.as_deref().zip(replaced) {
            replaced.learn(&outcome);
            replaced.write(&outcome.findings, |id| outcome.checks.iter().any(|check| check.id == id), path)?;
            outcome.in_baseline = std::mem::take(&mut outcome.findings).len();
        }
        let fixed = baseline.map_or(0, |baseline| baseline.apply(&mut outcome));
        if let Some(changes) = &changes {
            outcome.keep_changed(changes);
        }
        if self.undecided {
            outcome.report_undecided();
        }
        outcome.fails_on_warnings = self.fail_on == FailOn::Warning;
        self.print(&outcome)?;
        eprintln!("Sources: {}", printable(&project.source.display().to_string()));
        if fixed > 0 {
            eprintln!("Findings in the baseline that are gone: {fixed}. Write it again so that they cannot come back.");
        }
        Ok(ExitCode::from(u8::from(outcome.findings.iter().any(|finding| outcome.is_failure(finding)))))
    }

    fn chosen(&self, mut checks: Vec<checks::Check>) -> Result<Vec<checks::Check>> {
        self.only.iter().try_for_each(|id| find(&checks, id).map(drop))?;
        checks.retain(|check| {
            if self.only.is_empty() { check.severity != Severity::Off } else { self.only.contains(&check.id) }
        });
        for check in &mut checks {
            let is_named = !self.only.is_empty() || !self.files.is_empty();
            ensure!(
                !(is_named && check.needs_base && self.base.is_none()),
                "{} needs an earlier index. Pass --base DB",
                check.origin()
            );
            check.severity = check.severity.min(Severity::Info);
        }
        ensure!(
            checks.iter().any(|check| !check.needs_base || self.base.is_some()),
            "every check is turned off, so nothing would be checked"
        );
        Ok(checks)
    }

    fn print(&self, outcome: &Outcome) -> Result<()> {
        let is_wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        // The old Windows console shows colour codes as text.
        let is_understood = cfg!(unix) || ["WT_SESSION", "TERM"].iter().any(|name| std::env::var_os(name).is_some());
        let has_colour = is_wanted && is_understood && self.output.is_terminal();
        let mut out = self.output.open()?;
        match report::write(outcome, self.format, has_colour, &mut out).and_then(|()| out.flush()) {
            // A reader that has left must not turn a failed gate into a passed one.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                return Err(error).context("cannot write the report");
            }
            _ => eprintln!("{}", report::summary(outcome)),
        }
        if let (Format::Sarif, Some(warning)) = (self.format, report::over_github_limits(outcome)) {
            eprintln!("warning: {warning}");
        }
        Ok(())
    }
}

fn find<'c>(checks: &'c [checks::Check], id: &str) -> Result<&'c checks::Check> {
    checks.iter().find(|check| check.id == id).with_context(|| {
        let ids: Vec<_> = checks.iter().map(|check| check.id.as_str()).collect();
        format!("there is no check `{id}`.{} There are: {}", did_you_mean(id, ids.iter().copied()), ids.join(", "))
    })
}

fn list(checks: &[checks::Check]) -> Vec<String> {
    let width = checks.iter().map(|check| check.id.chars().count()).max().unwrap_or(0);
    let line = |check: &checks::Check| {
        format!("{:width$}  {:7}  {}", check.id, check.severity.as_str(), printable(check.title()))
    };
    checks.iter().map(line).collect()
}
