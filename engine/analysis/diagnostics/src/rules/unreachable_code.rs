//! `unreachable-code`

use gyrfalcon_bsl::Node;

use crate::module::Body;
use crate::nodes::{can_complete, has_call, statements};
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "unreachable-code",
    severity: Severity::Warning,
    standard: None,
    peers: &["UnreachableCode"],
    means: Text {
        en: "No path reaches a statement. What stands before it always returns, raises or jumps.",
        ru: "Оператор никогда не выполняется. Код перед ним всегда завершается возвратом, исключением или \
             переходом.",
    },
    fix: Text {
        en: "Delete the dead code, or move the Возврат that cuts it off.",
        ru: "Удалите недостижимый код или перенесите Возврат, который его отсекает.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("unreachable_code"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r#"
Функция Знак(Число)
    Если Число < 0 Тогда
        Возврат -1;
    Иначе
        Возврат 1;
    КонецЕсли;
    Сообщить(Число);
  //^^^^^^^^ unreachable-code
    Возврат 0;
КонецФункции

Function Side()
    #If Server Then
    Return "server";
    #EndIf
    While True Do
        Break;
        Wait();
      //^^^^ unreachable-code
    EndDo;
    Return "client";
EndFunction
"#;

fn check(body: &Body, report: &mut Report) {
    if body.has_labels() {
        return;
    }
    for block in body.blocks() {
        let mut pairs = statements(block).zip(statements(block).skip(1));
        let cuts_off = |(last, next): &(Node, Node)| {
            !can_complete(*last) && !body.module.is_cut_between(last.span().start, next.span().start)
        };
        // A `Возврат` after a `ВызватьИсключение` is written to please other tools, and loses nothing.
        if let Some((_, dead)) = pairs.find(cuts_off).filter(|(_, dead)| can_complete(*dead) || has_call(*dead)) {
            report.at(dead, "No path reaches this statement.");
        }
    }
}
