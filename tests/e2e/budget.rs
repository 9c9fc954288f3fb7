//! Answers that are larger than their budget: what they lead with, and the way to the rest.

use std::fs;
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::support::Project;

const FIELDS: usize = 130;
const USERS: usize = 150;
const BUDGET: usize = 8000;

/// The sample, with many fields in one catalog, and many methods that use the catalog and call one function.
static CROWDED: LazyLock<Project> = LazyLock::new(|| {
    let project = Project::copy_of("sample");
    let field = |number| {
        format!(
            "<Attribute><Properties><Name>Признак{number}</Name><Type><v8:Type>xs:boolean</v8:Type></Type></Properties></Attribute>"
        )
    };
    let fields: String = (0..FIELDS).map(field).collect();
    let catalog = fs::read_to_string(project.src.join("Catalogs/Сорта.xml")).unwrap();
    project.write(
        "Catalogs/Сорта.xml",
        catalog.replace("</Catalog>", &format!("<ChildObjects>{fields}</ChildObjects></Catalog>")),
    );
    let user = |number| {
        format!("Процедура Осмотр{number}() Экспорт\nС = Справочники.Сорта; Д = Погода.БудетДождь();\nКонецПроцедуры\n")
    };
    project.write("Documents/СборУрожая/Ext/ManagerModule.bsl", (0..USERS).map(user).collect::<String>());
    project.built()
});

fn rows(table: &Value) -> &[Value] {
    table["rows"].as_array().unwrap_or_else(|| panic!("no table: {table}"))
}

#[track_caller]
fn within_budget(tool: &str, arguments: &[&str]) -> Value {
    let answer = CROWDED.call(tool, &[arguments, &["--assume-fresh"]].concat());
    assert!(answer.to_string().len() <= BUDGET, "{answer}");
    answer
}

#[test]
fn a_card_names_every_field_with_its_type() {
    let card = within_budget("object", &["name=Справочник.Сорта"]);
    assert_eq!(card["attributes"]["truncated"], true);
    let counted: u64 = rows(&card["fields"]).iter().map(|row| row[1].as_u64().unwrap()).sum();
    assert_eq!(card["attributes"]["total"], counted);
    let listed = card["fields"].to_string();
    let is_listed = |number| [',', ':'].iter().any(|end| listed.contains(&format!("Признак{number}{end}")));
    assert!((0..FIELDS).all(is_listed) && listed.contains(": Boolean"), "{listed}");
    assert!(card["totals"].as_str().unwrap().contains(&format!("attributes {counted}")));
}

#[test]
fn a_long_list_leads_with_its_files() {
    for (tool, argument, compact, count_at) in [
        ("impact", "symbol=Справочник.Сорта", "references_by_file", 1),
        ("impact", "symbol=Погода.БудетДождь", "calls_by_file", 1),
        ("callers", "method=Погода.БудетДождь", "callers_by_file", 2),
        ("grep", "pattern=БудетДождь", "by_file", 1),
    ] {
        let answer = within_budget(tool, &[argument]);
        let is_crowded = |row: &&Value| row.to_string().contains("СборУрожая/Ext/ManagerModule.bsl");
        assert_eq!(rows(&answer[compact]).iter().find(is_crowded).unwrap()[count_at], USERS, "{answer}");
        assert!(CROWDED.call(tool, &[argument, "limit=1000"]).get(compact).is_none());
    }
    assert!(Project::sample().call("callers", &["method=Погода.БудетДождь"]).get("callers_by_file").is_none());
}

#[test]
fn a_hub_is_summed_up_by_its_direct_callers_on_every_page() {
    let project = Project::copy_of("sample");
    let caller =
        |number| format!("Процедура П{number}()\nПогода.БудетДождь(); Х = Погода.БудетДождь(1);\nКонецПроцедуры\n");
    let module = "Catalogs/Сорта/Ext/ManagerModule.bsl";
    project.write(module, (0..1001).map(caller).collect::<String>());
    let project = project.built();
    let method = "method=Погода.БудетДождь";
    let busiest = json!([1, module, 1001, "П0:2, П1:5, П2:8, П3:11, …"]);
    assert_eq!(project.call("callers", &[method])["callers_by_file"]["rows"][0], busiest);
    assert_eq!(project.call("callers", &[method, "more=callers_by_file"])["callers_by_file"]["rows"][0], busiest);

    let impact = project.call("impact", &["symbol=Погода.БудетДождь"]);
    assert_eq!(impact["calls_by_file"]["rows"][0], json!([module, 2002, "2,2,5,5,8,8,11,11,…"]));
    let plain =
        "query=SELECT arg_count, count(*), sum(result_used) FROM calls WHERE callee = 'Погода.БудетДождь' GROUP BY 1";
    assert_eq!(impact["calls_by_arg_count"]["rows"], project.call("sql", &[plain])["rows"]);
}

#[test]
fn pages_add_up_to_the_whole_table() {
    for (tool, arguments, name) in [
        ("object", &["name=Справочник.Сорта"][..], "attributes"),
        ("impact", &["symbol=Справочник.Сорта"], "references"),
        ("callers", &["method=Погода.БудетДождь"], "callers"),
        ("grep", &["pattern=БудетДождь"], "rows"),
        ("grep", &["pattern=Погода.БудетДождь()", "code=true"], "rows"),
    ] {
        let table = |answer: &Value| if name == "rows" { answer.clone() } else { answer[name].clone() };
        let whole = table(&CROWDED.call(tool, &[arguments, &["limit=1000"]].concat()));
        let mut answer = within_budget(tool, arguments);
        let mut seen = rows(&table(&answer)).to_vec();
        while table(&answer)["truncated"] == true {
            let more = format!("more={name}:{}", seen.len());
            assert!(answer["cut"].as_str().unwrap().contains(&format!("`{more}`")), "{answer}");
            answer = within_budget(tool, &[arguments, &[&more]].concat());
            assert!(!rows(&table(&answer)).is_empty() && answer.get("hint").is_none(), "{answer}");
            seen.extend_from_slice(rows(&table(&answer)));
        }
        assert!(seen.len() >= FIELDS && answer.get("cut").is_none());
        assert_eq!(seen, rows(&whole));
    }
}

#[test]
fn a_wrong_more_is_refused() {
    for (more, cause) in [
        ("more=refs", "It has: "),
        ("more=references:many", "number of its rows"),
        ("more=references:-1", "number of its rows"),
        ("more=call_sites", "this answer has no table"),
    ] {
        let answer = CROWDED.call("impact", &["symbol=Справочник.Сорта", more]);
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
}
