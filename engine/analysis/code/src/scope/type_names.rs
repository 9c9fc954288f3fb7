//! Types by their names, as metadata, comments and `Тип("…")` write them.

use gyrfalcon_dump::Kind;
use gyrfalcon_link::object_of_type;
use gyrfalcon_platform::api::TypeId;
use gyrfalcon_text::fold;

use super::Scope;
use crate::platform::key;
use crate::types::{MOST_VARIANTS, Origin, Trust, Type, Variant};

/// What follows a kind in the name of a tabular section's type, and whether it is that of a row.
const SECTION_SUFFIXES: [(&str, bool); 4] =
    [("табличнаячасть", false), ("tabularsection", false), ("табличнаячастьстрока", true), ("tabularsectionrow", true)];

impl Scope<'_> {
    /// The value of a field that has these types, as `attribute_types` writes them. None means any.
    pub fn of_types(&self, names: &[String]) -> Type {
        if names.is_empty() {
            return Type::UNKNOWN;
        }
        // Of a long list only the families are kept, so that no object in it is looked up.
        let general = |name: &String| match name.split_once('.') {
            Some((family, _)) if names.len() > MOST_VARIANTS && family.ends_with("Ref") => self.type_named(family),
            Some((family, _)) if names.len() > MOST_VARIANTS && family.ends_with("Object") => self.type_named(family),
            _ => self.type_named(name),
        };
        names.iter().map(general).collect::<Type>().by(Origin::Metadata)
    }

    /// The value of a constant, a session parameter or a defined type.
    pub(super) fn value_of(&self, full_name: &str) -> Type {
        self.of_types(&self.lookup.value_types(full_name))
    }

    /// `Массив`, `CatalogRef.Валюты` or `ОпределяемыйТип.Автор`.
    pub fn type_named(&self, name: &str) -> Type {
        let key = key(name);
        let Some((family, rest)) = name.split_once('.') else {
            return TypeId::find(key).map_or(Type::UNKNOWN, Type::from);
        };
        if let Some(known) = self.named_types.borrow().get(&key) {
            return known.clone();
        }
        // A defined type may name itself.
        self.named_types.borrow_mut().insert(key, Type::UNKNOWN);
        let found = self.nested(|| self.type_of_object(family, rest).unwrap_or_default());
        self.named_types.borrow_mut().insert(key, found.clone());
        found
    }

    fn type_of_object(&self, family: &str, name: &str) -> Option<Type> {
        if let Some((id, (kind, facet))) = TypeId::named(family).and_then(|id| Some((id, id.object_kind()?))) {
            let object = self.object(None, kind, name);
            return Some(if object.is_missing { id.into() } else { Variant::of_object(object.target, facet).into() });
        }
        let folded = fold(family);
        // A library ships these with a placeholder, and its code is written for what an application puts there.
        let replaceable = |full_name: &str| self.value_of(full_name).trusted(Trust::Stated);
        match (folded.as_str(), name.split_once('.')) {
            ("определяемыйтип" | "definedtype", _) => Some(replaceable(&format!("DefinedType.{name}"))),
            ("характеристика" | "characteristic", _) => {
                Some(replaceable(&object_of_type(&format!("Characteristic.{name}"))?))
            }
            (_, Some((object, section))) => SECTION_SUFFIXES.iter().find_map(|(suffix, is_row)| {
                let object = self.object(None, Kind::find(folded.strip_suffix(suffix)?)?.name, object);
                let section =
                    Some(self.object(Some(&object.target), "TabularSection", section)).filter(|it| !it.is_missing)?;
                Some(if *is_row { Variant::Row(section.target) } else { Variant::Rows(section.target) }.into())
            }),
            _ => None,
        }
    }
}
