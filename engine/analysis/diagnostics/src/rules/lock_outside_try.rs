//! `lock-outside-try`

use foldhash::HashSet;
use gyrfalcon_bsl::{Kind, Node};

use crate::module::Body;
use crate::nodes::{BEGIN, COMMIT, Call, branches, fingerprint, has_call_of, is_new, links, sides, statements};
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "lock-outside-try",
    severity: Severity::Warning,
    standard: Some(783),
    peers: &["lock-out-of-try"],
    means: Text {
        en: "A method begins a transaction and takes a data lock outside a Попытка block. If the lock times out, \
             the transaction stays open.",
        ru: "Метод начинает транзакцию и устанавливает блокировку данных вне блока Попытка. Если блокировку не \
             удастся получить, транзакция останется открытой.",
    },
    fix: Text {
        en: "Move Заблокировать into the Попытка block whose Исключение rolls the transaction back.",
        ru: "Перенесите Заблокировать в блок Попытка, в Исключение которого транзакция отменяется.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("lock_outside_try"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r"
Процедура Записать(Заказ)
    Блокировка = Новый БлокировкаДанных;
    НачатьТранзакцию();
    Блокировка.Заблокировать();
             //^^^^^^^^^^^^^ lock-outside-try
    Try
        Блокировка.Lock();
        CommitTransaction();
    Except
        RollbackTransaction();
    EndTry;
    Блокировка.Заблокировать();
КонецПроцедуры

Процедура ВЧужойТранзакции()
    Блокировка = Новый БлокировкаДанных;
    Блокировка.Заблокировать();
КонецПроцедуры
";

fn check(body: &Body, report: &mut Report) {
    if body.global_calls(BEGIN).next().is_none() {
        return;
    }
    let assignments = body.nodes(Kind::Assignment).filter_map(sides);
    let made = assignments.filter(|(_, value)| is_new(*value, ["БлокировкаДанных", "DataLock"]));
    let locks: HashSet<_> = made.map(|(variable, _)| fingerprint(links(variable))).collect();
    walk(body.node, false, &locks, report);
}

/// Looks into every block but a `Попытка`. `is_open` says whether the method's own transaction has begun.
fn walk(block: Node, mut is_open: bool, locks: &HashSet<u64>, report: &mut Report) {
    for statement in statements(block) {
        match Call::of(statement) {
            Some(call) if call.is_global(BEGIN) => is_open = true,
            Some(call) if call.is_method(["Заблокировать", "Lock"]) => {
                if is_open && locks.contains(&fingerprint(call.receiver())) {
                    report.at(
                        call.name,
                        "The lock is taken outside a `Попытка`. If it fails, the transaction stays open.",
                    );
                }
            }
            _ => {
                if statement.kind() != Kind::Try {
                    branches(statement).for_each(|branch| walk(branch, is_open, locks, report));
                }
                is_open = is_open && !has_call_of(statement, COMMIT);
            }
        }
    }
}
