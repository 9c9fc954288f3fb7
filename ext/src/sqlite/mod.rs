//! The boundary with SQLite: the entry points, and the adapters to rusqlite's traits.

mod best_index;
mod collation;
mod cursor;
mod guard;
#[cfg(feature = "loadable")]
mod host;
mod like;
mod regexp;
mod table;
mod values;

use std::ffi::{c_char, c_int};

use rusqlite::ffi::{SQLITE_OK, SQLITE_OK_LOAD_PERMANENTLY, sqlite3, sqlite3_api_routines};
use rusqlite::{Connection, ErrorCode};

/// Gives one connection the collation, `LIKE`, `REGEXP` and the module of virtual tables.
fn extend(connection: &Connection) -> rusqlite::Result<()> {
    for registered in [collation::register(connection), like::register(connection), regexp::register(connection)] {
        match registered {
            // An earlier load has registered it, and SQLite will not replace it while a statement runs.
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {}
            other => other?,
        }
    }
    table::register(connection)
}

/// # Safety
///
/// Only SQLite may call it, as it calls any extension's entry point.
#[cfg_attr(not(feature = "loadable"), expect(unused_variables))]
unsafe extern "C" fn enter(db: *mut sqlite3, error: *mut *mut c_char, routines: *const sqlite3_api_routines) -> c_int {
    #[cfg(feature = "loadable")]
    // SAFETY: the contract is the same.
    match unsafe { host::attach(routines, error) } {
        SQLITE_OK => {}
        failure => return failure,
    }
    let entered = guard::catch_panic(|| {
        // SAFETY: SQLite passes an open connection, which the wrapper does not close.
        extend(&unsafe { Connection::from_handle(db) }?)
    });
    match entered {
        Ok(()) => SQLITE_OK,
        // SAFETY: SQLite passes a place for a message.
        Err(failure) => unsafe { rusqlite::to_sqlite_error(&failure, error) },
    }
}

/// The entry point that SQLite derives from the name `libgyrfalcon`.
///
/// The library asks to stay loaded when the connection closes, because its threads and their storage live on.
/// The symbol is exported only with the feature `loadable`, so no host can load a library that has a SQLite of its own.
///
/// # Safety
///
/// Only SQLite may call it, as it calls any extension's entry point.
#[cfg_attr(feature = "loadable", unsafe(no_mangle))]
pub unsafe extern "C" fn sqlite3_gyrfalcon_init(
    db: *mut sqlite3,
    error: *mut *mut c_char,
    routines: *const sqlite3_api_routines,
) -> c_int {
    // SAFETY: the contract is the same.
    match unsafe { enter(db, error, routines) } {
        SQLITE_OK => SQLITE_OK_LOAD_PERMANENTLY,
        failure => failure,
    }
}

/// The entry point that SQLite tries first, so that a renamed file still loads.
///
/// # Safety
///
/// As for [`sqlite3_gyrfalcon_init`].
#[cfg_attr(feature = "loadable", unsafe(no_mangle))]
pub unsafe extern "C" fn sqlite3_extension_init(
    db: *mut sqlite3,
    error: *mut *mut c_char,
    routines: *const sqlite3_api_routines,
) -> c_int {
    // SAFETY: the contract is the same.
    unsafe { sqlite3_gyrfalcon_init(db, error, routines) }
}

/// Gives the extension to every connection that the SQLite linked into this program opens from now on.
#[cfg(not(feature = "loadable"))]
pub fn register() {
    // SAFETY: the entry point opens and closes no connection. SQLite ignores a second registration. The call fails
    // only without memory, and then queries say "no such module".
    let _ = unsafe { rusqlite::auto_extension::register_auto_extension(enter) };
}
