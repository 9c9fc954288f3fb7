//! `missing-timeout`

use gyrfalcon_bsl::Kind;

use crate::module::Body;
use crate::nodes::{Spellings, UNDEFINED, argument, is_constant, is_new};
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "missing-timeout",
    severity: Severity::Warning,
    standard: Some(748),
    peers: &["TimeoutsInExternalResources"],
    means: Text {
        en: "A network connection is made with no timeout. If the other side does not answer, the session waits \
             for ever.",
        ru: "Сетевое соединение создаётся без таймаута. Если другая сторона не ответит, сеанс будет ждать \
             бесконечно.",
    },
    fix: Text {
        en: "Pass a timeout in seconds to the constructor.",
        ru: "Передайте в конструктор таймаут в секундах.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("missing_timeout"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r"
Процедура Отправить(Сервер)
    Соединение = Новый HTTPСоединение(Сервер, 443);
               //^^^^^^^^^^^^^^^^^^^^ missing-timeout
    Соединение = New FTPConnection(Сервер, 21, , , , True, 0);
               //^^^^^^^^^^^^^^^^^ missing-timeout
    Соединение = Новый HTTPСоединение(Сервер, 443, , , , 30);
КонецПроцедуры
";

/// Each with the position of its timeout, from 0.
const CONNECTIONS: [(Spellings, usize); 4] = [
    (["HTTPСоединение", "HTTPConnection"], 5),
    (["FTPСоединение", "FTPConnection"], 6),
    (["WSОпределения", "WSDefinitions"], 4),
    (["WSПрокси", "WSProxy"], 5),
];

fn check(body: &Body, report: &mut Report) {
    for new in body.nodes(Kind::New) {
        let Some(&([name, _], position)) = CONNECTIONS.iter().find(|(name, _)| is_new(new, *name)) else { continue };
        // With no arguments there is no address either: such a value only shows the editor a type.
        let Some(arguments) = new.child(Kind::Arguments).filter(|it| it.descendant_count() > 0) else { continue };
        if argument(arguments, position).is_none_or(|timeout| timeout.text() == "0" || is_constant(timeout, UNDEFINED))
        {
            report.about(new, name, format!("This `{name}` has no timeout, which is its argument {}.", position + 1));
        }
    }
}
