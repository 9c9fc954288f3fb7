//! A `LIKE` that ignores case as the `bsl` collation does.

use std::borrow::Cow;
use std::cell::RefCell;

use gyrfalcon_store::Interrupt;
use gyrfalcon_text::Like;
use rusqlite::Connection;
use rusqlite::functions::{Context, FunctionFlags};
use rusqlite::types::ValueRef;

use super::guard::sql_error;
use super::values::lossy;

/// SQLite's own default limit.
const LONGEST_PATTERN: usize = 50_000;

pub fn register(connection: &Connection) -> rusqlite::Result<()> {
    // Replacing the UTF-8 `like` is refused while a statement runs, as in `SELECT load_extension(…)`. Adding one
    // for another encoding is not, and a function of the connection's own is preferred to any built-in one.
    let flags = FunctionFlags::SQLITE_UTF16LE | FunctionFlags::SQLITE_DETERMINISTIC | FunctionFlags::SQLITE_INNOCUOUS;
    for argument_count in [2, 3] {
        let last = RefCell::new(LastPattern::default());
        let call_like = move |call: &Context| like(call, &mut last.borrow_mut());
        connection.create_scalar_function(c"like", argument_count, flags, call_like)?;
    }
    Ok(())
}

/// `like(pattern, text)` or `like(pattern, text, escape)`; NULL if any of them is.
fn like(call: &Context, last: &mut LastPattern) -> rusqlite::Result<Option<bool>> {
    let Some(pattern) = as_text(call, 0)? else { return Ok(None) };
    let Some(text) = as_text(call, 1)? else { return Ok(None) };
    let mut escape = None;
    if call.len() > 2 {
        let Some(given) = as_text(call, 2)? else { return Ok(None) };
        escape = Some(lossy(&given).parse().map_err(|_| sql_error("ESCAPE expression must be a single character"))?);
    }
    if pattern.len() > LONGEST_PATTERN {
        return Err(sql_error("LIKE or GLOB pattern too complex"));
    }
    last.matches(&pattern, escape, &lossy(&text)).map(Some).map_err(sql_error)
}

/// An argument as SQLite would convert it to text; `None` for NULL.
#[inline]
pub(super) fn as_text<'c>(call: &'c Context, position: usize) -> rusqlite::Result<Option<Cow<'c, [u8]>>> {
    Ok(match call.get_raw(position) {
        ValueRef::Null => None,
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => Some(Cow::Borrowed(bytes)),
        ValueRef::Integer(number) => Some(Cow::Owned(number.to_string().into_bytes())),
        ValueRef::Real(number) => Some(Cow::Owned(real_as_text(call, number)?.into_bytes())),
    })
}

/// SQLite's versions differ in how many digits they write, so the host itself is asked.
#[cold]
fn real_as_text(call: &Context, number: f64) -> rusqlite::Result<String> {
    // SAFETY: the connection is used on this thread, and only during the call.
    let connection = unsafe { call.get_connection() }?;
    connection.query_row("SELECT CAST(?1 AS TEXT)", [number], |row| row.get(0))
}

/// The last pattern, compiled, since one pattern is usually tried on many rows.
#[derive(Default)]
struct LastPattern {
    /// The pattern as it was given, and its escape character.
    source: Option<(Vec<u8>, Option<char>)>,
    /// `None` for a pattern that nothing matches.
    compiled: Option<Like>,
    scratch: Vec<u8>,
}

impl LastPattern {
    fn matches(&mut self, pattern: &[u8], escape: Option<char>, text: &str) -> gyrfalcon_store::Result<bool> {
        if self.source.as_ref().is_none_or(|(last, last_escape)| last != pattern || *last_escape != escape) {
            self.compiled = Like::new(lossy(pattern).split('\0').next().unwrap_or_default(), escape);
            self.source = Some((pattern.to_vec(), escape));
        }
        let Some(like) = &self.compiled else { return Ok(false) };
        like.matches_while(text, &mut self.scratch, || Interrupt::current().check())
    }
}
