//! MCP over standard input and output.

use gyrfalcon_tests::client::{Client, Piped};
use serde_json::json;

use crate::support::{Project, gyrfalcon, stdout};

#[test]
fn a_client_lists_and_calls_the_tools_of_its_profile() {
    let sample = Project::sample();
    let mut client = Piped::start(gyrfalcon().args(["serve", "--profile", "scout", "--db"]).arg(&sample.db)).unwrap();
    assert_eq!(client.initialize("2025-06-18").unwrap()["serverInfo"]["name"], "gyrfalcon");

    let listed = client.request("tools/list", json!({})).unwrap();
    let names: Vec<_> =
        listed["result"]["tools"].as_array().unwrap().iter().map(|tool| tool["name"].as_str().unwrap()).collect();
    assert!(names.contains(&"read") && !names.contains(&"sql"), "{names:?}");
    let hidden = client.request("tools/call", json!({"name": "sql", "arguments": {"query": "SELECT 1"}})).unwrap();
    assert_eq!(hidden["error"]["code"], -32602);

    assert_eq!(client.call("read", json!({"method": "Полив.Норма"})).unwrap()["line"], 32);
    assert_eq!(client.request("tools/call", json!({"name": "read"})).unwrap()["result"]["isError"], true);
    // Waiting closes the server's input.
    assert!(client.process.0.wait().unwrap().success());
}

#[test]
fn a_cancelled_call_ends_before_its_time_limit_and_frees_its_worker() {
    let sample = Project::sample();
    let mut client = Piped::start(gyrfalcon().args(["serve", "--workers", "1", "--db"]).arg(&sample.db)).unwrap();
    client.initialize("2025-06-18").unwrap();
    let query = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n";
    let endless = client.send("tools/call", json!({"name": "sql", "arguments": {"query": query}})).unwrap();
    client.request("ping", json!({})).unwrap();
    client
        .write(json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": endless}}))
        .unwrap();
    let next = client.send("tools/call", json!({"name": "coverage"})).unwrap();
    while let Some(reply) = client.receive().ok().filter(|reply| reply["id"] != next) {
        assert!(reply.to_string().contains("cancelled"), "{reply}");
    }
    assert!(client.process.0.wait().unwrap().success());
}

#[test]
fn a_client_that_leaves_at_once_is_no_error() {
    assert_eq!(stdout(Project::sample().run(&["serve"])), "");
}

#[test]
fn the_log_goes_to_stderr_at_the_level_of_the_flag_or_the_variable() {
    let sample = Project::sample();
    let log_of = |variable: Option<&str>, flags: &[&str]| {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut serve = gyrfalcon();
        serve.args(["serve", "--db"]).arg(&sample.db).args(flags).stderr(file.reopen().unwrap());
        serve.env_remove("GYRFALCON_LOG").envs(variable.map(|level| ("GYRFALCON_LOG", level)));
        let mut client = Piped::start(&mut serve).unwrap();
        client.initialize("2025-06-18").unwrap();
        assert_eq!(client.call("read", json!({"method": "Полив.Норма"})).unwrap()["line"], 32);
        assert!(client.process.0.wait().unwrap().success());
        std::fs::read_to_string(file.path()).unwrap()
    };
    assert_eq!(log_of(None, &[]), "");
    assert_eq!(log_of(Some("info"), &["--log-level", "off"]), "");
    for log in [log_of(Some("INFO"), &[]), log_of(None, &["--log-level", "info"])] {
        assert!(log.contains("INFO") && log.contains("tool=\"read\"") && !log.contains("Норма"), "{log}");
    }
}
