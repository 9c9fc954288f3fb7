//! The `gyrfalcon` virtual table module.

use std::ffi::{CString, c_char, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use gyrfalcon_store::{ColumnId, Error, Result, Snapshot};
use libsqlite3_sys::{
    SQLITE_CONSTRAINT, SQLITE_ERROR, SQLITE_OK, SQLITE_VTAB_INNOCUOUS, sqlite3, sqlite3_context, sqlite3_index_info,
    sqlite3_module, sqlite3_value, sqlite3_vtab, sqlite3_vtab_cursor,
};

use super::api;
use super::best_index::{Prepared, Question, check_arguments};
use super::values::{self, c_text, owned_text, slice};
use crate::catalog::{Relation, relations, shown_ids};
use crate::cursor::{Cursor, FunctionCursor, TableCursor};
use crate::session::{Session, Sessions};

static MODULE: sqlite3_module = sqlite3_module {
    iVersion: 1,
    xCreate: Some(create),
    xConnect: Some(connect),
    xBestIndex: Some(best_index),
    xDisconnect: Some(disconnect),
    xDestroy: Some(disconnect),
    xOpen: Some(open),
    xClose: Some(close),
    xFilter: Some(filter),
    xNext: Some(next),
    xEof: Some(eof),
    xColumn: Some(column),
    xRowid: Some(rowid),
    // SAFETY: the other fields are optional functions, for which zero is `None`.
    ..unsafe { std::mem::zeroed() }
};

#[repr(C)]
struct VirtualTable {
    base: sqlite3_vtab,
    relation: Relation,
    columns: Vec<ColumnId>,
    session: Arc<Session>,
    plans: Vec<Prepared>,
}

#[repr(C)]
struct OpenCursor {
    base: sqlite3_vtab_cursor,
    /// Borrows from `_pinned`, and is declared first so that it is dropped first.
    cursor: Cursor<'static>,
    _pinned: Arc<Snapshot>,
}

/// # Safety
/// `db` is an open connection.
pub unsafe fn register(db: *mut sqlite3) -> c_int {
    unsafe extern "C" fn destroy(sessions: *mut c_void) {
        // SAFETY: this is the box from below, which SQLite hands back once.
        drop(unsafe { Box::from_raw(sessions.cast::<Sessions>()) });
    }
    let sessions = Box::into_raw(Box::<Sessions>::default());
    // SAFETY: the caller's promise; the module is static.
    unsafe { api::create_module_v2(db, c"gyrfalcon".as_ptr(), &MODULE, sessions.cast(), Some(destroy)) }
}

/// Runs a callback's work, and turns an error or a panic into a message.
///
/// # Safety
/// `message` is null or SQLite's memory, and stays valid through the work.
#[inline]
unsafe fn guarded(message: *mut *mut c_char, work: impl FnOnce() -> Result<c_int>) -> c_int {
    let text = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(code)) => return code,
        Ok(Err(error)) => error.to_string(),
        Err(_) => {
            "a fault in gyrfalcon stopped this query. Run `gyrfalcon verify`, and report it if the index is whole"
                .to_owned()
        }
    };
    // SAFETY: the caller's promise.
    unsafe { api::free(message.replace(owned_text(&text)).cast()) };
    SQLITE_ERROR
}

/// Differs from `connect` only in its address: with the same one, the module would be an eponymous table.
unsafe extern "C" fn create(
    db: *mut sqlite3,
    data: *mut c_void,
    count: c_int,
    words: *const *const c_char,
    table: *mut *mut sqlite3_vtab,
    error: *mut *mut c_char,
) -> c_int {
    // SAFETY: the contract is the same.
    std::hint::black_box(unsafe { connect(db, data, count, words, table, error) })
}

unsafe extern "C" fn connect(
    db: *mut sqlite3,
    data: *mut c_void,
    count: c_int,
    words: *const *const c_char,
    table: *mut *mut sqlite3_vtab,
    error: *mut *mut c_char,
) -> c_int {
    // SAFETY: SQLite passes the connection, the data that `register` gave it, the words of the statement, and
    // places for the results. The table begins with a `sqlite3_vtab`.
    unsafe {
        guarded(error, || {
            let misuse = || Error::refused("only `gyrfalcon build` makes tables of the gyrfalcon module");
            let &[_, schema, _, name, build] = slice(words, count) else { return Err(misuse()) };
            let (name, build) = (c_text(name), c_text(build).parse().map_err(|_| misuse())?);
            let relation = relations().find(|relation| relation.name() == name);
            let relation = relation.ok_or_else(|| {
                Error::refused(format!("a newer gyrfalcon made the table {name}. Upgrade the extension"))
            })?;
            let code = api::declare_vtab(db, CString::new(relation.declaration()).unwrap_or_default().as_ptr());
            if code == SQLITE_OK {
                api::vtab_config(db, SQLITE_VTAB_INNOCUOUS);
                let path = c_text(api::db_filename(db, schema)).into_owned();
                let session = (*data.cast::<Sessions>()).of(&c_text(schema), path.into(), build);
                let columns =
                    if let Relation::Table(table) = relation { shown_ids(table).collect() } else { Vec::new() };
                *table = Box::into_raw(Box::new(VirtualTable {
                    base: std::mem::zeroed(),
                    relation,
                    columns,
                    session,
                    plans: Vec::new(),
                }))
                .cast();
            }
            Ok(code)
        })
    }
}

unsafe extern "C" fn disconnect(table: *mut sqlite3_vtab) -> c_int {
    // SAFETY: this is the box from `connect`, which SQLite hands back once.
    drop(unsafe { Box::from_raw(table.cast::<VirtualTable>()) });
    SQLITE_OK
}

unsafe extern "C" fn best_index(table: *mut sqlite3_vtab, info: *mut sqlite3_index_info) -> c_int {
    // SAFETY: the table is from `connect`, and a connection runs one callback at a time.
    unsafe {
        guarded(&raw mut (*table).zErrMsg, || {
            let VirtualTable { relation, columns, session, plans, .. } = &mut *table.cast();
            let mut question = Question::new(info);
            let prepared = match *relation {
                Relation::Table(table) => Some(question.plan_table(session.any()?.table(table)?, columns)),
                Relation::Function(function) => question.plan_function(function),
            };
            let Some(prepared) = prepared else { return Ok(SQLITE_CONSTRAINT) };
            let known = plans.iter().position(|plan| *plan == prepared);
            question.set_number(known.unwrap_or(plans.len()));
            plans.extend(known.is_none().then_some(prepared));
            Ok(SQLITE_OK)
        })
    }
}

unsafe extern "C" fn open(table: *mut sqlite3_vtab, opened: *mut *mut sqlite3_vtab_cursor) -> c_int {
    // SAFETY: the table is from `connect`. The snapshot does not move inside its `Arc`, and the cursor that
    // borrows it is dropped before the `Arc` is; nothing borrowed leaves a callback.
    unsafe {
        guarded(&raw mut (*table).zErrMsg, || {
            let table = &*table.cast::<VirtualTable>();
            let pinned = table.session.pin()?;
            let snapshot: &'static Snapshot = &*Arc::as_ptr(&pinned);
            let cursor = match table.relation {
                Relation::Table(declared) => Cursor::Table(TableCursor::new(snapshot.table(declared)?, &table.columns)),
                Relation::Function(function) => Cursor::Function(FunctionCursor::new(snapshot, function)),
            };
            *opened = Box::into_raw(Box::new(OpenCursor { base: std::mem::zeroed(), cursor, _pinned: pinned })).cast();
            Ok(SQLITE_OK)
        })
    }
}

unsafe extern "C" fn close(cursor: *mut sqlite3_vtab_cursor) -> c_int {
    // SAFETY: this is the box from `open`, which SQLite hands back once.
    let cursor = unsafe { Box::from_raw(cursor.cast::<OpenCursor>()) };
    catch_unwind(AssertUnwindSafe(|| drop(cursor))).map_or(SQLITE_ERROR, |()| SQLITE_OK)
}

/// # Safety
/// `cursor` is from `open`, and this is its running callback.
#[inline]
unsafe fn with_cursor(
    cursor: *mut sqlite3_vtab_cursor,
    work: impl FnOnce(&mut Cursor<'static>) -> Result<()>,
) -> c_int {
    // SAFETY: the caller's promise; SQLite has set `pVtab` by now.
    unsafe {
        guarded(&raw mut (*(*cursor).pVtab).zErrMsg, || {
            work(&mut (*cursor.cast::<OpenCursor>()).cursor).map(|()| SQLITE_OK)
        })
    }
}

unsafe extern "C" fn filter(
    open: *mut sqlite3_vtab_cursor,
    number: c_int,
    _: *const c_char,
    count: c_int,
    given: *mut *mut sqlite3_value,
) -> c_int {
    // SAFETY: SQLite passes our cursor, of our table, and the values that the plan asked for.
    unsafe {
        let table = (*open).pVtab.cast::<VirtualTable>();
        with_cursor(open, |cursor| {
            let VirtualTable { plans, relation, .. } = &*table;
            let values = slice(given, count).iter().map(|&value| values::read(value));
            match (&mut *cursor, plans.get(number as usize), *relation) {
                (Cursor::Table(cursor), Some(Prepared::Table(plan)), _) => cursor.start(plan, values)?,
                (
                    Cursor::Function(cursor),
                    Some(&Prepared::Function { given, used_outputs }),
                    Relation::Function(function),
                ) => {
                    check_arguments(function, given)?;
                    cursor.start(given, used_outputs, values)?;
                }
                _ => return Err(Error::refused("the statement's plan is out of date. Prepare it again")),
            }
            cursor.advance()
        })
    }
}

unsafe extern "C" fn next(cursor: *mut sqlite3_vtab_cursor) -> c_int {
    // SAFETY: SQLite passes our cursor.
    unsafe { with_cursor(cursor, Cursor::advance) }
}

unsafe extern "C" fn eof(cursor: *mut sqlite3_vtab_cursor) -> c_int {
    // SAFETY: SQLite passes our cursor.
    unsafe { (*cursor.cast::<OpenCursor>()).cursor.rowid().is_none().into() }
}

unsafe extern "C" fn column(cursor: *mut sqlite3_vtab_cursor, context: *mut sqlite3_context, position: c_int) -> c_int {
    // SAFETY: SQLite passes our cursor and the context for the value.
    unsafe { with_cursor(cursor, |cursor| cursor.value(position as usize).map(|value| values::give(context, value))) }
}

unsafe extern "C" fn rowid(cursor: *mut sqlite3_vtab_cursor, rowid: *mut i64) -> c_int {
    // SAFETY: SQLite passes our cursor and a place for the result.
    unsafe { *rowid = (*cursor.cast::<OpenCursor>()).cursor.rowid().unwrap_or_default() };
    SQLITE_OK
}
