//! `duplicate-branch`

use gyrfalcon_bsl::{Kind, Node};

use crate::module::Body;
use crate::nodes::{branches, repeats, statements};
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "duplicate-branch",
    severity: Severity::Warning,
    standard: Some(440),
    peers: &["IfElseDuplicatedCodeBlock"],
    means: Text {
        en: "Two branches of one Если have the same body. It is reported if the condition then decides nothing, \
             or if the body has at least five statements.",
        ru: "У двух ветвей одного Если одинаковое тело. Замечание выдаётся, если условие из-за этого ничего не \
             решает или если в теле не меньше пяти операторов.",
    },
    fix: Text {
        en: "Correct the branch that was copied, or join the conditions with Или.",
        ru: "Исправьте скопированную ветвь или объедините условия через Или.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("duplicate_branch"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r"
Функция Цена(Товар, Оптом)
    Если Оптом Тогда
        Цена = Товар.Цена;
    Иначе
  //^^^^^ duplicate-branch
        Цена = товар.цена;
    КонецЕсли;
    If Оптом = 1 Then
        Return 0;
    ElsIf Оптом = 2 Then
        Return 0;
    EndIf;
    Return ?(Оптом, Цена, Цена);
         //^^^^^^^^^^^^^^^^^^^^ duplicate-branch
КонецФункции
";

/// Shorter bodies repeat in any table of cases.
const LEAST_STATEMENTS: usize = 5;

fn check(body: &Body, report: &mut Report) {
    let has_branches = |chain: &Node| branches(*chain).nth(1).is_some() && !body.module.is_cut(*chain);
    for chain in body.nodes(Kind::If).filter(has_branches) {
        let blocks: Vec<_> = branches(chain).collect();
        let bodies: Vec<Vec<_>> = blocks.iter().map(|block| statements(*block).collect()).collect();
        let found = repeats(&bodies);
        if let Some(last) = chain.child(Kind::Else).filter(|_| found.len() + 1 == blocks.len() && !bodies[0].is_empty())
        {
            report.at(last, "Every branch does the same, so the condition decides nothing.");
            continue;
        }
        for (first, repeat) in found.into_iter().filter(|(first, _)| bodies[*first].len() >= LEAST_STATEMENTS) {
            report.at(blocks[repeat], format!("This branch is a copy of branch {} of its `Если`.", first + 1));
        }
    }
    for choice in body.nodes(Kind::Ternary) {
        let values: Vec<_> = choice.children().skip(1).map(|value| [value]).collect();
        if !repeats(&values).is_empty() {
            report.at(choice, "Both values are the same, so the condition decides nothing.");
        }
    }
}
