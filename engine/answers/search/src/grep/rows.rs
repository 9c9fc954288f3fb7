//! The rows of `grep`. A cell is borrowed from its batch, or made once for its file.

use gyrfalcon_store::{RecordSource, Result, Value, ValueRef};

use super::MatchingLine;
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
        let file = &self.scan.files[hit.file as usize];
        Ok(match (output, &mut self.members, &mut self.root) {
            (MatchingLine::rel_path, ..) => ValueRef::Text(&file.path),
            (MatchingLine::line, ..) => ValueRef::Integer(hit.number.into()),
            (MatchingLine::text, ..) => ValueRef::Text(&self.hits.text[hit.text.clone()]),
            (MatchingLine::method, Some(members), _) => members.around(&hit.bytes)?.as_ref(),
            (MatchingLine::method, unread, _) => unread.insert(file.members()?).around(&hit.bytes)?.as_ref(),
            (MatchingLine::col, ..) => ValueRef::Integer(hit.column.into()),
            (MatchingLine::root, _, Some(root)) => root.as_ref(),
            (MatchingLine::root, _, unread) => unread.insert(file.root()?).as_ref(),
            _ => self.total.as_ref(),
        })
    }
}
