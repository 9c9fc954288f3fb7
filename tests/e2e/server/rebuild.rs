//! `rebuild_index`, as a task and by polling.

use gyrfalcon_tests::client::{Client, answer, modern};
use serde_json::{Value, json};

use super::{assert_refused, eventually, folder_of, index, listening, piped};
use crate::support::Project;

const ARGUMENTS: [&str; 5] = ["--index-dir", "indexes", "--allow-rebuild", "--source-root", "выгрузка 1С"];

fn polled(client: &mut impl Client, arguments: &Value) -> Value {
    let is_over = |report: &Value| report["status"] != "running" && report["status"] != "cancelling";
    eventually(|| client.call("rebuild_index", arguments.clone()).ok().filter(is_over))
}

fn ask(client: &mut impl Client, method: &str, params: Value) -> Value {
    client.request(method, modern(params)).unwrap()["result"].take()
}

fn ended(client: &mut impl Client, id: &Value) -> Value {
    eventually(|| Some(ask(client, "tasks/get", json!({"taskId": id}))).filter(|task| task["status"] != "working"))
}

#[test]
fn a_client_without_tasks_polls_and_stays_inside_the_folders() {
    let sample = Project::sample();
    let folder = folder_of(&sample, &[]);
    let client = &mut piped(&sample, &ARGUMENTS);
    for src in ["..", "Catalogs/../..", sample.folder.path().to_str().unwrap(), "nothing"] {
        assert_refused(&polled(client, &json!({"project": "new", "src": src})), "under --source-root");
    }
    for name in ["../new", "a/b", "a\\b", "C:new", ".hidden", "NUL"] {
        assert_refused(&polled(client, &json!({"project": name, "src": "."})), "a project's name");
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
    assert_eq!(polled(client, &json!({"project": "new", "src": sample.src}))["status"], "completed");
    assert_refused(&polled(client, &json!({"project": "new", "src": "Catalogs"})), "another folder");

    sample.write("CommonModules/Погода/Ext/Module.bsl", "Функция Ветер() Экспорт КонецФункции");
    assert_eq!(polled(client, &json!({}))["status"], "completed");
    assert_eq!(client.call("read", json!({"method": "Ветер"})).unwrap()["line"], 1);
    assert_eq!(sample.call("rebuild_index", &[])["status"], "completed");
}

#[test]
fn a_modern_client_gets_a_task_that_it_can_follow_and_cancel() {
    let sample = Project::sample();
    let before = std::fs::read(index(&folder_of(&sample, &["east", "west"]), "west")).unwrap();
    let server = listening(&sample, &ARGUMENTS);
    let client = &mut server.connect().unwrap();
    let rebuild = |project| json!({"name": "rebuild_index", "arguments": {"project": project}});
    // Builds take turns, and this module makes the first last until the second has been cancelled.
    sample.write(
        "CommonModules/Погода/Ext/Module.bsl",
        format!("Процедура А()\n{}КонецПроцедуры", "Б = В + 1;\n".repeat(200_000)),
    );
    let east = ask(client, "tools/call", rebuild("east"));
    let west = ask(client, "tools/call", rebuild("west"));
    assert_eq!(east["resultType"], "task");
    assert_eq!(ask(client, "tasks/cancel", json!({"taskId": west["taskId"]}))["resultType"], "complete");
    let update = json!({"taskId": east["taskId"], "inputResponses": {}});
    assert_eq!(ask(client, "tasks/update", update)["resultType"], "complete");

    assert_eq!(answer(&ended(client, &east["taskId"])["result"]).unwrap()["status"], "completed");
    assert_eq!(ended(client, &west["taskId"])["status"], "cancelled");
    assert!(std::fs::read(index(&folder_of(&sample, &[]), "west")).unwrap() == before);
    assert_eq!(client.request("tasks/get", modern(json!({"taskId": "none"}))).unwrap()["error"]["code"], -32602);
}
