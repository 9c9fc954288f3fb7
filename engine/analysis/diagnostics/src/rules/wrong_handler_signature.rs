//! `wrong-handler-signature`

use gyrfalcon_bsl::Kind;
use gyrfalcon_platform::api::{Member, key};
use gyrfalcon_schema::EntryKind;

use crate::module::Body;
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "wrong-handler-signature",
    severity: Severity::Off,
    standard: None,
    peers: &["EventHandlerInvalidSignature"],
    means: Text {
        en: "A handler's parameters do not fit its event. A subscription passes the source and then the event's own \
             arguments. The check is off by default, because 1C's own products ship many such handlers.",
        ru: "Параметры обработчика не соответствуют событию. Подписка передаёт источник, а за ним аргументы самого \
             события. По умолчанию проверка выключена: таких обработчиков много и в типовых конфигурациях.",
    },
    fix: Text {
        en: "Declare the parameters that the message lists, in that order.",
        ru: "Объявите параметры, перечисленные в сообщении, в том же порядке.",
    },
    example: Example { place: Place::Subscriptions, code: EXAMPLE },
    draft_kind: None,
    run: Run::Body(check),
};

const EXAMPLE: &str = r"
Процедура ПередЗаписьюЗаказа(Источник, Отказ) Экспорт
        //^^^^^^^^^^^^^^^^^^ wrong-handler-signature
КонецПроцедуры

Procedure BeforeWriteInvoice(Source, Cancel, WriteMode, PostingMode) Export
EndProcedure
";

fn check(body: &Body, report: &mut Report) {
    let Some(method) = body.method() else { return };
    let declared = method.parameters.len();
    for handler in body.handled_events() {
        let is_subscription = handler.kind == EntryKind::Subscription;
        let passed = |event: Member| {
            let source = is_subscription.then_some("Источник");
            source.into_iter().chain(event.parameters().map(|parameter| parameter.name())).collect::<Vec<_>>()
        };
        let events = handler.sources.iter().map(|source| source.event(key(&handler.event)));
        let Some(events) = events.map(|it| it.filter(|event| event.arity().is_some())).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        // An object's own handler may leave out the last parameters.
        let fits = |count: usize| method.required_count() as usize <= count && (count <= declared || !is_subscription);
        if let Some(&event) = events.first().filter(|_| !events.iter().any(|&event| fits(passed(event).len()))) {
            let message = format!(
                "`{}` passes ({}), which the parameters of `{}` do not fit.",
                event.name(),
                passed(event).join(", "),
                method.name
            );
            report.about(method.header.child(Kind::Name).unwrap_or(method.keyword), &handler.event, message);
            return;
        }
    }
}
