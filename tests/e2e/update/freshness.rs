//! What a running server says about changes, and what it does about them.

use std::fs;

use gyrfalcon_tests::client::{Client, Piped};
use serde_json::{Value, json};

use super::equality::assert_as_rebuilt;
use super::{WATERING, WEATHER, append, update};
use crate::graph::repository::{commit_all, git};
use crate::server::{eventually, piped};
use crate::support::{Project, stdout};

const SNOW: &str = "\nФункция БудетСнег() Экспорт КонецФункции\n";

fn ask(client: &mut Piped) -> Value {
    client.call("sql", json!({"query": "SELECT name FROM methods WHERE name = 'БудетСнег'"})).unwrap()
}

/// The first answer that passes a test. Events take a moment to arrive.
fn answer_when(client: &mut Piped, is_wanted: impl Fn(&Value) -> bool) -> Value {
    eventually(|| Some(ask(client)).filter(&is_wanted))
}

fn fresh(client: &mut Piped) -> Value {
    answer_when(client, |answer| answer.get("stale").is_none())
}

fn behind(client: &mut Piped, files: u32) -> Value {
    answer_when(client, |answer| answer["stale"]["changed_files"] == files)["stale"].take()
}

fn status(client: &mut Piped) -> Value {
    client.call("list_projects", json!({})).unwrap()["rows"][0][1].take()
}

#[test]
fn changes_before_and_after_the_start_are_told_until_an_update() {
    let sample = Project::sample();
    append(&sample, WEATHER, SNOW);
    let client = &mut piped(&sample, &[]);
    assert_eq!(behind(client, 1)["examples"], json!([WEATHER]));

    let watering = fs::read(sample.src.join(WATERING)).unwrap();
    append(&sample, WATERING, "\n");
    sample.write("CommonModules/Град/Ext/Module.bsl", "");
    sample.write("CommonModules/Погода/Ext/Module.bsl.tmp", "");
    assert!(behind(client, 3)["age_seconds"].is_u64());
    let listed = status(client);
    let told = ["state", "changed_before_start", "changed_while_running", "watching"].map(|key| listed[key].clone());
    assert_eq!(told, [json!("behind"), json!(1), json!(2), json!(true)]);

    sample.write(WATERING, watering);
    fs::remove_dir_all(sample.src.join("CommonModules/Град")).unwrap();
    behind(client, 1);
    assert_eq!(ask(client)["total"], 0);
    update(&sample, &[]);
    assert_eq!(fresh(client)["total"], 1);
    eventually(|| (status(client)["state"] == "fresh").then_some(()));
}

#[cfg(unix)]
#[test]
fn a_vanished_folder_cannot_be_checked_and_is_watched_again_when_it_is_back() {
    let sample = Project::sample();
    append(&sample, WEATHER, SNOW);
    let client = &mut piped(&sample, &["--auto-update"]);
    assert_eq!(fresh(client)["total"], 1);
    let away = sample.folder.path().join("away");
    fs::rename(&sample.src, &away).unwrap();
    assert_eq!(answer_when(client, |answer| answer["stale"]["state"] == "cannot_check")["total"], 1);
    fs::rename(&away, &sample.src).unwrap();
    fresh(client);
    assert_eq!(status(client)["watching"], true);
    sample.write(WEATHER, "");
    answer_when(client, |answer| answer["total"] == 0);
}

#[test]
fn automatic_updates_outlast_a_storm_and_a_busy_index() {
    let sample = Project::sample();
    let client = &mut piped(&sample, &["--auto-update"]);
    fresh(client);
    let lock = fs::File::create(sample.db.with_extension("db.lock")).unwrap();
    lock.lock().unwrap();
    for n in 0..300 {
        sample
            .write(&format!("storm/{}/{n}.bsl", n % 7), format!("Процедура П{n}() Погода.БудетСнег(); КонецПроцедуры"));
    }
    append(&sample, WEATHER, SNOW);
    let is_refused =
        |answer: &Value| answer["stale"]["advice"].as_str().is_some_and(|why| why.contains("another gyrfalcon"));
    assert_eq!(answer_when(client, is_refused)["total"], 0);
    drop(lock);
    answer_when(client, |answer| answer["total"] == 1 && answer.get("stale").is_none());
    assert_as_rebuilt(&sample, "automatic updates");
}

#[test]
fn the_repository_is_followed_through_a_worktree_and_a_detached_head() {
    let original = Project::copy_of("sample");
    git(&original.src, &["init", "-q"]);
    let first = commit_all(&original.src);
    let mut sample = Project::empty();
    sample.src = sample.folder.path().join("worktree");
    git(&original.src, &["worktree", "add", "-qb", "work", sample.src.to_str().unwrap()]);
    let sample = sample.built();
    let client = &mut piped(&sample, &[]);
    fresh(client);
    assert_eq!(status(client)["git_branch"], "work");

    git(&sample.src, &["checkout", "-q", "--detach"]);
    append(&sample, WEATHER, SNOW);
    let second = commit_all(&sample.src);
    let moved = format!("indexed at {} (work), now at {} (no branch)", &first[..10], &second[..10]);
    answer_when(client, |answer| answer["stale"]["git"] == moved);
    stdout(sample.build());
    assert_eq!(fresh(client)["total"], 1);
    assert_eq!(status(client)["git_commit"], second);

    // A commit that changes no file gives no event in the dump.
    let third = commit_all(&sample.src);
    eventually(|| (status(client)["git_commit"] == third).then_some(()));
}

#[cfg(target_os = "linux")]
#[test]
fn an_overflowing_watch_says_so_and_loses_no_change() {
    let queue: usize = fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap().trim().parse().unwrap();
    if queue > 100_000 {
        return eprintln!("skipped: the queue of {queue} events takes too long to fill");
    }
    let sample = Project::sample();
    let client = &mut piped(&sample, &[]);
    fresh(client);
    let server = client.process.0.id();
    let signal = |name: &str| {
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -{name} {server}")])
                .status()
                .unwrap()
                .success()
        );
    };
    let mut noise = ["a.tmp", "b.tmp"].map(|name| fs::File::create(sample.src.join(name)).unwrap());
    signal("STOP");
    (0..queue * 2).for_each(|n| std::io::Write::write_all(&mut noise[n % 2], b".").unwrap());
    append(&sample, WEATHER, SNOW);
    signal("CONT");
    behind(client, 1);
    assert!(status(client)["reason"].as_str().unwrap().contains("overflowed"));
}
