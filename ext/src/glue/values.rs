//! Values and strings, to SQLite and back.

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_int};

use gyrfalcon_store::{Value, ValueRef};
use libsqlite3_sys::{SQLITE_FLOAT, SQLITE_INTEGER, SQLITE_NULL, SQLITE_TEXT, sqlite3_context, sqlite3_value};

use super::api;

/// `SQLITE_TRANSIENT`: SQLite copies the text.
const COPY: isize = -1;

/// An array that SQLite passed, which may be null when it is empty.
///
/// # Safety
/// A non-null `items` points to `len` values that outlive `'a`.
pub unsafe fn slice<'a, T>(items: *const T, len: c_int) -> &'a [T] {
    // SAFETY: the caller's promise.
    if items.is_null() || len <= 0 { &[] } else { unsafe { std::slice::from_raw_parts(items, len as usize) } }
}

/// # Safety
/// `text` is null or a C string that outlives `'a`.
pub unsafe fn c_text<'a>(text: *const c_char) -> Cow<'a, str> {
    // SAFETY: the caller's promise.
    if text.is_null() { Cow::Borrowed("") } else { unsafe { CStr::from_ptr(text) }.to_string_lossy() }
}

pub fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    simdutf8::basic::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// A C string in SQLite's memory, for SQLite to free; null if there is no memory.
pub fn owned_text(text: &str) -> *mut c_char {
    let len = text.len().min(1 << 20);
    // SAFETY: the block has room for `len` bytes and the terminator.
    unsafe {
        let copy = api::malloc(len as c_int + 1).cast::<u8>();
        if !copy.is_null() {
            copy.copy_from_nonoverlapping(text.as_ptr(), len);
            copy.add(len).write(0);
        }
        copy.cast()
    }
}

/// Any value's bytes as text; `None` for NULL.
///
/// # Safety
/// `value` is an argument of the running callback, and `'a` ends with that.
pub unsafe fn text_bytes<'a>(value: *mut sqlite3_value) -> Option<&'a [u8]> {
    // SAFETY: the caller's promise; the length is asked after the conversion, as SQLite requires.
    unsafe {
        Some(api::value_text(value)).filter(|text| !text.is_null()).map(|text| slice(text, api::value_bytes(value)))
    }
}

/// `None` for a blob, or for text that is not UTF-8.
///
/// # Safety
/// `value` is an argument of the running callback.
pub unsafe fn read(value: *mut sqlite3_value) -> Option<Value> {
    // SAFETY: the caller's promise.
    unsafe {
        match api::value_type(value) {
            SQLITE_NULL => Some(Value::Null),
            SQLITE_INTEGER => Some(Value::Integer(api::value_int64(value))),
            SQLITE_FLOAT => Some(Value::Real(api::value_double(value))),
            SQLITE_TEXT => simdutf8::basic::from_utf8(text_bytes(value)?).ok().map(Value::from),
            _ => None,
        }
    }
}

/// # Safety
/// `context` is that of the running callback.
#[inline]
pub unsafe fn give(context: *mut sqlite3_context, value: ValueRef) {
    // SAFETY: the caller's promise; SQLite copies the text before it returns.
    unsafe {
        match value {
            ValueRef::Null => api::result_null(context),
            ValueRef::Integer(number) => api::result_int64(context, number),
            ValueRef::Real(number) => api::result_double(context, number),
            ValueRef::Text(text) => {
                api::result_text(context, text.as_ptr().cast(), text.len().try_into().unwrap_or(c_int::MAX), COPY)
            }
        }
    }
}

/// # Safety
/// `context` is that of the running callback.
pub unsafe fn give_error(context: *mut sqlite3_context, message: &str) {
    // SAFETY: the caller's promise; SQLite copies the message.
    unsafe { api::result_error(context, message.as_ptr().cast(), message.len().min(1 << 20) as c_int) }
}
