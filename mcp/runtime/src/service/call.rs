//! A call of a tool, from its arguments to its answer, whatever brought it.

use anyhow::Result;
use gyrfalcon_store::Interrupt;
use serde_json::json;

use super::offer::Service;
use super::projects::{Project, Wanted, check_count, choose};
use crate::tools::{self, Answer, JsonObject, Management, PROJECT, ProjectRule, Tool};

/// Several projects share twice a tool's budget, but each has at least this much.
const LEAST_SHARE: usize = 2000;

impl Service {
    /// Blocks until the answer is ready. Whatever goes wrong is an answer too.
    pub fn call(&self, tool: &Tool, arguments: &JsonObject, cancel: &Interrupt) -> Answer {
        let answer = match tool.header.manages {
            Some(Management::List) => self.list(tool, arguments, cancel),
            Some(Management::Delete) => self.delete(tool, arguments),
            Some(Management::Rebuild) => self.rebuild(tool, arguments).map(|job| job.report()),
            Some(Management::Upgrade) => self.upgrade(tool, arguments, cancel),
            None => self.query(tool, arguments, cancel),
        };
        answer.unwrap_or_else(|error| Answer::error(error.to_string()))
    }

    /// A call from a process that ends with it, and so waits for a build that it starts.
    pub fn call_once(&self, tool: &Tool, arguments: &JsonObject, cancel: &Interrupt) -> Answer {
        if tool.header.manages != Some(Management::Rebuild) {
            return self.call(tool, arguments, cancel);
        }
        self.rebuild(tool, arguments).map_or_else(|error| Answer::error(error.to_string()), |job| job.wait().report())
    }

    fn query(&self, tool: &Tool, arguments: &JsonObject, cancel: &Interrupt) -> Result<Answer> {
        let (projects, wanted) = self.read(tool, arguments)?;
        let ask =
            |name: Option<&str>| choose(&projects, name).map(|project| self.ask(project, tool, arguments, cancel));
        let is_several = matches!(wanted, Wanted::List(_) | Wanted::All) && !projects.is_empty();
        if !is_several || tool.header.project != ProjectRule::Any {
            return ask(if projects.is_empty() { None } else { wanted.single(tool.name)? }.as_deref());
        }
        let names = wanted.names(&projects)?;
        check_count(names.len())?;
        let share = (2 * tools::budget(tool, arguments) / names.len()).max(LEAST_SHARE);
        let mut by_project = JsonObject::new();
        let mut answered = 0;
        for name in &names {
            cancel.check()?;
            let mut answer = ask(Some(name)).unwrap_or_else(|error| Answer::error(error.to_string()));
            answer.fit(share);
            answered += usize::from(!answer.is_error);
            by_project.insert(name.clone(), json!(answer));
        }
        let mut answer = Answer::default();
        answer.set("by_project", by_project);
        answer.set("projects_queried", names.len());
        answer.set("projects_answered", answered);
        answer.is_error = answered == 0;
        Ok(answer)
    }

    fn ask(&self, project: &Project, tool: &Tool, arguments: &JsonObject, cancel: &Interrupt) -> Answer {
        let mut arguments = arguments.clone();
        arguments.insert(PROJECT.to_owned(), project.name.as_str().into());
        self.tracking.with_staleness(project, || tools::run_pooled(tool, &project.pool, &arguments, cancel))
    }
}
