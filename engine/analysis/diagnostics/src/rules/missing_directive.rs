//! `missing-directive`

use gyrfalcon_bsl::Kind;

use crate::module::{Body, compilation_directives};
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "missing-directive",
    severity: Severity::Warning,
    standard: Some(439),
    peers: &["CompilationDirectiveLost", "SeveralCompilerDirectives"],
    means: Text {
        en: "A method of a managed form or of a command has no compilation directive, or has two. With none it is \
             silently compiled on the server.",
        ru: "У метода управляемой формы или команды нет директивы компиляции либо их две. Без директивы метод \
             молча компилируется на сервере.",
    },
    fix: Text {
        en: "Put exactly one directive above it, such as &НаКлиенте or &НаСервере.",
        ru: "Поставьте перед ним ровно одну директиву, например &НаКлиенте или &НаСервере.",
    },
    example: Example { place: Place::Form, code: EXAMPLE },
    draft_kind: None,
    run: Run::Body(check),
};

const EXAMPLE: &str = r#"
Процедура Обновить()
        //^^^^^^^^ missing-directive
КонецПроцедуры

&AtClient
&AtServer
Procedure Refresh()
        //^^^^^^^ missing-directive
EndProcedure

&НаКлиенте
&После("Обновить")
Процедура мой_Обновить()
КонецПроцедуры
"#;

fn check(body: &Body, report: &mut Report) {
    let Some(method) = body.method().filter(|_| body.module.setting.uses_directives) else { return };
    let message = match compilation_directives(method).count() {
        0 => format!("`{}` has no compilation directive, so it is compiled on the server.", method.name),
        1 => return,
        _ if body.module.is_cut(method.header) => return,
        count => format!("`{}` has {count} compilation directives.", method.name),
    };
    report.at(method.header.child(Kind::Name).unwrap_or(method.keyword), message);
}
