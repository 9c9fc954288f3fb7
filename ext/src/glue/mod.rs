//! The boundary with SQLite's C interface. We run inside other people's processes, so no panic crosses it.

mod api;
mod best_index;
mod module;
mod names;
mod values;

use std::ffi::{c_char, c_int, c_void};
use std::sync::Once;

use libsqlite3_sys::{
    SQLITE_ERROR, SQLITE_OK, SQLITE_OK_LOAD_PERMANENTLY, sqlite3, sqlite3_api_routines, sqlite3_auto_extension,
};

/// The first SQLite that lets a virtual table call itself harmless.
const OLDEST_SQLITE: c_int = 3_031_000;

/// Gives one connection our tables and functions.
///
/// # Safety
///
/// Only SQLite may call it, as it calls any extension's entry point.
unsafe extern "C" fn enter(db: *mut sqlite3, error: *mut *mut c_char, routines: *const sqlite3_api_routines) -> c_int {
    api::install(routines.cast::<*const c_void>());
    // SAFETY: SQLite passes an open connection, a place for a message and its table of functions.
    unsafe {
        if api::libversion_number() < OLDEST_SQLITE {
            *error = values::owned_text("gyrfalcon needs SQLite 3.31 or later. Upgrade SQLite, or use `gyrfalcon sql`");
            return SQLITE_ERROR;
        }
        Some(names::register(db)).filter(|&code| code != SQLITE_OK).unwrap_or_else(|| module::register(db))
    }
}

/// The entry point that SQLite derives from the name `libgyrfalcon`.
///
/// The library asks to stay loaded when the connection closes, because its threads and their storage live on.
///
/// # Safety
///
/// Only SQLite may call it, as it calls any extension's entry point.
#[unsafe(no_mangle)]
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
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sqlite3_extension_init(
    db: *mut sqlite3,
    error: *mut *mut c_char,
    routines: *const sqlite3_api_routines,
) -> c_int {
    // SAFETY: the contract is the same.
    unsafe { sqlite3_gyrfalcon_init(db, error, routines) }
}

/// Gives the extension to every connection that the SQLite linked into this program opens from now on.
pub fn register() {
    static ONCE: Once = Once::new();
    // SAFETY: the function is an entry point. The call fails only without memory, and then queries say "no such module".
    ONCE.call_once(|| _ = unsafe { sqlite3_auto_extension(Some(enter)) });
}
