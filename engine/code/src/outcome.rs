//! What a function returns, or a module's variable holds, as a chain that another file can follow.

use gyrfalcon_bsl::{Kind, Method, Node, string_value};
use gyrfalcon_link::code::{Outcome, Step};
use gyrfalcon_text::equal;

use crate::platform::{Term, Word};
use crate::source::Source;

/// The most variables and local functions that one outcome is traced through.
const MOST_HOPS: u32 = 12;

struct Tracer<'s, 'a> {
    source: &'s Source<'a>,
    hops: u32,
}

pub(crate) fn of_method(source: &Source, at: usize) -> Outcome {
    Tracer { source, hops: 0 }.returned(&source.outline.methods[at])
}

/// What all of some values have in common.
pub(crate) fn of_values(source: &Source, values: &[Node]) -> Outcome {
    let methods = &source.outline.methods;
    let mut tracer = Tracer { source, hops: 0 };
    common(values.iter().map(|&value| {
        let start = value.span().start;
        let above = methods[..methods.partition_point(|method| method.node.span().start <= start)].last();
        tracer.value(value, above.filter(|method| method.node.span().contains(start)))
    }))
}

fn common(outcomes: impl Iterator<Item = Outcome>) -> Outcome {
    let mut common = Outcome::Nothing;
    for outcome in outcomes.filter(|outcome| *outcome != Outcome::Nothing) {
        if outcome == Outcome::Unknown || common != Outcome::Nothing && common != outcome {
            return Outcome::Unknown;
        }
        common = outcome;
    }
    common
}

impl Tracer<'_, '_> {
    fn returned(&mut self, method: &Method) -> Outcome {
        let values = method.node.descendants().filter(|node| node.kind() == Kind::Return).flat_map(Node::children);
        match common(values.map(|value| self.value(value, Some(method)))) {
            Outcome::Chain(steps) if !may_be_ours(&steps) => Outcome::Unknown,
            // A stub that others fill in.
            Outcome::Nothing => Outcome::Unknown,
            outcome => outcome,
        }
    }

    fn value(&mut self, node: Node, method: Option<&Method>) -> Outcome {
        match node.kind() {
            Kind::New if node.child(Kind::Name).is_some() => Outcome::Platform,
            Kind::Constant if Word::new(node.text()).term == Term::Undefined => Outcome::Nothing,
            Kind::Name => self.name(node.text(), method),
            Kind::Chain => self.chain(node, method).unwrap_or(Outcome::Unknown),
            _ => Outcome::Unknown,
        }
    }

    fn may_hop(&mut self) -> bool {
        self.hops += 1;
        self.hops <= MOST_HOPS
    }

    fn name(&mut self, name: &str, method: Option<&Method>) -> Outcome {
        let free = || Outcome::Chain(vec![Step { name: name.to_owned(), is_call: false, literal: None }]);
        let Some(method) = method else { return free() };
        if method.parameters.iter().any(|parameter| equal(parameter.name, name)) || !self.may_hop() {
            return Outcome::Unknown;
        }
        let is_it = |target: Node| {
            target.kind() == Kind::Name && target.text().len() == name.len() && equal(target.text(), name)
        };
        let binds = |node: &Node| {
            matches!(node.kind(), Kind::Assignment | Kind::For | Kind::ForEach)
                && node.children().next().is_some_and(is_it)
        };
        let mut bindings = method.node.descendants().filter(binds).peekable();
        if bindings.peek().is_none() {
            return free();
        }
        common(bindings.map(|binding| match (binding.kind(), binding.children().nth(1)) {
            (Kind::Assignment, Some(value)) => self.value(value, Some(method)),
            _ => Outcome::Unknown,
        }))
    }

    fn chain(&mut self, chain: Node, method: Option<&Method>) -> Option<Outcome> {
        let (mut nodes, mut steps) = (chain.children().peekable(), Vec::new());
        while let Some(node) = nodes.next() {
            let arguments = nodes.next_if(|next| next.kind() == Kind::Arguments);
            let word = matches!(node.kind(), Kind::Name | Kind::Member).then(|| Word::new(node.text()))?;
            let is_by_literal = matches!(word.term, Term::CommonModule | Term::ManagerByName | Term::AttributeToValue);
            let head = match (node.kind(), arguments) {
                (Kind::Name, None) => self.name(word.text, method),
                (Kind::Name, Some(_)) if !is_by_literal => {
                    let &[at] = self.source.methods_named(word.key) else { return None };
                    let source = self.source;
                    self.may_hop().then(|| self.returned(&source.outline.methods[at]))?
                }
                _ => {
                    let first = arguments.filter(|_| is_by_literal).and_then(|list| list.children().next());
                    let literal = first
                        .filter(|first| first.kind() == Kind::String)
                        .map(|first| string_value(first.text()).into());
                    steps.push(Step { name: word.text.to_owned(), is_call: arguments.is_some(), literal });
                    continue;
                }
            };
            match head {
                Outcome::Chain(head) => steps = head,
                other => return nodes.peek().is_none().then_some(other),
            }
        }
        Some(Outcome::Chain(steps))
    }
}

/// Whether a chain may end in a module or an object. Others are not worth storing.
fn may_be_ours(steps: &[Step]) -> bool {
    let Some(head) = steps.first().map(|head| Word::new(&head.name)) else { return false };
    match head.property() {
        Some(_) => head.collection().is_some_and(|kind| kind.has_manager),
        None => steps[1..].iter().all(|step| step.is_call),
    }
}
