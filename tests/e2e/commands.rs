//! `sql`, `call` and `export`, and the first tools.

use serde_json::json;

use crate::support::{Project, failure, rows, stdout};

#[test]
fn sql_prints_each_format() {
    let sample = Project::sample();
    let print =
        |format| stdout(sample.run(&["sql", "SELECT name, '=1,2' AS f, NULL AS n FROM roots", "--format", format]));
    assert_eq!(print("table"), "name  f     n\n----  ----  -\nСад   =1,2\n");
    assert_eq!(print("csv"), "name,f,n\nСад,\"'=1,2\",\n");
    assert_eq!(print("json"), "[{\"name\":\"Сад\",\"f\":\"=1,2\",\"n\":null}]\n");
}

#[test]
fn the_sql_tool_counts_what_it_cuts_and_only_reads() {
    let sample = Project::sample();
    assert_eq!(
        sample.call(
            "sql",
            &["query=SELECT replace(name, ';', '') AS name FROM methods WHERE module = 'Полив'", "limit=1"]
        ),
        json!({"columns": ["name"], "rows": [["Полить"]], "total": 4, "truncated": true})
    );
    let wide = sample.call("sql", &["query=SELECT printf('%.1000c', 'x') FROM calls"]);
    assert!(wide.to_string().len() < 8500 && wide["truncated"] == true && wide["cut"].is_string());
    for (query, cause) in
        [("ATTACH ':memory:' AS a", "ATTACH"), ("PRAGMA page_size", "PRAGMA"), ("SELECT 1; SELECT 2", "one statement")]
    {
        assert!(sample.call("sql", &[&format!("query={query}")])["error"].as_str().unwrap().contains(cause), "{query}");
    }
    assert!(sample.call("sql", &["qeury=SELECT 1"])["error"].as_str().unwrap().contains("It takes: query, limit"));
}

#[test]
fn read_takes_any_spelling_and_never_guesses() {
    let sample = Project::copy_of("sample");
    sample.write("Catalogs/Сорта/Ext/ObjectModule.bsl", "Функция Норма() КонецФункции");
    let sample = sample.built();
    for spelling in ["любитвлагу", "Справочники.Сорта.ЛюбитВлагу", "Catalogs/Сорта/Ext/ManagerModule.bsl::любитвлагу"]
    {
        assert!(
            sample.call("read", &[&format!("method={spelling}")])["body"]
                .as_str()
                .unwrap()
                .starts_with("Функция ЛюбитВлагу")
        );
    }
    assert_eq!(sample.call("read", &["method=Норма"])["candidates"]["total"], 2);
    assert_eq!(sample.call("read", &["method=Норма", "module=ОбщийМодуль.Полив"])["line"], 32);
    assert_eq!(sample.call("read", &["method=ПолитьРят"])["near_names"]["rows"][0][0], "Полив.ПолитьРяд");
    assert_eq!(sample.call("read", &["module=Полив", "kind=export"])["outline"]["total"], 3);
}

#[test]
fn schema_and_coverage_describe_the_index() {
    let sample = Project::sample();
    let schema = sample.call("schema", &[]);
    assert!(schema["tables"]["rows"].as_array().unwrap().contains(&json!(["methods", 8])));
    for example in schema["examples"]["rows"].as_array().unwrap() {
        rows(&sample.open(), example[0].as_str().unwrap()).unwrap();
    }
    assert_eq!(sample.call("schema", &["table=roots"])["columns"]["rows"][0][0], "name");
    assert!(sample.call("schema", &["table=nothing"])["error"].as_str().unwrap().contains("methods"));
    assert_eq!(sample.call("coverage", &[])["calls"].to_string(), sample.rows("SELECT count(*) FROM calls")[0]);
}

#[test]
fn every_functions_example_runs() {
    let sample = Project::sample();
    let examples = sample.rows("SELECT example FROM describe_tables");
    assert!(examples.len() > 10);
    let connection = sample.open();
    examples.iter().for_each(|example| _ = rows(&connection, example).expect(example));
}

#[test]
fn an_export_needs_no_extension() {
    let sample = Project::sample();
    let out = sample.folder.path().join("plain.db");
    let export = |out: &std::path::Path| sample.run(&["export", "--format", "sqlite", "--out", out.to_str().unwrap()]);
    stdout(export(&out));
    stdout(export(&out));
    let plain = rusqlite::Connection::open(&out).unwrap();
    assert_eq!(rows(&plain, "SELECT * FROM call_arguments").unwrap(), sample.rows("SELECT * FROM call_arguments"));
    assert_eq!(rows(&plain, "SELECT count(*) FROM calls WHERE callee_folded = 'полив.полить'").unwrap(), ["3"]);
    assert!(failure(export(&sample.db)).contains("left as it is"));
}
