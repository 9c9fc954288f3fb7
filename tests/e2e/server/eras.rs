//! Both eras of the protocol, and the list of tools.

use gyrfalcon_tests::client::{Client, MODERN, Piped, answer, hello, modern};
use serde_json::{Value, json};

use super::{listening, piped, serve};
use crate::support::Project;

const READ: &str = r#"{"name": "read", "arguments": {"method": "Полив.Норма"}}"#;

fn legacy_session(client: &mut dyn Client, greeting: &Value, version: &str) -> String {
    let listed = client.request("tools/list", json!({})).unwrap();
    let called = client.request("tools/call", READ.parse().unwrap()).unwrap();
    assert_eq!(greeting["protocolVersion"], version);
    assert_eq!(answer(&called["result"]).unwrap()["line"], 32);
    for field in ["resultType", "ttlMs", "cacheScope", "_meta", "extensions"] {
        assert!(!format!("{greeting}{listed}{called}").contains(&format!("\"{field}\":")), "{field} in {version}");
    }
    listed["result"]["tools"].to_string()
}

fn modern_session(client: &mut dyn Client) -> String {
    let mut ask = |method, params| client.request(method, modern(params)).unwrap()["result"].take();
    let found = ask("server/discover", json!({}));
    let listed = ask("tools/list", json!({}));
    let called = ask("tools/call", READ.parse().unwrap());
    assert!(found["supportedVersions"].as_array().unwrap().contains(&MODERN.into()));
    assert!(found["capabilities"]["extensions"]["io.modelcontextprotocol/tasks"].is_object());
    assert!(listed["ttlMs"].as_u64() > Some(0) && listed["cacheScope"] == "private");
    assert_eq!(answer(&called).unwrap()["line"], 32);
    for result in [&found, &listed, &called] {
        assert_eq!(result["resultType"], "complete");
        assert_eq!(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "gyrfalcon");
    }
    listed["tools"].to_string()
}

#[test]
fn every_revision_works_on_both_transports_and_sees_the_same_tools() {
    let sample = Project::sample();
    let start = || Piped::start(&mut serve(&sample, &["--allow-rebuild"])).unwrap();
    let server = listening(&sample, &["--allow-rebuild"]);
    let mut http = server.connect().unwrap();
    let tools = modern_session(&mut start());
    assert_eq!(modern_session(&mut http), tools);
    for version in ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"] {
        let mut stdio = start();
        let greeting = stdio.initialize(version).unwrap();
        assert_eq!(legacy_session(&mut stdio, &greeting, version), tools);
        let greeting = http.request("initialize", hello(version)).unwrap();
        assert_eq!(legacy_session(&mut http, &greeting["result"], version), tools);
    }
}

#[test]
fn the_list_of_tools_is_small_and_each_takes_a_project() {
    let listed = piped(&Project::sample(), &["--allow-rebuild"]).request("tools/list", json!({})).unwrap();
    assert!(listed.to_string().len() < 14_000, "{} bytes", listed.to_string().len());
    for tool in listed["result"]["tools"].as_array().unwrap() {
        let name = tool["name"].as_str().unwrap();
        let schema = &tool["inputSchema"];
        let needs_project = schema["required"].as_array().is_some_and(|names| names.contains(&"project".into()));
        assert!(schema["properties"]["project"].is_object(), "{name}");
        assert_eq!(
            needs_project,
            ["kb_1c", "project_practices", "delete_project", "upgrade"].contains(&name),
            "{name}"
        );
        assert_eq!(tool["annotations"]["readOnlyHint"], !["delete_project", "rebuild_index"].contains(&name), "{name}");
    }
}

#[test]
fn a_tool_that_is_not_on_offer_cannot_be_called() {
    let sample = Project::sample();
    let cases = [("analysis", "delete_project", "--profile"), ("all", "rebuild_index", "--allow-rebuild")];
    for (profile, tool, cause) in cases {
        let call = json!({"name": tool, "arguments": {"project": "index"}});
        let reply = piped(&sample, &["--profile", profile]).request("tools/call", call).unwrap();
        assert!(reply["error"]["code"] == -32602 && reply["error"]["message"].as_str().unwrap().contains(cause));
    }
    assert!(sample.db.exists());
}
