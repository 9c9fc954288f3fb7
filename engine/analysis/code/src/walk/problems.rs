//! Decides whether a mistake that types show is an error, a warning, or too doubtful to report.

use super::Walker;
use crate::environments::Environments;
use crate::platform::Word;
use crate::report::{Notice, Problem};
use crate::types::{Trust, Type, Variant};

/// Names to choose near ones from are listed for this many problems of a method.
const MOST_LISTS: u32 = 30;
/// In a method with more members than this that only comments lack, none is reported.
const MOST_DOUBTS: usize = 64;

/// A member that a type lacks, where the type is not sure.
pub(super) struct Doubt {
    on: Type,
    key: u64,
    offset: u32,
    problem: Problem,
}

impl Walker<'_, '_> {
    /// A problem, as far as the type behind it is trusted. Code that is prepared for it gets a warning.
    pub(super) fn judged(
        &self,
        offset: u32,
        kind: &'static str,
        trust: Trust,
        target: &str,
        message: String,
    ) -> Option<Problem> {
        let is_dead = self.site(offset).environments == Some(Environments::NONE) || self.frame.tests.found_absent;
        if trust == Trust::Guess || is_dead || self.scope.source.place.is_script() {
            return None;
        }
        let is_sure = trust == Trust::Sure && !self.frame.is_tried;
        Some(Problem { kind, is_sure, target: target.to_owned(), message, among: Vec::new() })
    }

    pub(super) fn problem(&mut self, offset: u32, kind: &'static str, trust: Trust, target: &str, message: String) {
        if let Some(problem) = self.judged(offset, kind, trust, target, message) {
            self.notice(offset, Notice::Problem(problem));
        }
    }

    /// Reports the members that only a comment lacks. A value that lacks several is not what its comment says.
    pub(super) fn report_doubts(&mut self) {
        let doubts = std::mem::take(&mut self.frame.doubts);
        let is_alone =
            |doubt: &Doubt| doubts.iter().all(|it| it.key == doubt.key || it.on.variants() != doubt.on.variants());
        let are_alone: Vec<bool> = doubts.iter().map(|doubt| doubts.len() <= MOST_DOUBTS && is_alone(doubt)).collect();
        for (doubt, _) in doubts.into_iter().zip(are_alone).filter(|(_, is_alone)| *is_alone) {
            self.notice(doubt.offset, Notice::Problem(doubt.problem));
        }
    }

    pub(super) fn listed(&mut self, names: impl FnOnce() -> Vec<String>) -> Vec<String> {
        self.frame.lists += 1;
        if self.frame.lists <= MOST_LISTS { names() } else { Vec::new() }
    }

    pub(super) fn missing(
        &mut self,
        offset: u32,
        on: &Type,
        word: Word,
        what: &str,
        trust: Trust,
        names: impl FnOnce() -> Vec<String>,
    ) {
        // The method asks first whether the member is there.
        if trust == Trust::Guess || self.inferred.tested.contains(&word.key) {
            return;
        }
        // A plain value is often a placeholder. A name that the module spells in a string is likely a key that it adds.
        let is_field = matches!(what, "key" | "property");
        if trust == Trust::Stated
            && (on.variants().iter().all(Variant::is_primitive) || is_field && self.scope.source.spells(word.key))
        {
            return;
        }
        let name = word.text;
        let type_text = self.scope.describe_all(on.variants()).unwrap_or_default();
        let message = match trust {
            Trust::Sure => format!("`{type_text}` has no {what} `{name}`."),
            _ => format!("`{type_text}` has no {what} `{name}`, as far as comments and the code in sight tell."),
        };
        let Some(problem) = self.judged(offset, "missing_member", trust, name, message) else { return };
        let problem = Problem { among: self.listed(names), ..problem };
        match trust {
            Trust::Sure => self.notice(offset, Notice::Problem(problem)),
            _ => self.frame.doubts.push(Doubt { on: on.clone(), key: word.key, offset, problem }),
        }
    }
}
