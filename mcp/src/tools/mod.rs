//! Tools: each is one SQL template in `sql/tools/`, run by one generic runner.
//!
//! `docs/architecture.md` describes the template format.

mod answer;
mod arguments;
mod runner;
mod template;

use std::sync::LazyLock;

use gyrfalcon_store::Interrupt;
use include_dir::{Dir, include_dir};

use crate::database::Pool;

pub use answer::{Answer, Table};
pub use arguments::{JsonObject, PROJECT, Variables};
pub use runner::{budget, run};
pub use template::{Management, Profile, ProjectRule, Tool};

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../sql/tools");

static TOOLS: LazyLock<Result<Vec<Tool>, String>> = LazyLock::new(|| {
    let parse = |file: &'static include_dir::File| {
        let name = file.path().file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        Tool::parse(name, file.contents_utf8().unwrap_or_default())
            .map_err(|error| format!("sql/tools/{name}.sql: {error:#}"))
    };
    let mut tools = TEMPLATES.files().map(parse).collect::<Result<Vec<_>, _>>()?;
    tools.sort_by_key(|tool| tool.header.position);
    Ok(tools)
});

/// The tools of a profile, in the order of `tools/list`.
pub fn all(profile: Profile) -> anyhow::Result<impl Iterator<Item = &'static Tool> + Clone> {
    let tools = TOOLS.as_ref().map_err(|error| anyhow::anyhow!("{error}"))?;
    Ok(tools.iter().filter(move |tool| tool.header.profile <= profile))
}

pub fn find(name: &str, profile: Profile) -> anyhow::Result<&'static Tool> {
    let tools = all(profile)?;
    tools.clone().find(|tool| tool.name == name).ok_or_else(|| {
        anyhow::anyhow!(
            "there is no tool `{name}` here. There are: {}",
            tools.map(|tool| tool.name).collect::<Vec<_>>().join(", ")
        )
    })
}

/// Runs a tool on a warm connection, and once more if the index was rebuilt under it.
pub fn run_pooled(tool: &Tool, pool: &Pool, arguments: &JsonObject, cancel: &Interrupt) -> Answer {
    let attempt = || {
        let answer = pool.with(|connection| run(tool, connection, arguments, cancel));
        answer.unwrap_or_else(|error| Answer::error(error.to_string()))
    };
    let build = pool.build_id().ok();
    let answer = attempt();
    if answer.is_error && pool.build_id().ok() != build { attempt() } else { answer }
}
