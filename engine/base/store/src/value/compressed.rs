//! Long texts, in zstd frames that can be read one at a time.

use std::cell::RefCell;
use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use zstd::bulk::{Compressor, Decompressor};
use zstd::zstd_safe::{find_frame_compressed_size, get_frame_content_size};

/// A long text as one or more zstd frames, ready to be stored.
#[derive(Debug, Clone, Default)]
pub struct Compressed(pub(crate) Vec<u8>);

const LEVEL: i32 = 3;
/// About the most text in a frame: what cutting a method out of a large module has to decompress.
const FRAME: usize = 128 << 10;
const LONGEST_TEXT: u64 = 1 << 30;

thread_local! {
    static COMPRESSOR: RefCell<Option<Compressor<'static>>> = RefCell::new(Compressor::new(LEVEL).ok());
    static DECOMPRESSOR: RefCell<Option<Decompressor<'static>>> = RefCell::new(Decompressor::new().ok());
}

impl Compressed {
    /// Compresses a text.
    pub fn new(text: &str) -> Self {
        let count = text.len().div_ceil(FRAME).max(1);
        let mut frames = Vec::new();
        let mut start = 0;
        for left in (1..=count).rev() {
            let end = text.floor_char_boundary(start + (text.len() - start) / left);
            let frame = COMPRESSOR.with_borrow_mut(|zstd| zstd.as_mut()?.compress(&text.as_bytes()[start..end]).ok());
            // Only a failed allocation stops zstd; no frames at all then read as damage.
            let Some(frame) = frame else { return Self::default() };
            frames.extend(frame);
            start = end;
        }
        Self(frames)
    }

    /// The text again, or `None` if the bytes do not decompress to one.
    pub fn text(&self) -> Option<String> {
        decompress(&self.0)
    }
}

/// One frame of a text.
pub(crate) struct Frame {
    /// Where it is among the compressed bytes.
    pub bytes: Range<usize>,
    /// The part of the text that it has.
    pub text: Range<usize>,
}

/// The frames of a text, and then `None` if the rest is not one.
pub(crate) fn frames(compressed: &[u8]) -> impl Iterator<Item = Option<Frame>> {
    let frame_at = |start: usize, text_start: usize| {
        let rest = compressed.get(start..)?;
        let size = get_frame_content_size(rest).ok()?.filter(|&size| size <= LONGEST_TEXT - text_start as u64)?;
        let bytes = start..start + find_frame_compressed_size(rest).ok()?;
        Some(Frame { bytes, text: text_start..text_start + size as usize })
    };
    std::iter::successors(Some(frame_at(0, 0)), move |last| {
        let last = last.as_ref().filter(|last| last.bytes.end < compressed.len())?;
        Some(frame_at(last.bytes.end, last.text.end))
    })
}

pub(crate) fn decompress(compressed: &[u8]) -> Option<String> {
    let size = frames(compressed).last()??.text.end;
    into_string(DECOMPRESSOR.with_borrow_mut(|zstd| zstd.as_mut()?.decompress(compressed, size).ok())?)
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
