//! Findings that need nothing but the text.

use std::cell::LazyCell;

use gyrfalcon_bsl::{Directive, Kind, MAX_DEPTH, Problem, Span, SyntaxError, without_deleted};
use gyrfalcon_text::fold;

use super::finding::{Finding, Severity};
use super::structure::explain;
use crate::environments::Environments;
use crate::platform::key;
use crate::source::Source;

pub(super) fn findings(source: &Source) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !source.syntax.errors.is_empty() {
        let code = without_deleted(source.text);
        findings.extend(source.syntax.errors.iter().map(|error| describe(source, &code, error)));
    }
    directives(source, &mut findings);
    duplicates(source, &mut findings);
    findings
}

fn error(offset: u32, message: impl Into<String>) -> Finding {
    Finding::new("syntax", Severity::Error, offset, message)
}

fn describe(source: &Source, code: &str, fault: &SyntaxError) -> Finding {
    let stretch = stretch_around(source, fault.offset);
    let explained = || explain(code.get(..stretch.end as usize)?, stretch.start as usize);
    match fault.problem {
        Problem::TooDeep => error(
            fault.offset,
            format!("The code is nested over {MAX_DEPTH} deep, and what lies deeper is not checked."),
        ),
        Problem::WrongEnd => {
            error(fault.offset, "A procedure must end with `КонецПроцедуры`, and a function with `КонецФункции`.")
        }
        Problem::Unexpected | Problem::UnclosedMethod => match explained() {
            Some(it) => Finding {
                kind: if it.is_lookalike { "lookalike" } else { "syntax" },
                ..error(it.offset as u32, it.message)
            },
            None => {
                let line = code.get(fault.offset as usize..).and_then(|rest| rest.trim_start().lines().next());
                let shown: String = line.unwrap_or_default().chars().take(60).collect();
                error(fault.offset, format!("This is not a valid statement or declaration: `{}`.", shown.trim_end()))
            }
        },
    }
}

/// The method that holds an offset, or else the text between the methods around it.
fn stretch_around(source: &Source, offset: u32) -> Span {
    let methods = &source.outline.methods;
    let next = methods.partition_point(|method| method.node.span().start <= offset);
    match methods[..next].last().map(|method| method.node.span()) {
        Some(span) if offset <= span.end => span,
        above => Span {
            start: above.map_or(0, |span| span.end),
            end: methods.get(next).map_or(source.text.len() as u32, |method| method.node.span().start),
        },
    }
}

fn directives(source: &Source, findings: &mut Vec<Finding>) {
    let mut conditions = Vec::new();
    let mut regions = Vec::new();
    for line in &source.syntax.directives {
        let directive = Directive::parse(line.of(source.text));
        if let Some(Directive::If(rest) | Directive::ElsIf(rest)) = directive
            && !["тогда", "then"].iter().any(|word| fold(rest).ends_with(word))
        {
            findings.push(error(line.start, "The preprocessor condition has no `Тогда`."));
        }
        match directive {
            Some(Directive::If(_)) => conditions.push(line.start),
            Some(Directive::Region(_)) => regions.push(line.start),
            Some(Directive::ElsIf(_) | Directive::Else) if conditions.is_empty() => {
                findings.push(error(line.start, "This preprocessor branch has no `#Если` before it."));
            }
            Some(Directive::EndIf) if conditions.pop().is_none() => {
                findings.push(error(line.start, "`#КонецЕсли` has no `#Если` before it."))
            }
            Some(Directive::EndRegion) if regions.pop().is_none() => {
                findings.push(error(line.start, "`#КонецОбласти` has no `#Область` before it."));
            }
            _ => {}
        }
    }
    findings.extend(conditions.into_iter().map(|at| error(at, "`#Если` is not closed with `#КонецЕсли`.")));
    findings.extend(regions.into_iter().map(|at| error(at, "`#Область` is not closed with `#КонецОбласти`.")));
}

fn duplicates(source: &Source, findings: &mut Vec<Finding>) {
    let methods = &source.outline.methods;
    let is_unconditional = |at: usize| source.conditions.at(methods[at].keyword.span().start) == Environments::ALL;
    let is_else = |line: &Span| Directive::parse(line.of(source.text)) == Some(Directive::Else);
    let has_conditions = LazyCell::new(|| source.syntax.directives.iter().any(is_else));
    for (at, method) in methods.iter().enumerate() {
        let first = source.methods_named(key(method.name)).first().copied().unwrap_or(at);
        if first < at && is_unconditional(first) && is_unconditional(at) && !*has_conditions {
            let name = method.header.child(Kind::Name).unwrap_or(method.keyword);
            findings.push(error(name.span().start, format!("`{}` is already declared in this module.", method.name)));
        }
    }
}
