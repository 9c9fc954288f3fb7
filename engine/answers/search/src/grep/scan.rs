//! Searches files in batches, on all cores and ahead of the rows that are being read.

use std::collections::VecDeque;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use gyrfalcon_store::{Compressed, Error, Held, Interrupt, Result, Snapshot};

use super::ahead::{CORES, WorkAhead};
use super::file::File;
use super::pattern::Pattern;

/// About the compressed bytes of a batch. Its text stays in the processor's cache.
pub(super) const BATCH: usize = 32 << 10;
/// How far the search may run ahead. It starts with one batch, since many statements want only the first rows.
const BATCHES_FOR_CORE: usize = 8;

/// A line that matches.
#[derive(Default)]
pub(super) struct Hit {
    /// Its file's position among those searched.
    pub file: u32,
    pub number: u32,
    pub column: u32,
    /// Where it is in the file.
    pub bytes: Range<u32>,
    /// Where it is in [`Hits::text`].
    pub text: Range<usize>,
}

/// What the caller reads of each matching line.
pub(super) struct Needs {
    pub numbers: bool,
    pub text: bool,
    pub columns: bool,
}

/// What one batch has. Only what the statement reads is filled in.
#[derive(Default)]
pub(super) struct Hits {
    pub shown: Vec<Hit>,
    pub text: String,
    /// All that match, shown or not.
    pub count: usize,
    held: Held,
}

struct Search {
    /// A copy for each thread: one that they shared would make them wait for its caches.
    patterns: Vec<Pattern>,
    needs: Needs,
    interrupt: Interrupt,
    index: PathBuf,
}

impl Search {
    fn batch(&self, thread: usize, texts: &[(u32, Compressed)], most: usize) -> Result<Hits> {
        let pattern = &self.patterns[thread];
        let mut hits = Hits::default();
        for (file, text) in texts {
            self.interrupt.check()?;
            let text = text.text().ok_or_else(|| Error::damaged(&self.index, "a stored text is malformed"))?;
            let mut lines = pattern.lines(&text);
            let mut counted = 0;
            let mut number = 1;
            for line in lines.by_ref().take(most - hits.shown.len()) {
                if self.needs.numbers {
                    let skipped = &text.as_bytes()[counted..line.start];
                    number += u32::from(counted > 0) + memchr::memchr_iter(b'\n', skipped).count() as u32;
                    counted = line.end + 1;
                }
                let bytes = line.start as u32..line.end as u32;
                let line = &text[line];
                let start = hits.text.len();
                if self.needs.text {
                    hits.text.push_str(line);
                }
                let column = if self.needs.columns { pattern.column(line) as u32 } else { 0 };
                hits.shown.push(Hit { file: *file, number, column, bytes, text: start..hits.text.len() });
                if hits.shown.len().is_power_of_two() {
                    hits.hold()?;
                }
            }
            hits.count += lines.count();
        }
        hits.count += hits.shown.len();
        hits.hold().map(|()| hits)
    }
}

impl Hits {
    fn hold(&mut self) -> Result<()> {
        self.held.grow_to(self.shown.capacity() * size_of::<Hit>() + self.text.capacity())
    }
}

pub(super) struct Scan<'s> {
    pub files: Vec<File<'s>>,
    search: Arc<Search>,
    /// The first file that is in no batch yet.
    next: usize,
    /// How many batches may be under way.
    reach: usize,
    ahead: WorkAhead<Hits>,
    /// What [`Scan::count`] kept.
    kept: VecDeque<Hits>,
    _held: Held,
}

impl<'s> Scan<'s> {
    pub fn new(snapshot: &Snapshot, files: Vec<File<'s>>, pattern: Pattern, needs: Needs) -> Result<Self> {
        let interrupt = Interrupt::current();
        let index = snapshot.path().to_owned();
        let search = Arc::new(Search { patterns: vec![pattern; *CORES], needs, interrupt, index });
        let held = Held::bytes(files.iter().map(|file| size_of::<File>() + file.path.len()).sum())?;
        Ok(Self { files, search, next: 0, reach: 1, ahead: WorkAhead::new(), kept: VecDeque::new(), _held: held })
    }

    /// Searches to the end, keeps the first `most` lines for [`Scan::next_hits`], and gives the number of all.
    pub fn count(&mut self, mut most: usize) -> Result<usize> {
        let mut total = 0;
        while let Some(mut hits) = self.search(most)? {
            hits.shown.truncate(most);
            (most, total) = (most - hits.shown.len(), total + hits.count);
            self.kept.extend(Some(hits).filter(|hits| !hits.shown.is_empty()));
        }
        Ok(total)
    }

    pub fn next_hits(&mut self) -> Result<Option<Hits>> {
        self.kept.pop_front().map_or_else(|| self.search(usize::MAX), |hits| Ok(Some(hits)))
    }

    fn search(&mut self, most: usize) -> Result<Option<Hits>> {
        while self.ahead.pending() < self.reach && self.next < self.files.len() {
            let mut texts = Vec::new();
            let mut bytes = 0;
            let search = self.search.clone();
            while let Some(file) = self.files.get(self.next).filter(|_| bytes < BATCH) {
                texts.extend(file.text()?.map(|text| (self.next as u32, text)));
                (bytes, self.next) = (bytes + file.weight, self.next + 1);
            }
            self.ahead.push(move |thread| search.batch(thread, &texts, most));
        }
        self.reach = (self.reach * 2).min(*CORES * BATCHES_FOR_CORE);
        self.ahead.pop()
    }
}
