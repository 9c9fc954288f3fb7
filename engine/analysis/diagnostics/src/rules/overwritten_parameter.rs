//! `overwritten-parameter`

use gyrfalcon_bsl::Kind;

use crate::module::Body;
use crate::nodes::{mentions, sides, statements};
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "overwritten-parameter",
    severity: Severity::Warning,
    standard: None,
    peers: &["RewriteMethodParameter"],
    means: Text {
        en: "A Знач parameter is given a new value before anything reads it. What the caller passes is ignored.",
        ru: "Параметру, переданному по значению, присваивается новое значение до первого чтения. То, что передал \
             вызывающий код, не используется.",
    },
    fix: Text {
        en: "Use the value that was passed, or replace the parameter with a variable.",
        ru: "Используйте переданное значение или замените параметр переменной.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("overwritten_parameter"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r"
Функция Остаток(Знач Дата, Val Товар, Итог)
    Дата = ТекущаяДатаСеанса();
  //^^^^ overwritten-parameter
    Товар = Товар.Владелец;
    Итог = Посчитать(Дата, Товар);
    Возврат Итог;
КонецФункции
";

fn check(body: &Body, report: &mut Report) {
    let Some(method) = body.method() else { return };
    for name in method.parameters.iter().filter(|parameter| parameter.by_value).map(|parameter| parameter.name) {
        let first_use = statements(body.node).find(|statement| mentions(*statement, name));
        if let Some((target, value)) = first_use.and_then(sides)
            && target.kind() == Kind::Name
            && !mentions(value, name)
            && !body.module.is_cut_between(body.node.span().start, target.span().start)
            && !body.has_dynamic_code()
        {
            report.about(target, name, format!("`{name}` is replaced before it is read, so its argument is ignored."));
        }
    }
}
