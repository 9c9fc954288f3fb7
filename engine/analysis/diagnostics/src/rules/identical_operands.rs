//! `identical-operands`

use gyrfalcon_bsl::{Kind, Node, Span};

use crate::module::Body;
use crate::nodes::{OR, Spellings, is, is_literal, repeats, whole};
use crate::report::{Report, quoted};
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "identical-operands",
    severity: Severity::Warning,
    standard: None,
    peers: &["IdenticalExpressions"],
    means: Text {
        en: "Both sides of a comparison, a subtraction or a division are the same, or a term repeats under И or \
             Или. One of them was usually meant to be something else.",
        ru: "Обе части сравнения, вычитания или деления одинаковы либо операнд повторяется в И или Или. Обычно \
             один из них должен был быть другим.",
    },
    fix: Text {
        en: "Correct the operand that was copied, or remove it.",
        ru: "Исправьте скопированный операнд или удалите его.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("identical_operands"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r"
Функция Изменился(Было, Стало)
    Если Было.Цена <> было.цена Тогда
                    //^^^^^^^^^ identical-operands
        Возврат Стало.Цена - Стало.Цена;
                           //^^^^^^^^^^ identical-operands
    КонецЕсли;
    Ответ = Not Было.Вес = 0 Or Стало.Вес = 0 Or Not Было.Вес = 0;
                                               //^^^^^^^^^^^^^^^^ identical-operands
    Ответ = Было И Стало Или Стало И Ответ;
    Возврат Было.Следующий() И Было.Следующий() И Стало * Стало > 1024 / 1024;
КонецФункции
";

/// Calls that give another value each time.
const CHANGING: [Spellings; 5] = [
    ["Следующий", "Next"],
    ["Прочитать", "Read"],
    ["ПрочитатьСтроку", "ReadLine"],
    ["ПрочитатьБайт", "ReadByte"],
    ["СлучайноеЧисло", "RandomNumber"],
];

/// The operators that make no sense between equal operands, the loosest first.
#[derive(Clone, Copy)]
enum Level {
    Or,
    And,
    Comparison,
    Arithmetic,
}

fn check(body: &Body, report: &mut Report) {
    let is_suspect = |operation: &Node| {
        operation.children().any(|it| matches!(it.kind(), Kind::Logical | Kind::Operator) || it.text() == "-")
    };
    for operation in body.nodes(Kind::Operation).filter(is_suspect).filter(|it| !body.module.is_cut(*it)) {
        judge(body, &operation.children().collect::<Vec<_>>(), Level::Or, report);
    }
}

fn judge(body: &Body, mut terms: &[Node], level: Level, report: &mut Report) {
    if terms.len() < 3 {
        return;
    }
    if matches!(level, Level::Comparison) && terms[0].kind() == Kind::Not {
        terms = &terms[1..];
    }
    let divides = |term: &Node| match level {
        Level::Or => term.kind() == Kind::Logical && is(term.text(), OR),
        Level::And => term.kind() == Kind::Logical,
        Level::Comparison => term.kind() == Kind::Operator && term.text().starts_with(['=', '<', '>']),
        Level::Arithmetic => terms.len() == 3 && matches!(term.text(), "-" | "/" | "%"),
    };
    let operands: Vec<_> = terms.split(divides).collect();
    for (_, repeat) in repeats(&operands) {
        let operand = operands[repeat];
        if let Some((first, last)) = operand.first().zip(operand.last())
            && !operand.iter().all(|term| is_literal(*term))
            && !operand.iter().any(|term| is_changing(*term))
        {
            let code = quoted(Span { start: first.span().start, end: last.span().end }.of(body.module.text));
            report.about(*first, &code, format!("`{code}` stands on both sides of one operator."));
        }
    }
    let tighter = match level {
        Level::Or => Level::And,
        Level::And => Level::Comparison,
        Level::Comparison => Level::Arithmetic,
        Level::Arithmetic => return,
    };
    operands.into_iter().for_each(|operand| judge(body, operand, tighter, report));
}

fn is_changing(term: Node) -> bool {
    whole(term).any(|node| {
        node.kind() == Kind::New || node.kind() == Kind::Member && CHANGING.iter().any(|name| is(node.text(), *name))
    })
}
