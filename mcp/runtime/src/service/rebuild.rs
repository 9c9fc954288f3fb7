//! Full builds that run beside the server's calls, one at a time.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use gyrfalcon_index::{About, BuildOptions, Progress, Stage, Summary};
use gyrfalcon_store::{BuildId, Interrupt, Snapshot};

use super::projects::Project;
use crate::database;
use crate::sync::lock;
use crate::tools::{Answer, JsonObject};

/// How long a build's outcome is kept for a client that polls.
const OUTCOME_KEPT: Duration = Duration::from_secs(600);

/// A folder under which new projects may be found.
struct SourceRoot {
    given: PathBuf,
    /// With links resolved.
    real: PathBuf,
}

/// The builds that run, wait or have lately ended.
pub struct Rebuilds {
    source_roots: Vec<SourceRoot>,
    jobs: Mutex<BTreeMap<String, Arc<Job>>>,
    /// Held by the build that runs: each takes every core, and much memory.
    turn: Arc<Mutex<()>>,
}

/// One build of one project.
pub struct Job {
    project: String,
    started: Instant,
    interrupt: Interrupt,
    /// The stage and its bytes; `None` while the build waits for its turn.
    stage: Mutex<Option<(Stage, Option<u64>)>>,
    done_bytes: AtomicU64,
    outcome: OnceLock<(Instant, Result<Summary>)>,
    /// Whether a client has seen the outcome. Until then, asking again does not start another build.
    is_reported: AtomicBool,
}

impl Rebuilds {
    pub fn new(source_roots: &[PathBuf]) -> Result<Self> {
        let resolve = |root: &PathBuf| {
            let real = root.canonicalize().with_context(|| format!("cannot use --source-root {}", root.display()))?;
            Ok(SourceRoot { given: std::path::absolute(root)?, real })
        };
        let source_roots = source_roots.iter().map(resolve).collect::<Result<_>>()?;
        Ok(Self { source_roots, jobs: Mutex::default(), turn: Arc::default() })
    }

    /// A folder under a source root. A path that plainly leads elsewhere is not even looked at.
    pub(super) fn allowed_source(&self, src: &str) -> Result<PathBuf> {
        anyhow::ensure!(!self.source_roots.is_empty(), "`src` needs a server that was started with --source-root");
        let climbs = Path::new(src).components().any(|part| part == Component::ParentDir);
        let under = |SourceRoot { given, real }: &SourceRoot| {
            let path =
                Some(given.join(src)).filter(|path| !climbs && (path.starts_with(given) || path.starts_with(real)))?;
            path.canonicalize().ok().filter(|path| path.starts_with(real) && path.is_dir())
        };
        self.source_roots.iter().find_map(under).with_context(|| {
            let roots: Vec<_> = self.source_roots.iter().map(|root| root.given.display().to_string()).collect();
            format!("`src` must be an existing folder under --source-root, which is {}", roots.join(", "))
        })
    }

    pub(super) fn jobs(&self) -> Vec<Arc<Job>> {
        let mut jobs = lock(&self.jobs);
        jobs.retain(|_, job| !job.is_expired());
        jobs.values().cloned().collect()
    }

    pub(super) fn job(&self, project: &str) -> Option<Arc<Job>> {
        self.jobs().into_iter().find(|job| job.project == project)
    }

    /// The project's build, if one runs or its outcome has yet to be reported. Otherwise it starts one, of the project
    /// and the dump that `plan` gives.
    pub(super) fn join_or_start(
        &self,
        name: &str,
        plan: impl FnOnce() -> Result<(Arc<Project>, PathBuf)>,
    ) -> Result<Arc<Job>> {
        let mut jobs = lock(&self.jobs);
        if let Some(job) = jobs.get(name).filter(|job| !job.is_reported.load(Relaxed) && !job.is_expired()) {
            return Ok(job.clone());
        }
        let (project, source) = plan()?;
        let job = Arc::new(Job::new(name));
        let running = job.clone();
        let turn = self.turn.clone();
        std::thread::Builder::new().name("rebuild".into()).spawn(move || {
            let _turn = lock(&turn);
            tracing::info!(project = project.name, dump = ?source, "a rebuild has started");
            let built = catch_unwind(AssertUnwindSafe(|| running.build(&project, &source)));
            let built = built.unwrap_or_else(|_| Err(anyhow!("a fault in gyrfalcon stopped the build")));
            match &built {
                Ok(_) => tracing::info!(project = project.name, "the rebuild has ended"),
                Err(_) if running.interrupt.check().is_err() => {
                    tracing::info!(project = project.name, "the rebuild was cancelled")
                }
                Err(error) => tracing::error!(project = project.name, "the rebuild failed: {error}"),
            }
            running.outcome.get_or_init(|| (Instant::now(), built));
        })?;
        jobs.insert(name.to_owned(), job.clone());
        Ok(job)
    }

    /// Cancels every build, and waits until each has removed its unfinished file.
    pub(super) fn stop(&self) {
        self.jobs().iter().for_each(|job| job.cancel());
        self.jobs().iter().for_each(|job| _ = job.wait());
    }
}

impl Job {
    fn new(project: &str) -> Self {
        Self {
            project: project.to_owned(),
            started: Instant::now(),
            interrupt: Interrupt::default(),
            stage: Mutex::default(),
            done_bytes: AtomicU64::default(),
            outcome: OnceLock::new(),
            is_reported: AtomicBool::default(),
        }
    }

    fn build(&self, project: &Project, source: &Path) -> Result<Summary> {
        self.interrupt.check()?;
        let old = Snapshot::open(project.pool.path()).and_then(|old| About::of(&old)).ok();
        let (dictionary, binaries) = old.map(|old| (old.dictionary, old.binaries)).unwrap_or_default();
        let build_id = BuildId::random();
        let options = BuildOptions {
            source,
            out: project.pool.path(),
            dictionary: dictionary.as_deref(),
            threads: None,
            build_id,
            pages: database::pages(build_id)?,
            progress: self,
            interrupt: self.interrupt.clone(),
        };
        Ok(project.pool.released(|| gyrfalcon_index::build_with(options, binaries))?)
    }

    pub fn cancel(&self) {
        self.interrupt.cancel();
    }

    pub fn wait(&self) -> &Self {
        self.outcome.wait();
        self
    }

    pub fn is_over(&self) -> bool {
        self.outcome.get().is_some()
    }

    pub fn is_cancelled(&self) -> bool {
        self.interrupt.check().is_err() && matches!(self.outcome.get(), Some((_, Err(_))))
    }

    fn is_expired(&self) -> bool {
        self.outcome.get().is_some_and(|(ended, _)| ended.elapsed() > OUTCOME_KEPT)
    }

    /// Such as `read 40%`.
    pub fn progress(&self) -> String {
        match *lock(&self.stage) {
            None => "waiting for its turn".to_owned(),
            Some((stage, Some(total @ 1..))) => {
                format!("{} {}%", stage.name(), 100 * self.done_bytes.load(Relaxed) / total)
            }
            Some((stage, _)) => stage.name().to_owned(),
        }
    }

    /// How it is going, or how it ended.
    pub fn report(&self) -> Answer {
        let outcome = self.outcome.get();
        let mut answer = Answer::default();
        let status = match outcome {
            None => {
                answer.set("progress", self.progress());
                answer.set("hint", "Poll `list_projects`, or call this again. Until it ends, the old index answers.");
                if self.interrupt.check().is_ok() { "running" } else { "cancelling" }
            }
            Some((_, Ok(summary))) => {
                let counts = summary.counts.iter().map(|(table, count)| ((*table).to_owned(), (*count).into()));
                answer.set("rows", counts.collect::<JsonObject>());
                "completed"
            }
            Some(_) if self.is_cancelled() => "cancelled",
            Some((_, Err(error))) => {
                answer = Answer::error(error.to_string());
                "failed"
            }
        };
        let ended = outcome.map_or_else(Instant::now, |(ended, _)| *ended);
        answer.set("project", self.project.as_str());
        answer.set("status", status);
        answer.set("seconds", (ended - self.started).as_millis() as f64 / 1000.0);
        if outcome.is_some() {
            answer.set("ended_seconds_ago", ended.elapsed().as_secs());
            self.is_reported.store(true, Relaxed);
        }
        answer
    }
}

impl Progress for Job {
    fn begin(&self, stage: Stage, total: Option<u64>) {
        self.done_bytes.store(0, Relaxed);
        *lock(&self.stage) = Some((stage, total));
    }

    fn advance(&self, bytes: u64) {
        self.done_bytes.fetch_add(bytes, Relaxed);
    }
}
