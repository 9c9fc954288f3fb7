//! An updated index answers as a rebuilt one, whatever happens on the way.

mod command;
mod crashes;
pub mod equality;
mod freshness;
mod places;
mod random_edits;

use crate::support::Project;

const WEATHER: &str = "CommonModules/Погода/Ext/Module.bsl";
const WATERING: &str = "CommonModules/Полив/Ext/Module.bsl";

/// Runs `update`, which must succeed, and returns what it said.
#[track_caller]
fn update(project: &Project, arguments: &[&str]) -> String {
    let output = project.run(&[&["update"], arguments].concat());
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{said}");
    said
}

fn append(project: &Project, path: &str, text: &str) {
    let old = std::fs::read(project.src.join(path)).unwrap();
    project.write(path, [&old, text.as_bytes()].concat());
}
