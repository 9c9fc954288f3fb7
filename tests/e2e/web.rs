//! The web page's server. `tests/page` drives the page itself in a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};

use gyrfalcon_tests::workspace;
use serde_json::{Value, json};

use crate::support::{Project, gyrfalcon, stdout};

struct Page {
    server: Child,
    address: String,
}

impl Page {
    fn of(db: &Path) -> Self {
        let mut server =
            gyrfalcon().args(["ui", "--port", "0", "--db"]).arg(db).stdout(Stdio::piped()).spawn().unwrap();
        let greeting = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = greeting.split_whitespace().find_map(|word| word.strip_prefix("http://")).unwrap().to_owned();
        Self { server, address }
    }

    fn send(&self, start: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let mut reply = String::new();
        let rest = format!("Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", body.len());
        stream.write_all(format!("{start} HTTP/1.1\r\n{headers}\r\n{rest}\r\n\r\n{body}").as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }

    fn post(&self, route: &str, arguments: &Value) -> String {
        self.send(&format!("POST /{route}"), &format!("Host: {}", self.address), &arguments.to_string())
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

#[test]
fn findings_follow_the_index_and_the_settings() {
    let sample = Project::sample();
    let page = Page::of(&sample.db);
    let findings = || page.post("findings", &json!({}));
    assert!(findings().contains(" 200 ") && !findings().contains("Забыто"));
    sample.write("CommonModules/Новый/Ext/Module.bsl", "Процедура А()\nПолив.Забыто();\nКонецПроцедуры\n");
    stdout(sample.run(&["update"]));
    let reply = findings();
    let groups: Vec<Value> = serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();
    let check = &groups.iter().find(|group| group.to_string().contains("Забыто")).unwrap()["id"];
    sample.write(".gyrfalcon/config.toml", format!("[severity]\n{check} = \"off\"\n"));
    assert!(findings().contains(" 200 ") && !findings().contains(&check.to_string()));
}

#[test]
fn the_page_answers_only_its_own_origin_and_only_reads() {
    let sample = Project::sample();
    let page = Page::of(&sample.db);
    let address = &page.address;
    let send = |start: &str, headers: &str, body: &str| page.send(start, headers, body);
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
    for (reply, expected) in replies {
        assert!(reply.contains(expected), "{expected} is not in {reply}");
    }
}

#[test]
fn every_view_answers_on_an_index_of_the_first_release() {
    let page = Page::of(&workspace().join("tests/formats/1/release.db"));
    let questions = [
        ("api/glossary", json!({})),
        ("api/overview", json!({})),
        ("api/subsystem", json!({"name": "Subsystem.Уход"})),
        ("api/subsystem", json!({"name": "-"})),
        ("api/card", json!({"name": "Document.СборУрожая"})),
        ("api/uses", json!({"name": "CommonModule.Полив"})),
        ("api/code", json!({"method": "Полив.Полить"})),
        ("api/search", json!({"query": "Полить"})),
        ("api/synonyms", json!({"word": "сорт"})),
        ("api/flows", json!({})),
        ("api/undeclared", json!({})),
        ("api/writes", json!({"name": "Document.СборУрожая"})),
        ("api/interceptions", json!({})),
        ("api/gaps", json!({})),
        ("api/columns", json!({})),
    ];
    for (route, arguments) in questions {
        let reply = page.post(route, &arguments);
        assert!(reply.contains("\"rows\":[") && !reply.contains("\"error\":"), "{route}: {reply}");
    }
}

#[test]
fn a_card_and_a_method_keep_the_fields_of_the_first_release() {
    let sample = Project::sample();
    let page = Page::of(&sample.db);
    assert!(page.post("api/card", &json!({"name": "Catalog.Сорта"})).contains("\"usedBy\":"));
    assert!(page.post("api/code", &json!({"method": "Полив.Полить"})).contains("\"namesakes\":"));
    let first_line = json!({"path": "CommonModules/Полив/Ext/Module.bsl", "line": 1});
    assert!(page.post("api/code", &first_line).contains("\"around\":"));
}

#[test]
fn only_a_file_that_the_index_has_read_is_shown() {
    let sample = Project::sample();
    sample.write("notes.txt", "not indexed");
    let page = Page::of(&sample.db);
    let excerpt = |path: &str| page.post("excerpt", &json!({"path": path, "first_line": 1, "count": 5}));
    assert!(excerpt("Configuration.xml").contains("MetaDataObject"));
    for path in ["notes.txt", "../src/Configuration.xml", sample.db.to_str().unwrap()] {
        assert!(excerpt(path).contains("is not a file that the index has read"), "{path}");
    }
}

#[test]
fn any_stretch_of_a_module_has_the_lines_of_its_file() {
    let path = "CommonModules/Новый/Ext/Module.bsl";
    let text = "// Шапка\nПроцедура А()\nКонецПроцедуры // А\n\nПроцедура Б() КонецПроцедуры Процедура В()\nКонецПроцедуры\n\
                Процедура Оборванная()\nЕсли\n\nПроцедура Г()\nКонецПроцедуры\nА();\n";
    let sample = Project::sample();
    sample.write(path, text);
    stdout(sample.run(&["update"]));
    let page = Page::of(&sample.db);
    let total = text.lines().count();
    for (first_line, count) in (1..total + 3).flat_map(|line| [1, 2, 5].map(|count| (line, count))) {
        let reply = page.post("excerpt", &json!({"path": path, "first_line": first_line, "count": count}));
        let answer: Value = serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();
        let lines = Vec::from_iter(text.lines().skip(first_line - 1).take(count));
        assert_eq!(answer, json!({"lines": lines, "total": total}), "{count} from {first_line}");
    }
}
