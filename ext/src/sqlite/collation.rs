//! The `bsl` collation, which ignores case as 1C does.
//!
//! It is registered with a raw call. rusqlite's collations take `&str`, and so validate both texts whole for each
//! comparison, while a sort of long names needs to look at one character.

use std::cmp::Ordering;
use std::ffi::{c_int, c_void};
use std::panic::catch_unwind;
use std::ptr::null_mut;

use gyrfalcon_text::{compare, fold_char};
use rusqlite::Connection;
use rusqlite::ffi::{self, SQLITE_OK, SQLITE_UTF8, sqlite3_create_collation_v2};

use super::values::lossy;

pub fn register(connection: &Connection) -> rusqlite::Result<()> {
    // SAFETY: the connection is open, and the callback needs no data.
    let code = unsafe {
        sqlite3_create_collation_v2(connection.handle(), c"bsl".as_ptr(), SQLITE_UTF8, null_mut(), Some(collate), None)
    };
    if code == SQLITE_OK { Ok(()) } else { Err(rusqlite::Error::SqliteFailure(ffi::Error::new(code), None)) }
}

unsafe extern "C" fn collate(_: *mut c_void, a_len: c_int, a: *const c_void, b_len: c_int, b: *const c_void) -> c_int {
    // SAFETY: SQLite passes two texts with their lengths.
    let (a, b) = unsafe { (bytes(a, a_len), bytes(b, b_len)) };
    if a == b { 0 } else { catch_unwind(|| order(a, b)).unwrap_or_else(|_| a.cmp(b)) as c_int }
}

/// # Safety
/// `text` is null, or points to `len` bytes that outlive `'a`.
unsafe fn bytes<'a>(text: *const c_void, len: c_int) -> &'a [u8] {
    // SAFETY: the caller's promise.
    if text.is_null() || len <= 0 { &[] } else { unsafe { std::slice::from_raw_parts(text.cast(), len as usize) } }
}

/// The first character that differs usually decides, and then the rest need not be validated.
fn order(a: &[u8], b: &[u8]) -> Ordering {
    let start = first_difference(a, b);
    let (a, b) = (&a[start..], &b[start..]);
    if a.is_empty() || b.is_empty() {
        return a.len().cmp(&b.len());
    }
    match short_first_char(a).map(fold_char).zip(short_first_char(b).map(fold_char)) {
        Some((x, y)) if x != y => x.cmp(&y),
        _ => compare(&lossy(a), &lossy(b)),
    }
}

/// The offset of the first character in which two texts differ.
fn first_difference(a: &[u8], b: &[u8]) -> usize {
    let in_equal_words = 8 * a.as_chunks::<8>().0.iter().zip(b.as_chunks().0).take_while(|(x, y)| x == y).count();
    let rest = a[in_equal_words..].iter().zip(&b[in_equal_words..]);
    let equal_bytes = in_equal_words + rest.take_while(|(x, y)| x == y).count();
    let is_inside_char = |text: &[u8], at: usize| text.get(at).is_some_and(|byte| byte & 0xc0 == 0x80);
    (0..=equal_bytes).rfind(|&at| !is_inside_char(a, at) && !is_inside_char(b, at)).unwrap_or(0)
}

/// The first character, if it takes one or two bytes, as Latin and Cyrillic letters do.
fn short_first_char(text: &[u8]) -> Option<char> {
    match *text {
        [ascii @ ..0x80, ..] => Some(ascii.into()),
        [lead @ 0xc2..0xe0, last @ 0x80..0xc0, ..] => {
            char::from_u32(u32::from(lead & 0x1f) << 6 | u32::from(last & 0x3f))
        }
        _ => None,
    }
}
