//! The views, the exports and the cookbook.

use std::fs;

use gyrfalcon_tests::workspace;

use crate::support::{Project, failure, rows, stdout};

fn shop() -> Project {
    Project::copy_of("fixtures/shop").built()
}

#[test]
fn the_views_answer_the_same_in_an_index_and_in_its_export() {
    let shop = shop();
    let out = shop.folder.path().join("plain.db");
    stdout(shop.run(&["export", "--out", out.to_str().unwrap()]));
    let plain = rusqlite::Connection::open(&out).unwrap();
    let cases: [(&str, &[&str]); 7] = [
        ("SELECT full_name FROM unused_methods ORDER BY 1", &["Общее.Забытая", "Склад.Остаток"]),
        (
            "SELECT full_name FROM unused_attributes WHERE full_name LIKE 'Catalog.%'",
            &["Catalog.Товары.Attribute.Заметка"],
        ),
        ("SELECT full_name, score FROM hot_spots ORDER BY score DESC LIMIT 1", &["Общее.Округлить|3"]),
        ("SELECT call_count FROM object_coupling WHERE source = 'CommonModule.Цены' ORDER BY target", &["4", "1"]),
        ("SELECT * FROM subsystem_coupling", &["Subsystem.Продажи|Subsystem.Справочники|5|1"]),
        ("SELECT can_read, can_delete, can_post, is_restricted FROM rights_matrix", &["1|0|-|1"]),
        ("SELECT * FROM movement_matrix", &["Document.Продажа|AccumulationRegister.Запасы|1|1|0"]),
    ];
    for (sql, expected) in cases {
        assert_eq!(shop.rows(sql), expected, "{sql}");
        assert_eq!(rows(&plain, sql).unwrap(), expected, "{sql}");
    }
}

#[test]
fn a_subsystem_counts_each_object_once_with_its_nested_ones_and_extensions() {
    let project = Project::copy_of("fixtures/orchard").built();
    let sizes = "SELECT subsystem, parent, object_count, module_count, lines, root FROM subsystem_sizes ORDER BY 1";
    let lines_of = |objects: &str| {
        project.rows(&format!("SELECT count(*), sum(lines) FROM modules WHERE object IN ({objects})")).concat()
    };
    let watering = lines_of("'CommonModule.Полив'");
    let both = lines_of("'CommonModule.Полив', 'CommonModule.Амбар'");
    assert!(watering.starts_with("2|") && both.starts_with("3|"), "{watering} {both}");
    assert_eq!(
        project.rows(sizes),
        [
            "Subsystem.Пустая|-|0|0|0|Сад".to_owned(),
            format!("Subsystem.Уход|-|3|{both}|Сад"),
            format!("Subsystem.Уход.Subsystem.Лето|Subsystem.Уход|2|{both}|Сад"),
            format!("Subsystem.Уход.Subsystem.Осень|Subsystem.Уход|2|{watering}|Сад"),
            "Subsystem.УходЗимой|-|1|0|0|Сад".to_owned(),
        ]
    );
    let objects = "SELECT object, is_own FROM subsystem_objects WHERE subsystem = 'Subsystem.Уход' ORDER BY 1";
    assert_eq!(project.rows(objects), ["Catalog.Сорта|0", "CommonModule.Амбар|0", "CommonModule.Полив|1"]);
}

#[test]
fn a_csv_export_has_every_table_and_no_formula() {
    let shop = Project::copy_of("fixtures/shop");
    shop.write("CommonModules/Склад/Ext/Module.bsl", "Процедура П(А = -1)\nКонецПроцедуры");
    let shop = shop.built();
    let out = shop.folder.path().join("таблицы");
    let export = |options: &[&str]| {
        shop.run(&[&["export", "--format", "csv", "--out", out.to_str().unwrap()], options].concat())
    };
    let read = |name: &str| fs::read_to_string(out.join(name)).unwrap();
    stdout(export(&[]));
    assert!(read("parameters.csv").contains(",А,0,'-1,"));
    assert!(read("rights_matrix.csv").starts_with("role,object,can_read,"));
    assert_eq!([(read("files.csv").lines().count() - 1).to_string()], *shop.rows("SELECT count(*) FROM files"));
    stdout(export(&["--table", "roots", "--bom"]));
    assert!(read("roots.csv").starts_with("\u{feff}name,") && read("files.csv").starts_with("id,"));
    assert!(failure(export(&["--table", "nothing"])).contains("methods"));
    for own in ["имя;заметка\n", "name,line\n", ""] {
        fs::write(out.join("methods.csv"), own).unwrap();
        assert!(failure(export(&[])).contains("methods.csv") && read("methods.csv") == own);
    }
    assert!(
        failure(shop.run(&["export", "--format", "csv", "--out", shop.src.to_str().unwrap()]))
            .contains("left as it is")
    );
}

#[test]
fn every_query_of_the_cookbook_finds_something() {
    let cookbook = fs::read_to_string(workspace().join("docs/cookbook.md")).unwrap();
    let queries: Vec<_> = cookbook.split("```sql").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(queries.len() >= 20);
    let shop = shop();
    let connection = shop.open();
    let is_fruitless =
        |query: &&str| rows(&connection, query).unwrap_or_else(|error| panic!("{query}{error}")).is_empty();
    assert_eq!(queries.into_iter().filter(is_fruitless).collect::<Vec<_>>(), [""; 0]);
}
