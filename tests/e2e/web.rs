//! The web page's server. `tests/page` drives the page itself in a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use crate::support::{Project, gyrfalcon};

#[test]
fn the_page_answers_only_its_own_origin_and_only_reads() {
    let sample = Project::sample();
    let mut server =
        gyrfalcon().args(["ui", "--port", "0", "--db"]).arg(&sample.db).stdout(Stdio::piped()).spawn().unwrap();
    let greeting = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = greeting.split_whitespace().find_map(|word| word.strip_prefix("http://")).unwrap();
    let send = |start: &str, headers: &str, body: &str| {
        let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
        let rest = format!("Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", body.len());
        stream.write_all(format!("{start} HTTP/1.1\r\n{headers}\r\n{rest}\r\n\r\n{body}").as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    };
    let own = format!("Host: {address}");
    let replies = [
        (send("GET /", &own, ""), "content-security-policy: default-src 'self'"),
        (send("GET /../Cargo.toml", &own, ""), " 404 "),
        (send("GET /", "Host: example.test", ""), " 403 "),
        (send("POST /api/overview", &format!("{own}\r\nOrigin: http://example.test"), "{}"), " 403 "),
        (send("POST /api/overview", &own, "{}"), "\"methods\":8"),
        (send("POST /api/delete_project", &own, "{}"), "no such template"),
        (send("POST /csv", &own, r#"{"query": "ATTACH ':memory:' AS a"}"#), "ATTACH"),
    ];
    server.kill().unwrap();
    server.wait().unwrap();
    for (reply, expected) in replies {
        assert!(reply.contains(expected), "{expected} is not in {reply}");
    }
}
