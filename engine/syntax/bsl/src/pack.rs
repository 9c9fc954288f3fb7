//! The compact serialised form of a tree, about four bytes a node, in which trees wait to be linked.

use gyrfalcon_text::varint;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use crate::entry::{Entry, Kind, Span};

pub fn serialize<S: Serializer>(entries: &[Entry], serializer: S) -> Result<S::Ok, S::Error> {
    let mut bytes = Vec::with_capacity(entries.len() * 4);
    let mut previous = 0;
    for entry in entries {
        bytes.push(entry.kind as u8);
        varint::put(&mut bytes, entry.span.start.wrapping_sub(previous).into());
        varint::put(&mut bytes, entry.span.end.wrapping_sub(entry.span.start).into());
        if !entry.kind.is_leaf() {
            varint::put(&mut bytes, entry.size.into());
        }
        previous = entry.span.start;
    }
    serializer.serialize_bytes(&bytes)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Entry>, D::Error> {
    let bytes = <&[u8]>::deserialize(deserializer)?;
    unpack(bytes).ok_or_else(|| D::Error::custom("a packed syntax tree is malformed"))
}

fn unpack(mut bytes: &[u8]) -> Option<Vec<Entry>> {
    let mut entries = Vec::with_capacity(bytes.len() / 3);
    let take = |bytes: &mut &[u8]| varint::take(bytes).map(|number| number as u32);
    let mut start = 0u32;
    while let Some(&kind) = bytes.split_off_first() {
        let kind = *Kind::ALL.get(usize::from(kind))?;
        start = start.wrapping_add(take(&mut bytes)?);
        let end = start.wrapping_add(take(&mut bytes)?);
        let size = if kind.is_leaf() { 1 } else { take(&mut bytes)? };
        entries.push(Entry { kind, span: Span { start, end }, size });
    }
    Some(entries)
}
