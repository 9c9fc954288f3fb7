//! `unpaired-transaction`

use gyrfalcon_bsl::{Kind, Node};

use crate::module::Body;
use crate::nodes::{
    BEGIN, COMMIT, ROLLBACK, Spellings, branches, has_call_of, is_block, is_call_of, is_loop, statements,
};
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "unpaired-transaction",
    severity: Severity::Warning,
    standard: Some(783),
    peers: &["PairingBrokenTransaction"],
    means: Text {
        en: "A path leaves a method with its transaction open, or ends a transaction that the method did not \
             begin.",
        ru: "На одном из путей метод оставляет свою транзакцию открытой или завершает транзакцию, которую не \
             начинал.",
    },
    fix: Text {
        en: "Begin, commit and roll back in one method. Roll back before each Возврат, and in the Исключение \
             block.",
        ru: "Начинайте, фиксируйте и отменяйте транзакцию в одном методе. Отменяйте её перед каждым Возврат и в \
             блоке Исключение.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("unpaired_transaction"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r"
Процедура Записать(Заказ)
    НачатьТранзакцию();
    Попытка
        Если Заказ.Проведен Тогда
            Возврат;
          //^^^^^^^ unpaired-transaction
        КонецЕсли;
        Заказ.Записать();
        ЗафиксироватьТранзакцию();
    Исключение
        ВызватьИсключение;
      //^^^^^^^^^^^^^^^^^ unpaired-transaction
    КонецПопытки;
    ОтменитьТранзакцию();
  //^^^^^^^^^^^^^^^^^^ unpaired-transaction
КонецПроцедуры

Procedure Forget(Order)
    BeginTransaction();
    Try
        Order.Write();
        CommitTransaction();
    Except
  //^^^^^^ unpaired-transaction
        Log(ErrorInfo());
    EndTry;
EndProcedure

Процедура ЗаписатьПодЗамком(Заказ)
    Попытка
        НачатьТранзакцию();
        Попытка
            Заказ.Записать();
            ЗафиксироватьТранзакцию();
        Исключение
            ОтменитьТранзакцию();
            ВызватьИсключение;
        КонецПопытки;
    Исключение
        Заказ.Разблокировать();
        ВызватьИсключение;
    КонецПопытки;
КонецПроцедуры

Процедура ЗаписатьПоЖеланию(Заказ, ВТранзакции)
    Если ВТранзакции Тогда
        НачатьТранзакцию();
    КонецЕсли;
    Заказ.Записать();
    Если ВТранзакции Тогда
        ЗафиксироватьТранзакцию();
    КонецЕсли;
КонецПроцедуры
";

const IS_ACTIVE: Spellings = ["ТранзакцияАктивна", "TransactionActive"];

/// How many transactions the method has open at a place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Open {
    Unreached,
    Exactly(u32),
    /// Paths disagree, as when a flag decides whether to begin and later whether to commit. Nothing is reported then.
    Unknown,
}

impl Open {
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unreached, open) | (open, Self::Unreached) => open,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }

    fn exceeds(self, other: Self) -> bool {
        matches!((self, other), (Self::Exactly(count), Self::Exactly(fewer)) if count > fewer)
    }

    fn deepest(self, other: Self) -> Self {
        match (self, other) {
            (Self::Exactly(a), Self::Exactly(b)) => Self::Exactly(a.max(b)),
            _ => self.join(other),
        }
    }
}

struct Walk<'r> {
    report: &'r mut Report,
    /// For each `Попытка` around, the most that is open where its statements may fail.
    handlers: Vec<Open>,
    /// For each loop around, what is open at its start, and at each jump to its end.
    loops: Vec<(Open, Open)>,
}

fn check(body: &Body, report: &mut Report) {
    let has_transaction = [BEGIN, COMMIT, ROLLBACK].iter().any(|name| body.global_calls(*name).next().is_some());
    if !has_transaction || body.method().is_none() || body.has_labels() || body.module.is_cut(body.node) {
        return;
    }
    // A method that ends a transaction only under a condition is a helper of the one that began it.
    let first_end = [COMMIT, ROLLBACK]
        .into_iter()
        .flat_map(|name| body.global_calls(name))
        .map(|call| call.name.span().start)
        .min();
    let is_helper = first_end.is_some_and(|end| {
        body.global_calls(BEGIN).all(|begin| begin.name.span().start > end)
            && body.nodes(Kind::If).any(|condition| condition.span().contains(end))
    });
    if is_helper {
        return;
    }
    let open = Walk { report, handlers: Vec::new(), loops: Vec::new() }.block(body.node, Open::Exactly(0));
    if let Some(begin) = body.global_calls(BEGIN).last().filter(|_| open.exceeds(Open::Exactly(0))) {
        report.at(begin.name, "The method ends with this transaction still open.");
    }
}

/// Whether the condition of a branch or a loop asks if a transaction is open.
fn asks(block: Node) -> bool {
    block.children().next().is_some_and(|test| has_call_of(test, IS_ACTIVE))
}

/// Whether a statement itself, and not one inside it, may take control to a handler with the transaction open.
fn may_fail(statement: Node) -> bool {
    !is_block(statement.kind()) && !is_call_of(statement, COMMIT) && !is_call_of(statement, ROLLBACK)
}

impl Walk<'_> {
    fn block(&mut self, block: Node, mut open: Open) -> Open {
        for statement in statements(block) {
            if open == Open::Unreached {
                break;
            }
            if let Some(handler) = self.handlers.last_mut().filter(|_| may_fail(statement)) {
                *handler = handler.deepest(open);
            }
            open = self.statement(statement, open);
        }
        open
    }

    fn statement(&mut self, statement: Node, open: Open) -> Open {
        match statement.kind() {
            Kind::Chain => self.call(statement, open),
            Kind::If => self.condition(statement, open),
            Kind::Try => self.attempt(statement, open),
            Kind::Raise if !self.handlers.is_empty() => Open::Unreached,
            Kind::Return | Kind::Raise => {
                if open.exceeds(Open::Exactly(0)) {
                    self.report.at(statement, "This leaves the method with its transaction still open.");
                }
                Open::Unreached
            }
            Kind::Break | Kind::Continue => {
                if let Some((at_start, at_end)) = self.loops.last_mut() {
                    if statement.kind() == Kind::Continue && open.exceeds(*at_start) {
                        self.report
                            .at(statement, "This goes on to the next turn with this turn's transaction still open.");
                    } else {
                        *at_end = at_end.join(open);
                    }
                }
                Open::Unreached
            }
            Kind::While if asks(statement) => Open::Unknown,
            kind if is_loop(kind) => {
                self.loops.push((open, open));
                let after_turn = self.block(statement, open);
                self.loops.pop().map_or(Open::Unknown, |(_, at_end)| at_end.join(after_turn))
            }
            _ => open,
        }
    }

    fn call(&mut self, statement: Node, open: Open) -> Open {
        let Open::Exactly(count) = open else { return open };
        if is_call_of(statement, BEGIN) {
            Open::Exactly(count + 1)
        } else if !is_call_of(statement, COMMIT) && !is_call_of(statement, ROLLBACK) {
            open
        } else if count > 0 {
            Open::Exactly(count - 1)
        } else {
            self.report.at(statement, "The method has no transaction of its own open here.");
            Open::Unknown
        }
    }

    fn condition(&mut self, statement: Node, open: Open) -> Open {
        let ends = has_call_of(statement, ROLLBACK) || has_call_of(statement, COMMIT);
        if ends && branches(statement).any(asks) {
            return Open::Unknown;
        }
        let bypassed = if statement.child(Kind::Else).is_some() { Open::Unreached } else { open };
        branches(statement).fold(bypassed, |after, branch| after.join(self.block(branch, open)))
    }

    fn attempt(&mut self, statement: Node, open: Open) -> Open {
        self.handlers.push(open);
        let succeeded = self.block(statement, open);
        let at_failure = self.handlers.pop().unwrap_or(open);
        let Some(handler) = statement.child(Kind::Except) else { return succeeded };
        // Whether a commit that fails leaves its transaction open depends on the failure.
        let only_commits = statements(statement).all(|it| is_call_of(it, COMMIT));
        let outer = self.handlers.last().copied();
        let failed = self.block(handler, if only_commits { Open::Unknown } else { at_failure });
        // What stands before a handler's rollback is left to `transaction-outside-try`.
        if let Some((now, before)) = self.handlers.last_mut().zip(outer).filter(|_| has_call_of(handler, ROLLBACK)) {
            *now = before;
        }
        if failed.exceeds(succeeded) {
            self.report.at(handler, "After a failure the transaction stays open: this block does not roll it back.");
            return succeeded;
        }
        succeeded.join(failed)
    }
}
