//! Whether a call can work.

use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_schema::{CallFault, Resolution};
use gyrfalcon_text::equal;

use super::Walker;
use super::calls::Invocation;
use crate::environments::Environments;
use crate::platform::{Term, Word};
use crate::report::Site;
use crate::scope::{Callee, Target};

impl Walker<'_, '_> {
    pub(super) fn fault(
        &self,
        call: Invocation,
        word: Word,
        target: &Target,
        site: Site,
        is_tracked: bool,
    ) -> Option<CallFault> {
        // Code for an absent subsystem never runs, and nothing compiles a tracked call.
        if site.environments == Some(Environments::NONE) || is_tracked && self.frame.tests.found_absent {
            return None;
        }
        // A tracked value is bound only when the code runs.
        let here = site.environments.filter(|_| self.has_one_side() && !is_tracked).unwrap_or(Environments::NONE);
        let is_thick = self.scope.may_be_thick(here);
        let here = match &target.callee {
            Some(callee) if is_thick && is_reachable(callee, Environments::THICK) => Environments::NONE,
            None if is_thick => Environments::NONE,
            _ => here,
        };
        match (&target.callee, word.function().filter(|_| target.resolution == Resolution::PlatformGlobal)) {
            (Some(_), _) if word.term == Term::Proceed => None,
            (Some(callee), _) => count_fault(call.arguments, callee.method.arity)
                .or((call.result_used && !callee.method.is_function).then_some(CallFault::ProcedureAsValue))
                .or_else(|| place_fault(callee, here))
                .or_else(|| self.lacks_context_for(callee, target).then_some(CallFault::NeedsFormContext)),
            (None, Some(function)) => count_fault(call.arguments, function.arity)
                .or((!function.on_client && here.has(Environments::REMOTE)).then_some(CallFault::NotOnClient))
                .or((!function.on_server && here.has(Environments::SERVER)).then_some(CallFault::NotOnServer)),
            (None, None) => target.fault,
        }
    }

    /// Whether code calls a method only where it has found that the method is there: under a condition that reads a
    /// flag of the method's name, as in `Настройки.События.ПриСоздании`, or one that asks for something absent.
    pub(super) fn is_optional_call(&self, word: Word) -> bool {
        let is_flag = |(step, next): (Node, Option<Node>)| {
            step.kind() == Kind::Member
                && equal(step.text(), word.text)
                && next.is_none_or(|next| next.kind() != Kind::Arguments)
        };
        let reads_flag = |node: Node| node.children().zip(node.children().skip(1).map(Some).chain([None])).any(is_flag);
        let guards = |condition: &Node| std::iter::once(*condition).chain(condition.descendants()).any(reads_flag);
        self.frame.tests.found_absent || self.frame.conditions.iter().any(guards)
    }

    fn lacks_context_for(&self, callee: &Callee, target: &Target) -> bool {
        let is_own = target.resolution == Resolution::Local && self.scope.is_form();
        is_own && self.frame.lacks_context && callee.method.side.has_context()
    }
}

pub(super) fn count_fault(arguments: Node, arity: Option<(u16, u16)>) -> Option<CallFault> {
    let (least, most) = arity?;
    let mut beyond = arguments.children().skip(most.into());
    if beyond.any(|argument| argument.kind() != Kind::Skipped) {
        return Some(CallFault::TooManyArguments);
    }
    (arguments.children().count() < least.into()).then_some(CallFault::TooFewArguments)
}

fn is_reachable(callee: &Callee, clients: Environments) -> bool {
    callee.environments.is_none_or(|there| there.has(clients) || callee.is_remote && there.has(Environments::SERVERS))
}

fn place_fault(callee: &Callee, here: Environments) -> Option<CallFault> {
    let there = callee.environments.filter(|&environments| environments != Environments::NONE)?;
    if here.has(Environments::REMOTE) && !is_reachable(callee, Environments::REMOTE) {
        return Some(CallFault::NotOnClient);
    }
    (here.has(Environments::SERVER) && !there.has(Environments::SERVER)).then_some(CallFault::NotOnServer)
}
