//! An index follows its dump when either is copied, replaced or reached through a link.

use std::fs;

use gyrfalcon_tests::client::Client;
use serde_json::json;

use super::{WEATHER, append, update};
use crate::server::piped;
use crate::support::{Project, copy_folder, failure, stdout};

const SNOW: &str = "\nФункция БудетСнег() Экспорт КонецФункции\n";
const HAS_SNOW: &str = "SELECT count(*) FROM methods WHERE name = 'БудетСнег'";

#[test]
fn the_index_of_a_copied_project_reads_the_copy() {
    let (original, copy) = (Project::sample(), Project::empty());
    copy_folder(original.folder.path(), copy.folder.path());
    append(&copy, WEATHER, SNOW);
    let canonical = copy.src.canonicalize().unwrap();
    // Windows puts this before a canonical path, and the product shows paths without it.
    let copied = canonical.to_str().unwrap().trim_start_matches(r"\\?\");
    assert!(failure(copy.run(&["check"])).contains("stale"));
    let listed = piped(&copy, &[]).call("list_projects", json!({})).unwrap();
    assert_eq!(listed["rows"][0][3], json!(copied));
    assert!(update(&copy, &[]).contains(&format!("source: {copied}")));
    assert_eq!((copy.rows(HAS_SNOW), original.rows(HAS_SNOW)), (vec!["1".into()], vec!["0".into()]));
    assert_eq!(copy.rows("SELECT value FROM index_meta WHERE key = 'source_path'"), [copied]);
}

#[test]
fn an_index_that_is_copied_alone_keeps_its_dump() {
    let mut original = Project::copy_of("sample");
    original.db = original.src.join("index.db");
    let (original, elsewhere) = (original.built(), Project::empty());
    elsewhere.write("чужой.bsl", "");
    fs::copy(&original.db, &elsewhere.db).unwrap();
    append(&original, WEATHER, SNOW);
    assert!(update(&elsewhere, &[]).contains("1 edited, 0 added, 0 removed"));
}

#[cfg(unix)]
#[test]
fn a_file_that_is_written_again_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;

    let sample = Project::sample();
    let export = sample.folder.path().join("plain.db");
    let exporting = ["export", "--out", export.to_str().unwrap()];
    let building = ["build", sample.src.to_str().unwrap(), "--out", sample.db.to_str().unwrap()];
    let baseline = sample.folder.path().join("baseline.json");
    let accepting = ["check", "--write-baseline", baseline.to_str().unwrap()];
    stdout(sample.run(&exporting));
    stdout(sample.run(&accepting));
    for (file, command) in [
        (&sample.db, &building[..]),
        (&sample.db, &["update", "--compact"]),
        (&export, &exporting),
        (&baseline, &accepting),
    ] {
        fs::set_permissions(file, fs::Permissions::from_mode(0o600)).unwrap();
        stdout(sample.run(command));
        assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o777, 0o600, "{command:?}");
    }
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use gyrfalcon_tests::client::Piped;

    use super::*;
    use crate::server::eventually;

    /// Waits until the server is fresh, watches, and has this many such methods.
    #[track_caller]
    fn sees(client: &mut Piped, count: u32) {
        eventually(|| {
            let answer = client.call("sql", json!({"query": HAS_SNOW})).unwrap();
            (answer.get("stale").is_none() && answer["rows"][0][0] == count).then_some(())
        });
        assert_eq!(client.call("list_projects", json!({})).unwrap()["rows"][0][1]["watching"], true);
    }

    #[test]
    fn a_replaced_parent_and_a_switched_root_are_noticed() {
        let mut project = Project::empty();
        let top = project.folder.path().to_owned();
        let (plain, snowy) = (Project::copy_of("sample"), Project::copy_of("sample"));
        append(&snowy, WEATHER, SNOW);
        copy_folder(&plain.src, &top.join("first/cf"));
        copy_folder(&snowy.src, &top.join("second/cf"));
        project.src = top.join("current");
        symlink("first/cf", &project.src).unwrap();
        let project = project.built();
        let client = &mut piped(&project, &["--auto-update"]);
        sees(client, 0);

        fs::rename(top.join("first"), top.join("old")).unwrap();
        fs::rename(top.join("second"), top.join("first")).unwrap();
        sees(client, 1);
        symlink("old/cf", top.join("next")).unwrap();
        fs::rename(top.join("next"), &project.src).unwrap();
        sees(client, 0);
        append(&project, WEATHER, SNOW);
        sees(client, 1);
    }

    #[test]
    fn edits_behind_links_are_noticed_even_if_the_link_is_new() {
        let project = Project::copy_of("sample");
        let outside = project.folder.path().join("Погода.bsl");
        fs::rename(project.src.join(WEATHER), &outside).unwrap();
        symlink(&outside, project.src.join(WEATHER)).unwrap();
        let project = project.built();
        let client = &mut piped(&project, &["--auto-update"]);
        sees(client, 0);
        fs::write(&outside, SNOW).unwrap();
        sees(client, 1);

        let shared = project.folder.path().join("общее");
        fs::create_dir(&shared).unwrap();
        fs::write(shared.join("а.bsl"), SNOW).unwrap();
        symlink(&shared, project.src.join("общее")).unwrap();
        sees(client, 2);
        fs::write(shared.join("б.bsl"), SNOW).unwrap();
        sees(client, 3);
    }

    #[test]
    fn a_dump_that_cannot_be_watched_is_never_called_fresh_unseen() {
        let project = Project::sample();
        (0..2001).for_each(|number| symlink("Configuration.xml", project.src.join(format!("{number}.link"))).unwrap());
        let client = &mut piped(&project, &[]);
        let mut ask = || client.call("sql", json!({"query": HAS_SNOW})).unwrap();
        eventually(|| ask()["stale"]["reason"].as_str().filter(|why| why.contains("over 2000 links")).map(drop));
        append(&project, WEATHER, SNOW);
        assert!(ask().get("stale").is_some());
    }
}
