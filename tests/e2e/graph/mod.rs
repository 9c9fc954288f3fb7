//! The graph's table functions, and the tools on top of them.

mod bases;
pub mod changes;
pub mod repository;

use serde_json::Value;

use crate::checks::passing;
use crate::support::{Project, rows};

const RING: &str = "CommonModules/Кольцо/Ext/Module.bsl";

/// А calls Б and Г; Б calls В twice; В calls А and itself; Г calls В; the module's body calls Г.
fn ring() -> Project {
    let project = Project::copy_of("sample");
    let method = |name: &str, calls: &str| format!("Процедура {name}() Экспорт\n{calls}\nКонецПроцедуры\n");
    let methods = [("А", "Б(); Г();"), ("Б", "В(); В();"), ("В", "А(); В();"), ("Г", "В();"), ("Полить", "")];
    project.write(RING, methods.map(|(name, calls)| method(name, calls)).concat() + "Г();");
    project.built()
}

/// Some columns of a table of an answer, each row joined with `|`.
#[track_caller]
fn cells(table: &Value, columns: &[&str]) -> Vec<String> {
    let names = table["columns"].as_array().unwrap_or_else(|| panic!("{table}"));
    let cell = |row: &Value, name: &str| {
        let value = &row[names.iter().position(|each| each == name).unwrap()];
        value.as_str().map_or_else(|| value.to_string(), str::to_owned)
    };
    let line = |row| columns.iter().map(|name| cell(row, name)).collect::<Vec<_>>().join("|");
    table["rows"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn walks_give_each_method_once_at_its_shortest_distance() {
    let project = ring();
    assert_eq!(
        project.rows("SELECT method, hop, via, line, sites, total FROM callers('кольцо.в', 1000000)"),
        ["Кольцо.Б|1|Кольцо.В|5|2|3", "Кольцо.Г|1|Кольцо.В|11|1|3", "Кольцо.А|2|Кольцо.Б|2|2|3"]
    );
    assert_eq!(
        project.rows("SELECT method, hop FROM callees('Кольцо.Б', 3)"),
        ["Кольцо.В|1", "Кольцо.А|2", "Кольцо.Г|3"]
    );
    assert_eq!(project.rows("SELECT c.method FROM methods m, callers(m.id, 1) c WHERE m.name = 'А'"), ["Кольцо.В"]);
    assert_eq!(
        project.rows("SELECT method, risk, direction FROM blast_radius('Кольцо.Г', 1, 'both')"),
        ["Кольцо.А|CRITICAL|inbound", "Кольцо|CRITICAL|inbound", "Кольцо.В|CRITICAL|outbound"]
    );
    assert_eq!(
        project.rows("SELECT hop, method, line FROM call_path('Кольцо.Г', 'Кольцо.Б')"),
        ["0|Кольцо.Г|10", "1|Кольцо.В|11", "2|Кольцо.А|8", "3|Кольцо.Б|2"]
    );
    assert!(project.rows("SELECT * FROM call_path('Кольцо.А', 'Кольцо.Полить')").is_empty());
}

#[test]
fn a_walk_agrees_with_the_recursive_query_from_every_method() {
    let project = passing().built();
    let native = project.rows("SELECT m.id, c.method_id, c.hop FROM methods m, callers(m.id, 4) c ORDER BY 1, 2");
    let recursive = project.rows(
        "WITH RECURSIVE up(start, id, hop) AS (SELECT id, id, 0 FROM methods UNION
           SELECT start, caller_id, hop + 1 FROM up JOIN calls ON callee_id = up.id WHERE hop < 4 AND caller_id NOT NULL)
         SELECT start, id, min(hop) FROM up WHERE id != start GROUP BY 1, 2 ORDER BY 1, 2",
    );
    assert!(native.len() > 10);
    assert_eq!(native, recursive);
}

#[test]
fn a_name_that_is_not_one_method_is_an_error_with_candidates() {
    let project = ring();
    for (call, parts) in [
        ("callers('Полить')", &["ambiguous", "Полив.Полить", "Кольцо.Полить"][..]),
        ("callees('БудетДожьд')", &["no method", "Погода.БудетДождь"]),
        ("callees('Лейки')", &["no method", "Полив.ПолитьИзЛейки"]),
        ("callers(4000000)", &["no method has the id"]),
        ("callers('')", &["no method"]),
        ("callers('Кольцо.А', 0)", &["`depth`"]),
        ("call_path('Кольцо.А')", &["`target`"]),
        ("changed_methods('text')", &["not a unified diff"]),
        ("changed_methods('--- a/x.bsl\n+++ b/x.bsl\n@@ -1,5 +1,5 @@\n a')", &["cut or malformed"]),
    ] {
        let error = rows(&project.open(), &format!("SELECT * FROM {call}")).unwrap_err().to_string();
        assert!(parts.iter().all(|part| error.contains(part)), "{call}: {error}");
    }
    for (tool, argument) in [("callers", "method=Полить"), ("impact", "symbol=Полить")] {
        assert_eq!(cells(&project.call(tool, &[argument])["candidates"], &["full_name"]).len(), 2);
    }
    assert_eq!(
        cells(&project.call("callers", &["method=ПолитьРяды"])["near_names"], &["full_name"]),
        ["Полив.ПолитьРяд"]
    );
}

#[test]
fn callers_counts_past_its_limit_and_keeps_namesakes_apart() {
    let project = ring();
    let answer = project.call("callers", &["method=В", "limit=1", "direction=both"]);
    assert_eq!([&answer["call_sites"], &answer["callers"]["total"], &answer["callees"]["total"]], [4, 4, 3]);
    assert_eq!(answer["callers"]["truncated"], true);
    assert_eq!(
        cells(&project.call("callers", &["method=Г", "depth=1"])["callers"], &["entered_by"]),
        ["null", "module_body"]
    );
    let namesakes = &project.call("callers", &["method=БудетДождь"])["unresolved_namesakes"];
    assert_eq!(cells(namesakes, &["caller"]), ["Document.СборУрожая.ObjectModule.ПолитьПослеСбора"]);
}

#[test]
fn impact_takes_methods_objects_and_attributes() {
    let project = passing().built();
    let method = project.call("impact", &["symbol=Полив.Полить"]);
    assert_eq!(method["has_overrides"], 1);
    assert!(cells(&method["call_sites"], &["kind", "args_text"]).contains(&"direct|Дерево, 5".to_owned()));
    assert!(cells(&method["call_sites"], &["kind", "args_text"]).contains(&"inferred|Дерево".to_owned()));

    let attribute = project.call("impact", &["symbol=Справочник.Сорта.Влага"]);
    assert_eq!(attribute["symbol"], "Catalog.Сорта.Attribute.Влага");
    assert_eq!(cells(&attribute["by_kind"], &["kind", "certain"]), ["form|1", "query|1"]);
    let uses = cells(&project.call("impact", &["symbol=Сорта", "kind=object"])["references"], &["kind", "element"]);
    assert!(
        ["right|null", "code|null", "query|Attribute.Влага"].iter().all(|each| uses.contains(&each.to_string())),
        "{uses:?}"
    );
    assert_eq!(project.call("impact", &["symbol=Сорта", "kind=method"])["found"], 0);
}

#[test]
fn movements_give_the_path_from_the_posting_handler() {
    let project = passing().built();
    let path = "Document.Сбор.ObjectModule.ОбработкаПроведения:2 > Учет.Провести:4 > Учет.ОтразитьУрожай";
    for arguments in
        [&["document=Сбор"][..], &["register=РегистрНакопления.Урожай"], &["register=рожа", "substring=true"]]
    {
        let answer = project.call("movements", arguments);
        assert_eq!(
            cells(&answer["declared"], &["document", "register"]),
            ["Document.Сбор|AccumulationRegister.Урожай"]
        );
        let writes = cells(&answer["writes"], &["document", "is_declared", "path_text"]);
        assert_eq!(writes[0], format!("Document.Сбор|1|{path}"), "{arguments:?}");
    }
    assert_eq!(project.call("movements", &["register=Потери"])["writes"]["total"], 0);
    assert_eq!(project.call("movements", &["document=Сборы"])["found"], 0);
    assert!(project.call("movements", &[])["error"].is_string());
}

#[test]
fn overrides_give_both_addresses() {
    let project = passing().built();
    assert_eq!(cells(&project.call("overrides", &[]), &["extension", "interceptions", "after"]), ["Капли|3|2"]);
    assert_eq!(project.call("overrides", &["object=Полив"])["total"], 3);
    assert_eq!(
        cells(
            &project.call("overrides", &["object=Полив.Полить"]),
            &["annotation", "target_path", "target_line", "ext_line"]
        ),
        ["After|cf/CommonModules/Полив/Ext/Module.bsl|3|2"]
    );
    assert!(project.call("overrides", &["object=Сорта"])["hint"].is_string());
    assert!(project.call("overrides", &["extension=Нет"])["error"].is_string());
}
