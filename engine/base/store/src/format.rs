//! The numbers of the file format that every part of the store shares.

/// The version of the layout that this release writes, and the newest that it reads.
pub const FORMAT_VERSION: u32 = 2;

/// The bytes that one checksum covers.
pub(crate) const BLOCK: u64 = 4096;
