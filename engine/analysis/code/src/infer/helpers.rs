//! The calls whose effects depend on their arguments: helpers of 1C's standard library, and `ЗаполнитьЗначенияСвойств`.

use gyrfalcon_platform::api::ty;

use super::Inferrer;
use super::calls::Invocation;
use crate::platform::{Term, key};
use crate::types::{Field, Trust, Type, Variant};

impl<'a> Inferrer<'a, '_> {
    pub(super) fn helper_result(&self, call: &Invocation<'_, 'a>) -> Option<Type> {
        if !call.word.term.is_helper() || call.word.term == Term::CopyOf && !call.is_ours() {
            return None;
        }
        let list = call.argument(1);
        let value = self.scope.helper_result(call.word.term, call.argument(0), self.text_of(list).as_deref())?;
        if list.trust != Trust::Sure {
            // Other code may have made the list longer.
            self.scope.collections.escape(&value);
        }
        self.add_aliases(&value, list);
        Some(value)
    }

    /// In a list of fields that is a structure, a key with a value stands for the field that the value names.
    fn add_aliases(&self, result: &Type, list: &Type) {
        let collections = &self.scope.collections;
        let result =
            if let &Variant::Built(ty::Map, id) = result.only() { &self.scope.stored_element(id) } else { result };
        let &Variant::Built(ty::Structure, result) = result.only() else { return };
        for each in list.variants() {
            let &Variant::Built(ty::Structure | ty::FixedStructure, list) = each else { continue };
            let aliases = collections.fields(list).into_iter().filter(|field| !field.value.is_undefined());
            aliases.for_each(|alias| collections.insert(result, Field::new(&alias.name, Type::UNKNOWN)));
        }
    }

    /// `ЗаполнитьЗначенияСвойств(Приемник, Источник, Список, Исключения)`.
    pub(super) fn fill_properties(&self, call: &Invocation<'_, 'a>) {
        let keys_in = |list: &Type| -> Option<Vec<u64>> {
            let text = if list.is_undefined() { "".into() } else { self.text_of(list)? };
            Some(text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(key).collect())
        };
        if let Some((listed, excluded)) = keys_in(call.argument(2)).zip(keys_in(call.argument(3))) {
            let is_filled = |name| (listed.is_empty() || listed.contains(&name)) && !excluded.contains(&name);
            self.scope.fill_properties(call.argument(0), call.argument(1), is_filled);
        }
    }
}
