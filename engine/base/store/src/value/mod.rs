//! The values that cells hold.

mod compressed;

use std::borrow::Cow;
use std::cmp::Ordering;

pub use compressed::Compressed;
pub(crate) use compressed::{decompress, frames};

/// One cell, as SQL sees it.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Value {
    /// No value.
    #[default]
    Null,
    /// A whole number, or a boolean as 0 or 1.
    Integer(i64),
    /// A real number.
    Real(f64),
    /// Text.
    Text(String),
}

/// A [`Value`] that borrows its text.
#[derive(Debug, Clone, Copy)]
pub enum ValueRef<'v> {
    /// No value.
    Null,
    /// A whole number, or a boolean as 0 or 1.
    Integer(i64),
    /// A real number.
    Real(f64),
    /// Text.
    Text(&'v str),
}

/// Which way rows are sorted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// The least value first.
    Ascending,
    /// The greatest value first.
    Descending,
}

impl Direction {
    /// Turns an ascending comparison into one in this direction.
    pub fn apply(self, ordering: Ordering) -> Ordering {
        if self == Self::Ascending { ordering } else { ordering.reverse() }
    }
}

impl Value {
    /// The same value, with its text borrowed.
    #[inline]
    pub fn as_ref(&self) -> ValueRef<'_> {
        match self {
            Self::Null => ValueRef::Null,
            Self::Integer(number) => ValueRef::Integer(*number),
            Self::Real(number) => ValueRef::Real(*number),
            Self::Text(text) => ValueRef::Text(text),
        }
    }

    /// The bytes that it takes in memory.
    pub fn size(&self) -> usize {
        size_of::<Self>() + self.as_text().map_or(0, str::len)
    }

    /// The text, if it is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Gives up the text, if it is text.
    pub fn into_text(self) -> Option<String> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Its text, or a number's digits; `None` for NULL.
    pub fn to_text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Null => None,
            Self::Integer(number) => Some(number.to_string().into()),
            Self::Real(number) => Some(number.to_string().into()),
            Self::Text(text) => Some(text.into()),
        }
    }

    /// The number of a real cell; `None` for any other.
    pub fn as_real(&self) -> Option<f64> {
        if let Self::Real(number) = self { Some(*number) } else { None }
    }

    /// The number, if it is a whole number.
    pub fn as_integer(&self) -> Option<i64> {
        if let Self::Integer(number) = self { Some(*number) } else { None }
    }

    /// SQL's order: NULL, then numbers, then text.
    pub fn compare(&self, other: &Self, is_caseless: bool) -> Ordering {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a.cmp(b),
            (Self::Real(a), Self::Real(b)) => a.total_cmp(b),
            (Self::Integer(a), Self::Real(b)) => (*a as f64).total_cmp(b),
            (Self::Real(a), Self::Integer(b)) => a.total_cmp(&(*b as f64)),
            (Self::Text(a), Self::Text(b)) if is_caseless && a != b => gyrfalcon_text::compare(a, b),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::Null, Self::Null) => Ordering::Equal,
            (Self::Null, _) | (_, Self::Text(_)) => Ordering::Less,
            (_, Self::Null) | (Self::Text(_), _) => Ordering::Greater,
        }
    }
}

macro_rules! value_from {
    ($($source:ty: $name:ident => $value:expr,)*) => {$(
        impl From<$source> for Value {
            fn from($name: $source) -> Self {
                $value
            }
        }
    )*};
}

value_from! {
    i64: number => Self::Integer(number),
    u32: number => Self::Integer(number.into()),
    usize: number => Self::Integer(number as i64),
    bool: flag => Self::Integer(flag.into()),
    f64: number => Self::Real(number),
    String: text => Self::Text(text),
    &str: text => Self::Text(text.to_owned()),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
