//! `machine-date`

use crate::module::Body;
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "machine-date",
    severity: Severity::Warning,
    standard: Some(643),
    peers: &["DeprecatedCurrentDate"],
    means: Text {
        en: "ТекущаяДата gives the time of the computer that runs the code. It differs from the user's when their \
             time zones do.",
        ru: "ТекущаяДата возвращает время компьютера, на котором выполняется код. Оно отличается от времени \
             пользователя, если у них разные часовые пояса.",
    },
    fix: Text {
        en: "On the server call ТекущаяДатаСеанса, and pass its value to the client. To measure time, call \
             ТекущаяУниверсальнаяДатаВМиллисекундах.",
        ru: "На сервере вызывайте ТекущаяДатаСеанса и передавайте её значение на клиент. Для замеров времени есть \
             ТекущаяУниверсальнаяДатаВМиллисекундах.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("machine_date"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r"
Процедура Отметить(Заказ)
    Заказ.Дата = ТекущаяДата();
               //^^^^^^^^^^^ machine-date
    Заказ.Срок = CurrentDate();
               //^^^^^^^^^^^ machine-date
    Заказ.Создан = ТекущаяДатаСеанса();
    Заказ.Проверен = Заказ.ТекущаяДата();
КонецПроцедуры
";

fn check(body: &Body, report: &mut Report) {
    for call in body.global_calls(["ТекущаяДата", "CurrentDate"]) {
        report.at(call.name, format!("`{}` is the computer's time, and not the session's.", call.name.text()));
    }
}
