//! Our list of the platform's own names, in both languages.

mod terms;
mod word;

use std::sync::LazyLock;

pub(crate) use terms::Term;
pub(crate) use word::{Word, is_name, key};

/// Where a name can be written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Function,
    Property,
    Enumeration,
    ManagerMethod,
    /// Of an object or a record set.
    ObjectMethod,
    ObjectProperty,
    FormMethod,
    FormProperty,
}

#[derive(Debug, Clone, Copy)]
pub struct Name {
    pub russian: &'static str,
    pub english: &'static str,
    pub group: Group,
    /// False only where we are sure that the thin client lacks it.
    pub on_client: bool,
    pub on_server: bool,
    /// The least and the most arguments, where every version of the platform agrees.
    pub arity: Option<(u16, u16)>,
}

const GROUPS: [(&str, Group); 8] = [
    ("[functions]", Group::Function),
    ("[properties]", Group::Property),
    ("[enumerations]", Group::Enumeration),
    ("[manager methods]", Group::ManagerMethod),
    ("[object methods]", Group::ObjectMethod),
    ("[object properties]", Group::ObjectProperty),
    ("[form methods]", Group::FormMethod),
    ("[form properties]", Group::FormProperty),
];

static NAMES: LazyLock<Vec<Name>> = LazyLock::new(|| {
    let mut names = Vec::new();
    let mut group = Group::Function;
    for line in include_str!("names.txt").lines().filter(|line| !line.starts_with('#')) {
        match GROUPS.iter().find(|(title, _)| *title == line) {
            Some((_, next)) => group = *next,
            None => names.extend(parse(line, group)),
        }
    }
    names
});

/// Every name. One that the platform spells in two ways in English occurs twice.
pub fn names() -> &'static [Name] {
    &NAMES
}

fn parse(line: &'static str, group: Group) -> Option<Name> {
    let mut words = line.split(' ');
    let russian = words.next()?;
    let english = words.next()?;
    let mut name = Name { russian, english, group, on_client: true, on_server: true, arity: None };
    for word in words {
        match word.split_once('-') {
            Some((least, most)) => name.arity = least.parse().ok().zip(most.parse().ok()),
            None => (name.on_client, name.on_server) = (word == "client", word == "server"),
        }
    }
    Some(name)
}
