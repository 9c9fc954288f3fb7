//! `lock-outside-try`

use foldhash::HashSet;
use gyrfalcon_bsl::Kind;

use crate::module::Body;
use crate::nodes::{BEGIN, fingerprint, is_new, links, sides};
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
КонецПроцедуры

Процедура ВЧужойТранзакции()
    Блокировка = Новый БлокировкаДанных;
    Блокировка.Заблокировать();
КонецПроцедуры
";

fn check(body: &Body, report: &mut Report) {
    let Some(begin) = body.global_calls(BEGIN).next() else { return };
    let assignments = body.nodes(Kind::Assignment).filter_map(sides);
    let made = assignments.filter(|(_, value)| is_new(*value, ["БлокировкаДанных", "DataLock"]));
    let locks: HashSet<_> = made.map(|(variable, _)| fingerprint(links(variable))).collect();
    for call in body.calls.iter().filter(|call| call.is_method(["Заблокировать", "Lock"])) {
        let at = call.name.span().start;
        if at > begin.name.span().start
            && locks.contains(&fingerprint(call.receiver()))
            && !body.nodes(Kind::Try).any(|attempt| attempt.span().contains(at))
        {
            report.at(call.name, "The lock is taken outside a `Попытка`. If it fails, the transaction stays open.");
        }
    }
}
