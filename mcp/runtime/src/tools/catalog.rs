//! The tools that are built into the program.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::template::{Profile, Tool};
use crate::spelling::did_you_mean;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../sql/tools");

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
        let names: Vec<_> = tools.map(|tool| tool.name).collect();
        let guess = did_you_mean(name, names.iter().copied());
        anyhow::anyhow!("there is no tool `{name}` here.{guess} There are: {}", names.join(", "))
    })
}
