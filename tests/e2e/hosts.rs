//! The library inside other people's programs.

use std::fs;

use crate::support::{PRODUCT, Project, load, rows, sqlite3, stdout};

const CALLERS: &str = "SELECT caller, line FROM calls WHERE callee = 'погода.будетдождь' AND caller LIKE 'пОлив%'";

#[test]
fn the_stock_shell_loads_it_both_ways() {
    let sample = Project::sample();
    let by_select = format!("SELECT load_extension('{}') WHERE 1", PRODUCT.library.display());
    for loading in [vec![load()], vec![by_select.clone()], vec![load(), by_select]] {
        let commands: Vec<&str> =
            loading.iter().map(String::as_str).chain([CALLERS, "PRAGMA integrity_check"]).collect();
        let Some(mut shell) = sqlite3() else { return };
        let output = shell.arg(&sample.db).args(commands).output().unwrap();
        assert_eq!(stdout(output).split_whitespace().collect::<Vec<_>>(), ["Полив.Полить|10", "ok"]);
    }
}

/// rusqlite gives a function no way to have SQLite convert a value to text, so the conversion is ours.
#[test]
fn like_reads_numbers_and_blobs_as_sqlite_does() {
    let sample = Project::sample();
    let connection = sample.open();
    for value in ["-12", "1.0", "0.1", "1e100", "1.0 / 3", "x'4142'", "x''"] {
        let sql = format!(
            "SELECT ({value}) LIKE CAST({value} AS TEXT), CAST({value} AS TEXT) LIKE ({value}), ({value}) LIKE 'z'"
        );
        assert_eq!(rows(&connection, &sql).unwrap(), ["1|1|0"], "{value}");
    }
    let error = rows(&connection, "SELECT 'a' LIKE 'a' ESCAPE 'xy'").unwrap_err().to_string();
    assert!(error.contains("must be a single character"), "{error}");
}

/// Windows has about a thousand slots of thread storage, and a library that is loaded anew takes new ones.
#[test]
fn a_host_may_open_and_close_any_number_of_connections() {
    let sample = Project::sample();
    for _ in 0..300 {
        assert_eq!(sample.rows("SELECT count(*) FROM grep('Функция БудетДождь')"), ["1"]);
    }
}

#[test]
fn without_the_library_the_file_explains_itself_and_stays_unchanged() {
    let sample = Project::sample();
    let before = fs::read(&sample.db).unwrap();
    let connection = rusqlite::Connection::open(&sample.db).unwrap();
    assert!(rows(&connection, "SELECT text FROM readme").unwrap().concat().contains(".load"));
    for write in ["VACUUM", "CREATE TABLE t (a)", "DELETE FROM readme"] {
        assert!(connection.execute_batch(write).is_err(), "{write}");
    }
    assert!(fs::read(&sample.db).unwrap() == before);
}

#[test]
fn two_indexes_meet_in_one_query() {
    let old = Project::sample();
    let new = Project::copy_of("sample");
    new.write("CommonModules/Погода/Ext/Module.bsl", "Функция БудетСнег() Экспорт КонецФункции");
    let new = new.built();
    let connection = new.open();
    connection.execute("ATTACH ?1 AS old", [old.db.to_str()]).unwrap();
    let gone = "SELECT full_name FROM old.methods WHERE method_key NOT IN (SELECT method_key FROM main.methods)";
    assert_eq!(rows(&connection, gone).unwrap(), ["Погода.БудетДождь"]);
    assert_eq!(rows(&connection, "SELECT count(*) FROM old.resolve('БудетДождь')").unwrap(), ["1"]);
    let missing = rows(&connection, "SELECT * FROM resolve").unwrap_err().to_string();
    assert!(missing.contains("For example: SELECT"), "{missing}");
    let blob = rows(&connection, "SELECT * FROM resolve(x'41')").unwrap_err().to_string();
    assert!(blob.contains("give a blob as CAST(… AS TEXT). For example"), "{blob}");
}

#[test]
fn a_bad_file_is_an_error_that_says_what_to_do() {
    let sample = Project::sample();
    let whole = fs::read(&sample.db).unwrap();
    let record = 4096 * whole.chunks(4096).position(|block| block.starts_with(b"gyrfalcn")).unwrap();
    let changed = |places: &[usize]| {
        let mut bytes = whole.clone();
        places.iter().for_each(|&at| bytes[at] += 1);
        bytes
    };
    for (bytes, advice) in [
        (whole[..whole.len() - 9].to_vec(), "cut short. Run `gyrfalcon build`"),
        (whole[..record].to_vec(), "Copy the original file"),
        (changed(&[record + 8192 + 5]), "fails its checksum. Run `gyrfalcon build`"),
        (changed(&[record + 8, record + 4096 + 8]), "Upgrade gyrfalcon"),
    ] {
        fs::write(&sample.db, bytes).unwrap();
        let error = rows(&sample.open(), "SELECT text FROM modules").unwrap_err().to_string();
        assert!(error.contains(advice), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_changes_under_a_connection_is_noticed() {
    let sample = Project::sample();
    let connection = sample.open();
    assert_eq!(rows(&connection, CALLERS).unwrap().len(), 1);
    stdout(sample.build());
    assert!(rows(&connection, CALLERS).unwrap_err().to_string().contains("open it again"));

    let connection = sample.open();
    assert_eq!(rows(&connection, CALLERS).unwrap().len(), 1);
    let file = fs::File::options().write(true).open(&sample.db).unwrap();
    file.set_len(file.metadata().unwrap().len() - 5000).unwrap();
    assert!(rows(&connection, CALLERS).unwrap_err().to_string().contains("damaged"));
}
