//! The steps of a summary that are more than a member's name: helpers, frozen copies and runs of queries.

use gyrfalcon_bsl::{Kind, Node, string_value};
use gyrfalcon_link::code::{ReturnType, Step};

use crate::platform::{Term, Word};

/// The name of the step from a structure to `Новый ФиксированнаяСтруктура` of it.
pub(crate) const FROZEN: &str = "#frozen";
/// What stands before the name of a helper that takes the value so far as its first argument.
const HELPER: char = '>';
/// What stands before the offset of a call that may run a query, in the step's literal.
const RUN: char = '@';

pub(super) fn helper_step(name: Node, second: Option<Node>) -> Step {
    let literal = second.filter(|it| it.kind() == Kind::String).map(|it| string_value(it.text()).into());
    Step { name: format!("{HELPER}{}", name.text()), is_call: true, literal }
}

pub(crate) fn helper_of(step: &Step) -> Option<Term> {
    Some(Word::new(step.name.strip_prefix(HELPER)?).term)
}

pub(super) fn run_literal(name: Node) -> String {
    format!("{RUN}{}", name.span().start)
}

pub(crate) fn run_offset(step: &Step) -> Option<u32> {
    step.literal.as_ref()?.strip_prefix(RUN)?.parse().ok()
}

/// Takes out the offsets, which any edit changes and other modules cannot use. Says whether there were any.
pub(super) fn forget_runs(written: &mut ReturnType) -> bool {
    let in_steps = |steps: &mut Vec<Step>| {
        steps.iter_mut().filter(|step| run_offset(step).is_some()).map(|step| step.literal = None).count() > 0
    };
    fn in_all<'w>(all: impl Iterator<Item = &'w mut ReturnType>) -> bool {
        all.map(forget_runs).filter(|had_runs| *had_runs).count() > 0
    }
    match written {
        ReturnType::Chain(steps) => in_steps(steps),
        ReturnType::After(head, steps) => forget_runs(head) | in_steps(steps),
        ReturnType::Any(all) => in_all(all.iter_mut()),
        ReturnType::Commented(both) => in_all(both.iter_mut()),
        ReturnType::FilledFrom(both) => {
            let [structure, source] = &mut **both;
            let had_runs = forget_runs(structure);
            if forget_runs(source) {
                *written = std::mem::take(structure);
            }
            had_runs
        }
        ReturnType::Filled(filled) => {
            let values = filled.fields.iter_mut().map(|(_, value)| value);
            in_all(values.chain(&mut filled.element).chain([&mut filled.base]))
        }
        ReturnType::Unknown | ReturnType::Nothing | ReturnType::Platform => false,
        ReturnType::Named(_) | ReturnType::Link(_) => false,
    }
}
