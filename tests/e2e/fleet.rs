//! The Parquet export's folders, and the view `libraries`. `.ci/steps/fleet.sh` reads the files in DuckDB.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::SystemTime;

use gyrfalcon_tests::{files_in, workspace};
use parquet::basic::{Encoding, Type};
use parquet::file::reader::{FileReader, SerializedFileReader};

use crate::support::{Project, failure, gyrfalcon, stdout};

const MAIL: &str = "CommonModules/УправлениеЭлектроннойПочтой/Ext/Module.bsl";
const PARTITION: &str = "project=index/project_version=1.10";

fn office() -> Project {
    Project::copy_of("fixtures/fleet/cf").built()
}

fn fleet(project: &Project) -> PathBuf {
    project.folder.path().join("fleet")
}

fn command(project: &Project, options: &[&str]) -> Command {
    let mut command = gyrfalcon();
    command.args(["export", "--format", "parquet", "--out", "fleet"]).args(options);
    command.env("GYRFALCON_DB", &project.db).current_dir(project.folder.path());
    command
}

fn export(project: &Project, options: &[&str]) -> Output {
    command(project, options).output().unwrap()
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn reader(partition: &Path, table: &str) -> SerializedFileReader<File> {
    SerializedFileReader::new(File::open(partition.join(format!("{table}.parquet"))).unwrap()).unwrap()
}

fn row_count(partition: &Path, table: &str) -> i64 {
    reader(partition, table).metadata().file_metadata().num_rows()
}

fn times_of_writing(folder: &Path) -> BTreeMap<PathBuf, SystemTime> {
    let with_time = |file: PathBuf| (file.clone(), fs::metadata(file).unwrap().modified().unwrap());
    files_in(folder).unwrap().into_iter().map(with_time).collect()
}

#[test]
fn columns_are_typed_and_have_dictionaries() {
    let office = office();
    stdout(export(&office, &[]));
    let calls = reader(&fleet(&office).join(PARTITION), "calls");
    let chunks = calls.metadata().row_group(0).columns();
    for (name, expected) in [("line", Type::INT64), ("confidence", Type::DOUBLE), ("callee", Type::BYTE_ARRAY)] {
        let chunk = chunks.iter().find(|chunk| chunk.column_descr().name() == name).unwrap();
        assert_eq!(chunk.column_type(), expected);
        assert!(chunk.encodings().any(|encoding| encoding == Encoding::RLE_DICTIONARY), "{name}");
    }
}

#[test]
fn only_new_and_changed_projects_are_written_and_a_bad_one_stops_no_other() {
    let office = office();
    let folder = office.folder.path();
    stdout(export(&office, &["--index-dir", "."]));
    let partition = fleet(&office).join(PARTITION);
    let first = times_of_writing(&partition);

    fs::copy(&office.db, folder.join("second.db")).unwrap();
    fs::write(folder.join("bad.db"), "not an index").unwrap();
    assert!(failure(export(&office, &["--index-dir", "."])).contains("1 of 3 projects were not written: bad"));
    assert_eq!(names(&fleet(&office)), ["project=index", "project=second"]);
    assert_eq!(times_of_writing(&partition), first);
    assert_eq!(row_count(&partition, "methods"), 3);

    office.write(MAIL, "");
    stdout(office.run(&["update"]));
    stdout(export(&office, &[]));
    assert_eq!(row_count(&partition, "methods"), 2);

    fs::remove_file(partition.join("calls.parquet")).unwrap();
    stdout(export(&office, &[]));
    assert_eq!(row_count(&partition, "calls"), 1);
}

#[test]
fn a_killed_export_leaves_the_earlier_partition_whole_and_a_long_table_has_several_groups() {
    let office = office();
    stdout(export(&office, &[]));
    let partition = fleet(&office).join(PARTITION);
    let earlier = times_of_writing(&partition);
    let methods = (0..101).map(|number| format!("Процедура П{number}()\n{}КонецПроцедуры\n", "П0();\n".repeat(1000)));
    office.write(MAIL, methods.collect::<String>());
    let office = office.built();

    let mut running = command(&office, &[]).stderr(Stdio::null()).spawn().unwrap();
    while !fleet(&office).join(".index.unfinished/calls.parquet").exists() {
        assert!(running.try_wait().unwrap().is_none(), "it ended before it could be killed");
        std::thread::yield_now();
    }
    running.kill().unwrap();
    running.wait().unwrap();
    assert_eq!(times_of_writing(&fleet(&office).join("project=index")), earlier);

    stdout(export(&office, &[]));
    assert_eq!(names(&fleet(&office)), ["project=index"]);
    assert_eq!(row_count(&partition, "calls"), 101_001);
    assert_eq!(reader(&partition, "calls").num_row_groups(), 2);
}

#[test]
fn any_name_and_version_become_one_folder_that_windows_accepts() {
    let office = office();
    let configuration = fs::read_to_string(office.src.join("Configuration.xml")).unwrap();
    let long = "я".repeat(300);
    for version in [r"../..\a:b*?|&lt;&gt;&quot;%=.", "null", "", &format!("{long}1"), &format!("{long}2")] {
        office.write("Configuration.xml", configuration.replace("1.10", version));
        stdout(office.build());
        stdout(export(&office, &["--project", "../CON ", "--table", "files"]));
    }
    assert_eq!(names(&fleet(&office)), ["project=..%2FCON%20"]);
    let versions = names(&fleet(&office).join("project=..%2FCON%20"));
    let values: Vec<_> = versions.iter().map(|name| name.strip_prefix("project_version=").unwrap()).collect();
    assert_eq!(values[..3], ["%6Eull", "..%2F..%5Ca%3Ab%2A%3F%7C%3C%3E%22%25%3D%2E", "none"]);
    assert_eq!(values.len(), 5);
    assert!(failure(export(&office, &["--project", "../con "])).contains("only in case"));
}

#[test]
fn it_writes_the_chosen_tables_and_replaces_nothing_but_its_own() {
    let office = office();
    fs::create_dir(fleet(&office)).unwrap();
    fs::write(fleet(&office).join("notes.txt"), "").unwrap();
    assert!(failure(export(&office, &[])).contains("left as it is"));
    fs::remove_file(fleet(&office).join("notes.txt")).unwrap();

    stdout(export(&office, &["--table", "methods"]));
    let partition = fleet(&office).join(PARTITION);
    assert_eq!(names(&partition), ["_contents.json", "index_meta.parquet", "methods.parquet", "roots.parquet"]);
    fs::write(partition.join("own.parquet"), "").unwrap();
    assert!(failure(export(&office, &[])).contains("own.parquet") && partition.join("own.parquet").exists());

    assert!(failure(export(&office, &["--table", "hot_spots"])).contains("libraries"));
    assert!(failure(export(&office, &["--index-dir", "fleet"])).contains("has no NAME.db"));
    assert!(failure(office.run(&["export", "--index-dir", ".", "--out", "x"])).contains("needs --format parquet"));
}

#[test]
fn a_released_index_is_exported_with_a_warning_of_what_it_lacks() {
    let project = Project { db: workspace().join("tests/formats/1/release.db"), ..Project::empty() };
    let output = export(&project, &[]);
    let warnings = String::from_utf8_lossy(&output.stderr).into_owned();
    stdout(output);
    assert!(warnings.contains("query_sources") && !warnings.contains("libraries"), "{warnings}");
    let folder = fleet(&project).join("project=release");
    assert!(row_count(&folder.join(&names(&folder)[0]), "methods") > 0);
}

#[test]
fn a_library_has_a_version_only_where_the_code_leaves_no_doubt() {
    let project = Project::copy_of("fixtures/fleet/cf");
    let assignments = [
        "О.Версия = Номер(); // сборка",
        "О.Версия = Выбор();",
        "О.Версия = Номер() + \".1\";",
        "О.Версия = \"1\";\nЕсли Х Тогда\nО.Версия = \"2\";\nКонецЕсли;",
    ];
    for (number, assignment) in assignments.iter().enumerate() {
        let code = format!(
            "Процедура ПриДобавленииПодсистемы(О) Экспорт\nО.Имя = \"Б{number}\";\n{assignment}\nКонецПроцедуры
             Функция Номер()\n// Возврат \"0\";\nВозврат \"2.5\";\nКонецФункции
             Функция Выбор()\nЕсли Х Тогда Возврат \"1\"; КонецЕсли;\nВозврат \"2\";\nКонецФункции"
        );
        project.write(&format!("CommonModules/Б{number}/Ext/Module.bsl"), code);
    }
    let english = "Procedure OnAddSubsystem(D) Export\nD.Name = \"Lib\";\nD.Version = \"1.0\"\nEndProcedure";
    project.write("CommonModules/Lib/Ext/Module.bsl", english);
    assert_eq!(
        project.built().rows("SELECT library, version, version_text FROM libraries ORDER BY library"),
        [
            "Lib|1.0|\"1.0\"",
            "Б0|2.5|Номер()",
            "Б1|-|Выбор()",
            "Б2|-|Номер() + \".1\"",
            "Б3|-|\"1\"",
            "СтандартныеПодсистемы|3.1|\"3.1\""
        ]
    );
}
