//! A term's list in a document, and its class: a position in the collection's `Definition::classes`.

use super::analyser::{Field, Mentions};
use crate::collection::List;

pub(super) fn in_names(mentions: Mentions) -> (List, u8) {
    match [Field::Name, Field::Synonym, Field::Context, Field::Text].map(|field| mentions.is_in(field)) {
        [true, _, _, true] => (List::Main, 0),
        [true, true, ..] => (List::Main, 1),
        [true, ..] => (List::Main, 2),
        [_, true, ..] => (List::Main, 3),
        [.., true, true] => (List::Main, 4),
        [.., true] => (List::Main, 5),
        [.., true, _] => (List::Main, 6),
        _ => (List::Details, 7),
    }
}

pub(super) fn in_code(mentions: Mentions) -> (List, u8) {
    let class = match mentions.count {
        _ if mentions.is_in(Field::Name) => 0,
        // The summary of a comment says what the method does; its body only mentions things.
        _ if mentions.is_in(Field::Summary) => 1,
        _ if mentions.is_in(Field::Context) => 2,
        3.. => 2,
        _ => 3,
    };
    (List::Main, class)
}

pub(super) fn in_help(mentions: Mentions) -> (List, u8) {
    let class = match (mentions.is_in(Field::Name), mentions.count) {
        (true, 4..) => 0,
        (true, _) => 1,
        (_, 12..) => 2,
        (_, 6..) => 3,
        (_, 4..) => 4,
        (_, count) => 8 - count.max(1),
    };
    (List::Main, class)
}
