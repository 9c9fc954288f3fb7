//! `list_projects`, `delete_project` and `rebuild_index`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use gyrfalcon_index::About;
use gyrfalcon_store::{Interrupt, Snapshot, WriteLock};
use rusqlite::types::Value as SqlValue;
use serde_json::{Value, json};

use super::offer::Service;
use super::projects::{MOST_AT_ONCE, Project, choose, find};
use super::rebuild::Job;
use super::tracking::Tracking;
use crate::tools::{self, Answer, JsonObject, Table, Tool};

/// The fields of `list_projects.sql`, and the one that stands in for them when an index cannot be read.
const FACTS: [&str; 6] = ["roots", "source_path", "built_at", "modules", "methods", "error"];

impl Service {
    pub(super) fn list(&self, tool: &Tool, arguments: &JsonObject, cancel: &Interrupt) -> Result<Answer> {
        let (projects, wanted) = self.read(tool, arguments)?;
        let names = wanted.names(&projects)?;
        let listed = names.iter().map(|name| choose(&projects, Some(name))).collect::<Result<Vec<_>>>()?;
        // All scans start before any is waited for. A longer list starts none, and shows the freshness only of the
        // projects that are watched already.
        if self.tracking != Tracking::Off && listed.len() <= MOST_AT_ONCE {
            listed.iter().for_each(|project| _ = self.tracking.watch(project));
        }
        let row = |project: &Arc<Project>| {
            let freshness = json!(self.tracking.status(project));
            let mut facts = tools::run_pooled(tool, &project.pool, &JsonObject::new(), cancel);
            if let Ok(source) = source_of(project) {
                facts.set("source_path", source.to_string_lossy());
            }
            let facts = FACTS.map(|name| facts.get(name).cloned().unwrap_or(Value::Null));
            [project.name.as_str().into(), freshness].into_iter().chain(facts).collect()
        };
        let rows: Vec<_> = listed.into_iter().map(row).collect();
        let columns = ["project", "freshness"].into_iter().chain(FACTS).map(str::to_owned).collect();
        let mut answer = Answer::default();
        answer.add_table(None, Table { columns, total: rows.len() as u64, rows, truncated: false });
        if let (true, Err(error)) = (projects.is_empty(), choose(&projects, None)) {
            answer.set("hint", error.to_string());
        }
        let jobs = self.rebuilds.iter().flat_map(|rebuilds| rebuilds.jobs());
        let reports: Vec<_> = jobs.map(|job| json!(job.report())).collect();
        if !reports.is_empty() {
            answer.set("rebuilds", reports);
        }
        let outdated = (self.outdated_files)();
        if !outdated.is_empty() {
            let files: Vec<_> = outdated.iter().map(|path| path.to_string_lossy()).collect();
            answer.set(
                "installed_files_outdated",
                json!({"files": files, "next_step": "Run `gyrfalcon install` again."}),
            );
        }
        Ok(answer)
    }

    pub(super) fn delete(&self, tool: &Tool, arguments: &JsonObject) -> Result<Answer> {
        let (projects, wanted) = self.read(tool, arguments)?;
        let name =
            wanted.single(tool.name)?.context("`delete_project` needs `project`, even when there is only one")?;
        let (status, outcome) = match choose(&projects, Some(&name)) {
            Ok(project) => match self.remove(project) {
                Ok(()) => ("deleted", Ok(())),
                Err(error) => ("delete_failed", Err(error)),
            },
            Err(error) => ("not_found", Err(error)),
        };
        let mut answer = outcome.map_or_else(|error| Answer::error(format!("{error:#}")), |()| Answer::default());
        answer.set("project", name);
        answer.set("status", status);
        Ok(answer)
    }

    fn remove(&self, project: &Project) -> Result<()> {
        let path = project.pool.path();
        let job = self.rebuilds.as_ref().and_then(|rebuilds| rebuilds.job(&project.name));
        ensure!(job.is_none_or(|job| job.is_over()), "it is being rebuilt. Cancel that with `rebuild_index` first");
        ensure!(gyrfalcon_store::is_index(path), "{} is not a gyrfalcon index, so it is left as it is", path.display());
        let delete = || {
            let _lock = WriteLock::acquire(path, "delete")?;
            let removed = project.pool.released(|| std::fs::remove_file(path));
            removed
                .with_context(|| format!("cannot delete {}. Check its permissions and who has it open", path.display()))
        };
        project.freshness.get().map_or_else(delete, |freshness| freshness.paused(delete))?;
        tracing::info!(index = ?path, "the index was deleted");
        self.projects.scan().map(drop)
    }

    /// The build that the call starts, asks about or cancels.
    pub fn rebuild(&self, tool: &Tool, arguments: &JsonObject) -> Result<Arc<Job>> {
        let rebuilds = self.rebuilds.as_ref().context("`rebuild_index` needs `serve --allow-rebuild`")?;
        let (projects, wanted) = self.read(tool, arguments)?;
        let variables = tool.bind(arguments)?;
        let source = match variables.get("src") {
            Some(SqlValue::Text(src)) => Some(rebuilds.allowed_source(src)?),
            _ => None,
        };
        let folder_name = || Some(source.as_ref()?.file_name()?.to_string_lossy().into_owned());
        let name = match wanted.single(tool.name)?.or_else(folder_name) {
            Some(name) => find(&projects, &name).map_or(name, |project| project.name.clone()),
            None => choose(&projects, None)?.name.clone(),
        };
        if variables.get("cancel") == Some(&true.into()) {
            let job = rebuilds.job(&name).with_context(|| format!("`{name}` is not being rebuilt"))?;
            job.cancel();
            return Ok(job);
        }
        rebuilds.join_or_start(&name, || match (find(&projects, &name), source) {
            (None, Some(source)) => Ok((self.projects.create(&name)?, source)),
            (Some(project), Some(source)) => match source_of(project).and_then(|known| Ok(known.canonicalize()?)) {
                Ok(known) if known != source => {
                    bail!("`{name}` is an index of another folder. Pass a new name as `project`, or delete it first")
                }
                _ => Ok((project.clone(), source)),
            },
            (_, None) => {
                let project = choose(&projects, Some(&name))?;
                let source =
                    source_of(project).map_err(|error| anyhow::anyhow!("{error}. Or pass its dump as `src`"))?;
                Ok((project.clone(), source))
            }
        })
    }
}

fn source_of(project: &Project) -> Result<PathBuf> {
    Ok(About::of(&Snapshot::open(project.pool.path())?)?.source)
}
