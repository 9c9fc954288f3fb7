//! What an ordinary form sees: its attributes, and everything that its main attribute has.

use gyrfalcon_dump::top_level;
use gyrfalcon_link::{GeneratedType, OrdinaryAttribute, OrdinaryForm, code as declared};

use super::{Reached, Scope};
use crate::platform::Word;
use crate::types::{Name, Variant};

impl Scope<'_> {
    /// The object, record set or record that a form is for. `None` if the form is not known to be ordinary.
    pub(super) fn main_value(&self, form: &str) -> Option<Variant> {
        let found = self.lookup.first::<OrdinaryForm>(&[form])?.value;
        if !found.has_attributes {
            return Some(Variant::Object(top_level(form).into()));
        }
        Some(found.main_attribute.and_then(|name| self.ordinary_attribute(form, &name)).unwrap_or(Variant::Unknown))
    }

    pub fn ordinary_attribute(&self, form: &str, name: &str) -> Option<Variant> {
        let type_id = self.lookup.first::<OrdinaryAttribute>(&[form, name])?.value.type_id;
        Some(match type_id.and_then(|id| self.lookup.first::<GeneratedType>(&[&id])).map(|found| found.value) {
            Some(GeneratedType::Object(owner)) => Variant::Object(owner.into()),
            Some(GeneratedType::RecordSet(owner)) => Variant::RecordSet(owner.into()),
            Some(GeneratedType::RecordManager(owner)) => Variant::Record(owner.into()),
            Some(GeneratedType::List(_)) | None => Variant::Unknown,
        })
    }

    /// An attribute of the form, or a field or an exported variable of its main attribute.
    pub(super) fn ordinary_member(&self, form: &str, main: &Variant, word: Word) -> Option<Reached> {
        let of_main =
            || self.member(main, word).filter(|reached| reached.mention.is_some() || !reached.value.is_unknown());
        let variable = || {
            let all = self.lookup.all::<declared::Variable>(&[&module_of(main)?, word.text]);
            all.iter().any(|found| found.value.is_export).then(|| Variant::Unknown.into())
        };
        let own = self.ordinary_attribute(form, word.text).map(Reached::from);
        own.or_else(|| (*main != Variant::Unknown).then(of_main)?).or_else(variable)
    }
}

/// The module whose exports a form takes from its main attribute.
pub(super) fn module_of(main: &Variant) -> Option<Name> {
    match main {
        Variant::Object(owner) => Some(format!("{owner}.ObjectModule").into()),
        Variant::RecordSet(owner) => Some(format!("{owner}.RecordSetModule").into()),
        _ => None,
    }
}
