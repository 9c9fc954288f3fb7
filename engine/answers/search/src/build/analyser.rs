//! Turns texts into term numbers. Each distinct identifier is split once, and each distinct word stemmed once.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use gyrfalcon_bsl::Keyword;
use xxhash_rust::xxh3::xxh3_64;

use crate::collection::TermId;
use crate::grep::filter::{FilterWriter, RunEdges, is_run_byte};
use crate::words::{is_indexed, plain, split_words, stem};

/// A thread forgets its identifiers past this many, which bounds its memory.
const MOST_CACHED_RUNS: usize = 400_000;
/// Longer runs are encoded data.
const LONGEST_RUN: usize = 400;
const KEYWORDS: &[&str] = &[
    Keyword::EndIf.spelled_in_russian(),
    Keyword::EndDo.spelled_in_russian(),
    Keyword::EndProcedure.spelled_in_russian(),
    Keyword::EndFunction.spelled_in_russian(),
    Keyword::EndTry.spelled_in_russian(),
    Keyword::EndIf.spelled_in_english(),
    Keyword::EndDo.spelled_in_english(),
    Keyword::EndTry.spelled_in_english(),
];

/// The stems that all threads have met.
#[derive(Default)]
pub(super) struct Stems(Mutex<Numbered>);

#[derive(Default)]
struct Numbered {
    by_word: HashMap<String, TermId>,
    by_stem: HashMap<String, TermId>,
}

impl Stems {
    fn lock(&self) -> MutexGuard<'_, Numbered> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn number(&self, written: &str) -> Option<TermId> {
        let word = Some(plain(written)).filter(|word| is_indexed(word))?;
        if let Some(&term) = self.lock().by_word.get(&word) {
            return Some(term);
        }
        let stem = stem(&word);
        let mut numbered = self.lock();
        let next = numbered.by_stem.len() as TermId;
        let term = *numbered.by_stem.entry(stem).or_insert(next);
        numbered.by_word.insert(word, term);
        Some(term)
    }

    pub fn sorted(&self) -> Vec<(String, TermId)> {
        let mut stems: Vec<_> = std::mem::take(&mut *self.lock()).by_stem.into_iter().collect();
        stems.sort_unstable();
        stems
    }
}

/// A run of letters and digits, such as an identifier.
#[derive(Clone, Copy)]
struct Run {
    /// Its terms, in [`Analyser::run_terms`].
    first: u32,
    len: u32,
    edges: RunEdges,
    /// The last file whose filter got its grams.
    file: u32,
}

/// A run in the current file.
#[derive(Clone, Copy)]
struct Token {
    offset: u32,
    first: u32,
    len: u32,
}

/// Where a term was met in a document.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Name = 1,
    Synonym = 2,
    Context = 4,
    Text = 8,
    Details = 16,
    /// The opening of a comment, where the text is a body.
    Summary = 32,
}

/// The fields that have a term, and how often its text has it.
#[derive(Clone, Copy, Default)]
pub(super) struct Mentions {
    fields: u8,
    pub count: u8,
}

impl Mentions {
    pub fn is_in(self, field: Field) -> bool {
        self.fields & field as u8 != 0
    }
}

/// The terms of the document being made.
#[derive(Default)]
struct DocumentTerms {
    mentions: Vec<Mentions>,
    terms: Vec<TermId>,
}

impl DocumentTerms {
    #[inline]
    fn add(&mut self, terms: &[TermId], field: Field) -> u32 {
        for &term in terms {
            if term as usize >= self.mentions.len() {
                self.mentions.resize(term as usize + 1024, Mentions::default());
            }
            let mentions = &mut self.mentions[term as usize];
            if mentions.fields == 0 {
                self.terms.push(term);
            }
            mentions.fields |= field as u8;
            mentions.count = mentions.count.saturating_add(u8::from(matches!(field, Field::Text)));
        }
        terms.len() as u32
    }
}

/// One thread's working state.
pub(super) struct Analyser<'b> {
    stems: &'b Stems,
    /// The runs and the words that this thread has met, by the hash of their bytes as written.
    runs: HashMap<u64, Run>,
    words: HashMap<u64, Option<TermId>>,
    run_terms: Vec<TermId>,
    file: u32,
    tokens: Vec<Token>,
    filter: FilterWriter,
    document: DocumentTerms,
}

impl<'b> Analyser<'b> {
    pub fn new(stems: &'b Stems) -> Self {
        Self {
            stems,
            runs: HashMap::default(),
            words: HashMap::default(),
            run_terms: Vec::new(),
            file: 0,
            tokens: Vec::new(),
            filter: FilterWriter::default(),
            document: DocumentTerms::default(),
        }
    }

    /// Makes a text the current file, and returns its n-gram filter.
    pub fn open_file(&mut self, text: &str) -> Vec<u8> {
        if self.runs.len() > MOST_CACHED_RUNS {
            self.runs.clear();
            self.words.clear();
            self.run_terms.clear();
        }
        self.file += 1;
        self.tokens.clear();
        let mut before = RunEdges::default();
        for_each_run(text, |offset, written, begins_line| {
            let file = self.file;
            let run = self.run(written);
            let is_new = std::mem::replace(&mut run.file, file) != file;
            let Run { first, len, edges, .. } = *run;
            if is_new {
                self.filter.add_run(written);
            }
            if !begins_line {
                self.filter.add_pair(before, edges);
            }
            before = edges;
            if len > 0 {
                self.tokens.push(Token { offset: offset as u32, first, len });
            }
        });
        self.filter.finish()
    }

    #[inline]
    fn run(&mut self, written: &str) -> &mut Run {
        let Self { stems, runs, words, run_terms, .. } = self;
        runs.entry(xxh3_64(written.as_bytes())).or_insert_with(|| {
            let first = run_terms.len() as u32;
            if written.len() <= LONGEST_RUN && !KEYWORDS.contains(&written) {
                split_words(written, |word| {
                    run_terms.extend(*words.entry(xxh3_64(word.as_bytes())).or_insert_with(|| stems.number(word)));
                });
            }
            Run { first, len: run_terms.len() as u32 - first, edges: RunEdges::of(written), file: 0 }
        })
    }

    /// Adds a text to the document. Returns the number of its terms.
    pub fn add(&mut self, text: &str, field: Field) -> u32 {
        let mut count = 0;
        for_each_run(text, |_, written, _| {
            let Run { first, len, .. } = *self.run(written);
            count += self.document.add(&self.run_terms[first as usize..(first + len) as usize], field);
        });
        count
    }

    /// Adds bytes of the current file to the document. Returns the number of their terms.
    pub fn add_span(&mut self, span: Range<u32>, field: Field) -> u32 {
        let from = self.tokens.partition_point(|token| token.offset < span.start);
        let tokens = self.tokens[from..].iter().take_while(|token| token.offset < span.end);
        tokens
            .map(|token| self.document.add(&self.run_terms[token.first as usize..][..token.len as usize], field))
            .sum()
    }

    /// Ends the document, and visits its terms.
    pub fn drain(&mut self, mut visit: impl FnMut(TermId, Mentions)) {
        for term in self.document.terms.drain(..) {
            visit(term, std::mem::take(&mut self.document.mentions[term as usize]));
        }
    }
}

/// Visits each run with its offset, and whether it is the first on its line.
#[inline]
fn for_each_run(text: &str, mut visit: impl FnMut(usize, &str, bool)) {
    let bytes = text.as_bytes();
    let mut at = 0;
    loop {
        let mut begins_line = false;
        while let Some(&byte) = bytes.get(at).filter(|&&byte| !is_run_byte(byte)) {
            begins_line |= byte == b'\n';
            at += 1;
        }
        let start = at;
        // Cyrillic has the top bit in every byte, so eight are passed at once.
        while let Some(&chunk) = bytes[at..].first_chunk::<8>() {
            let skipped = (!u64::from_le_bytes(chunk) & 0x8080_8080_8080_8080).trailing_zeros() as usize / 8;
            at += skipped;
            if skipped < 8 {
                break;
            }
        }
        while bytes.get(at).is_some_and(|&byte| is_run_byte(byte)) {
            at += 1;
        }
        if start == at {
            return;
        }
        visit(start, &text[start..at], begins_line);
    }
}
