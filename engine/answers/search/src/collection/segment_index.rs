//! What search asks of one segment's index, whichever format it has.

use std::ops::ControlFlow;

use gyrfalcon_navigate::Edits;
use gyrfalcon_store::Result;

use super::definition::MOST_TABLES;
use super::document::{List, Occurrence};

/// Documents are numbered within the segment. Removed rows and their stems are included.
pub(super) trait SegmentIndex {
    /// The number of rows of each table.
    fn rows(&self) -> [u32; MOST_TABLES];

    /// Where the documents' statistics start in the attachment.
    fn stats_at(&self) -> usize;

    /// At least the number of a stem's occurrences, without reading them.
    fn most_occurrences(&self, stem: &str, list: List) -> Result<usize>;

    /// Visits a stem's occurrences in ascending order, a block at a time.
    fn occurrences(&self, stem: &str, list: List, visit: Visitor<[Occurrence]>) -> Result<()>;

    /// Visits the stems that begin with a text, in their order.
    fn stems(&self, prefix: &str, visit: Visitor<str>) -> Result<()>;

    /// The stems within a few edits of one, each with its number of edits.
    fn stems_within(&self, edits: &Edits) -> Result<Vec<(String, usize)>>;

    /// The stems with a root.
    fn family(&self, root: &str) -> Result<Vec<String>>;
}

/// Takes an item, and says whether it wants the next.
pub(super) type Visitor<'v, T> = &'v mut dyn FnMut(&T) -> Result<ControlFlow<()>>;

/// The most occurrences in a block. tantivy's blocks have as many.
pub(super) const BLOCK: usize = 128;
