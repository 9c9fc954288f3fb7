//! The functions of 1C's standard library whose results depend on their arguments. Their names are in [`Term`].

use gyrfalcon_platform::api::ty;

use super::{Reached, Scope};
use crate::platform::{Term, Word, is_name};
use crate::types::{Collection, Field, Openness, Origin, Trust, Type, Variant};

/// The items of a list of fields, or `None` if it has more than names and paths: `Код, Владелец.Код`.
pub(crate) fn requested_fields(list: &str) -> Option<Vec<&str>> {
    let items: Vec<&str> = list.split(',').map(str::trim).filter(|item| !item.is_empty()).collect();
    items.iter().all(|item| item.split('.').all(is_name)).then_some(items)
}

impl Scope<'_> {
    /// What a helper gives for its first argument, and for its second if that is a string.
    pub fn helper_result(&self, term: Term, first: &Type, second: Option<&str>) -> Option<Type> {
        let references = || first.map(|each| self.element(each));
        let value = match term {
            Term::AttributeValue => self.read_path(first, second?.trim()).value,
            Term::AttributeValues => self.attribute_values(first, second)?,
            Term::AttributeValueOfEach => {
                let value = self.read_path(&references(), second?.trim()).value;
                self.built(ty::Map, Collection::of_elements(value))
            }
            Term::AttributeValuesOfEach => {
                let values = self.attribute_values(&references(), second)?;
                self.collections.escape(&values);
                self.built(ty::Map, Collection::of_elements(values))
            }
            Term::AsStructure => self.as_structure(first)?,
            Term::RefsToProcess => {
                let object = self.object_by_name(second?).filter(|object| !object.is_missing)?;
                let reference = Type::from(Variant::Ref(object.target)).trusted(Trust::Stated);
                let fields = ["Ссылка", "Ref"].map(|name| Field::typed(name, reference.clone())).into();
                self.built(ty::QueryResultSelection, Collection { fields, ..Collection::default() })
            }
            Term::CopyOf if !first.has_unknown() => {
                // A copy may be unfrozen.
                let is_fixed = |each: &Variant| {
                    matches!(each.platform_type(), Some(ty::FixedStructure | ty::FixedArray | ty::FixedMap))
                };
                Some(self.collections.copied(first)).filter(|_| !first.variants().iter().any(is_fixed))?.in_doubt()
            }
            _ => return None,
        };
        Some(value.by(Origin::Helper))
    }

    /// The value at a path from a reference, as a query reads it, with its field if that can be only one.
    fn read_path(&self, reference: &Type, path: &str) -> Reached {
        let step = |holder: Reached, name| {
            let field_of = |each: &Variant| match each {
                Variant::Ref(owner) => self.field(owner, Word::new(name)),
                _ => None,
            };
            let value = holder.value.map(|each| field_of(each).unwrap_or_default().value);
            let mut fields = holder.value.variants().iter().filter_map(|each| field_of(each)?.mention);
            let only = fields.next().filter(|_| fields.next().is_none() && holder.value.trust != Trust::Guess);
            Reached { sources: only.into_iter().map(|field| field.target).collect(), ..value.into() }
        };
        let found = path.split('.').fold(reference.clone().into(), step);
        Reached { value: self.as_selected(&found.value), ..found }
    }

    /// What a query gives for a field: a tabular section becomes a result of its own.
    pub(super) fn as_selected(&self, value: &Type) -> Type {
        let selected = |each: &Variant| match each {
            Variant::Rows(section) => {
                self.built(ty::QueryResult, Collection { owner: Some(section.clone()), ..Collection::default() })
            }
            _ => each.clone().into(),
        };
        value.map(selected).by(value.origin)
    }

    /// With a list that is not written out, the structure is open, and has any field of the object.
    fn attribute_values(&self, reference: &Type, list: Option<&str>) -> Option<Type> {
        let Some(list) = list else {
            let Variant::Ref(owner) = reference.only() else { return None };
            let fields = Collection { owner: Some(owner.clone()), ..Collection::default() };
            return (reference.trust != Trust::Guess).then(|| self.built(ty::Structure, fields));
        };
        let field = |path: &&str| {
            let Reached { value, sources, .. } = self.read_path(reference, path);
            Field { sources, ..Field::new(&path.replace('.', ""), value) }
        };
        let fields = requested_fields(list)?.iter().map(field).collect();
        Some(self.built(ty::Structure, Collection { fields, ..Collection::closed() }))
    }

    /// A structure with the fields of a record, or the columns of a row.
    fn as_structure(&self, row: &Type) -> Option<Type> {
        let id = match row.only() {
            Variant::Record(owner) | Variant::Row(owner) => {
                self.collections.add(Collection { owner: Some(owner.clone()), ..Collection::default() })
            }
            Variant::Built(ty::ValueTableRow, id) => self.collections.copy(*id),
            _ => return None,
        };
        self.collections.widen(id, Openness::Open);
        Some(Type::from(Variant::Built(ty::Structure, id)).trusted(row.trust))
    }

    /// `ЗаполнитьЗначенияСвойств`: each key or column of the target that the source has too now carries its field.
    pub fn fill_properties(&self, target: &Type, source: &Type, is_filled: impl Fn(u64) -> bool) {
        let has_fields = |each: &Variant| each.owner().is_some() || matches!(each, Variant::Built(..) | Variant::This);
        let mut holders = source.variants().iter().filter(|each| has_fields(each));
        let Some(holder) = holders.next().filter(|_| holders.next().is_none() && source.trust != Trust::Guess) else {
            return;
        };
        for each in target.variants() {
            let &Variant::Built(ty::Structure | ty::ValueTableRow | ty::ValueTreeRow, id) = each else { continue };
            for field in self.collections.fields(id).into_iter().filter(|field| is_filled(field.key)) {
                let Some(mut found) = self.member(holder, Word::new(&field.name)) else { continue };
                found.sources.extend(found.mention.filter(|it| !it.is_missing).map(|it| it.target));
                let value = if source.variants().len() == 1 { found.value } else { Type::UNKNOWN };
                self.collections.insert(id, Field { value, sources: found.sources, ..field });
            }
        }
    }
}
