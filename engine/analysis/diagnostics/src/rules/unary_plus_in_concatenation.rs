//! `unary-plus-in-concatenation`

use gyrfalcon_bsl::{Kind, Node};

use crate::module::Body;
use crate::nodes::whole;
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "unary-plus-in-concatenation",
    severity: Severity::Warning,
    standard: None,
    peers: &["UnaryPlusInConcatenation"],
    means: Text {
        en: "Two pluses stand in a row where strings are joined. The second turns its operand into a number, \
             which fails for most texts.",
        ru: "При сложении строк стоят два плюса подряд. Второй приводит операнд к числу, что для большинства \
             строк заканчивается ошибкой.",
    },
    fix: Text {
        en: "Remove the second plus. It is usually left where a line was wrapped.",
        ru: "Уберите второй плюс. Обычно он остаётся после переноса строки.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("unary_plus_in_concatenation"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r#"
Функция Подпись(Имя, Номер)
    Сумма = Номер + +1;
    Возврат "Заказ " + Номер +
        + " для " + Имя;
      //^ unary-plus-in-concatenation
КонецФункции
"#;

fn check(body: &Body, report: &mut Report) {
    let is_plus = |term: Node| term.kind() == Kind::Sign && term.text() == "+";
    for operation in body.nodes(Kind::Operation) {
        let pairs = operation.children().zip(operation.children().skip(1));
        let mut doubled = pairs.filter(|(first, second)| is_plus(*first) && is_plus(*second));
        if let Some((_, second)) = doubled.next()
            && whole(operation).any(|node| node.kind() == Kind::String)
            && !body.module.is_cut(operation)
        {
            report.at(second, "This second `+` turns what follows into a number.");
        }
    }
}
