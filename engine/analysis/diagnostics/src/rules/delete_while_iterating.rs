//! `delete-while-iterating`

use gyrfalcon_bsl::{Kind, Node};

use crate::module::Body;
use crate::nodes::{Call, Spellings, branches, fingerprint, has_call, is, links, mentions, statements, whole};
use crate::report::{Report, quoted};
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "delete-while-iterating",
    severity: Severity::Warning,
    standard: None,
    peers: &["DeletingCollectionItem"],
    means: Text {
        en: "A Для Каждого loop deletes from the collection that it walks, and goes on. The item after each \
             deleted one is skipped.",
        ru: "Цикл Для Каждого удаляет элементы из коллекции, которую обходит, и продолжает обход. Элемент после \
             каждого удалённого пропускается.",
    },
    fix: Text {
        en: "Collect what is to go and delete it after the loop, or walk backwards by index.",
        ru: "Соберите удаляемые элементы и удалите их после цикла либо обходите коллекцию по индексу с конца.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("delete_while_iterating"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r"
Процедура Очистить(Заказ, Лишние)
    Для Каждого Строка Из Заказ.Товары Цикл
        Если Строка.Количество = 0 Тогда
            Заказ.Товары.Удалить(Строка);
                       //^^^^^^^ delete-while-iterating
        ИначеЕсли Строка.Последняя Тогда
            Заказ.Товары.Удалить(Строка);
            Прервать;
        КонецЕсли;
    КонецЦикла;
    For Each Row In Лишние Do
        Заказ.Товары.Delete(Row);
        Лишние.Delete(Row.Key);
    EndDo;
КонецПроцедуры
";

const DELETE: Spellings = ["Удалить", "Delete"];

fn check(body: &Body, report: &mut Report) {
    if !body.calls.iter().any(|call| call.is_method(DELETE)) {
        return;
    }
    for walk in body.nodes(Kind::ForEach) {
        let mut heading = walk.children();
        if let Some((item, collection)) = heading.next().zip(heading.next()).filter(|(_, it)| !has_call(*it)) {
            Walk { item, collection }.block(walk, report);
        }
    }
}

struct Walk<'a> {
    item: Node<'a>,
    collection: Node<'a>,
}

impl Walk<'_> {
    /// A block that leaves the loop is free to delete.
    fn block(&self, block: Node, report: &mut Report) {
        if statements(block).any(|it| matches!(it.kind(), Kind::Break | Kind::Return | Kind::Raise)) {
            return;
        }
        for statement in statements(block) {
            if let Some(call) = Call::of(statement).filter(|call| self.deletes_item(*call)) {
                let code = quoted(self.collection.text());
                report.about(
                    call.name,
                    &code,
                    format!("The loop walks `{code}`, so it skips the item after this one."),
                );
            }
            branches(statement).for_each(|branch| self.block(branch, report));
        }
    }

    /// Deleting a structure's or a map's entry by its key shifts nothing.
    fn deletes_item(&self, call: Call) -> bool {
        let has_key = || whole(call.arguments).any(|it| it.kind() == Kind::Member && is(it.text(), ["Ключ", "Key"]));
        call.is_method(DELETE)
            && mentions(call.arguments, self.item.text())
            && !has_key()
            // A computed position has been corrected for the shift.
            && call.arguments.child(Kind::Operation).is_none()
            && fingerprint(call.receiver()) == fingerprint(links(self.collection))
    }
}
