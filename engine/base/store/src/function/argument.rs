//! The types that a table function's arguments can have.

use std::num::NonZeroU32;

use crate::value::Value;

/// A type that is read from an SQL value. `Option<T>` makes an argument optional.
pub trait FromArgument: Sized {
    /// Whether a call must give it. A call with NULL for a required argument has no rows.
    const IS_REQUIRED: bool = true;

    /// The error ends the sentence "the argument must be …", as "0 or 1" does.
    fn from_argument(value: &Value) -> Result<Self, &'static str>;
}

impl<T: FromArgument> FromArgument for Option<T> {
    const IS_REQUIRED: bool = false;

    fn from_argument(value: &Value) -> Result<Self, &'static str> {
        if *value == Value::Null { Ok(None) } else { T::from_argument(value).map(Some) }
    }
}

impl FromArgument for String {
    fn from_argument(value: &Value) -> Result<Self, &'static str> {
        Ok(value.to_text().unwrap_or_default().into_owned())
    }
}

impl FromArgument for i64 {
    fn from_argument(value: &Value) -> Result<Self, &'static str> {
        value.as_integer().or_else(|| value.to_text()?.trim().parse().ok()).ok_or("a whole number")
    }
}

impl FromArgument for usize {
    fn from_argument(value: &Value) -> Result<Self, &'static str> {
        i64::from_argument(value)?.try_into().map_err(|_| "0 or more")
    }
}

/// A limit, such as a depth. A number too large for the type means no limit.
impl FromArgument for NonZeroU32 {
    fn from_argument(value: &Value) -> Result<Self, &'static str> {
        let limit = i64::from_argument(value)?.clamp(0, u32::MAX.into());
        Self::new(limit as u32).ok_or("1 or more")
    }
}

impl FromArgument for bool {
    fn from_argument(value: &Value) -> Result<Self, &'static str> {
        match value.to_text().unwrap_or_default().trim().to_ascii_lowercase().as_str() {
            "1" | "true" => Ok(true),
            "0" | "false" => Ok(false),
            _ => Err("0 or 1"),
        }
    }
}
