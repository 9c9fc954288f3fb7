//! The three collections: which rows each holds, and how much a term weighs in each place of a row.

use gyrfalcon_schema::{help_pages, metadata, methods, modules, symbols};
use gyrfalcon_store::Table;

pub(super) const MOST_TABLES: usize = 4;

/// Where a term is in a document, as BM25F counts it.
#[derive(Clone, Copy)]
pub(crate) struct Class {
    /// The part of the term's frequency that counts in full, however long the text is.
    pub fixed: f32,
    /// The part that counts for less in a longer text.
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
pub(crate) struct Definition {
    pub attachment: &'static str,
    pub format1_attachment: &'static str,
    /// Its documents are the rows of these tables, numbered one table after another.
    pub tables: &'static [&'static Table],
    /// Strongest first; four or eight.
    pub classes: &'static [Class],
    /// The usual number of terms in a text. It is a constant so that an update changes no other row's score.
    pub usual_length: f32,
}

impl Definition {
    pub(super) fn class_bits(&self) -> u32 {
        self.classes.len().ilog2()
    }
}

pub(crate) static NAMES: Definition = Definition {
    attachment: "tantivy/names",
    format1_attachment: "search/names",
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

pub(crate) static CODE: Definition = Definition {
    attachment: "tantivy/code",
    format1_attachment: "search/code",
    tables: &[&methods::TABLE, &symbols::TABLE],
    classes: &[named(2.0, 2.5), class(0.0, 6.0), class(0.0, 2.4), class(0.0, 1.0)],
    usual_length: 120.0,
};

pub(crate) static HELP: Definition = Definition {
    attachment: "tantivy/help",
    format1_attachment: "search/help",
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
