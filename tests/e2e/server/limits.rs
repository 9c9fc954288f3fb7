//! What `sql` refuses, and that nothing else suffers from it.

use gyrfalcon_tests::client::{Client, answer};
use serde_json::{Value, json};

use super::{Piped, assert_refused, listening, piped, serve};
use crate::support::Project;

const ENDLESS: &str = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n";

fn sql(query: &str) -> Value {
    json!({"name": "sql", "arguments": {"query": query}})
}

#[test]
fn reads_run_and_the_rest_is_refused_with_its_reason() {
    let sample = Project::sample();
    let mut client = piped(&sample, &[]);
    let mut ask = |query: &str| client.call("sql", json!({"query": query})).unwrap();
    for (query, cause) in [
        ("ATTACH 'other.db' AS other", "ATTACH is not allowed"),
        ("PRAGMA hard_heap_limit = 1", "PRAGMA is not allowed"),
        ("SELECT load_extension('x')", "load_extension is not allowed"),
        ("DELETE FROM calls", "changes something"),
        ("UPDATE readme SET text = ''", "changes something"),
        ("CREATE TEMP TABLE t (x)", "changes something"),
        ("VACUUM INTO 'other.db'", "SELECT"),
        ("SELECT 1; SELECT 2", "one statement"),
        ("SELECT * FROM method", "There are: methods, "),
        ("SELECT m.complexty FROM methods m", "`methods` has: complexity, "),
        ("SELECT 1 FROM calls WHERE \"calee\" = 'x'", "`calls` has: callee, "),
        ("SELECT zeroblob(2000000000)", "too big"),
        ("SELECT zeroblob(10000000)", "too big"),
    ] {
        assert_refused(&ask(query), cause);
    }
    assert!(!sample.folder.path().join("other.db").exists());
    assert_eq!(ask("SELECT replace('drop; attach', ';', ','); -- delete")["rows"], json!([["drop, attach"]]));
}

#[test]
fn a_sort_that_outgrows_the_memory_is_refused() {
    let sample = Project::sample();
    let mut client = piped(&sample, &[]);
    let query = format!("SELECT zeroblob(8000000) || i FROM ({ENDLESS}) ORDER BY -i");
    // On a busy machine the time runs out first.
    assert_refused(&client.call("sql", json!({"query": query})).unwrap(), "limit of");
    assert_eq!(client.call("sql", json!({"query": "SELECT 1"})).unwrap()["total"], 1);
}

#[test]
fn table_functions_that_outgrow_the_memory_are_refused() {
    let sample = Project::sample();
    let mut client = Piped::start(serve(&sample, &[]).env("GYRFALCON_FUNCTION_MIB", "10")).unwrap();
    client.initialize("2025-11-25").unwrap();
    let mut ask = |joined: usize| {
        let call = "split_arguments('(' || printf('%.*c', 20000, ','))";
        let query = format!("SELECT count(*) FROM {}", vec![call; joined].join(", "));
        client.call("sql", json!({"query": query})).unwrap()
    };
    assert_refused(&ask(30), "memory limit of 10 MiB");
    assert_eq!(ask(15)["rows"], json!([[1]]));
}

#[test]
fn a_join_with_no_room_for_an_index_gives_the_same_rows() {
    let sample = Project::sample();
    let query = "SELECT count(*), sum(a.id * b.id) FROM methods a JOIN methods b ON a.signature = b.signature";
    let [with_room, without] = ["10", "0"].map(|mib| {
        let mut client = Piped::start(serve(&sample, &[]).env("GYRFALCON_FUNCTION_MIB", mib)).unwrap();
        client.initialize("2025-11-25").unwrap();
        client.call("sql", json!({"query": query})).unwrap()["rows"].take()
    });
    assert!(with_room[0][0].as_u64() > Some(1), "{with_room}");
    assert_eq!(with_room, without);
}

#[test]
fn endless_queries_are_refused_while_other_calls_go_on() {
    let sample = Project::sample();
    let mut client = piped(&sample, &["--workers", "2"]);
    let cross_join = format!("SELECT count(*) FROM calls{}", ", calls".repeat(12));
    [ENDLESS, &cross_join].iter().for_each(|query| _ = client.send("tools/call", sql(query)).unwrap());
    let read = client.send("tools/call", json!({"name": "read", "arguments": {"method": "Полив.Норма"}})).unwrap();
    assert_eq!(client.receive().unwrap()["id"], read);
    for _ in 0..2 {
        assert_refused(&answer(&client.receive().unwrap()["result"]).unwrap(), "time limit of 5 s");
    }
}

/// Were the work left to run, the queue before the last call would take longer than the client waits.
#[test]
fn leaving_cancels_the_work() {
    let sample = Project::sample();
    let server = listening(&sample, &["--workers", "1"]);
    let request = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": sql(ENDLESS)}).to_string();
    for _ in 0..30 {
        let mut client = server.connect().unwrap();
        client.send("POST /mcp", "", &request).unwrap();
        server.connect().unwrap().request("ping", json!({})).unwrap();
    }
    assert_eq!(server.connect().unwrap().call("sql", json!({"query": "SELECT 1"})).unwrap()["total"], 1);
}
