//! The calls that give the results of queries.

use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_platform::api::ty;

use super::Inferrer;
use super::calls::Invocation;
use crate::queries::index_from_end;
use crate::types::{Type, Variant};

impl<'a> Inferrer<'a, '_> {
    /// What a call gives if it runs a query whose text is known, or is to a function of the module that does.
    pub(super) fn query_result(&self, call: &Invocation<'_, 'a>, name: Node<'a>) -> Option<Type> {
        if let [(_, target)] = call.targets
            && let Some(callee) = &target.callee
        {
            let (result, shape) = self.scope.queries.returned_by(callee.own?)?;
            return Some(self.scope.table_of(result, shape));
        }
        call.arguments.is_empty().then(|| self.scope.result_of_run(call.word.key, name.span().start))?
    }

    /// One result of a batch: `Пакет[2]`, `Пакет[Пакет.ВГраница()]` or `Пакет[Пакет.Количество() - 1]`.
    pub(super) fn batch_item(&self, batch: &Type, index: Node<'a>) -> Option<Type> {
        let &Variant::Built(ty::Array, id) = batch.only() else { return None };
        let key = index.children().next()?;
        let item = self.scope.collections.item(id, |count| match key.kind() {
            Kind::Number => key.text().parse().ok(),
            _ => {
                let (array, back) = index_from_end(key)?;
                count.checked_sub(back).filter(|_| self.inferred.value(array).only() == batch.only())
            }
        });
        item.map(|item| item.trusted(batch.trust))
    }
}
