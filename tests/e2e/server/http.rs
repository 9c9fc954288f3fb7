//! What HTTP lets in, and which port it takes.

use std::net::TcpListener;

use gyrfalcon_tests::client::Listening;

use super::{listening, serve};
use crate::support::{Project, failure};

const PING: &str = r#"{"jsonrpc": "2.0", "id": 1, "method": "ping"}"#;

#[test]
fn only_a_small_post_from_this_machine_is_served() {
    let sample = Project::sample();
    let server = listening(&sample, &["--allow-host", "index.example"]);
    let send = |start, headers, body: &str| server.connect().unwrap().exchange(start, headers, body).unwrap();
    for start in ["POST /mcp", "POST /"] {
        let reply = send(start, "", PING);
        assert!(reply.status == 200 && reply.body.contains("result") && !reply.headers.contains("mcp-session-id"));
    }
    assert_eq!([send("GET /mcp", "", "").status, send("DELETE /mcp", "", "").status], [405, 405]);
    assert_eq!(send("POST /mcp", "", "{").status, 400);
    assert_eq!(send("POST /mcp", "Origin: http://localhost:3000\r\n", PING).status, 200);
    for origin in ["Origin: http://localhost.example\r\n", "Origin: null\r\n", "Origin: http://a.example@localhost\r\n"]
    {
        assert_eq!(send("POST /mcp", origin, PING).status, 403, "{origin}");
    }
    for (host, status) in [("other.example", 403), ("INDEX.example:8788", 200), ("[::1]:1", 200)] {
        let mut client = server.connect().unwrap();
        client.host = host.to_owned();
        assert_eq!(client.exchange("POST /mcp", "", PING).unwrap().status, status, "{host}");
    }
    let padded = |size: usize| format!("{PING}{}", " ".repeat(size - PING.len()));
    assert_eq!(send("POST /mcp", "", &padded(1 << 20)).status, 200);
    assert_eq!(send("POST /mcp", "", &padded((1 << 20) + 1)).status, 413);
}

#[test]
fn a_token_is_required_when_one_is_set() {
    let sample = Project::sample();
    let server = Listening::start(serve(&sample, &["--http", "--port", "0"]).env("GYRFALCON_TOKEN", "sesame")).unwrap();
    let status = |headers: &str| server.connect().unwrap().exchange("POST /mcp", headers, PING).unwrap().status;
    let with = |token| status(&format!("Authorization: Bearer {token}\r\n"));
    assert_eq!([status(""), with("sesam"), with("sesame2"), with("sesame")], [401, 401, 401, 200]);
}

#[test]
fn the_first_free_port_is_taken_and_a_full_range_names_its_holders() {
    let sample = Project::sample();
    // Another test may take the second port first, so a range is tried until both are ours.
    let attempt = |_| {
        let other = TcpListener::bind("127.0.0.1:0").unwrap();
        let first = other.local_addr().unwrap().port();
        let command = move |sample| serve(sample, &["--http", "--port", &first.to_string(), "--port-span", "2"]);
        Some((other, first, Listening::start(&mut command(&sample)).ok()?, command(&sample)))
    };
    let (_other, first, server, mut again) = (0..20).find_map(attempt).unwrap();
    assert_eq!(server.address, format!("127.0.0.1:{}", first + 1));
    let error = failure(again.output().unwrap());
    assert!(error.contains(&format!("{first}-{}", first + 1)), "{error}");
    assert!(
        error.contains(&format!("gyrfalcon: {} (process {}, serving", first + 1, server.process.0.id())),
        "{error}"
    );
}
