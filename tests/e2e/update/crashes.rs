//! Killed writers, failed writes and second writers, under readers.

use std::fs;
use std::process::{Child, Stdio};
#[cfg(unix)]
use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Instant,
};

use super::{WEATHER, update};
use crate::support::{Project, failure, gyrfalcon, rows, stdout};

/// Two tables and two files, which agree in any whole generation.
const VERSION: &str = "SELECT (SELECT substr(name, 2) FROM methods WHERE name LIKE 'V%'),
    (SELECT substr(callee, 9) FROM calls WHERE callee_name LIKE 'V%')";

fn write_version(project: &Project, version: u32) {
    project.write(WEATHER, format!("Процедура V{version}() Экспорт КонецПроцедуры"));
    project.write(super::WATERING, format!("Процедура А() Погода.V{version}(); КонецПроцедуры"));
}

fn version(connection: &rusqlite::Connection) -> rusqlite::Result<u32> {
    let row = rows(connection, VERSION)?.remove(0);
    let (declared, called) = row.split_once('|').unwrap();
    assert_eq!(declared, called);
    Ok(declared.parse().unwrap())
}

/// A build, an update or an update with a compaction.
#[cfg(unix)]
fn writer(project: &Project, kind: u32) -> Vec<String> {
    let (src, db) = (project.src.to_str().unwrap(), project.db.to_str().unwrap());
    let arguments: &[&str] = match kind % 3 {
        0 => &["build", src, "--out", db],
        1 => &["update", "--db", db],
        _ => &["update", "--compact", "--db", db],
    };
    arguments.iter().map(|&argument| argument.to_owned()).collect()
}

fn spawn(arguments: &[String]) -> Child {
    gyrfalcon().args(arguments).stderr(Stdio::null()).spawn().unwrap()
}

/// Runs work while a session keeps reading. It must only ever see whole generations, and none older than before.
#[cfg(unix)]
fn under_a_reader(project: &Project, work: impl FnOnce()) {
    struct Stop<'a>(&'a AtomicBool);
    impl Drop for Stop<'_> {
        fn drop(&mut self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }
    let is_done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let (mut session, mut last) = (project.open(), 0);
            while !is_done.load(Ordering::Relaxed) {
                match version(&session) {
                    Ok(seen) => assert!(std::mem::replace(&mut last, seen) <= seen),
                    Err(error) if error.to_string().contains("open it again") => session = project.open(),
                    Err(error) => panic!("{error}"),
                }
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
        });
        let _stop = Stop(&is_done);
        work();
    });
}

fn assert_cleans_up(project: &Project, latest: u32) {
    update(project, &[]);
    assert_eq!(version(&project.open()).unwrap(), latest);
    stdout(project.run(&["verify"]));
    assert_eq!(fs::read_dir(project.folder.path()).unwrap().count(), 2);
}

fn project() -> Project {
    let project = Project::copy_of("sample");
    write_version(&project, 0);
    project.built()
}

#[cfg(unix)]
#[test]
fn a_killed_writer_leaves_the_old_generation_or_the_new() {
    let project = project();
    under_a_reader(&project, || {
        let (mut next, mut kills, mut lengths) = (0, 0, [None; 3]);
        while kills < 200 {
            let old = version(&project.open()).unwrap();
            next += 1;
            write_version(&project, next);
            let (started, mut child) = (Instant::now(), spawn(&writer(&project, next)));
            // The first run of each kind shows how long one takes. Golden-ratio steps then cover that time evenly.
            let length = &mut lengths[next as usize % 3];
            if let Some(length) = length.filter(|_| next % 50 > 2) {
                std::thread::sleep(std::time::Duration::mul_f64(length, (f64::from(next) * 0.618_034).fract()));
                child.kill().unwrap();
            }
            if child.wait().unwrap().success() {
                *length = Some(started.elapsed());
            } else {
                kills += 1;
            }
            assert!([old, next].contains(&version(&project.open()).unwrap()));
            if next % 20 == 0 {
                assert_cleans_up(&project, next);
            }
        }
        assert_cleans_up(&project, next);
    });
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_generation_or_the_new() {
    let project = project();
    under_a_reader(&project, || {
        let mut failures = 0;
        for next in 1..=18 {
            write_version(&project, next);
            // The limit, in blocks of 512 bytes, falls in what a build writes or in what an update appends.
            let size = fs::metadata(&project.db).unwrap().len() / 512;
            let limit = if next % 3 == 0 { size * u64::from(next) / 24 } else { size + u64::from(next) * 4 };
            let limited = format!("trap '' XFSZ; ulimit -f {limit}; exec \"$0\" \"$@\"");
            let mut command = std::process::Command::new("sh");
            let output = command
                .args(["-c", &limited])
                .arg(gyrfalcon().get_program())
                .args(writer(&project, next))
                .output()
                .unwrap();
            let seen = version(&project.open()).unwrap();
            assert!(seen == next || seen == next - 1 && !output.status.success());
            if !output.status.success() {
                assert!(failure(output).contains("free disk space"));
                failures += 1;
            }
            assert_cleans_up(&project, next);
        }
        assert!(failures >= 6, "{failures}");
    });
}

#[test]
fn a_second_writer_is_refused_and_a_dead_one_is_not_in_the_way() {
    let project = project();
    let slow = Project::empty();
    (0..300).for_each(|n| slow.write(&format!("{n}.bsl"), "А(Б.В(1));\n".repeat(5000)));
    let mut holder =
        spawn(&["build", slow.src.to_str().unwrap(), "--out", project.db.to_str().unwrap()].map(str::to_owned));
    while !project.db.with_extension("db.building").exists() {
        assert!(holder.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    let refusals = [project.run(&["update"]), project.build()];
    holder.kill().unwrap();
    holder.wait().unwrap();
    for said in refusals.map(failure) {
        assert!(said.contains(&format!("pid {}, build, started at 2", holder.id())), "{said}");
    }
    assert_cleans_up(&project, 0);
}
