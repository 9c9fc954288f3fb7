//! The calls whose effects depend on their arguments: helpers of 1C's standard library, and `ЗаполнитьЗначенияСвойств`.

use super::Inferrer;
use super::calls::Invocation;
use crate::platform::{Term, key};
use crate::types::{Trust, Type};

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
        Some(value)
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
