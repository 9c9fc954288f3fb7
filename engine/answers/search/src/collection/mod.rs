//! An inverted index over the rows of one segment.
//!
//! Its documents are the rows of a few tables, numbered one table after another. The bytes are:
//!
//! | Section | Holds |
//! |---|---|
//! | header | Little-endian `u64`s: the rows of each of [`MOST_TABLES`] tables, then the lengths of the two FSTs |
//! | terms | An FST from a stem to its offset in the postings |
//! | families | An FST set of `root`, a zero byte, `stem` |
//! | cards | A [`Card`] for each document |
//! | postings | For each stem, the lengths of its two [`List`]s, then the lists: varints of a gap and a class |

mod read;
mod write;

use gyrfalcon_schema::{help_pages, metadata, methods, modules, symbols};
use gyrfalcon_store::Table;

pub(crate) use read::Collection;
pub(crate) use write::{CollectionWriter, Documents, TermId};

const MOST_TABLES: usize = 4;
const HEADER_BYTES: usize = (MOST_TABLES + 2) * 8;
const CARD_BYTES: usize = 4;

/// A document and where a term is in it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Posting(u32);

impl Posting {
    pub fn new(document: u32, class: u8) -> Self {
        Self(document << 3 | u32::from(class))
    }

    pub fn document(self) -> u32 {
        self.0 >> 3
    }

    /// An index into [`Schema::classes`].
    pub fn class(self) -> u8 {
        (self.0 & 7) as u8
    }
}

/// Mentions in the details of a comment are many and weak, so they lie apart and most look-ups skip them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum List {
    Main,
    Details,
}

/// Where a term is in a document, as BM25F counts it.
#[derive(Clone, Copy)]
pub(crate) struct Class {
    /// The frequency that the text's length does not change.
    pub fixed: f32,
    /// The frequency in the text.
    pub scaled: f32,
    pub in_name: bool,
    pub in_synonym: bool,
}

const fn class(fixed: f32, scaled: f32) -> Class {
    Class { fixed, scaled, in_name: false, in_synonym: false }
}

const fn named(fixed: f32, scaled: f32) -> Class {
    Class { in_name: true, ..class(fixed, scaled) }
}

/// What a collection holds.
pub(crate) struct Schema {
    pub attachment: &'static str,
    pub tables: &'static [&'static Table],
    /// Strongest first; four or eight.
    pub classes: &'static [Class],
    /// The usual number of terms in a text. It is a constant so that an update changes no other row's score.
    pub usual_length: f32,
}

impl Schema {
    fn class_bits(&self) -> u32 {
        self.classes.len().ilog2()
    }
}

pub(crate) static NAMES: Schema = Schema {
    attachment: "search/names",
    tables: &[&metadata::TABLE, &modules::TABLE, &methods::TABLE, &symbols::TABLE],
    classes: &[
        named(3.0, 2.5),
        Class { in_synonym: true, ..named(3.5, 0.0) },
        named(3.0, 0.0),
        Class { in_synonym: true, ..class(2.5, 0.0) },
        class(0.75, 2.5),
        class(0.0, 2.5),
        class(1.5, 0.0),
        class(0.5, 0.0),
    ],
    usual_length: 12.0,
};

pub(crate) static CODE: Schema = Schema {
    attachment: "search/code",
    tables: &[&methods::TABLE, &symbols::TABLE],
    classes: &[named(2.0, 2.5), class(0.0, 6.0), class(0.0, 2.4), class(0.0, 1.0)],
    usual_length: 120.0,
};

pub(crate) static HELP: Schema = Schema {
    attachment: "search/help",
    tables: &[&help_pages::TABLE],
    classes: &[
        named(2.0, 8.0),
        named(2.0, 1.5),
        class(0.0, 16.0),
        class(0.0, 8.0),
        class(0.0, 4.5),
        class(0.0, 3.0),
        class(0.0, 2.0),
        class(0.0, 1.0),
    ],
    usual_length: 250.0,
};

/// What a row is, for ranking and for filtering by kind.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Standing {
    #[default]
    Page,
    /// An object that holds data or does work: a catalog, a register, a report.
    MainObject,
    /// Any other top-level object: a role, a picture, a common form.
    MinorObject,
    Element,
    Module,
    PublicMethod,
    /// An exported method of a common module, outside its public interface.
    SharedMethod,
    /// Any other exported method.
    ExportedMethod,
    PrivateMethod,
    DeprecatedMethod,
    /// A method that a library calls for its user to fill in.
    HookMethod,
    FunctionSymbol,
    TypeSymbol,
}

impl Standing {
    const ALL: [Self; 13] = [
        Self::Page,
        Self::MainObject,
        Self::MinorObject,
        Self::Element,
        Self::Module,
        Self::PublicMethod,
        Self::SharedMethod,
        Self::ExportedMethod,
        Self::PrivateMethod,
        Self::DeprecatedMethod,
        Self::HookMethod,
        Self::FunctionSymbol,
        Self::TypeSymbol,
    ];
}

/// What ranking needs to know of a document.
#[derive(Clone, Copy, Default)]
pub(crate) struct Card {
    pub name_terms: u8,
    pub synonym_terms: u8,
    /// The number of terms in its text, on the scale of [`Card::length_code`].
    pub length: u8,
    pub standing: Standing,
}

impl Card {
    pub fn length_code(terms: u32) -> u8 {
        ((terms as f32 + 1.0).log2() * 8.0).round() as u8
    }

    pub fn length_of(code: u8) -> f32 {
        (f32::from(code) / 8.0).exp2() - 1.0
    }

    fn encode(self) -> [u8; CARD_BYTES] {
        [self.name_terms, self.synonym_terms, self.length, self.standing as u8]
    }

    pub fn decode([name_terms, synonym_terms, length, standing]: [u8; CARD_BYTES]) -> Self {
        let standing = Standing::ALL.get(usize::from(standing)).copied().unwrap_or_default();
        Self { name_terms, synonym_terms, length, standing }
    }
}
