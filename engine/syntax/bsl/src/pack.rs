//! The compact serialised form of a tree, about four bytes a node, in which trees wait to be linked.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use crate::tree::{Entry, Kind, Span};

pub fn serialize<S: Serializer>(entries: &[Entry], serializer: S) -> Result<S::Ok, S::Error> {
    let mut bytes = Vec::with_capacity(entries.len() * 4);
    let mut previous = 0;
    for entry in entries {
        bytes.push(entry.kind as u8);
        put(&mut bytes, entry.span.start.wrapping_sub(previous));
        put(&mut bytes, entry.span.end.wrapping_sub(entry.span.start));
        if !entry.kind.is_leaf() {
            put(&mut bytes, entry.size);
        }
        previous = entry.span.start;
    }
    serializer.serialize_bytes(&bytes)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Entry>, D::Error> {
    let bytes = <&[u8]>::deserialize(deserializer)?;
    unpack(bytes).ok_or_else(|| D::Error::custom("a packed syntax tree is malformed"))
}

fn unpack(bytes: &[u8]) -> Option<Vec<Entry>> {
    let mut entries = Vec::with_capacity(bytes.len() / 3);
    let (mut bytes, mut start) = (bytes.iter(), 0u32);
    while let Some(&kind) = bytes.next() {
        let kind = *Kind::ALL.get(usize::from(kind))?;
        start = start.wrapping_add(take(&mut bytes)?);
        let end = start.wrapping_add(take(&mut bytes)?);
        let size = if kind.is_leaf() { 1 } else { take(&mut bytes)? };
        entries.push(Entry { kind, span: Span { start, end }, size });
    }
    Some(entries)
}

fn put(bytes: &mut Vec<u8>, mut value: u32) {
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
}

fn take(bytes: &mut std::slice::Iter<u8>) -> Option<u32> {
    let mut value = 0;
    for shift in [0, 7, 14, 21, 28] {
        let byte = *bytes.next()?;
        value |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(value);
        }
    }
    None
}
