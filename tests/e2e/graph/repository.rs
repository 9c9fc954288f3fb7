//! Real git repositories, and what an index records of them.

use std::path::Path;
use std::process::Command;

use crate::support::{Project, gyrfalcon, stdout};

const GIT_FACTS: &str = "SELECT value FROM index_meta WHERE key LIKE 'git%' AND value NOT NULL ORDER BY key";

pub fn git(folder: &Path, arguments: &[&str]) -> String {
    let settings = ["user.name=Test", "user.email=test@example.com", "core.autocrlf=false", "commit.gpgsign=false"];
    let mut command = Command::new("git");
    command.args(settings.iter().flat_map(|setting| ["-c", setting])).args(arguments).current_dir(folder);
    stdout(command.output().unwrap())
}

/// Commits everything in a folder, and gives the commit's id.
pub fn commit_all(folder: &Path) -> String {
    git(folder, &["add", "-A"]);
    git(folder, &["commit", "-q", "--allow-empty", "-m", "step"]);
    git(folder, &["rev-parse", "HEAD"]).trim().to_owned()
}

#[test]
fn the_commit_and_branch_are_recorded_however_git_stores_refs() {
    for format in ["files", "reftable"] {
        let project = Project::copy_of("sample");
        // A git before 2.45 has no reftable, and ignores the variable.
        let mut init = Command::new("git");
        init.args(["init", "-qb", "сад"]).env("GIT_DEFAULT_REF_FORMAT", format).current_dir(&project.src);
        stdout(init.output().unwrap());
        let project = project.built();
        assert_eq!(project.rows(GIT_FACTS), ["сад"], "{format}, before the first commit");
        let commit = commit_all(&project.src);
        git(&project.src, &["pack-refs", "--all"]);
        stdout(project.run(&["update"]));
        assert_eq!(project.rows(GIT_FACTS), ["сад", &commit], "{format}");
    }
}

#[test]
fn a_build_works_where_git_is_not_installed() {
    let project = Project::copy_of("sample");
    git(&project.src, &["init", "-q"]);
    commit_all(&project.src);
    let mut build = gyrfalcon();
    build.arg("build").arg(&project.src).arg("--out").arg(&project.db).env("PATH", project.folder.path());
    stdout(build.output().unwrap());
    assert_eq!(project.rows(GIT_FACTS), [""; 0]);
    assert_eq!(project.call("read", &["method=Полив.Норма"])["line"], 32);
}
