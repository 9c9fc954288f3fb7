//! `transaction-outside-try`

use gyrfalcon_bsl::{Kind, Node};

use crate::module::Body;
use crate::nodes::{
    BEGIN, COMMIT, Call, ROLLBACK, Spellings, branches, has_call_of, is, is_call_of, statements, whole,
};
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "transaction-outside-try",
    severity: Severity::Warning,
    standard: Some(783),
    peers: &[
        "BeginTransactionBeforeTryCatch",
        "CommitTransactionOutsideTryCatch",
        "WrongUseOfRollbackTransactionMethod",
        "begin-transaction",
        "commit-transaction",
        "rollback-transaction",
    ],
    means: Text {
        en: "A transaction is not laid round a Попытка block. A failure then leaves it open, or rolls back one \
             that has ended.",
        ru: "Транзакция не обрамляет блок Попытка. При ошибке она останется открытой или будет отменена уже после \
             завершения.",
    },
    fix: Text {
        en: "Put Попытка right after НачатьТранзакцию, make ЗафиксироватьТранзакцию its last statement, and \
             ОтменитьТранзакцию the first in Исключение.",
        ru: "Ставьте Попытка сразу после НачатьТранзакцию, ЗафиксироватьТранзакцию — последним оператором блока, \
             а ОтменитьТранзакцию — первым в Исключение.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("transaction_outside_try"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r"
Процедура Записать(Заказ)
    НачатьТранзакцию();
  //^^^^^^^^^^^^^^^^ transaction-outside-try
    Заказ.Записать();
    ЗафиксироватьТранзакцию();
КонецПроцедуры

Procedure Write(Order)
    BeginTransaction();
    Try
        Order.Write();
        CommitTransaction();
      //^^^^^^^^^^^^^^^^^ transaction-outside-try
        Notify(Order);
    Except
        Log(Order.Number);
        RollbackTransaction();
      //^^^^^^^^^^^^^^^^^^^ transaction-outside-try
    EndTry;
EndProcedure

Процедура ЗаписатьВерно(Заказ)
    НачатьТранзакцию();
    Попытка
        Заказ.Записать();
        ЗафиксироватьТранзакцию();
    Исключение
        Ошибка = ИнформацияОбОшибке();
        ОтменитьТранзакцию();
        ВызватьИсключение;
    КонецПопытки;
КонецПроцедуры
";

/// Functions that cannot fail, and that do not touch the database.
const HARMLESS: [Spellings; 9] = [
    ["ИнформацияОбОшибке", "ErrorInfo"],
    ["ОписаниеОшибки", "ErrorDescription"],
    ["ПодробноеПредставлениеОшибки", "DetailErrorDescription"],
    ["КраткоеПредставлениеОшибки", "BriefErrorDescription"],
    ["УстановитьПривилегированныйРежим", "SetPrivilegedMode"],
    ["ТранзакцияАктивна", "TransactionActive"],
    ["НСтр", "NStr"],
    COMMIT,
    ROLLBACK,
];

fn check(body: &Body, report: &mut Report) {
    if body.global_calls(BEGIN).next().is_none() || body.module.is_cut(body.node) {
        return;
    }
    unguarded_begins(body.node, report);
    for attempt in body.nodes(Kind::Try) {
        let Some(handler) = attempt.child(Kind::Except) else { continue };
        let Some(position) = statements(handler).position(|it| is_call_of(it, ROLLBACK)) else { continue };
        if let Some(rollback) =
            statements(handler).nth(position).filter(|_| statements(handler).take(position).any(may_fail))
        {
            report.at(
                rollback,
                "Other calls come before the rollback. If one of them fails, the transaction stays open.",
            );
        }
        let mut rest = statements(attempt).skip_while(|it| !is_call_of(*it, COMMIT));
        if let Some(commit) = rest.next()
            && rest.take_while(|it| !has_call_of(*it, BEGIN)).any(may_fail)
        {
            report.at(
                commit,
                "Calls follow the commit. If one of them fails, there is no transaction left to roll back.",
            );
        }
    }
}

fn may_fail(statement: Node) -> bool {
    let mut calls = whole(statement).filter(|node| node.kind() == Kind::Chain).flat_map(Call::in_chain);
    calls.any(|call| !HARMLESS.iter().any(|name| is(call.name.text(), *name)))
}

/// Looks into every block but a `Попытка` that rolls back.
fn unguarded_begins(block: Node, report: &mut Report) {
    let rolls_back = |node: Node| node.child(Kind::Except).is_some_and(|handler| has_call_of(handler, ROLLBACK));
    let mut begun = None;
    for statement in statements(block) {
        if is_call_of(statement, BEGIN) {
            begun = Some(statement);
        } else if statement.kind() == Kind::Try || is_call_of(statement, COMMIT) || is_call_of(statement, ROLLBACK) {
            begun = None;
        } else if let Some(begin) = begun.take_if(|_| may_fail(statement)) {
            report.at(begin, "Calls follow outside a `Попытка`. If one of them fails, the transaction stays open.");
        }
        branches(statement).filter(|branch| !rolls_back(*branch)).for_each(|branch| unguarded_begins(branch, report));
    }
}
