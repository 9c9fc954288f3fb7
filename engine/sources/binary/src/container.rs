//! 1C's binary containers in memory: ordinary forms, modules and the platform's help books.

use std::borrow::Cow;

pub use crate::blocks::ContainerError;
use crate::blocks::{Blocks, Storage, Width};

/// How a 32-bit container begins.
pub(crate) const MAGIC: &[u8] = b"\xff\xff\xff\x7f";

/// Named entries in a container's bytes.
pub struct Container<'b> {
    blocks: Blocks<'b>,
    /// Each name with the position of its first block.
    entries: Vec<(String, Option<usize>)>,
}

impl<'b> Container<'b> {
    pub fn parse(bytes: &'b [u8]) -> Result<Self, ContainerError> {
        let blocks = Blocks { storage: Storage::Memory(bytes), width: Width::NARROW };
        Ok(Self { blocks, entries: blocks.entries()? })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(name, _)| name.as_str())
    }

    /// An entry's bytes as they are stored, or `None` if there is no such entry.
    pub fn entry(&self, name: &str) -> Result<Option<Cow<'b, [u8]>>, ContainerError> {
        let found = self.entries.iter().find(|(each, _)| each == name);
        found.map(|(_, at)| at.map_or(Ok(Cow::default()), |at| self.blocks.document(at))).transpose()
    }
}
