//! 1C's binary containers: ordinary forms, protected modules and the platform's help books.
//!
//! After a 16-byte header come documents, each a chain of blocks. The first document lists the others in pairs:
//! one that holds an entry's name, and one that holds its bytes.

use std::borrow::Cow;

const FILE_HEADER: usize = 16;
const BLOCK_HEADER: usize = 31;
/// Two dates and a reserved word come before an entry's name.
const NAME_OFFSET: usize = 20;
const NO_BLOCK: usize = 0x7fff_ffff;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ContainerError {
    #[error("it is not a 1C container")]
    NotContainer,
    #[error("the container is cut short or damaged at byte {0}")]
    Damaged(usize),
}

/// Named entries in a container's bytes.
pub struct Container<'b> {
    bytes: &'b [u8],
    /// Each name with the offset of its first block.
    entries: Vec<(String, usize)>,
}

impl<'b> Container<'b> {
    pub fn parse(bytes: &'b [u8]) -> Result<Self, ContainerError> {
        if block_header(bytes, FILE_HEADER).is_none() {
            return Err(ContainerError::NotContainer);
        }
        let mut entries = Vec::new();
        let mut read = 0;
        for record in document(bytes, FILE_HEADER)?.as_chunks::<4>().0.as_chunks::<3>().0 {
            let [name_at, data_at, _] = record.map(|word| u32::from_le_bytes(word) as usize);
            let header = document(bytes, name_at)?;
            // Names never share bytes, so together they are smaller than the file.
            read += header.len() + BLOCK_HEADER;
            if read > bytes.len() {
                return Err(ContainerError::Damaged(name_at));
            }
            let units = header.get(NAME_OFFSET..).unwrap_or_default().as_chunks::<2>().0;
            let name: Vec<u16> =
                units.iter().map(|&unit| u16::from_le_bytes(unit)).take_while(|&unit| unit != 0).collect();
            entries.push((String::from_utf16_lossy(&name), data_at));
        }
        Ok(Self { bytes, entries })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(name, _)| name.as_str())
    }

    /// An entry's bytes as they are stored, or `None` if there is no such entry.
    pub fn entry(&self, name: &str) -> Result<Option<Cow<'b, [u8]>>, ContainerError> {
        let found = self.entries.iter().find(|(each, _)| each == name);
        found.map(|&(_, at)| if at == NO_BLOCK { Ok(Cow::default()) } else { document(self.bytes, at) }).transpose()
    }
}

/// The document whose first block is at an offset.
fn document(bytes: &[u8], start: usize) -> Result<Cow<'_, [u8]>, ContainerError> {
    let [size, ..] =
        block_header(bytes, start).filter(|[size, ..]| *size <= bytes.len()).ok_or(ContainerError::Damaged(start))?;
    let mut content = Cow::Borrowed(&bytes[..0]);
    let mut at = start;
    while content.len() < size {
        // Every block must add a byte, so a chain that loops still ends.
        let [_, room, next] =
            block_header(bytes, at).filter(|[_, room, _]| *room > 0).ok_or(ContainerError::Damaged(at))?;
        let piece =
            bytes[at + BLOCK_HEADER..].get(..room.min(size - content.len())).ok_or(ContainerError::Damaged(at))?;
        if content.is_empty() {
            content = Cow::Borrowed(piece);
        } else {
            content.to_mut().extend_from_slice(piece);
        }
        at = next;
    }
    Ok(content)
}

/// The document's size, the block's size and the next block's offset.
fn block_header(bytes: &[u8], at: usize) -> Option<[usize; 3]> {
    let text = str::from_utf8(bytes.get(at..)?.get(..BLOCK_HEADER)?).ok()?;
    let mut numbers = text.strip_prefix("\r\n")?.split(' ').map(|digits| usize::from_str_radix(digits, 16).ok());
    Some([numbers.next()??, numbers.next()??, numbers.next()??])
}
