//! Points rusqlite at the SQLite of the host that loads the library.
//!
//! A host hands over a table of SQLite's functions, to which each version adds some at the end. rusqlite reads the whole
//! table of the version that its bindings were made for, and so refuses any older host. It is given a table of that
//! length instead, filled as far as SQLite 3.31 goes. A call to a newer function then fails on every host alike, so
//! the ordinary tests find it. Only three that help the planner are added, where the host has them.

use std::ffi::{CStr, c_char, c_int};
use std::mem::{offset_of, zeroed};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering};

use rusqlite::ffi::{SQLITE_ERROR, SQLITE_OK, SQLITE_VERSION_NUMBER, rusqlite_extension_init2, sqlite3_api_routines};

/// The first SQLite that lets a virtual table call itself harmless.
const OLDEST_SQLITE: c_int = 3_031_000;
const TOO_OLD: &CStr = c"gyrfalcon needs SQLite 3.31 or later. Upgrade SQLite, or use `gyrfalcon sql`";

/// `create_filename` is the first function that SQLite 3.32 added.
const BYTES_IN_OLDEST: usize = offset_of!(sqlite3_api_routines, create_filename);

/// The first SQLite that tells a virtual table what its columns are compared with, and why an order is asked for.
const DESCRIBING_SQLITE: c_int = 3_038_000;
static DESCRIBES_STATEMENTS: AtomicBool = AtomicBool::new(false);

/// Whether `sqlite3_vtab_distinct`, `sqlite3_vtab_in` and `sqlite3_vtab_rhs_value` may be called.
pub fn describes_statements() -> bool {
    DESCRIBES_STATEMENTS.load(Ordering::Acquire)
}

/// Returns SQLite's code, and leaves a message in `error` for a host that is too old.
///
/// # Safety
/// The arguments are those that SQLite passed to an entry point.
pub unsafe fn attach(host: *const sqlite3_api_routines, error: *mut *mut c_char) -> c_int {
    // SAFETY: every version's table has these two functions. The table may be shorter than its type, so its fields
    // are read without making a reference to it.
    unsafe {
        if (*host).libversion_number.is_none_or(|version| version() < OLDEST_SQLITE) {
            *error = (*host).mprintf.map_or(null_mut(), |copy| copy(TOO_OLD.as_ptr()));
            return SQLITE_ERROR;
        }
    }
    // SAFETY: the fields are optional functions, for which zero is `None`, and the host's table has the bytes that
    // are copied. rusqlite takes the functions out, and keeps no pointer to the table.
    unsafe {
        let mut routines: sqlite3_api_routines = zeroed();
        (&raw mut routines).cast::<u8>().copy_from_nonoverlapping(host.cast(), BYTES_IN_OLDEST);
        routines.libversion_number = Some(version_of_bindings);
        if (*host).libversion_number.is_some_and(|version| version() >= DESCRIBING_SQLITE) {
            routines.vtab_distinct = (*host).vtab_distinct;
            routines.vtab_in = (*host).vtab_in;
            routines.vtab_rhs_value = (*host).vtab_rhs_value;
        }
        let attached = rusqlite_extension_init2(&raw mut routines);
        DESCRIBES_STATEMENTS.store(routines.vtab_in.and(routines.vtab_rhs_value).is_some(), Ordering::Release);
        attached.map_or(SQLITE_ERROR, |()| SQLITE_OK)
    }
}

extern "C" fn version_of_bindings() -> c_int {
    SQLITE_VERSION_NUMBER
}
