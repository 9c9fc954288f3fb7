//! `cancel-reset`

use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_schema::EntryKind;

use crate::module::Body;
use crate::nodes::{
    Spellings, TRUE, branches, can_complete, is, is_constant, is_loop, is_same_name, mentions, sides, statements,
};
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "cancel-reset",
    severity: Severity::Warning,
    standard: Some(686),
    peers: &["UsingCancelParameter"],
    means: Text {
        en: "A handler can set Отказ back to false, after earlier code or an earlier handler has set it. The \
             refused action then goes ahead.",
        ru: "Обработчик может вернуть Отказ в Ложь после того, как его установил предыдущий код или другой \
             обработчик. Тогда отклонённое действие всё же выполнится.",
    },
    fix: Text {
        en: "Only ever assign Истина, or write Отказ = Отказ Или ….",
        ru: "Присваивайте только Истина или пишите Отказ = Отказ Или ….",
    },
    example: Example { place: Place::Subscriptions, code: EXAMPLE },
    draft_kind: Some("cancel_reset"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r"
Процедура ПередЗаписьюЗаказа(Источник, Отказ, РежимЗаписи, РежимПроведения) Экспорт
    Отказ = Не Источник.ПроверитьЗаполнение();
  //^^^^^ cancel-reset
    Отказ = Отказ Или Источник.Закрыт;
    Отказ = Истина;
    Если Не Отказ Тогда
        Отказ = Источник.Пуст;
    КонецЕсли;
КонецПроцедуры

Procedure BeforeWriteInvoice(Source, Cancel, WriteMode, PostingMode) Export
    If Cancel Then
        Return;
    EndIf;
    Cancel = Source.IsEmpty;
    Cancel = False;
  //^^^^^^ cancel-reset
EndProcedure
";

const CANCEL: Spellings = ["Отказ", "Cancel"];

fn check(body: &Body, report: &mut Report) {
    let Some(method) = body.method() else { return };
    let Some(flag) = method.parameters.iter().find(|it| !it.by_value && is(it.name, CANCEL)) else { return };
    if body.handled_events().next().is_some() {
        // An object's or a form's own handler runs first, and gets false.
        let follows_others = body.handled_events().any(|handler| handler.kind == EntryKind::Subscription);
        Walk { flag: flag.name, report }.block(body.node, follows_others);
    }
}

struct Walk<'w> {
    flag: &'w str,
    report: &'w mut Report,
}

impl Walk<'_> {
    /// Says whether the flag may be set after a block, given whether it may be before.
    fn block(&mut self, block: Node, mut may_be_set: bool) -> bool {
        for statement in statements(block) {
            may_be_set = self.statement(statement, may_be_set) && can_complete(statement);
        }
        may_be_set
    }

    fn statement(&mut self, statement: Node, may_be_set: bool) -> bool {
        if let Some((target, value)) = sides(statement).filter(|(it, _)| is_same_name(it.text(), self.flag)) {
            if may_be_set && !is_constant(value, TRUE) && !mentions(value, self.flag) {
                self.report
                    .at(target, format!("`{}` may already be true here, and this can make it false.", self.flag));
            }
            return !is_constant(value, ["Ложь", "False"]);
        }
        match statement.kind() {
            Kind::If => {
                // Code that tests the flag knows what it does.
                let is_tested = statement.children().next().is_some_and(|test| mentions(test, self.flag));
                let before = may_be_set && !is_tested;
                let bypassed = before || is_tested && statements(statement).all(can_complete);
                branches(statement).fold(bypassed, |after, branch| self.block(branch, before) || after)
            }
            kind if kind == Kind::Try || is_loop(kind) => {
                branches(statement).fold(may_be_set, |after, branch| self.block(branch, may_be_set) || after)
            }
            _ => may_be_set || mentions(statement, self.flag),
        }
    }
}
