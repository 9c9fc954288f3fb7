//! Whether a type is closed: when a name that it does not list is a mistake.

use gyrfalcon_dump::top_level;
use gyrfalcon_link::code as declared;
use gyrfalcon_platform::api::{TypeId, ty};

use super::Scope;
use super::ordinary::module_of;
use crate::platform::{Group, Word};
use crate::types::{CollectionId, Openness, Trust, Type, Variant};

/// The kinds whose objects, rows and records have no fields but those that the dump and our data list.
#[rustfmt::skip]
const CLOSED_KINDS: [&str; 12] = [
    "AccumulationRegister", "BusinessProcess", "Catalog", "ChartOfAccounts", "ChartOfCalculationTypes",
    "ChartOfCharacteristicTypes", "DataProcessor", "Document", "ExchangePlan", "InformationRegister", "Report", "Task",
];
/// What a form's data has beside an object's fields.
const FORM_DATA_PROPERTIES: [&str; 2] = ["ИсходныйКлючЗаписи", "SourceRecordKey"];

impl Scope<'_> {
    /// How sure it is that no variant has a property.
    pub fn lacks_property(&self, on: &Type, word: Word) -> Trust {
        // A property that a comment's array or map lacks mostly shows that the value is a structure.
        let is_plain = |each: &Variant| each.owner().is_none() && !each.platform_type().is_some_and(TypeId::has_fields);
        if on.trust != Trust::Sure && on.variants().iter().all(is_plain) {
            return Trust::Guess;
        }
        on.variants().iter().map(|each| self.variant_lacks(each, word)).fold(on.trust, Trust::min)
    }

    /// How sure it is that a collection has no such key or column.
    pub fn lacks_field(&self, id: CollectionId, word: Word) -> Trust {
        match self.collections.openness(id) {
            _ if self.collection_field(id, word).is_some() => Trust::Guess,
            Openness::Closed => Trust::Sure,
            Openness::Documented => Trust::Stated,
            Openness::Open => Trust::Guess,
        }
    }

    /// Whether the index has every field of an object or a tabular section.
    pub fn has_all_fields(&self, owner: &str) -> bool {
        let object = top_level(owner);
        self.is_complete
            && CLOSED_KINDS.contains(&object.split('.').next().unwrap_or_default())
            && !owner.contains(".StandardTabularSection.")
            && self.exists(object)
            && !self.lookup.is_unread(owner)
    }

    fn variant_lacks(&self, of: &Variant, word: Word) -> Trust {
        let of = if *of == Variant::This && !self.is_form() { &self.this } else { of };
        let Some(id) = self.platform_type(of).filter(|id| id.is_closed() && id.property(word.key).is_none()) else {
            return Trust::Guess;
        };
        let is_lacking = match of {
            Variant::Built(_, collection) if id.has_fields() => {
                return match self.lacks_field(*collection, word) {
                    // Comments list only some of a table's columns.
                    Trust::Stated if id != ty::Structure => Trust::Guess,
                    trust => trust,
                };
            }
            Variant::Library(..) | Variant::MetadataRoot | Variant::MetadataObject(_) => false,
            Variant::FormData(_) if word.is_in(Group::ObjectProperty) => false,
            Variant::FormData(_) if FORM_DATA_PROPERTIES.iter().any(|name| gyrfalcon_text::equal(name, word.text)) => {
                false
            }
            Variant::Object(owner) | Variant::RecordSet(owner) => {
                self.has_all_fields(owner) && !self.may_be_variable(of, word)
            }
            Variant::Ref(owner) | Variant::FormData(owner) | Variant::Record(owner) | Variant::Row(owner) => {
                self.has_all_fields(owner)
            }
            _ => !id.has_fields() && !id.has_exports() && id != ty::Global,
        };
        if is_lacking && self.member(of, word).is_none() { Trust::Sure } else { Trust::Guess }
    }

    /// Whether an object's module may have a variable of this name. An extension may add to the module.
    fn may_be_variable(&self, of: &Variant, word: Word) -> bool {
        module_of(of).is_none_or(|module| {
            !self.lookup.has_source(&module)
                || *of == self.this && self.summaries.variable(word.key).is_some()
                || !self.lookup.all_in_family::<declared::Variable>(&[&module, word.text]).is_empty()
        })
    }
}
