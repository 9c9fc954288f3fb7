//! `unused-variable`

use foldhash::HashSet;
use gyrfalcon_bsl::Kind;
use gyrfalcon_platform::api::key;

use crate::module::Body;
use crate::nodes::{declared_variables, sides};
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "unused-variable",
    severity: Severity::Warning,
    standard: None,
    peers: &["UnusedLocalVariable", "module-unused-local-variable"],
    means: Text {
        en: "A method's variable is assigned or declared, and never read. Its name may be a slip for another.",
        ru: "Переменной метода присваивается значение или она объявлена, но нигде не читается. Возможно, в имени \
             опечатка.",
    },
    fix: Text {
        en: "Use the variable, correct its name, or delete it. A function can be called without keeping its \
             result.",
        ru: "Используйте переменную, исправьте её имя или удалите её. Функцию можно вызвать, не сохраняя \
             результат.",
    },
    example: Example { place: Place::Form, code: EXAMPLE },
    draft_kind: None,
    run: Run::Body(check),
};

const EXAMPLE: &str = r#"
Перем Кэш;

&НаСервере
Процедура Посчитать(Ответ)
    Перем Запас;
        //^^^^^ unused-variable
    Сумма = 0;
  //^^^^^ unused-variable
    Сума = 1;
    Итог = Сума;
    Заголовок = "Готово";
    Кэш = 1;
    Ответ = 1;
    For Index = 1 To 3 Do
        Unused = Wait();
      //^^^^^^ unused-variable
    EndDo;
КонецПроцедуры
"#;

fn check(body: &Body, report: &mut Report) {
    if body.headers.is_empty() || body.has_dynamic_code() {
        return;
    }
    let assigned = body.nodes(Kind::Assignment).filter_map(sides).map(|(target, _)| target);
    let written: Vec<_> = declared_variables(body.node).chain(assigned.filter(|it| it.kind() == Kind::Name)).collect();
    if written.is_empty() {
        return;
    }
    // Any other mention settles a name, that in the header too: a parameter carries its value out.
    let mut writes = written.iter().map(|name| name.span().start).peekable();
    let names = body.node.descendants().filter(|node| node.kind() == Kind::Name);
    let others = names.filter(|name| writes.next_if_eq(&name.span().start).is_none());
    let mut settled: HashSet<_> = others.map(|name| key(name.text())).collect();
    for variable in &written {
        let name = variable.text();
        if settled.insert(key(name))
            && !name.starts_with('_')
            && (body.declares(name) || !body.module.has_variable(name) && !body.module.setting.may_provide(name))
        {
            report.about(*variable, name, format!("`{name}` is never read."));
        }
    }
}
