//! A typed call gives the same rows as its SQL, for each of the three ways to return rows.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use gyrfalcon_graph::{BlastRadius, CallDirection, Methods};
use gyrfalcon_navigate::{Resolve, Thing};
use gyrfalcon_search::Grep;
use gyrfalcon_store::{OutputRow, Result, Snapshot, UsedOutputs, Value, ValueRef};
use rusqlite::{Connection, OpenFlags};

use crate::DescribeColumns;
use crate::catalog::declares;

fn index() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/formats/1/index.db")
}

fn connect() -> Connection {
    crate::register();
    Connection::open_with_flags(index(), OpenFlags::SQLITE_OPEN_READ_ONLY).unwrap()
}

fn from_sql(value: rusqlite::types::Value) -> Value {
    match value {
        rusqlite::types::Value::Integer(number) => Value::Integer(number),
        rusqlite::types::Value::Real(number) => Value::Real(number),
        rusqlite::types::Value::Text(text) => Value::Text(text),
        _ => Value::Null,
    }
}

fn from_typed(cell: ValueRef) -> Value {
    match cell {
        ValueRef::Integer(number) => Value::Integer(number),
        ValueRef::Real(number) => Value::Real(number),
        ValueRef::Text(text) => text.into(),
        ValueRef::Null => Value::Null,
    }
}

#[track_caller]
fn assert_same<R: OutputRow>(call: &str, typed: impl Iterator<Item = Result<R>>) {
    let cells = |row: R| (0..R::OUTPUTS.len()).map(|output| from_typed(row.cell(output))).collect();
    let typed: Vec<Vec<Value>> = typed.map(|row| cells(row.unwrap())).collect();
    let connection = connect();
    let mut statement = connection.prepare(&format!("SELECT * FROM {call}")).unwrap();
    let rows =
        statement.query_map([], |row| R::OUTPUTS.iter().map(|output| row.get(output.name).map(from_sql)).collect());
    let by_sql: Vec<Vec<Value>> = rows.unwrap().map(Result::unwrap).collect();
    assert!(!typed.is_empty(), "{call} has no rows");
    assert_eq!(typed, by_sql, "{call}");
}

#[test]
fn a_typed_call_gives_the_rows_of_its_sql() {
    let snapshot = Snapshot::open(&index()).unwrap();
    let called = "SELECT callee_id, callee FROM calls WHERE callee_id IS NOT NULL AND caller_id != callee_id";
    let (id, name): (u32, String) = connect().query_row(called, [], |row| row.try_into()).unwrap();

    let columns = DescribeColumns { table: "calls".to_owned() }.run(&snapshot).unwrap();
    assert_same("describe_columns('calls')", columns.into_iter().map(Ok));

    let resolve = Resolve { name: name.clone(), kind: Some(Thing::Method), module: None, used: UsedOutputs::ALL };
    assert_same(&format!("resolve('{name}', 'method')"), resolve.run(&snapshot).unwrap());

    let radius = BlastRadius {
        method: Methods::Ids(vec![id]),
        depth: NonZeroU32::new(3),
        direction: Some(CallDirection::Both),
        broken_calls: None,
    };
    assert_same(&format!("blast_radius({id}, 3, 'both')"), radius.run(&snapshot).unwrap());

    let grep = Grep {
        pattern: "Процедура".to_owned(),
        case_sensitive: None,
        module: None,
        literal: None,
        most: Some(2),
        used: UsedOutputs::ALL,
    };
    assert_same("grep('Процедура', NULL, NULL, NULL, 2)", grep.run(&snapshot).unwrap());
}

#[test]
fn a_wrong_argument_is_named_with_what_it_must_be() {
    let connection = connect();
    for (call, refusal) in [
        ("callers(1, 0)", "callers(): `depth` must be 1 or more, not '0'. For example: SELECT"),
        ("callers(1, 'far')", "`depth` must be a whole number, not 'far'"),
        ("blast_radius(1, 1, 'up')", "`direction` must be inbound, outbound or both, not 'up'"),
        ("grep('a', 2)", "`case_sensitive` must be 0 or 1, not '2'"),
        ("grep('a', 0, NULL, 0, -1)", "`most` must be 0 or more, not '-1'"),
        ("usage('method', '4000000')", "`ids` must be ids of this index, not '4000000'"),
    ] {
        let error = connection.query_row(&format!("SELECT count(*) FROM {call}"), [], |_| Ok(())).unwrap_err();
        assert!(error.to_string().contains(refusal), "{call}: {error}");
    }
}

#[test]
fn pages_declare_just_the_functions_of_their_version() {
    let snapshot = Snapshot::open(&index()).unwrap();
    let declared = ["callers", "call", "calling_modules"].map(|name| declares(snapshot.pages().unwrap(), name));
    assert_eq!(declared, [true, false, false]);
}
