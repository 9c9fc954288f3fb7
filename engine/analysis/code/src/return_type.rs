//! What a function returns, or a module's variable holds, as a chain that another file can follow.

use gyrfalcon_bsl::{Kind, Node, string_value};
use gyrfalcon_link::code::{ReturnType, Step};

use crate::platform::{Term, Word, key};
use crate::source::Source;

/// The most variables and local functions that one return type is traced through.
const MOST_HOPS: u32 = 12;
/// The most values that are looked at for one return type.
const MOST_VALUES: u32 = 1000;

struct Tracer<'s, 'a> {
    source: &'s Source<'a>,
    hops: u32,
    values: u32,
}

impl Source<'_> {
    /// What the method at an index of the outline returns.
    pub fn return_type(&self, at: usize) -> &ReturnType {
        self.return_types[at].get_or_init(|| Tracer { source: self, hops: 0, values: 0 }.returned(at))
    }
}

/// What all of some values have in common.
pub(crate) fn of_values(source: &Source, values: &[Node]) -> ReturnType {
    let methods = &source.outline.methods;
    let mut tracer = Tracer { source, hops: 0, values: 0 };
    common(values.iter().map(|&value| {
        let start = value.span().start;
        let above = methods.partition_point(|method| method.node.span().start <= start).checked_sub(1);
        tracer.value(value, above.filter(|&at| methods[at].node.span().contains(start)))
    }))
}

fn common(return_types: impl Iterator<Item = ReturnType>) -> ReturnType {
    let mut common = ReturnType::Nothing;
    for return_type in return_types.filter(|return_type| *return_type != ReturnType::Nothing) {
        if return_type == ReturnType::Unknown || common != ReturnType::Nothing && common != return_type {
            return ReturnType::Unknown;
        }
        common = return_type;
    }
    common
}

impl Tracer<'_, '_> {
    fn returned(&mut self, method: usize) -> ReturnType {
        let values = self.source.flows(method).returned.iter();
        match common(values.map(|&value| self.value(value, Some(method)))) {
            ReturnType::Chain(steps) if !may_be_ours(&steps) => ReturnType::Unknown,
            // A stub that others fill in.
            ReturnType::Nothing => ReturnType::Unknown,
            return_type => return_type,
        }
    }

    fn value(&mut self, node: Node, method: Option<usize>) -> ReturnType {
        self.values += 1;
        match node.kind() {
            _ if self.values > MOST_VALUES => ReturnType::Unknown,
            Kind::New if node.child(Kind::Name).is_some() => ReturnType::Platform,
            Kind::Constant if Word::new(node.text()).term == Term::Undefined => ReturnType::Nothing,
            Kind::Name => self.name(node.text(), method),
            Kind::Chain => self.chain(node, method).unwrap_or(ReturnType::Unknown),
            _ => ReturnType::Unknown,
        }
    }

    fn may_hop(&mut self) -> bool {
        self.hops += 1;
        self.hops <= MOST_HOPS
    }

    fn name(&mut self, name: &str, method: Option<usize>) -> ReturnType {
        let free = || ReturnType::Chain(vec![Step { name: name.to_owned(), is_call: false, literal: None }]);
        let Some(method) = method else { return free() };
        if !self.may_hop() {
            return ReturnType::Unknown;
        }
        let mut bound = self.source.flows(method).bound_to(key(name)).peekable();
        if bound.peek().is_none() {
            return free();
        }
        common(bound.map(|value| value.map_or(ReturnType::Unknown, |value| self.value(value, Some(method)))))
    }

    fn chain(&mut self, chain: Node, method: Option<usize>) -> Option<ReturnType> {
        let mut nodes = chain.children().peekable();
        let mut steps = Vec::new();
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
                ReturnType::Chain(head) => steps = head,
                other => return nodes.peek().is_none().then_some(other),
            }
        }
        Some(ReturnType::Chain(steps))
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
