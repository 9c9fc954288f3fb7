//! What a server outlives: lines that are no requests, and an index that is written over.

use std::io::Write;

use gyrfalcon_tests::client::Client;
use serde_json::{Value, json};

use super::piped;
use crate::support::Project;

#[test]
fn every_bad_line_that_awaits_a_reply_gets_one() {
    let sample = Project::sample();
    let mut client = piped(&sample, &[]);
    let huge = format!(r#"{{"jsonrpc":"2.0","id":11,"method":"ping","params":{{"a":"{}"}}}}"#, "a".repeat(17 << 20));
    let cases: [(&[u8], i32, Value); 9] = [
        (b"not json", -32700, Value::Null),
        (b"{\"id\":\"\xff", -32700, Value::Null),
        (br#"[{"jsonrpc":"2.0","id":5,"method":"ping"}]"#, -32600, Value::Null),
        (br#"{"jsonrpc":"2.0","id":6,"method":"tools/call","params":"find"}"#, -32602, json!(6)),
        (br#"{"jsonrpc":"2.0","id":"7","method":"tools/call","params":{"name":5}}"#, -32602, json!("7")),
        (
            br#"{"jsonrpc":"2.0","id":8,"method":"tools/call","params":{"name":"find","arguments":[]}}"#,
            -32602,
            json!(8),
        ),
        (br#"{"id":9,"method":"ping"}"#, -32600, json!(9)),
        (br#"{"jsonrpc":"2.0","id":10,"method":"nothing"}"#, -32601, json!(10)),
        (huge.as_bytes(), -32600, json!(11)),
    ];
    let unanswered = b"\r\n{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":5}\n";
    for (line, code, id) in cases {
        client.process.0.stdin.as_mut().unwrap().write_all(&[unanswered, line, b"\n"].concat()).unwrap();
        let reply = client.receive().unwrap();
        assert_eq!((&reply["error"]["code"], &reply["id"]), (&json!(code), &id), "{reply}");
    }
    assert_eq!(client.call("read", json!({"method": "Полив.Норма"})).unwrap()["line"], 32);
}

#[test]
fn a_slow_like_stops_at_the_time_limit() {
    let sample = Project::copy_of("sample");
    sample.write("CommonModules/Длинный/Ext/Module.bsl", format!("// {}", "a".repeat(4 << 20)));
    let sample = sample.built();
    let pattern = format!("'%{}b%'", "a_".repeat(10_000));
    // The first is a filter of the table, and the second a call of the function. Either would take minutes.
    for column in ["text", "text || ''"] {
        let check = format!("SELECT rel_path, 1 AS line, 'm' AS message FROM modules WHERE {column} LIKE {pattern}");
        sample.write(".gyrfalcon/checks/slow.sql", check);
        let error = crate::support::failure(sample.run(&["check", "--only", "slow", "--timeout", "1"]));
        assert!(error.contains("time limit"), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn a_call_fails_when_its_index_is_written_over_and_the_server_goes_on() {
    let sample = Project::sample();
    let whole = std::fs::read(&sample.db).unwrap();
    let other = std::fs::read(&Project::copy_of("fixtures/shop").built().db).unwrap();
    let mut client = piped(&sample, &[]);
    let query = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 300000)
        SELECT sum(length(m.name)) FROM n CROSS JOIN methods m ON m.id = 1 + i % 5";
    for new in [&[][..], &other] {
        // The copy may come before the call has begun to read, and is then made again.
        super::eventually(|| {
            std::fs::write(&sample.db, &whole).unwrap();
            assert_eq!(client.call("read", json!({"method": "Полив.Норма"})).unwrap()["line"], 32);
            client.send("tools/call", json!({"name": "sql", "arguments": {"query": query}})).unwrap();
            std::thread::sleep(std::time::Duration::from_millis(50));
            std::fs::write(&sample.db, new).unwrap();
            let reply = client.receive().unwrap();
            // A whole new index is asked again, so its own answer is right too.
            let is_new_answer = || reply.to_string().contains(&format!("[[{}]]", sample.rows(query)[0]));
            (reply["result"]["isError"] == true || !new.is_empty() && is_new_answer()).then_some(())
        });
    }
    std::fs::write(&sample.db, &whole).unwrap();
    assert_eq!(client.call("read", json!({"method": "Полив.Норма"})).unwrap()["line"], 32);
}
