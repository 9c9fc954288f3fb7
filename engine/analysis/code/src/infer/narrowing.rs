//! What a test of `ТипЗнч` tells about a variable in the code that it guards.

use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_platform::api::ty;

use super::Inferrer;
use crate::platform::Term;
use crate::types::{Origin, Trust, Type, Variant};

/// In a longer condition, an operand is not narrowed by those before it.
const MOST_OPERANDS: usize = 64;

/// That a variable is, or is not, of a type.
pub(super) struct Test {
    slot: usize,
    tested: Type,
    holds: bool,
}

fn is_and(node: &Node) -> bool {
    node.kind() == Kind::Logical && (matches!(node.text(), "И" | "и") || node.text().eq_ignore_ascii_case("and"))
}

/// Whether a variant is the tested one, or a more exact account of it.
fn passes(variant: &Variant, tested: &Variant) -> bool {
    variant == tested || matches!(tested, Variant::Platform(id) if variant.platform_type() == Some(*id))
}

impl<'a> Inferrer<'a, '_> {
    /// Goes on in the knowledge that a condition, which has been inferred, holds or fails.
    pub(super) fn assume(&mut self, condition: Node<'a>, is_true: bool) {
        self.narrow(self.tests(&[condition], is_true));
    }

    /// Applies tests, and gives what the variables held before.
    pub(super) fn narrow(&mut self, tests: Vec<Test>) -> Vec<(usize, Type)> {
        let mut before = Vec::new();
        for Test { slot, tested, holds } in tests {
            let old = self.variables.held(slot).value.clone();
            let is_tested = |each: &Variant| tested.variants().iter().any(|it| passes(each, it));
            let mut new = old.filter(|each| is_tested(each) == holds);
            if holds {
                let is_kept = |it: &Variant| new.variants().iter().any(|each| passes(each, it));
                let added = tested.filter(|it| !is_kept(it) || old.has_unknown());
                let is_proved = new.variants().iter().all(|each| tested.variants().contains(each) || each.is_unknown());
                new = new.merge(added).by(Origin::Flow);
                new.trust = if is_proved { Trust::Sure } else { old.trust.max(Trust::Stated) };
            }
            self.variables.revise(slot, if new.is_undefined() && !old.is_undefined() { Type::UNKNOWN } else { new });
            before.push((slot, old));
        }
        before
    }

    /// Takes back [`Inferrer::narrow`].
    pub(super) fn widen(&mut self, before: Vec<(usize, Type)>) {
        before.into_iter().rev().for_each(|(slot, value)| self.variables.revise(slot, value));
    }

    /// Infers `А И Б Или В`. An operand runs only if those before it have left the answer open.
    pub(super) fn logical(&mut self, node: Node<'a>) {
        let mut before = Vec::new();
        let mut operand = Vec::new();
        let mut is_after_and = false;
        for child in node.children() {
            if child.kind() != Kind::Logical {
                self.value(child);
                operand.push(child);
                continue;
            }
            match (is_and(&child), is_after_and) {
                _ if before.len() >= MOST_OPERANDS => {}
                (false, true) => self.widen(std::mem::take(&mut before)),
                (is_and, _) => before.extend(self.narrow(self.tests(&operand, is_and))),
            }
            is_after_and = is_and(&child);
            operand.clear();
        }
        self.widen(before);
    }

    /// What follows if the operands and operators of a condition come out true, or false.
    pub(super) fn tests(&self, nodes: &[Node<'a>], is_true: bool) -> Vec<Test> {
        match nodes {
            _ if !self.has_type_test || nodes.len() > MOST_OPERANDS * 4 => Vec::new(),
            [only] if matches!(only.kind(), Kind::Operation | Kind::Group) => {
                self.tests(&only.children().collect::<Vec<_>>(), is_true)
            }
            _ if nodes.iter().any(|node| node.kind() == Kind::Logical) => self.joined_tests(nodes, is_true),
            [first, rest @ ..] if first.kind() == Kind::Not => self.tests(rest, !is_true),
            [left, operator, right] if matches!(operator.text(), "=" | "<>") => {
                let holds = (operator.text() == "=") == is_true;
                self.test(*left, *right, holds).or_else(|| self.test(*right, *left, holds)).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    fn joined_tests(&self, nodes: &[Node<'a>], is_true: bool) -> Vec<Test> {
        // `И` binds tighter than `Или`.
        let has_or = nodes.iter().any(|node| node.kind() == Kind::Logical && !is_and(node));
        let parts = nodes.split(|node| node.kind() == Kind::Logical && is_and(node) != has_or);
        let mut each_part = parts.map(|part| self.tests(part, is_true));
        if has_or != is_true {
            return each_part.flatten().collect();
        }
        // Only one part need be so. That tells something if each gives a type to the same variable.
        let first = each_part.next().and_then(|tests| tests.into_iter().find(|test| test.holds));
        let add = |all: Test, tests: Vec<Test>| {
            let other = tests.into_iter().find(|test| test.holds && test.slot == all.slot)?;
            Some(Test { tested: all.tested.merge(other.tested), ..all })
        };
        first.and_then(|first| each_part.try_fold(first, add)).into_iter().collect()
    }

    /// `ТипЗнч(Переменная)` against a value that is `Тип("…")`.
    fn test(&self, call: Node<'a>, other: Node<'a>, holds: bool) -> Option<Test> {
        let mut steps = call.children().filter(|_| call.kind() == Kind::Chain);
        let (function, arguments) = (steps.next()?, steps.next()?);
        let name = arguments.children().next().filter(|name| name.kind() == Kind::Name && steps.next().is_none())?;
        let slot = self.variables.slot(self.inferred.word(name), name.span().start)?;
        let tested = match self.inferred.value(other).only() {
            Variant::Built(ty::Type, id) => self.scope.collections.element(*id)?,
            // Whatever the type is, the variable is no longer known to be what it was.
            _ if holds && self.variables.held(slot).value.trust != Trust::Sure => Type::UNKNOWN,
            _ => return None,
        };
        let is_usable = self.inferred.word(function).term == Term::TypeOf
            && !tested.is_undefined()
            && (holds || !tested.has_unknown());
        is_usable.then_some(Test { slot, tested, holds })
    }
}
