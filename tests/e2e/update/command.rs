//! `update` and `verify` as a user meets them.

use std::fs;
use std::time::{Duration, SystemTime};

use super::equality::assert_as_rebuilt;
use super::{WATERING, WEATHER, append, update};
use crate::support::{Project, failure, rows, stdout};

const TARGET: &str = "SELECT max(callee) FROM calls WHERE callee_name = 'БудетДождь'";

fn set_time(project: &Project, path: &str, time: SystemTime) {
    fs::File::options().write(true).open(project.src.join(path)).unwrap().set_modified(time).unwrap();
}

fn replace(project: &Project, path: &str, old: &str, new: &str) {
    project.write(path, fs::read_to_string(project.src.join(path)).unwrap().replace(old, new));
}

#[test]
fn incoming_edges_follow_and_an_open_session_sees_it() {
    let sample = Project::sample();
    let (session, ids) = (sample.open(), "SELECT id FROM methods ORDER BY full_name");
    let before = rows(&session, ids).unwrap();
    append(&sample, WEATHER, "\n// Ясно.\n");
    assert!(update(&sample, &[WEATHER]).contains("1 edited, 0 added, 0 removed, 0 linked again"));
    assert_eq!(rows(&session, ids).unwrap(), before);

    let mut open = session.prepare("SELECT name FROM methods").unwrap();
    let mut open = open.query([]).unwrap();
    open.next().unwrap();
    replace(&sample, WEATHER, "БудетДождь", "БудетЛивень");
    let said = update(&sample, &[WEATHER]);
    assert!(said.contains("1 edited, 0 added, 0 removed") && !said.contains(" 0 linked"), "{said}");
    assert_eq!(rows(&session, TARGET).unwrap(), ["Погода.БудетДождь"]);
    drop(open);
    assert_eq!(rows(&session, TARGET).unwrap(), ["-"]);
}

#[test]
fn a_dependent_that_changed_unnamed_is_taken_whole() {
    let sample = Project::sample();
    replace(&sample, WEATHER, "БудетДождь", "БудетЛивень");
    replace(&sample, WATERING, "Полить", "Оросить");
    assert!(update(&sample, &[WEATHER]).contains("2 edited"));
    assert_as_rebuilt(&sample, "an edited dependent");

    replace(&sample, WEATHER, "БудетЛивень", "БудетДождь");
    fs::remove_file(sample.src.join(WATERING)).unwrap();
    assert!(update(&sample, &[WEATHER]).contains("1 removed"));
    assert_as_rebuilt(&sample, "a deleted dependent");
}

#[test]
fn a_touched_file_costs_nothing_twice() {
    let sample = Project::sample();
    set_time(&sample, WEATHER, SystemTime::now() - Duration::from_secs(3600));
    let said = update(&sample, &[]);
    assert!(said.contains("up to date") && said.contains("1 touched"), "{said}");
    let before = fs::read(&sample.db).unwrap();
    assert!(!update(&sample, &[]).contains("touched"));
    assert!(fs::read(&sample.db).unwrap() == before);
    assert_as_rebuilt(&sample, "a touch");
}

#[test]
fn the_same_size_and_time_hide_no_edit_that_is_recent_or_named() {
    let hour = Duration::from_secs(3600);
    for (time, named) in [(SystemTime::now() + hour, &[][..]), (SystemTime::now() - hour, &["CommonModules"])] {
        let sample = Project::copy_of("sample");
        set_time(&sample, WEATHER, time);
        let sample = sample.built();
        replace(&sample, WEATHER, "БудетДождь", "БудетГроза");
        set_time(&sample, WEATHER, time);
        update(&sample, named);
        assert_eq!(sample.rows(TARGET), ["-"]);
    }
}

#[test]
fn garbage_is_compacted_away_and_segments_stay_few() {
    let sample = Project::sample();
    let mut compactions = 0;
    for round in 0..4 {
        let calls: String =
            (0..12_000u64).map(|n| format!("Ф{:x}();\n", (n + round).wrapping_mul(0x9e37_79b9_7f4a_7c15))).collect();
        sample.write("bulk.bsl", calls);
        compactions += update(&sample, &[]).matches("Compacted").count();
        let verified = stdout(sample.run(&["verify"]));
        assert!(verified.contains("segments 1,") || verified.contains("segments 2,"), "{verified}");
    }
    assert!(compactions > 0);
    assert_as_rebuilt(&sample, "compactions");
}

#[cfg(unix)]
#[test]
fn a_session_carries_on_over_a_compaction() {
    let sample = Project::sample();
    let (session, calls) = (sample.open(), "SELECT id, caller_id, callee FROM calls ORDER BY id");
    append(&sample, WATERING, "\n");
    update(&sample, &[]);
    let before = rows(&session, calls).unwrap();
    assert!(update(&sample, &["--compact"]).contains("Compacted"));
    assert_eq!(rows(&session, calls).unwrap(), before);
}

#[test]
fn sources_out_of_reach_are_not_a_deletion() {
    let sample = Project::sample();
    let (before, away) = (fs::read(&sample.db).unwrap(), sample.folder.path().join("away"));
    fs::rename(&sample.src, &away).unwrap();
    assert!(failure(sample.run(&["update"])).contains("--src FOLDER"));
    assert!(failure(sample.run(&["update", WEATHER])).contains("cannot reach the sources"));
    fs::create_dir(&sample.src).unwrap();
    assert!(failure(sample.run(&["update"])).contains("holds no dump"));
    assert!(failure(sample.run(&["update", away.to_str().unwrap()])).contains("outside the indexed folder"));
    assert!(fs::read(&sample.db).unwrap() == before);

    update(&sample, &["--src", away.to_str().unwrap()]);
    assert_as_rebuilt(&Project { src: away, ..sample }, "a moved dump");
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_is_not_a_deletion() {
    for path in [WEATHER, "CommonModules/Погода"] {
        let sample = Project::sample();
        let before = fs::read(&sample.db).unwrap();
        fs::rename(sample.src.join(path), sample.folder.path().join("away")).unwrap();
        std::os::unix::fs::symlink("nowhere", sample.src.join(path)).unwrap();
        let said = failure(sample.run(&["update"]));
        assert!(said.contains(path) && said.contains("not taken for a deletion"), "{said}");
        assert!(fs::read(&sample.db).unwrap() == before);
    }
}

#[test]
fn a_missing_or_foreign_index_is_refused_and_nothing_is_left() {
    let project = Project::copy_of("sample");
    assert!(failure(project.run(&["update"])).contains("index.db"));
    fs::write(&project.db, "text").unwrap();
    assert!(failure(project.run(&["update"])).contains("not a gyrfalcon index"));
    assert_eq!(fs::read_dir(project.folder.path()).unwrap().count(), 2);
}

#[test]
fn verify_finds_a_flip_in_any_block_of_any_generation() {
    let project = Project::empty();
    project.write("a.bsl", "Процедура А() КонецПроцедуры");
    let project = project.built();
    for _ in 0..2 {
        append(&project, "a.bsl", "\nА();");
        update(&project, &[]);
    }
    assert!(stdout(project.run(&["verify"])).contains("is whole"));
    let whole = fs::read(&project.db).unwrap();
    let records = 4096 * whole.chunks(4096).position(|block| block.starts_with(b"gyrfalcn")).unwrap();
    let edges = (records..whole.len()).step_by(4096).flat_map(|block| [block, (block + 4095).min(whole.len() - 1)]);
    for at in [200, records - 1].into_iter().chain(edges) {
        let mut flipped = whole.clone();
        flipped[at] ^= 4;
        fs::write(&project.db, flipped).unwrap();
        assert!(!project.run(&["verify"]).status.success(), "byte {at}");
    }
}

#[test]
fn a_walk_picks_the_same_call_whatever_ids_an_update_gave() {
    let (project, rest) = (Project::empty(), "Процедура Б() Цель(); КонецПроцедуры\nПроцедура Цель() КонецПроцедуры\n");
    project.write("a.bsl", rest);
    let project = project.built();
    project.write(
        "a.bsl",
        format!("Процедура А() Цель(); КонецПроцедуры\n{rest}Процедура Верх() Б(); А(); КонецПроцедуры"),
    );
    update(&project, &[]);
    assert_as_rebuilt(&project, "a method added above the others");
}

#[test]
fn broken_settings_are_named_and_not_taken_for_a_vanished_dump() {
    let sample = Project::sample();
    sample.write(".gyrfalcon/config.toml", "exclude = [");
    let said = failure(sample.run(&["update"]));
    assert!(said.contains("config.toml") && said.contains("Correct the file"), "{said}");
}
