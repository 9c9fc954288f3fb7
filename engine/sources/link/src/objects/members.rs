//! An object's members by name, from the little that is declared about each.

use gyrfalcon_dump::{Kind, top_level};
use serde::{Deserialize, Serialize};

use super::standard::{has_references, implied, standard_attribute_in_english};
use super::{Member, Object, object_of_type, reference_type};
use crate::{Declaration, Lookup};

/// An attribute, dimension, resource or tabular section, under its owner's full name and its own name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Field {
    /// As in [`Member::kind`].
    pub kind: String,
    /// As in [`Member::types`].
    pub types: Vec<String>,
}

impl Declaration for Field {
    const SPACE: &str = "field";
}

/// The names of an owner's own fields and tabular sections, and of its values, under its full name.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct MemberNames {
    /// The names of its fields and tabular sections.
    pub fields: Vec<String>,
    /// For each field, the start of its UUID, by which ordinary forms name it; or 0.
    pub short_ids: Vec<u32>,
    /// The names of its values, such as those of an enumeration.
    pub values: Vec<String>,
}

impl Declaration for MemberNames {
    const SPACE: &str = "member names";
}

/// The name of a global common module, under no name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GlobalModule(pub String);

impl Declaration for GlobalModule {
    const SPACE: &str = "global module";
}

/// The types of a constant, session parameter, defined type or chart of characteristic types, under its full name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ValueTypes(pub Vec<String>);

impl Declaration for ValueTypes {
    const SPACE: &str = "value types";
}

/// The full name of a document, under that of each register that it declares.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Recorder(pub String);

impl Declaration for Recorder {
    const SPACE: &str = "recorder";
}

/// A common attribute, under its name and again under no name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CommonAttribute {
    /// Its name as declared.
    pub name: String,
    /// As in [`Member::types`].
    pub types: Vec<String>,
    /// Whether the objects that its content does not mention have it.
    pub is_automatic: bool,
}

impl Declaration for CommonAttribute {
    const SPACE: &str = "common attribute";
}

/// Whether an object has a common attribute, under the object's full name and the attribute's name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CommonAttributeUse(pub bool);

impl Declaration for CommonAttributeUse {
    const SPACE: &str = "common attribute use";
}

/// An object with a file that could not be read, under its full name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Unread;

impl Declaration for Unread {
    const SPACE: &str = "unread";
}

/// What the settings keep out of the index, under a full name or the part that several begin with.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Excluded;

impl Declaration for Excluded {
    const SPACE: &str = "excluded";
}

impl Lookup<'_> {
    /// An owner's [field](Self::field) by name, or else its [value](Self::value).
    pub fn member(&self, owner: &str, name: &str) -> Option<Member> {
        if owner.starts_with("Enum.") {
            self.value(owner, name).or_else(|| self.field(owner, name))
        } else {
            self.field(owner, name).or_else(|| self.value(owner, name))
        }
    }

    /// An owner's own fields, tabular sections, enum values and predefined items, with those of the extensions in sight.
    pub fn members(&self, owner: &str) -> Vec<Member> {
        let mut members = Vec::new();
        let mut seen = foldhash::HashSet::default();
        for names in self.all::<MemberNames>(&[owner]) {
            members.extend(names.value.fields.iter().filter_map(|name| self.declared_field(owner, name)));
            members.extend(names.value.values.iter().filter_map(|name| self.value(owner, name)));
        }
        members.retain(|member| seen.insert(member.full_name.clone()));
        members
    }

    /// The names of the global common modules in sight.
    pub fn global_modules(&self) -> Vec<String> {
        united(self.all::<GlobalModule>(&[]).into_iter().map(|found| vec![found.value.0]))
    }

    /// An owner's own field or tabular section, a standard attribute in either language, or a common attribute.
    pub fn field(&self, owner: &str, name: &str) -> Option<Member> {
        self.memos.field.of(&[owner, name], || self.find_field(owner, name))
    }

    fn find_field(&self, owner: &str, name: &str) -> Option<Member> {
        let standard = || {
            let english = standard_attribute_in_english(name)?;
            let declared = self.declared_field(owner, english).filter(|member| member.kind == "StandardAttribute");
            declared.or_else(|| implied(&self.spelled(owner)?, english))
        };
        let common = || {
            let found = self.first::<CommonAttribute>(&[name])?.value;
            let full_name = format!("CommonAttribute.{}", found.name);
            self.has_common_attribute(owner, &found).then(|| Member {
                kind: "CommonAttribute".to_owned(),
                full_name,
                types: found.types,
            })
        };
        self.declared_field(owner, name).or_else(standard).or_else(common)
    }

    /// An enum's value, or an object's predefined item.
    pub fn value(&self, owner: &str, name: &str) -> Option<Member> {
        let kind = if owner.starts_with("Enum.") { "EnumValue" } else { "Predefined" };
        let name = self.first::<Object>(&[owner, kind, name])?.value.name;
        let owner = self.spelled(owner)?;
        Some(Member {
            kind: kind.to_owned(),
            full_name: format!("{owner}.{kind}.{name}"),
            types: vec![reference_type(&owner)],
        })
    }

    /// The types of a constant, session parameter, defined type or chart of characteristic types, with those that
    /// the extensions in sight add.
    pub fn value_types(&self, full_name: &str) -> Vec<String> {
        united(self.all::<ValueTypes>(&[full_name]).into_iter().map(|found| found.value.0))
    }

    /// Types, with each defined type and characteristic replaced by what it stands for.
    pub fn plain_types(&self, types: &[String]) -> Vec<String> {
        let expand = |name: &String| match name.split_once('.') {
            Some(("DefinedType" | "Characteristic", _)) => self.value_types(&object_of_type(name).unwrap_or_default()),
            _ => vec![name.clone()],
        };
        let once = united(types.iter().map(expand));
        united(once.iter().map(expand))
    }

    /// A full name as its objects' own files spell it, if it exists.
    pub fn spelled(&self, full_name: &str) -> Option<String> {
        self.memos.spelled.of(&[full_name], || self.find_spelling(full_name))
    }

    fn find_spelling(&self, full_name: &str) -> Option<String> {
        let parts: Vec<&str> = full_name.split('.').collect();
        let (pairs, []) = parts.as_chunks::<2>() else { return None };
        let mut spelled = String::with_capacity(full_name.len());
        for (at, &[kind, name]) in pairs.iter().enumerate() {
            let found = match kind {
                "StandardTabularSection" => name.to_owned(),
                _ => self.first::<Object>(&parts[..at * 2 + 2])?.value.name,
            };
            spelled.extend([
                if at == 0 { "" } else { "." },
                Kind::find(kind).map_or(kind, |kind| kind.name),
                ".",
                &found,
            ]);
        }
        Some(spelled)
    }

    /// Whether a file of the object could not be read or is left out, so that not finding it or a member of it proves
    /// nothing.
    pub fn is_unread(&self, full_name: &str) -> bool {
        self.first::<Unread>(&[top_level(full_name)]).is_some()
            || self.first::<Unread>(&[full_name]).is_some()
            || self.is_excluded(full_name)
    }

    /// Whether the settings leave out an object, its kind or what it lies under.
    pub fn is_excluded(&self, full_name: &str) -> bool {
        let mut ends = full_name.match_indices('.').map(|(dot, _)| dot).chain([full_name.len()]);
        ends.any(|end| self.first::<Excluded>(&[&full_name[..end]]).is_some())
    }

    /// Whether an object has a common attribute.
    pub fn has_common_attribute(&self, object: &str, attribute: &CommonAttribute) -> bool {
        let kind = object.split('.').next().unwrap_or_default();
        let may_have = has_references(kind)
            || kind.ends_with("Register")
            || matches!(kind, "Constant" | "DocumentJournal" | "Sequence");
        let said = || self.first::<CommonAttributeUse>(&[object, &attribute.name]);
        may_have && top_level(object) == object && said().map_or(attribute.is_automatic, |found| found.value.0)
    }

    /// The reference types of the documents that declare a register.
    pub fn recorder_types(&self, register: &str) -> Vec<String> {
        united(self.all::<Recorder>(&[register]).into_iter().map(|found| vec![reference_type(&found.value.0)]))
    }

    /// An extension's copy of a field may name only some of its types, so those of all copies are united.
    fn declared_field(&self, owner: &str, name: &str) -> Option<Member> {
        let copies = self.all::<Field>(&[owner, name]);
        let kind = copies.first()?.value.kind.clone();
        let mut types = united(copies.into_iter().map(|found| found.value.types));
        let name = match kind.as_str() {
            "StandardAttribute" => standard_attribute_in_english(name)?.to_owned(),
            _ => self.first::<Object>(&[owner, &kind, name])?.value.name,
        };
        if types.is_empty() && name == "Recorder" {
            types = self.recorder_types(owner);
        }
        Some(Member { full_name: format!("{}.{kind}.{name}", self.spelled(owner)?), kind, types })
    }
}

fn united(lists: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let mut all: Vec<String> = lists.flatten().collect();
    all.sort_unstable();
    all.dedup();
    all
}
