//! What an ordinary form sees: its attributes, and everything that its main attribute has.

use gyrfalcon_dump::top_level;
use gyrfalcon_link::{GeneratedType, OrdinaryAttribute, OrdinaryForm, code as declared};

use super::{Reached, Scope};
use crate::platform::Word;
use crate::value::{Name, Value};

impl Scope<'_> {
    /// The object, record set or record that a form is for. `None` if the form is not known to be ordinary.
    pub(super) fn main_value(&self, form: &str) -> Option<Value> {
        let found = self.lookup.first::<OrdinaryForm>(&[form])?.value;
        if !found.has_attributes {
            return Some(Value::Object(top_level(form).into()));
        }
        Some(found.main_attribute.and_then(|name| self.ordinary_attribute(form, &name)).unwrap_or(Value::Unknown))
    }

    pub fn ordinary_attribute(&self, form: &str, name: &str) -> Option<Value> {
        let type_id = self.lookup.first::<OrdinaryAttribute>(&[form, name])?.value.type_id;
        Some(match type_id.and_then(|id| self.lookup.first::<GeneratedType>(&[&id])).map(|found| found.value) {
            Some(GeneratedType::Object(owner)) => Value::Object(owner.into()),
            Some(GeneratedType::RecordSet(owner)) => Value::RecordSet(owner.into()),
            Some(GeneratedType::RecordManager(owner)) => Value::Record(owner.into()),
            Some(GeneratedType::List(_)) | None => Value::Unknown,
        })
    }

    /// An attribute of the form, or a field or an exported variable of its main attribute.
    pub(super) fn ordinary_member(&self, form: &str, main: &Value, word: Word) -> Option<Reached> {
        let of_main = || {
            Some(self.member(main, word)).filter(|reached| reached.mention.is_some() || reached.value != Value::Unknown)
        };
        let variable = || {
            let all = self.lookup.all::<declared::Variable>(&[&module_of(main)?, word.text]);
            all.iter().any(|found| found.value.is_export).then(|| Value::Unknown.into())
        };
        let own = self.ordinary_attribute(form, word.text).map(Reached::from);
        own.or_else(|| (*main != Value::Unknown).then(of_main)?).or_else(variable)
    }
}

/// The module whose exports a form takes from its main attribute.
pub(super) fn module_of(main: &Value) -> Option<Name> {
    match main {
        Value::Object(owner) => Some(format!("{owner}.ObjectModule").into()),
        Value::RecordSet(owner) => Some(format!("{owner}.RecordSetModule").into()),
        _ => None,
    }
}
