//! `missing-return`

use gyrfalcon_bsl::{Kind, Node};

use crate::module::Body;
use crate::nodes::{branches, can_complete, statements};
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "missing-return",
    severity: Severity::Warning,
    standard: None,
    peers: &["FunctionShouldHaveReturn", "AllFunctionPathMustHaveReturn"],
    means: Text {
        en: "A path runs off the end of a function, which then returns Неопределено. A last Если whose several \
             branches all return is taken to cover every case.",
        ru: "Один из путей доходит до конца функции, и она возвращает Неопределено. Завершающее Если, все ветви \
             которого (не меньше двух) возвращают значение, считается полным перебором.",
    },
    fix: Text {
        en: "Return a value on every path, even if it is Неопределено. If there is never one, make the function a \
             procedure.",
        ru: "Возвращайте значение на каждом пути, пусть даже Неопределено. Если значения нет никогда, сделайте \
             функцию процедурой.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("missing_return"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r#"
Функция Скидка(Сумма)
      //^^^^^^ missing-return
    Если Сумма > 100 Тогда
        Возврат 5;
    КонецЕсли;
КонецФункции

Function Notify(Text)
       //^^^^^^ missing-return
    Message(Text);
EndFunction

Функция Ставка(Вид)
    Если Вид = 1 Тогда
        Возврат 10;
    ИначеЕсли Вид = 2 Тогда
        ВызватьИсключение "Нет ставки";
    КонецЕсли;
КонецФункции
"#;

fn check(body: &Body, report: &mut Report) {
    let Some(method) = body.method().filter(|method| method.is_function) else { return };
    // An empty function is a place for an extension or a later version to fill.
    let is_empty = statements(body.node).next().is_none();
    if is_empty || method.is_async || body.has_labels() || !falls_through(body.node) {
        return;
    }
    let message = match body.nodes(Kind::Return).next() {
        Some(_) => format!("A path reaches the end of `{}` with no `Возврат`.", method.name),
        None => format!("`{}` is a function, but has no `Возврат`.", method.name),
    };
    report.at(method.header.child(Kind::Name).unwrap_or(method.keyword), message);
}

fn falls_through(block: Node) -> bool {
    let has_every_case = |last: Node| last.child(Kind::ElsIf).is_some() || last.child(Kind::Else).is_some();
    statements(block).all(can_complete)
        && statements(block).last().is_none_or(|last| match last.kind() {
            Kind::If if !has_every_case(last) => true,
            Kind::If | Kind::Try => branches(last).any(falls_through),
            _ => true,
        })
}
