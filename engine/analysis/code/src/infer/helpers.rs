//! The functions of 1C's standard library whose results depend on their arguments. Their names are in [`Term`].

use gyrfalcon_platform::api::ty;

use super::Inferrer;
use super::calls::Invocation;
use crate::platform::{Term, Word, is_name};
use crate::scope::Scope;
use crate::types::{Collection, Field, Openness, Origin, Trust, Type, Variant};

/// The items of a list of fields, or `None` if it has more than names and paths: `Код, Владелец.Код`.
pub(crate) fn requested_fields(list: &str) -> Option<Vec<&str>> {
    let items: Vec<&str> = list.split(',').map(str::trim).filter(|item| !item.is_empty()).collect();
    items.iter().all(|item| item.split('.').all(is_name)).then_some(items)
}

/// The value at a path from a reference, as a query reads it.
fn read(scope: &Scope, reference: &Type, path: &str) -> Type {
    let step = |value: Type, name| {
        value.map(|each| match each {
            Variant::Ref(owner) => scope.field(owner, Word::new(name)).unwrap_or_default().value,
            _ => Type::UNKNOWN,
        })
    };
    path.split('.').fold(reference.clone(), step).map(|each| match each {
        Variant::Rows(section) => {
            scope.built(ty::QueryResult, Collection { owner: Some(section.clone()), ..Collection::default() })
        }
        _ => each.clone().into(),
    })
}

impl<'a> Inferrer<'a, '_> {
    pub(super) fn helper_result(&self, call: &Invocation<'_, 'a>) -> Option<Type> {
        let scope = self.scope;
        let first = call.argument(0);
        let references = || first.map(|each| scope.element(each));
        let value = match call.word.term {
            Term::AttributeValue => read(scope, first, self.text_of(call.argument(1))?.trim()),
            Term::AttributeValues => self.attribute_values(first, call.argument(1))?,
            Term::AttributeValueOfEach => {
                let value = read(scope, &references(), self.text_of(call.argument(1))?.trim());
                scope.built(ty::Map, Collection::of_elements(value))
            }
            Term::AttributeValuesOfEach => {
                let values = self.attribute_values(&references(), call.argument(1))?;
                scope.collections.escape(&values);
                scope.built(ty::Map, Collection::of_elements(values))
            }
            Term::CopyOf if call.is_ours() && !first.has_unknown() => {
                // A copy may be unfrozen.
                let is_fixed = |each: &Variant| {
                    matches!(each.platform_type(), Some(ty::FixedStructure | ty::FixedArray | ty::FixedMap))
                };
                Some(scope.collections.copied(first)).filter(|_| !first.variants().iter().any(is_fixed))?.in_doubt()
            }
            _ => return None,
        };
        Some(value.by(Origin::Helper))
    }

    fn attribute_values(&self, reference: &Type, list: &Type) -> Option<Type> {
        let text = self.text_of(list)?;
        let field = |path: &&str| Field::new(&path.replace('.', ""), read(self.scope, reference, path));
        let fields = requested_fields(&text)?.iter().map(field).collect();
        let openness = if list.trust == Trust::Sure { Openness::Closed } else { Openness::Open };
        Some(self.scope.built(ty::Structure, Collection { fields, openness, ..Collection::default() }))
    }
}
