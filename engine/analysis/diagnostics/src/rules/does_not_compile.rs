//! `does-not-compile`

use foldhash::{HashMap, HashSet};
use gyrfalcon_bsl::{Directive, Kind, Method, Node};
use gyrfalcon_platform::api::key;
use gyrfalcon_text::fold;

use crate::configuration::Sides;
use crate::module::{Body, Module};
use crate::nodes::{branches, is, is_loop, is_same_name, sides, statements};
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "does-not-compile",
    severity: Severity::Error,
    standard: Some(467),
    peers: &["ProcedureReturnsValue", "CommonModuleAssign", "ThisObjectAssign"],
    means: Text {
        en: "The code parses, but the platform refuses it. A method or a parameter is declared twice, a procedure \
             returns a value, Прервать stands outside a loop, a preprocessor line lacks its pair, or a module's \
             name is assigned to.",
        ru: "Код разбирается, но платформа его не примет. Метод или параметр объявлен дважды, процедура \
             возвращает значение, Прервать стоит вне цикла, у инструкции препроцессора нет пары или имени модуля \
             присваивается значение.",
    },
    fix: Text {
        en: "Remove or rename the repeated declaration, make the procedure a function, or give the variable a \
             name of its own.",
        ru: "Удалите или переименуйте повторное объявление, сделайте процедуру функцией или дайте переменной \
             собственное имя.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("syntax"),
    run: Run::Both(check_module, check_body),
};

const EXAMPLE: &str = r"
Процедура Принять(Товар, товар)
                       //^^^^^ does-not-compile
    Склад = 1;
  //^^^^^ does-not-compile
    Если Товар = 0 Тогда
        Прервать;
      //^^^^^^^^ does-not-compile
    КонецЕсли;
    Возврат Товар;
  //^^^^^^^ does-not-compile
КонецПроцедуры

Procedure Принять(Склад)
        //^^^^^^^ does-not-compile
    Склад = 1;
    While Склад Do
        Continue;
    EndDo;
EndProcedure

#Если Сервер Тогда
Функция Остаток() КонецФункции
#Иначе
Функция Остаток() КонецФункции
#КонецЕсли
  #КонецОбласти
//^^^^^^^^^^^^^ does-not-compile
";

fn check_module(module: &Module, report: &mut Report) {
    unpaired_directives(module, report);
    repeated_methods(module, report);
}

fn unpaired_directives(module: &Module, report: &mut Report) {
    let mut conditions = Vec::new();
    let mut regions = Vec::new();
    for line in &module.syntax.directives {
        let directive = Directive::parse(line.of(module.text));
        if let Some(Directive::If(rest) | Directive::ElsIf(rest)) = directive
            && !["тогда", "then"].iter().any(|word| fold(rest).ends_with(word))
        {
            report.at_offset(line.start, "The preprocessor condition has no `Тогда`.");
        }
        match directive {
            Some(Directive::If(_)) => conditions.push(line.start),
            Some(Directive::Region(_)) => regions.push(line.start),
            Some(Directive::ElsIf(_) | Directive::Else) if conditions.is_empty() => {
                report.at_offset(line.start, "This preprocessor branch has no `#Если` before it.");
            }
            Some(Directive::EndIf) if conditions.pop().is_none() => {
                report.at_offset(line.start, "`#КонецЕсли` has no `#Если` before it.");
            }
            Some(Directive::EndRegion) if regions.pop().is_none() => {
                report.at_offset(line.start, "`#КонецОбласти` has no `#Область` before it.");
            }
            _ => {}
        }
    }
    conditions.into_iter().for_each(|at| report.at_offset(at, "`#Если` is not closed with `#КонецЕсли`."));
    regions.into_iter().for_each(|at| report.at_offset(at, "`#Область` is not closed with `#КонецОбласти`."));
}

/// Two headers surely compile together if no branch of an `#Если` begins or ends between them, or if one of them
/// stands under no condition.
fn repeated_methods(module: &Module, report: &mut Report) {
    let mut earlier = HashMap::<u64, Node>::default();
    for method in &module.outline.methods {
        let name = method.header.child(Kind::Name).unwrap_or(method.keyword);
        if let Some(other) = earlier.insert(key(method.name), name)
            && !(module.is_conditional(other)
                && module.is_conditional(name)
                && module.is_cut_between(other.span().start, name.span().start))
        {
            report.about(name, method.name, format!("`{}` is already declared in this module.", method.name));
        }
    }
}

fn check_body(body: &Body, report: &mut Report) {
    if let Some(method) = body.method() {
        let mut seen = HashSet::default();
        for name in method.parameters.iter().filter_map(|parameter| parameter.node.child(Kind::Name)) {
            if !seen.insert(key(name.text())) {
                report.about(name, name.text(), format!("The method already has a parameter `{}`.", name.text()));
            }
        }
        for statement in body.nodes(Kind::Return).filter(|it| !method.is_function && it.descendant_count() > 0) {
            report.at(statement, "A procedure cannot return a value. Make it a function.");
        }
        jumps_outside_loops(body.node, report);
    }
    for (target, _) in body.nodes(Kind::Assignment).filter_map(sides) {
        let name = target.text();
        if target.kind() == Kind::Name && is_read_only(body, target) {
            report.about(target, name, format!("`{name}` names a module or this object, so it cannot be assigned to."));
        }
    }
}

fn jumps_outside_loops(block: Node, report: &mut Report) {
    for statement in statements(block).filter(|statement| !is_loop(statement.kind())) {
        if matches!(statement.kind(), Kind::Break | Kind::Continue) {
            report.at(statement, "This statement can stand only in a loop.");
        }
        branches(statement).for_each(|branch| jumps_outside_loops(branch, report));
    }
}

fn is_read_only(body: &Body, variable: Node) -> bool {
    let name = variable.text();
    let setting = body.module.setting;
    let is_taken = if is(name, ["ЭтотОбъект", "ThisObject"]) {
        // A form's method with no context has no such property, and may use the name.
        let has_context = |method: &Method| {
            method
                .annotations
                .iter()
                .all(|it| !["безконтекста", "nocontext"].iter().any(|end| fold(it.name).ends_with(end)))
        };
        setting.own_type.is_some_and(|own| own.property(key(name)).is_some()) && body.headers.iter().all(has_context)
    } else {
        let visible = setting.configuration.common_modules.get(&key(name));
        // Under an `#Если`, code of a client may be compiled just where the module is not.
        let is_sure = body.sides() == Sides::SERVER || !body.module.is_conditional(variable);
        visible.is_some_and(|it| it.meets(body.sides()))
            && is_sure
            && !setting.may_provide(name)
            && !is_looked_up(body, name)
    };
    is_taken && !body.has_parameter(name) && !body.declares(name) && !body.module.has_variable(name)
}

/// A library assigns to the name of a module that it has looked for and not found, so that it compiles without it.
fn is_looked_up(body: &Body, name: &str) -> bool {
    body.node.descendants().any(|node| node.kind() == Kind::String && is_same_name(node.text().trim_matches('"'), name))
}
