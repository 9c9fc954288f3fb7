//! `self-assignment`

use gyrfalcon_bsl::{Kind, Node};

use crate::module::Body;
use crate::nodes::{fingerprint, has_call, sides};
use crate::report::{Report, quoted};
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "self-assignment",
    severity: Severity::Warning,
    standard: None,
    peers: &["SelfAssign", "self-assign"],
    means: Text {
        en: "A variable or a property is assigned to itself. One side was usually meant to be something else.",
        ru: "Переменная или свойство присваивается самому себе. Обычно одна из частей должна была быть другой.",
    },
    fix: Text {
        en: "Correct the side that is wrong, or delete the statement.",
        ru: "Исправьте ошибочную часть или удалите оператор.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("self_assignment"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r"
Процедура Перенести(Откуда, Куда)
    Куда.Цена = куда.цена;
  //^^^^^^^^^ self-assignment
    Куда.Вес = Откуда.Вес;
    Куда = Куда; // СправочникОбъект
    Куда.Add().Вес = Куда.Add().Вес;
КонецПроцедуры
";

fn check(body: &Body, report: &mut Report) {
    for (target, value) in body.nodes(Kind::Assignment).filter_map(sides) {
        let is_alike = target.kind() == value.kind() && target.text().len() == value.text().len();
        if is_alike && fingerprint([target]) == fingerprint([value]) && !has_call(target) && !states_type(body, value) {
            let code = quoted(target.text());
            report.about(target, &code, format!("`{code}` is assigned to itself."));
        }
    }
}

/// `Строка = Строка; // Тип` is how EDT is told a variable's type.
fn states_type(body: &Body, value: Node) -> bool {
    let after = body.module.text.get(value.span().end as usize..).unwrap_or_default();
    value.kind() == Kind::Name && after.trim_start_matches([';', ' ', '\t']).starts_with("//")
}
