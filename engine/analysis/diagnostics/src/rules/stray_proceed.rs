//! `stray-proceed`

use crate::module::Body;
use crate::nodes::{Spellings, is};
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "stray-proceed",
    severity: Severity::Error,
    standard: None,
    peers: &["WrongUseFunctionProceedWithCall"],
    means: Text {
        en: "ПродолжитьВызов is called in a method that intercepts nothing. There is no call to go on with, so \
             the line fails.",
        ru: "ПродолжитьВызов вызывается в методе, который ничего не перехватывает. Продолжать нечего, и строка \
             завершится ошибкой.",
    },
    fix: Text {
        en: "Mark the method &Вместо(\"Имя\"), or call the other method by its name.",
        ru: "Пометьте метод аннотацией &Вместо(\"Имя\") или вызовите нужный метод по имени.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("stray_proceed"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r#"
&Вместо("Остаток")
Функция мой_Остаток(Товар)
    Возврат ПродолжитьВызов(Товар);
КонецФункции

Function Balance(Item)
    Return ProceedWithCall(Item);
         //^^^^^^^^^^^^^^^ stray-proceed
EndFunction
"#;

const INTERCEPTORS: [Spellings; 4] =
    [["Вместо", "Around"], ["Перед", "Before"], ["После", "After"], ["ИзменениеИКонтроль", "ChangeAndValidate"]];

fn check(body: &Body, report: &mut Report) {
    let Some(method) = body.method() else { return };
    for call in body.global_calls(["ПродолжитьВызов", "ProceedWithCall"]) {
        let is_annotated = method.annotations.iter().any(|it| INTERCEPTORS.iter().any(|name| is(it.name, *name)));
        // An extension's form intercepts an event in its XML, with no annotation.
        if !is_annotated && body.handled_events().next().is_none() {
            report.at(call.name, format!("`{}` intercepts nothing, so it has no call to proceed with.", method.name));
        }
    }
}
