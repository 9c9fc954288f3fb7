//! `REGEXP` and `regexp_extract`.

use std::cell::RefCell;

use gyrfalcon_patterns::regular_expression;
use regex::Regex;
use rusqlite::Connection;
use rusqlite::functions::{Context, FunctionFlags};
use rusqlite::types::ValueRef;

use super::guard::sql_error;
use super::like::as_text;
use super::values::lossy;

const KEPT_EXPRESSIONS: usize = 16;
const ANY_COUNT: i32 = -1;

pub fn register(connection: &Connection) -> rusqlite::Result<()> {
    // SQLite prefers a function that has the exact count of arguments, and then the database's encoding. So these
    // replace no function of the host's, and are called only if it has none.
    let flags = FunctionFlags::SQLITE_UTF16LE | FunctionFlags::SQLITE_DETERMINISTIC | FunctionFlags::SQLITE_INNOCUOUS;
    let recent = RefCell::new(Recent::default());
    let call_regexp = move |call: &Context| regexp(call, &mut recent.borrow_mut());
    connection.create_scalar_function(c"regexp", ANY_COUNT, flags, call_regexp)?;
    let recent = RefCell::new(Recent::default());
    let call_extract = move |call: &Context| extract(call, &mut recent.borrow_mut());
    connection.create_scalar_function(c"regexp_extract", ANY_COUNT, flags, call_extract)
}

/// `text REGEXP pattern` is `regexp(pattern, text)`.
fn regexp(call: &Context, recent: &mut Recent) -> rusqlite::Result<Option<bool>> {
    if call.len() != 2 {
        return Err(sql_error("regexp() takes a pattern and a text. Write `text REGEXP pattern`"));
    }
    let Some(pattern) = as_text(call, 0)? else { return Ok(None) };
    let expression = recent.compiled("REGEXP", &lossy(&pattern))?;
    Ok(as_text(call, 1)?.map(|text| expression.is_match(&lossy(&text))))
}

/// The first match, or a group of it by its number or name; NULL if there is none.
fn extract(call: &Context, recent: &mut Recent) -> rusqlite::Result<Option<String>> {
    if !matches!(call.len(), 2 | 3) {
        return Err(sql_error("regexp_extract() takes a text, a pattern and, optionally, a group"));
    }
    let Some(pattern) = as_text(call, 1)? else { return Ok(None) };
    let expression = recent.compiled("regexp_extract()", &lossy(&pattern))?;
    let group = match (call.len() == 3).then(|| call.get_raw(2)) {
        None => Some(0),
        Some(ValueRef::Null) => return Ok(None),
        Some(ValueRef::Integer(number)) => usize::try_from(number).ok(),
        Some(name) => name.as_str().ok().and_then(|name| expression.capture_names().position(|it| it == Some(name))),
    };
    let Some(group) = group.filter(|&group| group < expression.captures_len()) else {
        let last = expression.captures_len() - 1;
        return Err(sql_error(format!("regexp_extract(): the group must be a name, or a number from 0 to {last}")));
    };
    let Some(text) = as_text(call, 0)? else { return Ok(None) };
    let text = lossy(&text);
    Ok(expression.captures(&text).and_then(|groups| groups.get(group)).map(|found| found.as_str().to_owned()))
}

/// The last few expressions, since a statement tries the same ones on many rows.
#[derive(Default)]
struct Recent(Vec<Regex>);

impl Recent {
    fn compiled(&mut self, function: &str, pattern: &str) -> rusqlite::Result<&Regex> {
        if let Some(at) = self.0.iter().position(|expression| expression.as_str() == pattern) {
            return Ok(&self.0[at]);
        }
        let expression = regular_expression(pattern).map_err(|cause| sql_error(format!("{function}: {cause}")))?;
        self.0.truncate(KEPT_EXPRESSIONS - 1);
        self.0.insert(0, expression);
        Ok(&self.0[0])
    }
}
