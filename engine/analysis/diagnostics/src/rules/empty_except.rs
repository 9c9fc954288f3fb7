//! `empty-except`

use gyrfalcon_bsl::Kind;

use crate::module::Body;
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "empty-except",
    severity: Severity::Warning,
    standard: Some(499),
    peers: &["MissingCodeTryCatchEx", "empty-except-statement"],
    means: Text {
        en: "An Исключение block has no statement. The error is lost, and nobody learns why the work was not \
             done.",
        ru: "В блоке Исключение нет ни одного оператора. Ошибка теряется, и никто не узнает, почему работа не \
             выполнена.",
    },
    fix: Text {
        en: "Write the error to the event log, or raise it again. If it really does not matter, suppress this \
             with the reason.",
        ru: "Запишите ошибку в журнал регистрации или вызовите исключение повторно. Если она действительно не \
             важна, подавите замечание, указав причину.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("empty_except"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r"
Процедура Убрать(Файл)
    Попытка
        УдалитьФайлы(Файл);
    Исключение
  //^^^^^^^^^^ empty-except
        // Комментарий ошибку не обрабатывает.
    КонецПопытки;
    Try
        DeleteFiles(Файл);
    Except
        Raise;
    EndTry;
КонецПроцедуры
";

fn check(body: &Body, report: &mut Report) {
    for handler in body.nodes(Kind::Except).filter(|handler| handler.descendant_count() == 0) {
        report.at(handler, "The error is swallowed: this block has no statement.");
    }
}
