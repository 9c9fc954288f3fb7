//! Many indexes behind one server.

use std::fs;

use gyrfalcon_tests::client::Client;
use serde_json::{Value, json};

use super::{assert_refused, eventually, folder_of, index, piped};
use crate::support::Project;

const MODULE: &str = "CommonModules/Погода/Ext/Module.bsl";

fn roots(client: &mut impl Client, project: Value) -> Value {
    client.call("sql", json!({"query": "SELECT name FROM roots", "project": project})).unwrap()
}

/// A column of `list_projects`.
fn listed(client: &mut impl Client, column: &str) -> Vec<Value> {
    let list = client.call("list_projects", json!({})).unwrap();
    let at = list["columns"].as_array().unwrap().iter().position(|name| name == column).unwrap();
    list["rows"].as_array().unwrap().iter().map(|row| row[at].clone()).collect()
}

#[test]
fn project_is_a_name_a_list_or_a_star() {
    let sample = Project::sample();
    let folder = folder_of(&sample, &["Сад"]);
    let client = &mut piped(&sample, &["--index-dir", "indexes"]);
    assert_eq!(roots(client, Value::Null)["total"], 1);

    folder_of(&sample, &["east"]);
    fs::write(index(&folder, "torn"), &fs::read(&sample.db).unwrap()[..5000]).unwrap();
    assert_refused(&roots(client, Value::Null), "several projects. Pass `project`, one of: east, torn, Сад");
    assert_eq!(roots(client, "сад".into())["rows"], json!([["Сад"]]));
    for outside in ["west", "../index", sample.db.with_extension("").to_str().unwrap()] {
        assert_refused(&roots(client, outside.into()), "has no project");
    }
    for list in [json!(["east", "west", "EAST"]), json!("east, west"), json!(r#"["east", "west"]"#)] {
        let answer = roots(client, list);
        assert_eq!((&answer["projects_queried"], &answer["projects_answered"]), (&json!(2), &json!(1)));
        assert_refused(&answer["by_project"]["west"], "has no project");
    }
    let all = roots(client, "*".into());
    assert!(all["projects_answered"] == 2 && all["by_project"]["Сад"]["total"] == 1);
    assert_refused(&all["by_project"]["torn"], "gyrfalcon build");
    assert_refused(&roots(client, (0..33).map(|n| n.to_string()).collect()), "at most 32");
    assert_eq!(listed(client, "error").iter().map(Value::is_string).collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn deleting_removes_one_index_and_nothing_else() {
    let sample = Project::sample();
    let folder = folder_of(&sample, &["east", "west"]);
    fs::write(index(&folder, "notes"), "not an index").unwrap();
    let client = &mut piped(&sample, &["--index-dir", "indexes"]);
    assert_eq!(roots(client, "east".into())["total"], 1);
    let mut delete = |project: Value| client.call("delete_project", json!({"project": project})).unwrap();
    assert_refused(&delete("*".into()), "one project's name");
    assert_refused(&delete(Value::Null), "needs `project`");
    let statuses = ["east", "east", "../index", "notes"].map(|name| delete(name.into())["status"].take());
    assert_eq!(statuses, ["deleted", "not_found", "not_found", "delete_failed"]);
    assert_eq!(listed(client, "project"), ["notes", "west"]);
    assert!(sample.db.exists() && sample.src.join(MODULE).exists());
}

#[test]
fn a_warm_server_follows_a_rebuild_by_another_process() {
    let sample = Project::sample();
    let mut client = piped(&sample, &[]);
    let mut read = || client.call("read", json!({"method": "Ветер"})).unwrap();
    assert_eq!(read()["found"], 0);
    sample.write(MODULE, "Функция Ветер() Экспорт КонецФункции");
    let _sample = sample.built();
    assert_eq!(read()["line"], 1);
}

#[test]
fn answers_say_when_the_dump_has_moved_on_or_catch_up_with_it() {
    let sample = Project::sample();
    let read = |client: &mut dyn Client| client.call("read", json!({"method": "Ветер"})).unwrap();
    let mut watcher = piped(&sample, &[]);
    eventually(|| read(&mut watcher).get("stale").is_none().then_some(()));
    assert_eq!(listed(&mut watcher, "freshness")[0]["state"], "fresh");

    sample.write(MODULE, "Функция Ветер() Экспорт КонецФункции");
    eventually(|| read(&mut watcher)["stale"].to_string().contains(MODULE).then_some(()));
    assert_eq!(listed(&mut watcher, "freshness")[0]["state"], "behind");
    assert!(sample.call("read", &["method=Ветер"])["stale"].to_string().contains(MODULE));
    assert!(sample.call("list_projects", &[]).to_string().contains("behind"));

    let mut updater = piped(&sample, &["--auto-update"]);
    for client in [&mut updater, &mut watcher] {
        assert_eq!(eventually(|| Some(read(client)).filter(|answer| answer.get("stale").is_none()))["line"], 1);
    }
}
