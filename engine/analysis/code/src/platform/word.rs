//! A name in code, with all that is known of it in advance.

use std::sync::LazyLock;

use foldhash::HashMap;
use gyrfalcon_dump::{KINDS, Kind};
pub(crate) use gyrfalcon_platform::api::key;

use super::{Group, Name, Term, names};

#[derive(Clone, Copy)]
pub(crate) struct Word<'t> {
    pub text: &'t str,
    /// The same for every case of the name.
    pub key: u64,
    pub term: Term,
    entry: &'static Entry,
}

#[derive(Clone)]
struct Entry {
    term: Term,
    groups: u8,
    function: Option<&'static Name>,
    property: Option<&'static Name>,
    collection: Option<&'static Kind>,
}

static PLAIN: Entry = Entry { term: Term::Other, groups: 0, function: None, property: None, collection: None };

static ENTRIES: LazyLock<HashMap<u64, Entry>> = LazyLock::new(|| {
    let mut entries = HashMap::default();
    let mut edit = |spelling: &str, change: &dyn Fn(&mut Entry)| {
        change(entries.entry(key(spelling)).or_insert_with(|| PLAIN.clone()));
    };
    for name in names() {
        for spelling in [name.russian, name.english] {
            edit(spelling, &|entry| {
                entry.groups |= 1 << name.group as u8;
                match name.group {
                    Group::Function => entry.function = Some(name),
                    Group::Property | Group::Enumeration => entry.property = Some(name),
                    _ => {}
                }
            });
        }
    }
    for kind in KINDS {
        for spelling in [kind.plural, kind.russian_plural] {
            edit(spelling, &|entry| entry.collection = Some(kind));
        }
    }
    for (term, spellings) in Term::SPELLINGS {
        spellings.split_whitespace().for_each(|spelling| edit(spelling, &|entry| entry.term = *term));
    }
    entries
});

/// Whether the text could be a name in code.
pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit()) && text.chars().all(gyrfalcon_bsl::is_name_char)
}

impl<'t> Word<'t> {
    pub fn new(text: &'t str) -> Self {
        let key = key(text);
        let entry = ENTRIES.get(&key).unwrap_or(&PLAIN);
        Self { text, key, term: entry.term, entry }
    }

    pub fn is_in(self, group: Group) -> bool {
        self.entry.groups >> group as u8 & 1 == 1
    }

    /// The global function of this name.
    pub fn function(self) -> Option<&'static Name> {
        self.entry.function
    }

    /// Whether it is a global function that neither adds to its arguments nor hands them to code of the configuration.
    pub fn leaves_arguments_alone(self) -> bool {
        self.function().is_some() && !matches!(self.term, Term::Proceed | Term::ChangesArguments)
    }

    /// The global property or system enumeration of this name.
    pub fn property(self) -> Option<&'static Name> {
        self.entry.property
    }

    /// The kind of metadata whose plural this is.
    pub fn collection(self) -> Option<&'static Kind> {
        self.entry.collection
    }
}
