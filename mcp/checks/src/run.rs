//! Runs checks, and decides which of their rows are reported.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gyrfalcon_runtime::database::{Limits, as_text, limited, with_untrusted};
use gyrfalcon_store::{ErrorKind, Interrupt};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OptionalExtension, Statement};

use crate::definition::{Check, Severity};
use crate::finding::{Finding, Outcome, shortened};
use crate::project::Project;
use crate::sources::Sources;
use crate::unread;

/// How long one check may run, unless the user says otherwise.
pub const TIME_LIMIT_SECONDS: u64 = 30;
const MOST_FINDINGS: usize = 500_000;
const LONGEST_CELL: usize = 2000;

const EDITS_ARE_HIDDEN: &str = "[ours] goes by prefixes and subsystems, so a fault in your edit of a vendor's method counts \
    as not ours. Add `support = [\"none\", \"editable\", \"off\"]`, or use a baseline instead.";

const METHOD_AT: &str = "SELECT full_name FROM methods WHERE rel_path = ?1 AND ?2 BETWEEN +line AND +end_line";

pub struct Runner<'a> {
    pub connection: &'a Connection,
    pub project: &'a Project,
    /// Whether an index is attached as `base`.
    pub has_base: bool,
    /// For each check.
    pub time_limit: Duration,
    pub cancel: &'a Interrupt,
}

impl Runner<'_> {
    pub fn run(&self, checks: Vec<Check>) -> Result<Outcome> {
        // While this result is open, every check reads the same generation of the index.
        let mut pin = self.connection.prepare("SELECT 1 FROM index_meta")?;
        let mut pinned = pin.query([])?;
        pinned.next()?;

        let (checks, skipped) = checks.into_iter().partition(|check| self.has_base || !check.needs_base);
        let mut outcome = Outcome { checks, skipped, ..Outcome::default() };
        let ownership = self.project.ownership(self.connection)?;
        let our_objects = ownership.as_ref().map(|ownership| serde_json::to_string(&ownership.objects)).transpose()?;
        let mut found = Vec::new();
        for check in &outcome.checks {
            let findings = self.run_one(check, our_objects.as_deref());
            found.extend(findings.with_context(|| format!("the check {} did not run", check.origin()))?);
        }
        found.sort_by(|a, b| a.place().cmp(&b.place()));
        found.dedup_by(|a, b| a.place() == b.place());

        let mut sources = Sources::new(self.connection, &self.project.source);
        for mut finding in found {
            self.complete(&mut finding)?;
            if ownership.as_ref().is_some_and(|ownership| !ownership.concerns(&finding)) {
                outcome.not_ours += usize::from(!finding.is_undecided);
            } else if sources.annotate(&mut finding)?.is_break() {
                outcome.suppressed += 1;
            } else if finding.is_undecided {
                outcome.undecided.push(Finding { severity: Severity::Info, ..finding });
            } else {
                outcome.findings.push(finding);
            }
        }
        outcome.findings.sort_by_key(|finding| finding.severity);
        outcome.caveats = unread::caveats(self.connection)?;
        if outcome.not_ours > 0 && !self.project.owns_by_support() {
            outcome.caveats.push(EDITS_ARE_HIDDEN.to_owned());
        }
        Ok(outcome)
    }

    fn run_one(&self, check: &Check, our_objects: Option<&str>) -> Result<Vec<Finding>> {
        let limits = Limits { time: self.time_limit, ..Limits::default() };
        let work =
            || with_untrusted(self.connection, &check.sql, |statement| self.findings(check, statement, our_objects));
        limited(self.connection, limits, self.cancel, work).map_err(|error| {
            match error.downcast_ref::<gyrfalcon_store::Error>().map(gyrfalcon_store::Error::kind) {
                Some(ErrorKind::TimedOut) => {
                    anyhow!(
                        "it reached the time limit of {} s. Narrow it, or raise --timeout",
                        self.time_limit.as_secs()
                    )
                }
                _ => error,
            }
        })
    }

    fn findings(&self, check: &Check, statement: &mut Statement, our_objects: Option<&str>) -> Result<Vec<Finding>> {
        for position in 1..=statement.parameter_count() {
            ensure!(
                statement.parameter_name(position) == Some(":ours"),
                "the only placeholder that it may have is :ours"
            );
            statement.raw_bind_parameter(position, our_objects)?;
        }
        let [rel_path, line, message] = ["rel_path", "line", "message"].map(|name| {
            statement
                .column_index(name)
                .map_err(|_| anyhow!("it has no column `{name}`. Select rel_path, line and message"))
        });
        let rel_path = rel_path?;
        let line = line?;
        let message = message?;
        let [object, method, target, is_undecided] =
            ["object", "method", "target", "is_undecided"].map(|name| statement.column_index(name).ok());
        let mut rows = statement.raw_query();
        let mut findings = Vec::new();
        while let Some(row) = rows.next()? {
            ensure!(findings.len() < MOST_FINDINGS, "it has over {MOST_FINDINGS} findings. Narrow it");
            let text = |column: Option<usize>| {
                let cell = row.get_ref(column?).ok().filter(|cell| *cell != ValueRef::Null)?;
                Some(shortened(&as_text(cell), LONGEST_CELL))
            };
            let line = match text(Some(line)).map(|line| line.parse::<u32>().map_err(|_| line)) {
                Some(Err(other)) => bail!("`line` must be a whole number or NULL, not `{other}`"),
                number => number.and_then(Result::ok).filter(|&line| line > 0),
            };
            let rel_path = text(Some(rel_path)).context("one of its rows has NULL for `rel_path`")?;
            findings.push(Finding {
                check_id: check.id.clone(),
                severity: check.severity,
                path: format!("{}{rel_path}", self.project.prefix),
                rel_path,
                line,
                message: text(Some(message)).unwrap_or_else(|| check.title().to_owned()),
                object: text(object),
                method: text(method),
                target: text(target),
                source: None,
                is_undecided: text(is_undecided).is_some_and(|flag| flag != "0"),
            });
        }
        Ok(findings)
    }

    /// Takes the object and the method from the place, where the check gave none.
    fn complete(&self, finding: &mut Finding) -> Result<()> {
        if finding.object.is_none() {
            let mut owner = self.connection.prepare_cached("SELECT object FROM owner_of(?1)")?;
            finding.object = owner.query_row([&finding.rel_path], |row| row.get(0))?;
        }
        if finding.method.is_none() {
            let mut method = self.connection.prepare_cached(METHOD_AT)?;
            finding.method = method.query_row((&finding.rel_path, finding.line), |row| row.get(0)).optional()?;
        }
        Ok(())
    }
}

/// What the built-in checks find, errors first and undecided cases last, with the project's settings and suppression comments applied.
/// Checks that compare two indexes are left out.
pub fn built_in_findings(connection: &Connection, cancel: &Interrupt) -> Result<Outcome> {
    let project = Project::of(connection)?;
    let mut checks = project.checks(&[])?;
    checks.retain(|check| check.file.is_none() && check.severity != Severity::Off);
    let time_limit = Duration::from_secs(TIME_LIMIT_SECONDS);
    let mut outcome = Runner { connection, project: &project, has_base: false, time_limit, cancel }.run(checks)?;
    outcome.report_undecided();
    Ok(outcome)
}
