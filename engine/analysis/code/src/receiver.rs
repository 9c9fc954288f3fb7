//! The coarse view of a cursor's receiver that the first release made public. Nothing here infers: see `types`.

use gyrfalcon_dump::Kind;

use crate::types::{self, Variant};

/// What kind of thing a receiver is. Each string is a full name of metadata, but for a common module's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Type {
    /// Unknown, or one of several.
    Unknown,
    Platform,
    Module(String),
    Managers(&'static Kind),
    Manager(String),
    Object(String),
    Ref(String),
    RecordSet(String),
    /// Something with the fields of an object, a register or a tabular section, and no methods of ours.
    Row(String),
    Form(String),
    FormItems(String),
    MetadataRoot,
    MetadataList(&'static Kind),
}

impl From<&types::Type> for Type {
    fn from(inferred: &types::Type) -> Self {
        let [only] = inferred.variants() else { return Self::Unknown };
        match only.plain() {
            Variant::Module(name) => Self::Module(name.to_string()),
            Variant::Managers(kind) => Self::Managers(kind),
            Variant::Manager(name) => Self::Manager(name.to_string()),
            Variant::Object(name) => Self::Object(name.to_string()),
            Variant::Ref(name) => Self::Ref(name.to_string()),
            Variant::RecordSet(name) | Variant::Movement { register: name, .. } => Self::RecordSet(name.to_string()),
            Variant::Row(name) | Variant::Record(name) | Variant::FormData(name) | Variant::Filter(name) => {
                Self::Row(name.to_string())
            }
            Variant::Form(name) => Self::Form(name.to_string()),
            Variant::FormItems(form) => Self::FormItems(form.to_string()),
            Variant::MetadataRoot => Self::MetadataRoot,
            Variant::MetadataList(kind, None) => Self::MetadataList(kind),
            Variant::Unknown | Variant::Undefined | Variant::Undeclared(_) | Variant::This => Self::Unknown,
            _ => Self::Platform,
        }
    }
}
