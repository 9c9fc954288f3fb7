//! The values that cells hold.

use std::cell::RefCell;
use std::cmp::Ordering;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use zstd::bulk::{Compressor, Decompressor};
use zstd::zstd_safe::get_frame_content_size;

/// One cell, as SQL sees it.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Integer(i64),
    Real(f64),
    Text(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Ascending,
    Descending,
}

impl Direction {
    pub fn apply(self, ordering: Ordering) -> Ordering {
        if self == Self::Ascending { ordering } else { ordering.reverse() }
    }
}

impl Value {
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn into_text(self) -> Option<String> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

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

/// A long text as one zstd frame, ready to be stored.
#[derive(Debug, Clone, Default)]
pub struct Compressed(pub(crate) Vec<u8>);

const LEVEL: i32 = 3;
const LONGEST_TEXT: u64 = 1 << 30;

thread_local! {
    static COMPRESSOR: RefCell<Option<Compressor<'static>>> = RefCell::new(Compressor::new(LEVEL).ok());
    static DECOMPRESSOR: RefCell<Option<Decompressor<'static>>> = RefCell::new(Decompressor::new().ok());
}

impl Compressed {
    pub fn new(text: &str) -> Self {
        // Only a failed allocation stops zstd; the empty frame that is left then reads as damage.
        let frame = COMPRESSOR.with_borrow_mut(|zstd| zstd.as_mut()?.compress(text.as_bytes()).ok());
        Self(frame.unwrap_or_default())
    }

    pub fn text(&self) -> Option<String> {
        decompress(&self.0)
    }
}

pub(crate) fn decompress(frame: &[u8]) -> Option<String> {
    let size = get_frame_content_size(frame).ok()?.filter(|&size| size <= LONGEST_TEXT)?;
    into_string(DECOMPRESSOR.with_borrow_mut(|zstd| zstd.as_mut()?.decompress(frame, size as usize).ok())?)
}

/// `String::from_utf8`, which is several times slower on Cyrillic.
#[allow(unsafe_code)]
fn into_string(bytes: Vec<u8>) -> Option<String> {
    simdutf8::basic::from_utf8(&bytes).ok()?;
    // SAFETY: the line above found the bytes to be UTF-8.
    Some(unsafe { String::from_utf8_unchecked(bytes) })
}

impl Serialize for Compressed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for Compressed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&[u8]>::deserialize(deserializer).map(|frame| Self(frame.to_vec()))
    }
}
