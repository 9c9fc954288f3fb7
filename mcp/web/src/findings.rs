//! What the built-in checks find, by check.

use std::sync::Arc;

use anyhow::Result;
use axum::extract::State;
use axum::response::Response;
use gyrfalcon_checks::{Outcome, Project, built_in_findings};
use gyrfalcon_runtime::database::Pool;
use gyrfalcon_runtime::tools::Table;
use gyrfalcon_store::{BuildId, Snapshot};
use rusqlite::Connection;
use serde::Serialize;
use serde_json::json;

use crate::response::{Failure, JSON, typed};
use crate::site::Site;

const SHOWN_OF_EACH: usize = 200;

#[derive(Serialize)]
struct Group {
    id: String,
    /// The first sentence of what the check means.
    title: String,
    /// Or `undecided`.
    severity: &'static str,
    findings: Table,
}

/// What the findings depend on.
#[derive(PartialEq)]
struct Inputs {
    index: (BuildId, u64),
    settings: Option<String>,
    /// The project's own checks, which may take the place of built-in ones.
    own_checks: Vec<String>,
}

impl Inputs {
    fn now(pool: &Pool, connection: &Connection) -> Result<Self> {
        let snapshot = Snapshot::open(pool.path())?;
        let project = Project::of(connection)?;
        let own = project.checks(&[])?.into_iter().filter(|check| check.file.is_some());
        Ok(Self {
            index: (snapshot.build_id(), snapshot.generation()),
            settings: project.config_file().map(gyrfalcon_runtime::files::read_text).transpose()?,
            own_checks: own.map(|check| check.id).collect(),
        })
    }
}

pub struct Findings {
    site: Arc<Site>,
    /// The last answer, since the checks take many seconds on a large index. A second request waits for the first.
    kept: tokio::sync::Mutex<Option<(Inputs, String)>>,
}

impl Findings {
    pub fn new(site: Arc<Site>) -> Self {
        Self { site, kept: tokio::sync::Mutex::default() }
    }
}

pub async fn grouped(State(findings): State<Arc<Findings>>) -> Result<Response, Failure> {
    let site = &findings.site;
    let mut kept = findings.kept.lock().await;
    let pool = site.pool.clone();
    let inputs = site.workers.run(move |_| pool.with(|connection| Inputs::now(&pool, connection))).await???;
    if let Some((_, answer)) = kept.as_ref().filter(|(known, _)| *known == inputs) {
        return Ok(typed(JSON, answer.clone()));
    }
    let pool = site.pool.clone();
    let found =
        site.workers.run_slow(move |cancel| pool.with(|connection| built_in_findings(connection, cancel))).await???;
    let (_, answer) = kept.insert((inputs, serde_json::to_string(&group(found))?));
    Ok(typed(JSON, answer.clone()))
}

fn group(outcome: Outcome) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for finding in outcome.findings {
        let severity = if finding.is_undecided { "undecided" } else { finding.severity.as_str() };
        let known = groups.iter().position(|group| group.id == finding.check_id && group.severity == severity);
        let at = known.unwrap_or_else(|| {
            let findings =
                Table { columns: ["message", "rel_path", "line"].map(str::to_owned).into(), ..Table::default() };
            let check = outcome.checks.iter().find(|check| check.id == finding.check_id);
            let title = check.map(|check| check.title().to_owned()).unwrap_or_default();
            groups.push(Group { id: finding.check_id.clone(), title, severity, findings });
            groups.len() - 1
        });
        let table = &mut groups[at].findings;
        table.total += 1;
        table.truncated = table.rows.len() == SHOWN_OF_EACH;
        if !table.truncated {
            table.rows.push(vec![json!(finding.message), json!(finding.rel_path), json!(finding.line)]);
        }
    }
    groups
}
