//! What a function returns, or a module's variable holds, as a chain that another file can follow.

use gyrfalcon_bsl::{Kind, Node, string_value};
use gyrfalcon_link::code::{Outcome, Step};

use crate::platform::{Term, Word, key};
use crate::source::Source;

/// The most variables and local functions that one outcome is traced through.
const MOST_HOPS: u32 = 12;
/// The most values that are looked at for one outcome.
const MOST_VALUES: u32 = 1000;

/// Where a method's values come from and go to.
#[derive(Clone)]
pub(crate) struct Flows<'a> {
    returned: Vec<Node<'a>>,
    /// Each name's key with a value that it is given, in the order of keys; `None` for a parameter or a loop's variable.
    bindings: Vec<(u64, Option<Node<'a>>)>,
}

impl<'a> Flows<'a> {
    pub fn of(method: Node<'a>) -> Self {
        let (mut returned, mut bindings) = (Vec::new(), Vec::new());
        for node in method.descendants() {
            let (name, value) = match node.kind() {
                Kind::Return => {
                    returned.extend(node.children());
                    continue;
                }
                Kind::Parameter => (node.child(Kind::Name), None),
                Kind::For | Kind::ForEach => (node.children().next(), None),
                Kind::Assignment => (node.children().next(), node.children().nth(1)),
                _ => continue,
            };
            bindings.extend(name.filter(|name| name.kind() == Kind::Name).map(|name| (key(name.text()), value)));
        }
        bindings.sort_by_key(|&(key, _)| key);
        Self { returned, bindings }
    }

    fn bound_to(&self, key: u64) -> impl Iterator<Item = Option<Node<'a>>> {
        let from = self.bindings.partition_point(|&(each, _)| each < key);
        self.bindings[from..].iter().take_while(move |&&(each, _)| each == key).map(|&(_, value)| value)
    }
}

struct Tracer<'s, 'a> {
    source: &'s Source<'a>,
    hops: u32,
    values: u32,
}

pub(crate) fn of_method(source: &Source, at: usize) -> Outcome {
    Tracer { source, hops: 0, values: 0 }.returned(at)
}

/// What all of some values have in common.
pub(crate) fn of_values(source: &Source, values: &[Node]) -> Outcome {
    let methods = &source.outline.methods;
    let mut tracer = Tracer { source, hops: 0, values: 0 };
    common(values.iter().map(|&value| {
        let start = value.span().start;
        let above = methods.partition_point(|method| method.node.span().start <= start).checked_sub(1);
        tracer.value(value, above.filter(|&at| methods[at].node.span().contains(start)))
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
    fn returned(&mut self, method: usize) -> Outcome {
        let values = self.source.flows(method).returned.iter();
        match common(values.map(|&value| self.value(value, Some(method)))) {
            Outcome::Chain(steps) if !may_be_ours(&steps) => Outcome::Unknown,
            // A stub that others fill in.
            Outcome::Nothing => Outcome::Unknown,
            outcome => outcome,
        }
    }

    fn value(&mut self, node: Node, method: Option<usize>) -> Outcome {
        self.values += 1;
        match node.kind() {
            _ if self.values > MOST_VALUES => Outcome::Unknown,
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

    fn name(&mut self, name: &str, method: Option<usize>) -> Outcome {
        let free = || Outcome::Chain(vec![Step { name: name.to_owned(), is_call: false, literal: None }]);
        let Some(method) = method else { return free() };
        if !self.may_hop() {
            return Outcome::Unknown;
        }
        let mut bound = self.source.flows(method).bound_to(key(name)).peekable();
        if bound.peek().is_none() {
            return free();
        }
        common(bound.map(|value| value.map_or(Outcome::Unknown, |value| self.value(value, Some(method)))))
    }

    fn chain(&mut self, chain: Node, method: Option<usize>) -> Option<Outcome> {
        let (mut nodes, mut steps) = (chain.children().peekable(), Vec::new());
        while let Some(node) = nodes.next() {
            let arguments = nodes.next_if(|next| next.kind() == Kind::Arguments);
            let word = matches!(node.kind(), Kind::Name | Kind::Member).then(|| Word::new(node.text()))?;
            let is_by_literal = matches!(word.term, Term::CommonModule | Term::ManagerByName | Term::AttributeToValue);
            let head = match (node.kind(), arguments) {
                (Kind::Name, None) => self.name(word.text, method),
                (Kind::Name, Some(_)) if !is_by_literal => {
                    let &[at] = self.source.methods_named(word.key) else { return None };
                    self.may_hop().then(|| self.returned(at))?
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
