//! Runs rules over one module.

use gyrfalcon_bsl::{Outline, Syntax};
use gyrfalcon_text::Lines;

use crate::module::Module;
use crate::report::{Finding, Report};
use crate::rule::{Rule, Run, Severity};
use crate::rules::{DOES_NOT_COMPILE, RULES};
use crate::setting::Setting;
use crate::suppress::Suppressions;

/// The findings in the order of the text. The tree is walked once for what the rules share.
pub(crate) fn check(module: &Module, rules: &[&'static Rule]) -> Vec<(&'static Rule, Finding)> {
    let mut reports: Vec<_> = rules.iter().map(|&rule| (rule, Report::default())).collect();
    for (rule, report) in &mut reports {
        if let Run::Both(run, _) = rule.run {
            run(module, report);
        }
    }
    for body in module.bodies() {
        for (rule, report) in &mut reports {
            let (Run::Body(run) | Run::Both(_, run)) = rule.run;
            run(&body, report);
        }
    }
    let paired = |(rule, report): (&'static Rule, Report)| report.findings.into_iter().map(move |each| (rule, each));
    let mut findings: Vec<_> = reports.into_iter().flat_map(paired).collect();
    findings.sort_by_key(|(_, finding)| finding.offset);
    findings
}

/// What the rules that suit a draft find in it. Warnings that a comment silences are left out.
pub fn check_draft(text: &str, syntax: &Syntax, outline: &Outline, setting: &Setting) -> Vec<(&'static Rule, Finding)> {
    let rules: Vec<_> = RULES.iter().copied().filter(|rule| rule.draft_kind.is_some()).collect();
    let mut findings = check(&Module::new(text, syntax, outline, setting), &rules);
    if !findings.is_empty() {
        let lines = Lines::new(text);
        let suppressions = Suppressions::of(text);
        findings.retain(|(rule, finding)| {
            let line = lines.line(finding.offset);
            rule.severity == Severity::Error
                || !suppressions.is_copied(line) && !suppressions.silences(line, rule.id, rule.peers)
        });
    }
    findings
}

/// What keeps code that parses from compiling, as far as its text alone shows.
pub fn check_structure(text: &str, syntax: &Syntax, outline: &Outline) -> Vec<(&'static Rule, Finding)> {
    check(&Module::new(text, syntax, outline, &Setting::default()), &[DOES_NOT_COMPILE])
}
