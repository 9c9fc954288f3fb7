//! The topics of the help, by name.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use gyrfalcon_text::{equal, fold};
use serde::{Deserialize, Serialize};

use crate::api::TypeId;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TopicKind {
    #[default]
    Type,
    Method,
    Property,
    Constructor,
    Event,
}

impl TopicKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Type => "type",
            Self::Method => "method",
            Self::Property => "property",
            Self::Constructor => "constructor",
            Self::Event => "event",
        }
    }
}

/// One page of the help. A text that the page lacks is empty.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Topic {
    pub kind: TopicKind,
    /// The type that it belongs to. Empty for a type, and for what the global context has.
    pub owner: String,
    pub owner_en: String,
    pub name: String,
    pub name_en: String,
    /// One line for each variant.
    pub syntax: String,
    pub parameters: String,
    pub returns: String,
    pub description: String,
    pub availability: String,
    pub example: String,
    /// Whether a thin, web or mobile client has it.
    pub on_client: Option<bool>,
    pub on_server: Option<bool>,
    /// The fewest and the most arguments of any variant. `u32::MAX` stands for any number.
    pub arity: Option<(u32, u32)>,
}

impl Topic {
    fn is_called(&self, name: &str) -> bool {
        equal(&self.name, name) || equal(&self.name_en, name)
    }

    fn is_member(&self) -> bool {
        matches!(self.kind, TopicKind::Method | TopicKind::Property)
    }
}

/// The help of one installation. Names are taken in either language and any case.
pub struct Help {
    path: PathBuf,
    topics: Vec<Topic>,
    /// The methods and properties of each owner, under its key in both languages.
    members: HashMap<String, Vec<usize>>,
    globals: HashMap<String, usize>,
    types: HashMap<String, usize>,
}

/// `СправочникМенеджер.<Имя справочника>` answers to `СправочникМенеджер`, whatever follows the dot.
fn key(type_name: &str) -> String {
    fold(type_name.split('.').next().unwrap_or_default())
}

impl Help {
    pub(crate) fn new(path: PathBuf, topics: Vec<Topic>) -> Self {
        let mut members = HashMap::<_, Vec<_>>::new();
        let mut globals = HashMap::new();
        let mut types = HashMap::new();
        for (at, topic) in topics.iter().enumerate() {
            let names = [&topic.name, &topic.name_en].into_iter().filter(|name| !name.is_empty());
            if topic.kind == TopicKind::Type {
                types.extend(names.map(|name| (key(name), at)));
            } else if topic.is_member() && topic.owner.is_empty() {
                globals.extend(names.map(|name| (fold(name), at)));
                members.entry(String::new()).or_default().push(at);
            } else if topic.is_member() {
                let english = Some(key(&topic.owner_en)).filter(|en| !en.is_empty() && *en != key(&topic.owner));
                english.into_iter().chain([key(&topic.owner)]).for_each(|key| members.entry(key).or_default().push(at));
            }
        }
        Self { path, topics, members, globals, types }
    }

    /// The file that it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn topics(&self) -> &[Topic] {
        &self.topics
    }

    /// A method or property of the global context.
    pub fn global(&self, name: &str) -> Option<&Topic> {
        self.globals.get(&fold(name)).map(|&at| &self.topics[at])
    }

    /// A type, or a system enumeration.
    pub fn of_type(&self, name: &str) -> Option<&Topic> {
        self.types.get(&key(name)).map(|&at| &self.topics[at])
    }

    /// Whether code may read the name with no receiver: it is a global property or a system enumeration.
    ///
    /// A type such as `Запрос` or a function such as `Формат` is no value, though variables are often named after them.
    pub fn is_global_value(&self, name: &str) -> bool {
        let is_property = |topic: &Topic| topic.kind == TopicKind::Property;
        let is_enumeration = || match TypeId::named(name) {
            Some(listed) => listed.is_enumeration(),
            // An enumeration's page is a type's, and its values are properties.
            None => self.members(name).next().is_some() && self.members(name).all(is_property),
        };
        self.members("").any(|topic| is_property(topic) && topic.is_called(name))
            || self.of_type(name).is_some() && is_enumeration()
    }

    /// The methods and properties of a type; those of the global context for an empty name.
    pub fn members<'h>(&'h self, type_name: &str) -> impl Iterator<Item = &'h Topic> + use<'h> {
        self.members.get(&key(type_name)).into_iter().flatten().map(|&at| &self.topics[at])
    }

    pub fn member(&self, type_name: &str, name: &str) -> Option<&Topic> {
        self.members(type_name).find(|topic| topic.is_called(name))
    }
}
