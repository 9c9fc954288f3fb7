//! Runs checks, and decides which of their rows are reported.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use gyrfalcon_runtime::database::{Limits, as_text, limited, with_untrusted};
use gyrfalcon_store::Interrupt;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, Statement};

use crate::definition::{Check, Part, Severity};
use crate::finding::{Finding, Outcome, Step, shortened};
use crate::places::Places;
use crate::project::Project;
use crate::sources::Sources;
use crate::unread;

/// How long one check may run, unless the user says otherwise.
pub const TIME_LIMIT_SECONDS: u64 = 30;
const MOST_FINDINGS: usize = 500_000;
const LONGEST_CELL: usize = 2000;

const EDITS_ARE_HIDDEN: &str = "[ours] goes by prefixes and subsystems, so a fault in your edit of a vendor's method counts \
    as not ours. Add `support = [\"none\", \"editable\", \"off\"]`, or use a baseline instead.";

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
        let mut found = self.run_syntax_rules(&outcome.checks)?;
        for check in outcome.checks.iter().filter(|check| !check.is_syntax_rule) {
            for part in &check.parts {
                if check.file.is_none() && part.needs.as_deref().is_some_and(|name| !self.has(name)) {
                    outcome.too_new_for_index.push(part.name.clone());
                    continue;
                }
                let findings = self.run_statement(&part.sql, self.time_limit, |statement| {
                    self.findings(&[check], Some(part), statement, our_objects.as_deref())
                });
                found.extend(findings.with_context(|| format!("the check {} did not run", check.origin()))?);
            }
        }
        let has_run = |check: &Check| check.parts.iter().any(|part| !outcome.too_new_for_index.contains(&part.name));
        outcome.checks.retain(has_run);
        found.sort_by(|a, b| a.place().cmp(&b.place()));
        found.dedup_by(|a, b| a.place() == b.place());

        let mut sources = Sources::new(self.connection, &self.project.source);
        let mut places = Places::default();
        for mut finding in found {
            places.complete(self.connection, &mut finding)?;
            let check = outcome.checks.iter().find(|check| check.id == finding.check_id);
            let peers = check.map_or(&[][..], |check| &check.peers);
            if ownership.as_ref().is_some_and(|ownership| !ownership.concerns(&finding)) {
                outcome.not_ours += usize::from(!finding.is_undecided);
            } else if sources.annotate(&mut finding, peers)?.is_break() {
                outcome.suppressed += 1;
            } else if finding.is_undecided {
                outcome.undecided.push(Finding { severity: Severity::Info, ..finding });
            } else {
                outcome.findings.push(finding);
            }
        }
        outcome.findings.sort_by_key(|finding| finding.severity);
        outcome.caveats = unread::caveats(self.connection)?;
        if !outcome.too_new_for_index.is_empty() {
            let names = outcome.too_new_for_index.join(", ");
            outcome
                .caveats
                .push(format!("The index is older than these checks, so they did not run: {names}. Build it again."));
        }
        if outcome.not_ours > 0 && !self.project.owns_by_support() {
            outcome.caveats.push(EDITS_ARE_HIDDEN.to_owned());
        }
        Ok(outcome)
    }

    /// Whether the index has a table, or a column that is written `table.column`.
    fn has(&self, name: &str) -> bool {
        let (table, column) = name.split_once('.').unwrap_or((name, "1"));
        self.connection.prepare(&format!("SELECT {column} FROM main.{table}")).is_ok()
    }

    /// The rules share one parse of each module, so they share their time too.
    fn run_syntax_rules(&self, checks: &[Check]) -> Result<Vec<Finding>> {
        let rules: Vec<_> = checks.iter().filter(|check| check.is_syntax_rule).collect();
        if rules.is_empty() {
            return Ok(Vec::new());
        }
        let ids = rules.iter().map(|rule| rule.id.as_str()).collect::<Vec<_>>().join(", ");
        let sql = format!("SELECT * FROM rule_findings('{ids}')");
        let time_limit = self.time_limit.saturating_mul(rules.len() as u32);
        let findings = self.run_statement(&sql, time_limit, |statement| self.findings(&rules, None, statement, None));
        findings.with_context(|| format!("the checks {ids} did not run"))
    }

    fn run_statement(
        &self,
        sql: &str,
        time: Duration,
        read: impl FnOnce(&mut Statement) -> Result<Vec<Finding>>,
    ) -> Result<Vec<Finding>> {
        let started = Instant::now();
        let work = || with_untrusted(self.connection, sql, read);
        limited(self.connection, Limits { time, ..Limits::default() }, self.cancel, work).map_err(|error| {
            if started.elapsed() < time {
                return error;
            }
            anyhow!("it reached the time limit of {} s. Narrow it, or raise --timeout", time.as_secs())
        })
    }

    /// With no part, the statement is that of several checks, and each row names its own.
    fn findings(
        &self,
        checks: &[&Check],
        part: Option<&Part>,
        statement: &mut Statement,
        our_objects: Option<&str>,
    ) -> Result<Vec<Finding>> {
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
        let [check_id, object, method, target, is_undecided, steps] =
            ["check_id", "object", "method", "target", "is_undecided", "steps"]
                .map(|name| statement.column_index(name).ok());
        let most = MOST_FINDINGS * checks.len();
        let mut rows = statement.raw_query();
        let mut findings = Vec::new();
        while let Some(row) = rows.next()? {
            ensure!(findings.len() < most, "it has over {most} findings. Narrow it");
            let text = |column: Option<usize>| {
                let cell = row.get_ref(column?).ok().filter(|cell| *cell != ValueRef::Null)?;
                Some(shortened(&as_text(cell), LONGEST_CELL))
            };
            let line = match text(Some(line)).map(|line| line.parse::<u32>().map_err(|_| line)) {
                Some(Err(other)) => bail!("`line` must be a whole number or NULL, not `{other}`"),
                number => number.and_then(Result::ok).filter(|&line| line > 0),
            };
            let rel_path = text(Some(rel_path)).context("one of its rows has NULL for `rel_path`")?;
            let named = text(check_id);
            let check = checks.iter().find(|check| part.is_some() || named.as_ref() == Some(&check.id));
            let check = check.context("one of its rows names no check")?;
            // A project's check may have a column of this name that means something else.
            let steps = steps.and_then(|column| serde_json::from_str(row.get_ref(column).ok()?.as_str().ok()?).ok());
            let mut steps: Vec<Step> = steps.unwrap_or_default();
            steps.iter_mut().for_each(|step| step.path = format!("{}{}", self.project.prefix, step.rel_path));
            findings.push(Finding {
                steps,
                part: part.map_or(&check.id, |part| &part.name).clone(),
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
