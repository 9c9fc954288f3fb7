//! The `bsl` collation, and a `LIKE` that ignores case as it does.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::ffi::{c_int, c_void};
use std::panic::catch_unwind;
use std::ptr::null_mut;

use gyrfalcon_store::ValueRef;
use gyrfalcon_text::{Like, compare, fold_char};
use libsqlite3_sys::{
    SQLITE_BUSY, SQLITE_DETERMINISTIC, SQLITE_INNOCUOUS, SQLITE_OK, SQLITE_UTF8, SQLITE_UTF16LE, sqlite3,
    sqlite3_context, sqlite3_value,
};

use super::api;
use super::values::{give, give_error, lossy, slice, text_bytes};

/// SQLite's own default limit.
const LONGEST_PATTERN: usize = 50_000;

/// # Safety
/// `db` is an open connection.
pub unsafe fn register(db: *mut sqlite3) -> c_int {
    // Replacing the UTF-8 `like` is refused while a statement runs, as in `SELECT load_extension(…)`. Adding one
    // for another encoding is not, and a function of the connection's own is preferred to any built-in one.
    let flags = SQLITE_UTF16LE | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;
    // SAFETY: the caller's promise; the callbacks need no data.
    let codes = unsafe {
        [
            api::create_collation_v2(db, c"bsl".as_ptr(), SQLITE_UTF8, null_mut(), collate, None),
            api::create_function_v2(db, c"like".as_ptr(), 2, flags, null_mut(), like, None, None, None),
            api::create_function_v2(db, c"like".as_ptr(), 3, flags, null_mut(), like, None, None, None),
        ]
    };
    // Busy means that an earlier load has registered them already.
    codes.into_iter().find(|&code| code != SQLITE_OK && code != SQLITE_BUSY).unwrap_or(SQLITE_OK)
}

unsafe extern "C" fn collate(_: *mut c_void, a_len: c_int, a: *const c_void, b_len: c_int, b: *const c_void) -> c_int {
    // SAFETY: SQLite passes two strings with their lengths.
    let (a, b): (&[u8], &[u8]) = unsafe { (slice(a.cast(), a_len), slice(b.cast(), b_len)) };
    if a == b { 0 } else { catch_unwind(|| order(a, b)).unwrap_or_else(|_| a.cmp(b)) as c_int }
}

/// The first character that differs usually decides, and then the rest need not be validated.
fn order(a: &[u8], b: &[u8]) -> Ordering {
    let words = 8 * a.as_chunks::<8>().0.iter().zip(b.as_chunks().0).take_while(|(x, y)| x == y).count();
    let shared = words + a[words..].iter().zip(&b[words..]).take_while(|(x, y)| x == y).count();
    let is_inside = |text: &[u8], at: usize| text.get(at).is_some_and(|byte| byte & 0xc0 == 0x80);
    let start = (0..=shared).rfind(|&at| !is_inside(a, at) && !is_inside(b, at)).unwrap_or(0);
    let (a, b) = (&a[start..], &b[start..]);
    let first = |text: &[u8]| match *text {
        [ascii @ ..0x80, ..] => Some(ascii.into()),
        [lead @ 0xc2..0xe0, last @ 0x80..0xc0, ..] => {
            char::from_u32(u32::from(lead & 0x1f) << 6 | u32::from(last & 0x3f))
        }
        _ => None,
    };
    match first(a).map(fold_char).zip(first(b).map(fold_char)) {
        _ if a.is_empty() || b.is_empty() => a.len().cmp(&b.len()),
        Some((x, y)) if x != y => x.cmp(&y),
        _ => compare(&lossy(a), &lossy(b)),
    }
}

unsafe extern "C" fn like(context: *mut sqlite3_context, count: c_int, values: *mut *mut sqlite3_value) {
    // SAFETY: SQLite passes the call's context and arguments.
    unsafe {
        let argument = |at: usize| slice(values, count).get(at).map(|&value| text_bytes(value));
        let (Some(Some(pattern)), Some(Some(text)), escape @ (None | Some(Some(_)))) =
            (argument(0), argument(1), argument(2))
        else {
            return give(context, ValueRef::Null);
        };
        match catch_unwind(|| matches(pattern, text, escape.flatten())) {
            Ok(Ok(is_match)) => give(context, ValueRef::Integer(is_match.into())),
            Ok(Err(message)) => give_error(context, message),
            Err(_) => give_error(context, "a fault in gyrfalcon's LIKE"),
        }
    }
}

/// The last pattern, compiled, since one is usually held against many rows.
#[derive(Default)]
struct Cached {
    key: Option<(Vec<u8>, Option<char>)>,
    like: Option<Like>,
    scratch: Vec<u8>,
}

fn matches(pattern: &[u8], text: &[u8], escape: Option<&[u8]>) -> Result<bool, &'static str> {
    thread_local!(static CACHED: RefCell<Cached> = RefCell::default());
    if pattern.len() > LONGEST_PATTERN {
        return Err("LIKE or GLOB pattern too complex");
    }
    let escape = escape.map(|escape| lossy(escape).parse::<char>()).transpose();
    let escape = escape.map_err(|_| "ESCAPE expression must be a single character")?;
    CACHED.with_borrow_mut(|Cached { key, like, scratch }| {
        if key.as_ref().is_none_or(|key| key.0 != pattern || key.1 != escape) {
            *like = Like::new(lossy(pattern).split('\0').next().unwrap_or_default(), escape);
            *key = Some((pattern.to_vec(), escape));
        }
        Ok(like.as_ref().is_some_and(|like| like.matches(&lossy(text), scratch)))
    })
}
