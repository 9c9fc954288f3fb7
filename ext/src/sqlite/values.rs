//! Values, to rusqlite and back.

use std::borrow::Cow;

use gyrfalcon_store::{Value, ValueRef};
use rusqlite::types::{ToSqlOutput, ValueRef as SqlValue};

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

#[inline]
pub fn to_sql(value: ValueRef<'_>) -> ToSqlOutput<'_> {
    ToSqlOutput::Borrowed(match value {
        ValueRef::Null => SqlValue::Null,
        ValueRef::Integer(number) => SqlValue::Integer(number),
        ValueRef::Real(number) => SqlValue::Real(number),
        ValueRef::Text(text) => SqlValue::Text(text.as_bytes()),
    })
}
