//! From the files of a harness to the changes in them.

use std::path::PathBuf;

use crate::change::Change;
use crate::harness::{Harness, Home};
use crate::items::Item;
use crate::launch::Launch;
use crate::{json, stamp, toml};

/// What would make a harness use the server, or without a launch, stop using it. Nothing is written.
pub fn plan(harness: Harness, home: &Home, launch: Option<&Launch>, force: bool) -> Vec<Change> {
    let change = |(path, item): (PathBuf, Item)| match item {
        Item::JsonServer(section) => {
            let entry = launch.map(|launch| launch.entry(harness));
            Change::of(path, "server", |old| json::set_server(old, section, entry))
        }
        Item::TomlServer => {
            Change::of(path, "server", |old| toml::set_server(old, launch.map(|launch| launch.entry(harness))))
        }
        Item::Hooks(matcher) => Change::of(path, "hooks", |old| json::set_hooks(old, harness, matcher, launch)),
        Item::Text(text) => Change::of(path, text.label(), |old| {
            let body = launch.map(|launch| text.render(harness, Some(launch))).transpose()?;
            stamp::replace(old, body, text.comment(harness), force)
        }),
    };
    harness.items(home).into_iter().map(change).collect()
}

/// The installed files that another version of this program wrote.
pub fn outdated_files() -> Vec<PathBuf> {
    let Ok(home) = Home::find() else { return Vec::new() };
    let outdated = |harness: Harness| {
        harness.items(&home).into_iter().filter_map(move |(path, item)| {
            let Item::Text(text) = item else { return None };
            let installed = std::fs::read_to_string(&path).ok()?;
            // A text that depends on how the server is launched can only be told by its version.
            stamp::is_outdated(&installed, text.render(harness, None).ok().as_deref()).then_some(path)
        })
    };
    Harness::ALL.into_iter().flat_map(outdated).collect()
}
