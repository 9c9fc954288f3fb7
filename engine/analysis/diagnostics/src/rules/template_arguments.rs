//! `template-arguments`

use gyrfalcon_bsl::{Kind, Node, string_value};

use crate::module::Body;
use crate::nodes::{Call, UNDEFINED, is_constant};
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "template-arguments",
    severity: Severity::Error,
    standard: None,
    peers: &["IncorrectUseOfStrTemplate"],
    means: Text {
        en: "СтрШаблон is given more values than its template's highest mark, so the call fails. Too few values are \
             not reported: 1C's own products pass too few in code that works.",
        ru: "В СтрШаблон передано больше значений, чем наибольший номер маркера в шаблоне, и вызов завершится ошибкой. \
             О нехватке значений не сообщается: она встречается в работающем коде типовых конфигураций.",
    },
    fix: Text {
        en: "Add the missing mark, or remove the extra value.",
        ru: "Добавьте недостающий маркер или уберите лишнее значение.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("template_arguments"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r#"
Процедура Показать(Товар, Цена)
    Текст = СтрШаблон("%1 стоит %1", Товар, Цена);
          //^^^^^^^^^ template-arguments
    Текст = StrTemplate(NStr("en = '%1'"), Товар, Цена);
          //^^^^^^^^^^^ template-arguments
    Текст = СтрШаблон(НСтр("ru = '%2%% за ''%(1)0''.'; en = '%2'"), Товар, Цена);
    Текст = СтрШаблон(Товар, Цена);
КонецПроцедуры
"#;

fn check(body: &Body, report: &mut Report) {
    for call in body.global_calls(["СтрШаблон", "StrTemplate"]) {
        let Some(highest) = call.argument(0).and_then(template).and_then(|text| highest_mark(&text)) else { continue };
        let values: Vec<_> = call.arguments.children().skip(1).collect();
        let is_given = |value: &Node| value.kind() != Kind::Skipped && !is_constant(*value, UNDEFINED);
        let given = values.iter().rposition(is_given).map_or(0, |last| last + 1);
        if given > highest {
            let plural = if highest == 1 { "" } else { "s" };
            report.at(call.name, format!("The template takes {highest} value{plural}, but is given {}.", values.len()));
        }
    }
}

/// The text of a literal, or that of the first language in an `НСтр` of one.
fn template(value: Node) -> Option<String> {
    if value.kind() == Kind::String {
        return Some(string_value(value.text()).into_owned());
    }
    let literal = Call::of(value).filter(|call| call.is_global(["НСтр", "NStr"]))?.argument(0)?;
    let texts = (literal.kind() == Kind::String).then(|| string_value(literal.text()))?;
    let quoted_text = texts.split_once('=')?.1.trim_start();
    let quote = quoted_text.chars().next().filter(|c| matches!(c, '\'' | '"'))?;
    let without_inner_quotes = quoted_text[1..].replace(&format!("{quote}{quote}"), "");
    let (text, rest) = without_inner_quotes.split_once(quote)?;
    (rest.trim().is_empty() || rest.trim_start().starts_with(';')).then(|| text.to_owned())
}

/// `None` if a `%` is followed by something that is not surely a mark.
fn highest_mark(template: &str) -> Option<usize> {
    let mut highest = 0;
    for after in template.replace("%%", "").split('%').skip(1) {
        let digits = after.strip_prefix('(').unwrap_or(after).split(|c: char| !c.is_ascii_digit()).next()?;
        highest = highest.max(digits.parse().ok().filter(|number| (1..=10).contains(number))?);
    }
    Some(highest)
}
