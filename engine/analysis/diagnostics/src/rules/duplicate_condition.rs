//! `duplicate-condition`

use gyrfalcon_bsl::Kind;

use crate::module::Body;
use crate::nodes::{branches, repeats};
use crate::report::{Report, quoted};
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "duplicate-condition",
    severity: Severity::Warning,
    standard: None,
    peers: &["IfElseDuplicatedCondition"],
    means: Text {
        en: "A condition repeats in one chain of Если and ИначеЕсли. The later branch never runs.",
        ru: "Условие повторяется в одной цепочке Если и ИначеЕсли. Вторая ветвь никогда не выполнится.",
    },
    fix: Text {
        en: "Correct the later condition, or join the two branches.",
        ru: "Исправьте второе условие или объедините ветви.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("duplicate_condition"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r#"
Функция Ставка(Вид)
    Если Вид = "А" Тогда
        Возврат 10;
    ИначеЕсли Вид = "а" Тогда
        Возврат 18;
    ElsIf вид="А" Then
        //^^^^^^^ duplicate-condition
        Возврат 20;
    КонецЕсли;
КонецФункции
"#;

fn check(body: &Body, report: &mut Report) {
    for chain in body.nodes(Kind::If).filter(|it| it.child(Kind::ElsIf).is_some() && !body.module.is_cut(*it)) {
        let tested = branches(chain).filter(|branch| branch.kind() != Kind::Else);
        let conditions: Vec<_> = tested.filter_map(|branch| branch.children().next()).map(|test| [test]).collect();
        for (_, repeat) in repeats(&conditions) {
            let [test] = conditions[repeat];
            let code = quoted(test.text());
            report.about(test, &code, format!("`{code}` was already tested above, so this branch never runs."));
        }
    }
}
