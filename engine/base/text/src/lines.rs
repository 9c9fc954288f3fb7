//! Line numbers of byte offsets.

use std::ops::Range;

/// Where the lines of a decoded text end.
pub struct Lines {
    breaks: Vec<u32>,
    len: u32,
}

impl Lines {
    /// Finds the lines of a text whose lines end in LF.
    pub fn new(text: &str) -> Self {
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32).collect();
        Self { breaks, len: text.len() as u32 }
    }

    /// The line that holds the offset, from 1.
    pub fn line(&self, offset: u32) -> u32 {
        self.breaks.partition_point(|&at| at < offset) as u32 + 1
    }

    /// The number of lines. A final line end does not begin another.
    pub fn count(&self) -> u32 {
        self.len.checked_sub(1).map_or(0, |last| self.line(last))
    }

    /// The bytes of a line, without its end. Empty past the last line.
    pub fn range(&self, line: u32) -> Range<usize> {
        let end = |line: usize| self.breaks.get(line).copied();
        let start = (line as usize).checked_sub(2).map_or(0, |above| end(above).map_or(self.len, |at| at + 1));
        start as usize..end((line as usize).saturating_sub(1)).unwrap_or(self.len) as usize
    }
}
