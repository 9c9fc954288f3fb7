//! The projects and the tools that a process offers.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::projects::{Project, Projects, Wanted};
use super::rebuild::Rebuilds;
use super::tracking::Tracking;
use crate::spelling::did_you_mean;
use crate::tools::{self, JsonObject, Management, PROJECT, Profile, Tool};

/// Answers calls of tools, for a server or for one command.
pub struct Service {
    pub projects: Projects,
    pub profile: Profile,
    pub tracking: Tracking,
    /// Present if `rebuild_index` is allowed.
    pub rebuilds: Option<Rebuilds>,
    /// Lists the files that another version installed for agents, which `list_projects` warns of.
    pub outdated_files: fn() -> Vec<PathBuf>,
}

impl Service {
    /// The tools on offer, in the order of `tools/list`.
    pub fn tools(&self) -> Result<impl Iterator<Item = &'static Tool>> {
        let may_rebuild = self.rebuilds.is_some();
        Ok(tools::all(self.profile)?
            .filter(move |tool| may_rebuild || tool.header.manages != Some(Management::Rebuild)))
    }

    pub fn tool(&self, name: &str) -> Result<&'static Tool> {
        if let Some(tool) = self.tools()?.find(|tool| tool.name == name) {
            return Ok(tool);
        }
        let names: Vec<_> = self.tools()?.map(|tool| tool.name).collect();
        let why = match tools::find(name, Profile::All) {
            Ok(tool) if tool.header.profile > self.profile => ": this server's --profile leaves it out.".to_owned(),
            Ok(_) => ": it needs `serve --allow-rebuild`.".to_owned(),
            Err(_) => format!(".{}", did_you_mean(name, names.iter().copied())),
        };
        Err(anyhow!("there is no tool `{name}` here{why} There are: {}", names.join(", ")))
    }

    /// Starts to watch the projects that should not wait for their first call: the only one, or all that update themselves.
    pub fn watch_ahead(&self) {
        let projects = self.projects.scan().unwrap_or_default();
        if projects.len() == 1 || self.tracking == (Tracking::Watch { auto_update: true }) {
            projects.iter().for_each(|project| _ = self.tracking.watch(project));
        }
    }

    /// The projects that exist, and those that the call asks for. A wrong argument is refused once, not for each.
    pub(super) fn read(&self, tool: &Tool, arguments: &JsonObject) -> Result<(Vec<Arc<Project>>, Wanted)> {
        tool.bind(arguments)?;
        let projects = self.projects.scan()?;
        let wanted = Wanted::read(arguments.get(PROJECT), &projects)?;
        Ok((projects, wanted))
    }

    /// Cancels every build that runs, and waits until each has removed its unfinished file.
    pub fn stop(&self) {
        self.rebuilds.iter().for_each(Rebuilds::stop);
    }
}
