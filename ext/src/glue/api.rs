//! The host's SQLite, through the `sqlite3_api_routines` that it passed in.
//!
//! That struct is an array of function pointers which only ever grows; each number below is a position in
//! `sqlite3ext.h`. The bindings crate can call either a linked SQLite or a host's, never both in one build.

use std::ffi::{c_char, c_int, c_uchar, c_void};
use std::sync::atomic::{AtomicPtr, Ordering};

use libsqlite3_sys::{sqlite3, sqlite3_context, sqlite3_index_info, sqlite3_module, sqlite3_value};

static ROUTINES: AtomicPtr<*const c_void> = AtomicPtr::new(std::ptr::null_mut());

pub fn install(routines: *const *const c_void) {
    ROUTINES.store(routines.cast_mut(), Ordering::Relaxed);
}

type Destructor = Option<unsafe extern "C" fn(*mut c_void)>;
type Scalar = unsafe extern "C" fn(*mut sqlite3_context, c_int, *mut *mut sqlite3_value);
type Collation = unsafe extern "C" fn(*mut c_void, c_int, *const c_void, c_int, *const c_void) -> c_int;

macro_rules! routines {
    ($($position:literal: fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline]
        #[allow(clippy::too_many_arguments)]
        pub unsafe fn $name($($argument: $type),*) $(-> $result)? {
            // SAFETY: an entry point installed the table before any other code of ours ran, and every SQLite
            // that we accept has this function, with this signature, at this position.
            unsafe {
                let routine = ROUTINES.load(Ordering::Relaxed).add($position).cast::<unsafe extern "C" fn($($type),*) $(-> $result)?>();
                (*routine)($($argument),*)
            }
        }
    )*};
}

routines! {
    50: fn declare_vtab(db: *mut sqlite3, sql: *const c_char) -> c_int;
    58: fn free(memory: *mut c_void);
    67: fn libversion_number() -> c_int;
    68: fn malloc(size: c_int) -> *mut c_void;
    79: fn result_double(context: *mut sqlite3_context, value: f64);
    80: fn result_error(context: *mut sqlite3_context, message: *const c_char, len: c_int);
    83: fn result_int64(context: *mut sqlite3_context, value: i64);
    84: fn result_null(context: *mut sqlite3_context);
    85: fn result_text(context: *mut sqlite3_context, text: *const c_char, len: c_int, destructor: isize);
    103: fn value_bytes(value: *mut sqlite3_value) -> c_int;
    105: fn value_double(value: *mut sqlite3_value) -> f64;
    107: fn value_int64(value: *mut sqlite3_value) -> i64;
    109: fn value_text(value: *mut sqlite3_value) -> *const c_uchar;
    113: fn value_type(value: *mut sqlite3_value) -> c_int;
    119: fn create_module_v2(db: *mut sqlite3, name: *const c_char, module: *const sqlite3_module, data: *mut c_void, destroy: Destructor) -> c_int;
    126: fn create_collation_v2(db: *mut sqlite3, name: *const c_char, encoding: c_int, data: *mut c_void, compare: Collation, destroy: Destructor) -> c_int;
    162: fn create_function_v2(db: *mut sqlite3, name: *const c_char, arity: c_int, flags: c_int, data: *mut c_void, call: Scalar, step: Option<Scalar>, finish: Destructor, destroy: Destructor) -> c_int;
    180: fn db_filename(db: *mut sqlite3, schema: *const c_char) -> *const c_char;
    224: fn vtab_collation(info: *mut sqlite3_index_info, constraint: c_int) -> *const c_char;
}

/// `sqlite3_vtab_config`, for an option that takes no value.
pub unsafe fn vtab_config(db: *mut sqlite3, option: c_int) -> c_int {
    // SAFETY: as in `routines!`; this one is variadic.
    unsafe {
        let routine =
            ROUTINES.load(Ordering::Relaxed).add(177).cast::<unsafe extern "C" fn(*mut sqlite3, c_int, ...) -> c_int>();
        (*routine)(db, option)
    }
}
