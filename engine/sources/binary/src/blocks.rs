//! The blocks and documents of a container, in memory or in a file, in both widths.
//!
//! After a short header come documents, each a chain of blocks. The first document lists the others in pairs:
//! one that holds an entry's name, and one that holds its bytes.

use std::borrow::Cow;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use foldhash::HashSet;

/// Two dates and a reserved word come before an entry's name.
const NAME_OFFSET: usize = 20;
/// The list of entries of the largest configurations has a few megabytes.
const MAX_LIST_BYTES: usize = 64 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ContainerError {
    #[error("it is not a 1C container")]
    NotContainer,
    #[error("the container is cut short or damaged at byte {0}")]
    Damaged(usize),
    #[error("the container is damaged: a chain of its blocks loops back to byte {0}")]
    Looping(usize),
}

type Result<T> = std::result::Result<T, ContainerError>;

/// Where a container's bytes are.
#[derive(Clone, Copy)]
pub(crate) enum Storage<'b> {
    Memory(&'b [u8]),
    File { file: &'b File, size: usize },
}

impl<'b> Storage<'b> {
    pub fn size(self) -> usize {
        match self {
            Self::Memory(bytes) => bytes.len(),
            Self::File { size, .. } => size,
        }
    }

    pub fn get(self, at: usize, count: usize) -> Option<Cow<'b, [u8]>> {
        let end = at.checked_add(count).filter(|end| *end <= self.size())?;
        match self {
            Self::Memory(bytes) => Some(Cow::Borrowed(&bytes[at..end])),
            Self::File { mut file, .. } => {
                let mut bytes = vec![0; count];
                file.seek(SeekFrom::Start(at as u64)).and_then(|_| file.read_exact(&mut bytes)).ok()?;
                Some(Cow::Owned(bytes))
            }
        }
    }
}

/// The sizes that differ between the 32-bit container and the 64-bit one.
#[derive(Clone, Copy)]
pub(crate) struct Width {
    /// Where the container begins. Its offsets count from there.
    pub start: usize,
    file_header: usize,
    number_bytes: usize,
    /// The offset that stands for no block.
    no_block: u64,
}

impl Width {
    pub const NARROW: Self = Self { start: 0, file_header: 16, number_bytes: 4, no_block: 0x7fff_ffff };
    /// It follows a small 32-bit container, which is all that an older platform sees.
    pub const WIDE: Self = Self { start: 0x1359, file_header: 20, number_bytes: 8, no_block: u64::MAX };

    /// A line break, three numbers in hex with a space after each, and a line break.
    fn block_header(self) -> usize {
        2 + 3 * (2 * self.number_bytes + 1) + 2
    }

    fn position(self, offset: u64) -> Option<usize> {
        (offset != self.no_block).then(|| usize::try_from(offset).unwrap_or(usize::MAX).saturating_add(self.start))
    }
}

struct Block {
    /// The whole document's size. Only its first block has it.
    document_size: usize,
    room: usize,
    next: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Blocks<'b> {
    pub storage: Storage<'b>,
    pub width: Width,
}

impl<'b> Blocks<'b> {
    /// Each entry's name, with the position of its first block if it has one.
    pub fn entries(self) -> Result<Vec<(String, Option<usize>)>> {
        let first = self.width.start + self.width.file_header;
        if self.block(first).map_err(|_| ContainerError::NotContainer)?.document_size > MAX_LIST_BYTES {
            return Err(ContainerError::Damaged(first));
        }
        let number_bytes = self.width.number_bytes;
        let position = |bytes: &[u8]| {
            let offset = bytes[..number_bytes].iter().rfold(0, |number, &byte| number << 8 | u64::from(byte));
            self.width.position(offset)
        };
        let mut entries = Vec::new();
        let mut read = 0;
        for record in self.document(first)?.chunks_exact(3 * number_bytes) {
            let name_at = position(record).ok_or(ContainerError::Damaged(first))?;
            let (header, blocks) = self.chain(name_at)?;
            // Names never share bytes, so together they are smaller than the file.
            read += header.len() + blocks.max(1) * self.width.block_header();
            if read > self.storage.size() {
                return Err(ContainerError::Damaged(name_at));
            }
            let units = header.get(NAME_OFFSET..).unwrap_or_default().as_chunks::<2>().0;
            let name: Vec<u16> =
                units.iter().map(|&unit| u16::from_le_bytes(unit)).take_while(|&unit| unit != 0).collect();
            entries.push((String::from_utf16_lossy(&name), position(&record[number_bytes..])));
        }
        Ok(entries)
    }

    /// The size of the document that begins at a position, if its first block is all there.
    pub fn document_size(self, start: usize) -> Result<usize> {
        let Block { document_size, room, .. } = self.block(start)?;
        let left = self.storage.size() - start - self.width.block_header();
        let fits = document_size <= self.storage.size() && room.min(document_size) <= left;
        fits.then_some(document_size).ok_or(ContainerError::Damaged(start))
    }

    pub fn document(self, start: usize) -> Result<Cow<'b, [u8]>> {
        Ok(self.chain(start)?.0)
    }

    /// A document, and the number of its blocks.
    fn chain(self, start: usize) -> Result<(Cow<'b, [u8]>, usize)> {
        let mut block = self.block(start)?;
        let size = Some(block.document_size).filter(|size| *size <= self.storage.size());
        let size = size.ok_or(ContainerError::Damaged(start))?;
        let mut content = Cow::default();
        let mut passed = HashSet::default();
        let mut at = start;
        loop {
            let wanted = block.room.min(size - <[u8]>::len(&content));
            let piece = self.storage.get(at + self.width.block_header(), wanted).ok_or(ContainerError::Damaged(at))?;
            if passed.is_empty() {
                content = piece;
            } else {
                content.to_mut().extend_from_slice(&piece);
            }
            if content.len() == size {
                return Ok((content, passed.len() + 1));
            }
            passed.insert(at);
            at = block.next.ok_or(ContainerError::Damaged(at))?;
            if passed.contains(&at) {
                return Err(ContainerError::Looping(at));
            }
            block = self.block(at)?;
        }
    }

    fn block(self, at: usize) -> Result<Block> {
        let parse = || {
            let bytes = self.storage.get(at, self.width.block_header())?;
            let text = str::from_utf8(&bytes).ok()?.strip_prefix("\r\n")?;
            let mut numbers = text.split(' ').map(|digits| u64::from_str_radix(digits, 16).ok());
            Some(Block {
                document_size: numbers.next()??.try_into().ok()?,
                room: numbers.next()??.try_into().ok()?,
                next: self.width.position(numbers.next()??),
            })
        };
        parse().ok_or(ContainerError::Damaged(at))
    }
}
