//! One run of the checks that `gyrfalcon check` runs, kept until what it depends on changes.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use gyrfalcon_checks::{Check, Finding, Outcome, Project, Runner, Severity};
use gyrfalcon_runtime::files::read_text;
use gyrfalcon_store::{BuildId, Interrupt, Snapshot};
use rusqlite::{Connection, OptionalExtension};
use tokio::sync::Mutex;

use crate::site::Site;

/// For each check. It is longer than the command's, since the page has no flag that raises it.
const TIME_LIMIT: Duration = Duration::from_secs(300);

pub struct Found {
    pub finding: Finding,
    pub root: Option<String>,
    /// Whether only `--with-vendor` reports it.
    pub is_vendors: bool,
}

pub struct Run {
    /// Errors first, and undecided cases last.
    pub found: Vec<Found>,
    /// The rest of what the run says. Its findings have moved to `found`.
    pub outcome: Outcome,
}

impl Run {
    fn new(connection: &Connection, cancel: &Interrupt) -> Result<Self> {
        let project = Project::of(connection)?;
        let mut checks = project.checks(&[])?;
        checks.retain(|check| check.severity != Severity::Off);
        let runner = Runner { connection, project: &project, has_base: false, time_limit: TIME_LIMIT, cancel };
        let mut outcome = runner.run(checks)?;
        let mut all = outcome.findings.clone();
        all.extend(outcome.undecided.iter().cloned());
        outcome.leave_vendor_alone(connection)?;
        outcome.report_undecided();

        // The findings that are left keep their order, so one pass tells which were taken out.
        let mut left = std::mem::take(&mut outcome.findings).into_iter().peekable();
        let mut root_of = connection.prepare("SELECT root FROM files WHERE rel_path = ?1")?;
        let mut roots = HashMap::<String, Option<String>>::new();
        let mut found = Vec::new();
        for finding in all {
            let path = &finding.rel_path;
            if !roots.contains_key(path) {
                roots.insert(path.clone(), root_of.query_row([path], |row| row.get(0)).optional()?);
            }
            let is_vendors = left.next_if(|kept| is_same(kept, &finding)).is_none();
            found.push(Found { root: roots[path].clone(), is_vendors, finding });
        }
        Ok(Self { found, outcome })
    }

    pub fn check(&self, id: &str) -> Option<&Check> {
        self.outcome.checks.iter().find(|check| check.id == id)
    }
}

fn is_same(a: &Finding, b: &Finding) -> bool {
    (&a.check_id, &a.rel_path, a.line, &a.message, &a.target)
        == (&b.check_id, &b.rel_path, b.line, &b.message, &b.target)
}

/// What the findings depend on.
#[derive(PartialEq)]
struct Inputs {
    index: (BuildId, u64),
    settings: Option<String>,
    /// The id and the text of each of the project's own checks.
    own_checks: Vec<(String, String)>,
}

impl Inputs {
    fn now(db: &Path, connection: &Connection) -> Result<Self> {
        let snapshot = Snapshot::open(db)?;
        let project = Project::of(connection)?;
        let own = project.checks(&[])?.into_iter().filter(|check| check.file.is_some());
        Ok(Self {
            index: (snapshot.build_id(), snapshot.generation()),
            settings: project.config_file().map(read_text).transpose()?,
            own_checks: own.map(|check| (check.id, check.sql)).collect(),
        })
    }
}

pub struct Runs {
    site: Site,
    /// A second request waits here for the first.
    last: Arc<Mutex<Option<Kept>>>,
}

struct Kept {
    inputs: Inputs,
    run: Arc<Run>,
}

impl Runs {
    pub fn new(site: Site) -> Self {
        Self { site, last: Arc::default() }
    }

    pub async fn current(&self) -> Result<Arc<Run>> {
        let mut last = self.last.clone().lock_owned().await;
        let db = self.site.pool.path().to_owned();
        let inputs = self.site.read(move |connection, _| Inputs::now(&db, connection)).await?;
        if let Some(kept) = last.as_ref().filter(|kept| kept.inputs == inputs) {
            return Ok(kept.run.clone());
        }
        *last = None;
        // The checks may take a minute, so they go on when the reader leaves the view that asked for them.
        let site = self.site.clone();
        let running = tokio::spawn(async move {
            let run = Arc::new(site.read_slowly(Run::new).await?);
            *last = Some(Kept { inputs, run: run.clone() });
            Ok(run)
        });
        running.await?
    }
}
