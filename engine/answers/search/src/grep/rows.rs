//! The rows of `grep`. A cell is borrowed from its batch, or made once for its file.

use gyrfalcon_store::{RecordSource, Result, Value, ValueRef};

use super::file::Members;
use super::scan::{Hit, Hits, Scan};

pub(super) struct Lines<'s> {
    scan: Scan<'s>,
    total: Value,
    /// The current batch, whose hits were moved to `rest`.
    hits: Hits,
    rest: std::vec::IntoIter<Hit>,
    hit: Hit,
    /// These two are of the current file, once they are asked for.
    members: Option<Members<'s>>,
    root: Option<Value>,
}

impl<'s> Lines<'s> {
    pub fn new(scan: Scan<'s>, total: Option<usize>) -> Self {
        Self {
            scan,
            total: total.into(),
            hits: Hits::default(),
            rest: Vec::new().into_iter(),
            hit: Hit::default(),
            members: None,
            root: None,
        }
    }
}

impl RecordSource for Lines<'_> {
    fn advance(&mut self) -> Result<bool> {
        loop {
            if let Some(hit) = self.rest.next() {
                if hit.file != self.hit.file {
                    (self.members, self.root) = (None, None);
                }
                self.hit = hit;
                return Ok(true);
            }
            let Some(hits) = self.scan.next_hits()? else { return Ok(false) };
            self.hits = hits;
            self.rest = std::mem::take(&mut self.hits.shown).into_iter();
        }
    }

    fn cell(&mut self, output: usize) -> Result<ValueRef<'_>> {
        let hit = &self.hit;
        let file = &self.scan.files[self.hit.file as usize];
        // In the order of the function's outputs.
        Ok(match (output, &mut self.members, &mut self.root) {
            (0, ..) => ValueRef::Text(&file.path),
            (1, ..) => ValueRef::Integer(hit.number.into()),
            (2, ..) => ValueRef::Text(&self.hits.text[hit.text.clone()]),
            (3, Some(members), _) => members.around(&hit.bytes)?.as_ref(),
            (3, unread, _) => unread.insert(file.members()?).around(&hit.bytes)?.as_ref(),
            (4, ..) => ValueRef::Integer(hit.column.into()),
            (5, _, Some(root)) => root.as_ref(),
            (5, _, unread) => unread.insert(file.root()?).as_ref(),
            _ => self.total.as_ref(),
        })
    }
}
