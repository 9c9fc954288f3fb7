//! Holds each rule to its example.

use std::sync::Arc;

use gyrfalcon_bsl::{Outline, parse};
use gyrfalcon_platform::api::{key, ty};
use gyrfalcon_schema::EntryKind;
use gyrfalcon_text::Lines;

use crate::configuration::{Configuration, Sides};
use crate::module::Module;
use crate::rule::{Place, Rule};
use crate::rules::RULES;
use crate::run::check;
use crate::setting::{Handler, Setting};

fn setting(place: Place, outline: &Outline) -> Setting {
    let is_form = place == Place::Form;
    let handler = || match place {
        Place::Server => None,
        Place::Form => Some(Handler { kind: EntryKind::FormEvent, event: "OnOpen".into(), sources: Vec::new() }),
        Place::Subscriptions => Some(Handler {
            kind: EntryKind::Subscription,
            event: "BeforeWrite".into(),
            sources: vec![ty::DocumentObject],
        }),
    };
    let exports = outline.methods.iter().filter(|method| method.is_export);
    Setting {
        configuration: Arc::new(Configuration {
            common_modules: [(key("Склад"), Sides::SERVER)].into_iter().collect(),
            forbids_modal_calls: true,
            forbids_synchronous_calls: true,
            ..Configuration::default()
        }),
        sides: Sides::SERVER,
        uses_directives: is_form,
        own_type: is_form.then_some(ty::ClientApplicationForm),
        attributes: Some(is_form.then(|| key("Итог")).into_iter().collect()),
        handlers: exports.map(|method| (key(method.name), Vec::from_iter(handler()))).collect(),
    }
}

/// The line and column of each finding.
fn found(rule: &'static Rule, code: &str) -> Vec<(u32, usize)> {
    let syntax = parse(code);
    let outline = Outline::new(&syntax, code);
    let setting = setting(rule.example.place, &outline);
    let lines = Lines::new(code);
    let place = |offset: u32| {
        let line = lines.line(offset);
        (line, code[lines.range(line).start..offset as usize].chars().count())
    };
    check(&Module::new(code, &syntax, &outline, &setting), &[rule]).iter().map(|(_, it)| place(it.offset)).collect()
}

/// The line above each `//^^^ id`, and the column of its first mark.
fn expected(rule: &Rule) -> Vec<(u32, usize)> {
    let is_mark = |line: &str| line.trim_start().starts_with("//") && line.ends_with(&format!("^ {}", rule.id));
    let marks = rule.example.code.lines().zip(0..).filter(|(line, _)| is_mark(line));
    marks.map(|(line, above)| (above, line.find('^').unwrap())).collect()
}

#[test]
fn each_rule_finds_just_what_its_example_marks() {
    let mut wrong = Vec::new();
    for &rule in RULES {
        let code = rule.example.code;
        assert_eq!(parse(code).errors, [], "{}", rule.id);
        let (found, expected) = (found(rule, code), expected(rule));
        if found != expected || expected.is_empty() {
            wrong.push(format!("{} finds {found:?}, and marks {expected:?}", rule.id));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn no_rule_panics_on_an_example_that_lacks_a_line() {
    for example in RULES.iter().map(|rule| rule.example.code) {
        let lines: Vec<_> = example.lines().collect();
        for gone in 0..lines.len() {
            let code = [&lines[..gone], &lines[gone + 1..]].concat().join("\n");
            let count = code.lines().count() as u32;
            assert!(RULES.iter().flat_map(|rule| found(rule, &code)).all(|(line, _)| line <= count));
        }
    }
}
