//! Values, to rusqlite and back.

use std::borrow::Cow;

use gyrfalcon_store::{Value, ValueRef};
use rusqlite::types::{ToSqlOutput, ValueRef as SqlValue};
use rusqlite::vtab::Context;

pub fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    simdutf8::basic::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// `None` for a blob, or for text that is not UTF-8.
#[inline]
pub fn from_sql(value: SqlValue) -> Option<Value> {
    match value {
        SqlValue::Null => Some(Value::Null),
        SqlValue::Integer(number) => Some(Value::Integer(number)),
        SqlValue::Real(number) => Some(Value::Real(number)),
        SqlValue::Text(bytes) => simdutf8::basic::from_utf8(bytes).ok().map(Value::from),
        SqlValue::Blob(_) => None,
    }
}

/// Each type has a call of its own, so that rusqlite's tests of the type are compiled away.
#[inline(always)]
pub fn set_result(context: &mut Context, value: ValueRef) -> rusqlite::Result<()> {
    match value {
        ValueRef::Integer(number) => context.set_result(&ToSqlOutput::Borrowed(SqlValue::Integer(number))),
        ValueRef::Text(text) => context.set_result(&ToSqlOutput::Borrowed(SqlValue::Text(text.as_bytes()))),
        ValueRef::Real(number) => context.set_result(&ToSqlOutput::Borrowed(SqlValue::Real(number))),
        ValueRef::Null => context.set_result(&ToSqlOutput::Borrowed(SqlValue::Null)),
    }
}
