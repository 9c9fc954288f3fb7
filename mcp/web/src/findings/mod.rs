//! What the checks find: by check, as rows, and in sum.

mod run;

use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;
use axum::routing::post;
use axum::{Json, Router};
use gyrfalcon_checks::Check;
use gyrfalcon_dump::top_level;
use gyrfalcon_runtime::tools::Table;
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::run::{Found, Run, Runs};
use crate::response::{self, Failure};
use crate::site::Site;

const FIRST_ROWS: usize = 50;
const COLUMNS: [&str; 10] =
    ["message", "rel_path", "line", "check_id", "severity", "object", "method", "source", "steps", "root"];

/// Which findings are wanted.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Request {
    with_vendor: bool,
    /// Those in this top-level object.
    object: Option<String>,
    check: Option<String>,
    severity: Option<String>,
}

impl Request {
    fn is_about(&self, found: &Found) -> bool {
        let finding = &found.finding;
        self.object.as_deref().is_none_or(|object| finding.object.as_deref().map(top_level) == Some(object))
            && self.check.as_ref().is_none_or(|id| *id == finding.check_id)
            && self.severity.as_deref().is_none_or(|wanted| wanted == severity(found))
    }

    fn chosen<'r>(&'r self, run: &'r Run) -> impl Iterator<Item = &'r Found> {
        run.found.iter().filter(|found| (self.with_vendor || !found.is_vendors) && self.is_about(found))
    }
}

/// The findings of one check that have one severity.
#[derive(Serialize)]
struct Group<'r> {
    id: &'r str,
    /// The first sentence of what the check means.
    title: &'r str,
    /// Or `undecided`.
    severity: &'static str,
    means: &'r str,
    fix: &'r str,
    means_ru: &'r str,
    fix_ru: &'r str,
    standard: Option<u32>,
    /// Whether the check is the project's own.
    is_own: bool,
    findings: Table,
}

impl<'r> Group<'r> {
    fn new(check: &'r Check, severity: &'static str) -> Self {
        Self {
            id: &check.id,
            title: check.title(),
            severity,
            means: &check.means,
            fix: &check.fix,
            means_ru: &check.means_ru,
            fix_ru: &check.fix_ru,
            standard: check.standard,
            is_own: check.file.is_some(),
            findings: no_rows(),
        }
    }
}

/// What `gyrfalcon check` says after its findings.
#[derive(Serialize)]
struct Summary<'r> {
    checks: usize,
    /// Those that need an earlier index.
    skipped: Vec<&'r str>,
    suppressed: usize,
    not_ours: usize,
    /// Among the findings that were asked for.
    in_locked_code: usize,
    caveats: &'r [String],
}

pub fn routes(site: Site) -> Router {
    Router::new()
        .route("/findings", post(grouped))
        .route("/findings/rows", post(rows))
        .route("/findings/summary", post(summary))
        .with_state(Arc::new(Runs::new(site)))
}

async fn grouped(State(runs): State<Arc<Runs>>, Json(request): Json<Request>) -> Result<Response, Failure> {
    let run = runs.current().await?;
    let mut groups: Vec<Group> = Vec::new();
    for found in request.chosen(&run) {
        let id = found.finding.check_id.as_str();
        let is_its_group = |group: &Group| group.id == id && group.severity == severity(found);
        if !groups.iter().any(is_its_group) {
            groups.extend(run.check(id).map(|check| Group::new(check, severity(found))));
        }
        if let Some(group) = groups.iter_mut().find(|group| is_its_group(group)) {
            add(&mut group.findings, found, FIRST_ROWS);
        }
    }
    response::json(&groups)
}

async fn rows(State(runs): State<Arc<Runs>>, Json(request): Json<Request>) -> Result<Response, Failure> {
    let run = runs.current().await?;
    let mut table = no_rows();
    request.chosen(&run).for_each(|found| add(&mut table, found, usize::MAX));
    response::json(&table)
}

async fn summary(State(runs): State<Arc<Runs>>, Json(request): Json<Request>) -> Result<Response, Failure> {
    let run = runs.current().await?;
    let outcome = &run.outcome;
    response::json(&Summary {
        checks: outcome.checks.len(),
        skipped: outcome.skipped.iter().map(|check| check.id.as_str()).collect(),
        suppressed: outcome.suppressed,
        not_ours: outcome.not_ours,
        in_locked_code: run.found.iter().filter(|found| found.is_vendors && request.is_about(found)).count(),
        caveats: &outcome.caveats,
    })
}

fn severity(found: &Found) -> &'static str {
    if found.finding.is_undecided { "undecided" } else { found.finding.severity.as_str() }
}

fn no_rows() -> Table {
    Table { columns: COLUMNS.map(str::to_owned).into(), ..Table::default() }
}

/// Counts a finding, and gives it a row while the table has room.
fn add(table: &mut Table, found: &Found, most_rows: usize) {
    table.total += 1;
    table.truncated = table.rows.len() == most_rows;
    if table.truncated {
        return;
    }
    let finding = &found.finding;
    table.rows.push(vec![
        json!(finding.message),
        json!(finding.rel_path),
        json!(finding.line),
        json!(finding.check_id),
        json!(severity(found)),
        json!(finding.object),
        json!(finding.method),
        json!(finding.source),
        json!(finding.steps),
        json!(found.root),
    ]);
}
