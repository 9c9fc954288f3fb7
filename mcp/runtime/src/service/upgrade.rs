//! The tool `upgrade`, which reads three projects at once.

use anyhow::Result;
use gyrfalcon_store::Interrupt;
use rusqlite::types::Value as SqlValue;

use super::offer::Service;
use super::projects::choose;
use crate::compare::{Comparison, Indexes, plan_upgrade};
use crate::database::limited;
use crate::tools::{self, Answer, JsonObject, Tool};

impl Service {
    pub(super) fn upgrade(&self, tool: &Tool, arguments: &JsonObject, cancel: &Interrupt) -> Result<Answer> {
        let (projects, wanted) = self.read(tool, arguments)?;
        let variables = tool.bind(arguments)?;
        let named = |parameter: &str| match variables.get(parameter) {
            Some(SqlValue::Text(name)) => Some(name.as_str()),
            _ => None,
        };
        let ours = choose(&projects, wanted.single(tool.name)?.as_deref())?;
        let old = choose(&projects, named("old"))?;
        let new = choose(&projects, named("new").or(named("old")))?;

        let indexes = Indexes { old: old.pool.path(), new: new.pool.path(), ours: Some(ours.pool.path()) };
        let plan = || -> Result<Answer> {
            let comparison = Comparison::open(indexes)?;
            limited(&comparison.connection, tools::limits(tool), cancel, || plan_upgrade(&comparison))?;
            let mut answer = tools::run(tool, &comparison.connection, indexes.new, arguments, cancel);
            answer.set("not_compared", comparison.not_compared()?);
            if let Some(warning) = comparison.release_warning()? {
                answer.set("warning", warning);
            }
            Ok(answer)
        };
        Ok(self.tracking.with_staleness(ours, || plan().unwrap_or_else(|error| Answer::error(format!("{error:#}")))))
    }
}
