//! The server, seen on the wire.

mod eras;
mod http;
mod limits;
mod mishaps;
mod projects;
mod rebuild;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use gyrfalcon_tests::client::{Listening, Piped};
use serde_json::Value;

use crate::support::{Project, gyrfalcon};

/// `serve`, kept away from the real home folder and token.
fn serve(project: &Project, arguments: &[&str]) -> Command {
    let mut command = gyrfalcon();
    let home = project.folder.path();
    command.arg("serve").args(arguments).current_dir(home).env("GYRFALCON_DB", &project.db);
    command.env_remove("GYRFALCON_TOKEN").env("GYRFALCON_CACHE_DIR", home.join("cache")).env("HOME", home);
    command
}

pub fn piped(project: &Project, arguments: &[&str]) -> Piped {
    let mut client = Piped::start(&mut serve(project, arguments)).unwrap();
    client.initialize("2025-11-25").unwrap();
    client
}

fn listening(project: &Project, arguments: &[&str]) -> Listening {
    Listening::start(serve(project, arguments).args(["--http", "--port", "0"])).unwrap()
}

/// Makes the folder `indexes` beside a project's index, with a copy of it under each name.
fn folder_of(project: &Project, names: &[&str]) -> PathBuf {
    let folder = project.folder.path().join("indexes");
    std::fs::create_dir_all(&folder).unwrap();
    names.iter().for_each(|name| _ = std::fs::copy(&project.db, index(&folder, name)).unwrap());
    folder
}

fn index(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.db"))
}

#[track_caller]
fn assert_refused(answer: &Value, cause: &str) {
    assert!(answer["error"].as_str().is_some_and(|error| error.contains(cause)), "no `{cause}` in {answer}");
}

/// Asks until there is an answer.
pub fn eventually<T>(mut ask: impl FnMut() -> Option<T>) -> T {
    for _ in 0..4000 {
        if let Some(answer) = ask() {
            return answer;
        }
        std::thread::sleep(Duration::from_millis(25));
    }
    panic!("it never happened")
}
