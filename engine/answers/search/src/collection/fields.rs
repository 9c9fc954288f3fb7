//! The fields of a collection's tantivy index. None has positions, field norms or stored values.

use tantivy::schema::{Field, IndexRecordOption, Schema, TextFieldIndexing, TextOptions};

use super::document::List;

/// Every stem, with its [`List::Main`], which is empty if only details have it.
const MAIN: Field = Field::from_field_id(0);
/// The stems that have a [`List::Details`].
const DETAILS: Field = Field::from_field_id(1);
/// A [`family_prefix`] and a stem, for every stem. These terms have no documents.
pub(super) const FAMILIES: Field = Field::from_field_id(2);

pub(super) fn schema() -> Schema {
    let indexing = TextFieldIndexing::default()
        .set_tokenizer("raw")
        .set_fieldnorms(false)
        .set_index_option(IndexRecordOption::WithFreqs);
    let mut schema = Schema::builder();
    for name in ["main", "details", "families"] {
        schema.add_text_field(name, TextOptions::default().set_indexing_options(indexing.clone()));
    }
    schema.build()
}

pub(super) fn field_of(list: List) -> Field {
    match list {
        List::Main => MAIN,
        List::Details => DETAILS,
    }
}

/// What the keys of all stems with one root begin with.
pub(super) fn family_prefix(root: &str) -> String {
    [root, "\0"].concat()
}

/// A class is stored in the place of the term's frequency, which starts at 1.
pub(super) fn frequency_of(class: u8) -> u32 {
    u32::from(class) + 1
}

#[inline]
pub(super) fn class_of(frequency: u32) -> u32 {
    frequency.wrapping_sub(1)
}
