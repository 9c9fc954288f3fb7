//! MCP over standard input and output.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Project, gyrfalcon};

#[test]
fn a_client_lists_and_calls_the_tools_of_its_profile() {
    let sample = Project::sample();
    let mut command = gyrfalcon();
    command.args(["serve", "--profile", "scout", "--db"]).arg(&sample.db).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut server = command.spawn().unwrap();
    let (mut input, mut lines) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()).lines());
    let mut ask = |method: &str, params: Value| -> Value {
        writeln!(input, "{}", json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params})).unwrap();
        let reply = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
        if method == "initialize" {
            writeln!(input, "{}", json!({"jsonrpc": "2.0", "method": "notifications/initialized"})).unwrap();
        }
        reply
    };
    let hello =
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
    assert_eq!(ask("initialize", hello)["result"]["serverInfo"]["name"], "gyrfalcon");

    let listed = ask("tools/list", json!({}));
    let names: Vec<_> =
        listed["result"]["tools"].as_array().unwrap().iter().map(|tool| tool["name"].as_str().unwrap()).collect();
    assert!(names.contains(&"read") && !names.contains(&"sql"), "{names:?}");
    assert_eq!(ask("tools/call", json!({"name": "sql", "arguments": {"query": "SELECT 1"}}))["error"]["code"], -32602);

    let read = ask("tools/call", json!({"name": "read", "arguments": {"method": "Полив.Норма"}}));
    let answer: Value = serde_json::from_str(read["result"]["content"][0]["text"].as_str().unwrap()).unwrap();
    assert_eq!(answer["line"], 32);
    assert_eq!(ask("tools/call", json!({"name": "read"}))["result"]["isError"], true);
    drop(input);
    assert!(server.wait().unwrap().success());
}
