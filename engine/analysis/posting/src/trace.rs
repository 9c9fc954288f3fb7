//! Where a value comes from, inside one method.
//!
//! A collection stands for all that is put into it, and a field for the value that holds it. That is coarse, but a
//! computed name is then checked against the modules or registers that exist.

use foldhash::HashSet;
use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_text::equal;

use crate::invocation::{Invocation, invocations, parameter_names};
use crate::names::{ADD, DOCUMENTS, INSERT, ITEM_PARTS, JOINS_TEXT, KEEPS_TEXT, METADATA, NAME};

/// Each variable costs a pass over the method, so a trace that meets more of them ends in [`Source::Unknown`].
const MOST_VARIABLES: usize = 200;

/// One thing that a value may come from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// A string.
    Literal(Node<'a>),
    /// The last name of `Метаданные.РегистрыНакопления.X`.
    MetadataName(&'a str),
    /// The method's parameter, from 0.
    Parameter(usize),
    /// The result of a call.
    Call(Invocation<'a>),
    /// `Документы[…]`.
    DocumentManager,
    /// Anything else.
    Unknown,
}

/// All that a value may come from.
#[derive(Default)]
pub struct Trace<'a> {
    /// In no promised order, but the same one every time.
    pub sources: Vec<Source<'a>>,
    /// Whether texts were joined or edited on the way, so that a source may be only a part of the value.
    pub is_joined: bool,
    /// Whether a field was read on the way, so that a source may be that of another field.
    pub is_field: bool,
}

impl<'a> Trace<'a> {
    /// Traces an expression of a method.
    pub fn of(method: Node<'a>, value: Node<'a>) -> Self {
        Self::of_steps(method, &[value])
    }

    /// Traces the first steps of a chain, such as a call's receiver.
    pub fn of_steps(method: Node<'a>, steps: &[Node<'a>]) -> Self {
        let mut tracer = Tracer { method, trace: Self::default(), pending: Vec::new(), variables: 0 };
        tracer.steps(steps);
        let mut seen = HashSet::default();
        while let Some(value) = tracer.pending.pop() {
            if seen.insert((value.span().start, value.span().end)) {
                tracer.value(value);
            }
        }
        tracer.trace
    }
}

struct Tracer<'a> {
    method: Node<'a>,
    trace: Trace<'a>,
    pending: Vec<Node<'a>>,
    variables: usize,
}

impl<'a> Tracer<'a> {
    fn value(&mut self, value: Node<'a>) {
        match value.kind() {
            Kind::String => self.trace.sources.push(Source::Literal(value)),
            Kind::Name => self.variable(value),
            Kind::Chain => self.steps(&value.children().collect::<Vec<_>>()),
            Kind::Group | Kind::Arguments => self.pending.extend(value.children()),
            Kind::Ternary => self.pending.extend(value.children().skip(1)),
            Kind::New => self.pending.extend(value.child(Kind::Arguments)),
            Kind::Operation => {
                self.trace.is_joined = true;
                self.pending.extend(value.children());
            }
            _ => {}
        }
    }

    fn steps(&mut self, steps: &[Node<'a>]) {
        if let Some(brackets) = steps.iter().rev().find(|step| step.kind() == Kind::Arguments) {
            return self.call(*brackets);
        }
        let is_metadata = |head: &Node, object: &Node| METADATA.has(head.text()) && object.kind() == Kind::Member;
        match steps {
            [head, key] if DOCUMENTS.has(head.text()) && key.kind() == Kind::Index => {
                self.trace.sources.push(Source::DocumentManager);
            }
            [head, _, object, rest @ ..] if is_metadata(head, object) && rest.iter().all(|it| NAME.has(it.text())) => {
                self.trace.sources.push(Source::MetadataName(object.text()));
            }
            [head, rest @ ..] => {
                let is_field = |step: &Node| step.kind() == Kind::Member && !ITEM_PARTS.has(step.text());
                self.trace.is_field |= rest.iter().any(is_field);
                self.pending.push(*head);
            }
            [] => {}
        }
    }

    fn call(&mut self, brackets: Node<'a>) {
        let around = path_to(self.method, brackets.span().start).filter(|node| node.kind() == Kind::Chain);
        match around.flat_map(Invocation::all_in).find(|call| call.arguments.span() == brackets.span()) {
            Some(call) if KEEPS_TEXT.has(call.name.text()) => self.pending.extend(call.argument(0)),
            Some(call) if call.is_bare() && JOINS_TEXT.has(call.name.text()) => {
                self.trace.is_joined = true;
                self.pending.push(brackets);
            }
            call => self.trace.sources.push(call.map_or(Source::Unknown, Source::Call)),
        }
    }

    fn variable(&mut self, name: Node<'a>) {
        self.variables += 1;
        if self.variables > MOST_VARIABLES {
            return self.trace.sources.push(Source::Unknown);
        }
        let (values, is_surely_bound) = bindings(self.method, name);
        if !is_surely_bound {
            let position = parameter_names(self.method).position(|parameter| equal(parameter, name.text()));
            let unbound = values.is_empty().then_some(Source::Unknown);
            self.trace.sources.extend(position.map(Source::Parameter).or(unbound));
        }
        let since = values.iter().map(|value| value.span().start).min().filter(|_| is_surely_bound).unwrap_or(0);
        let adds_to_it = |call: &Invocation| {
            (since..name.span().start).contains(&call.arguments.span().end)
                && (ADD.has(call.name.text()) || INSERT.has(call.name.text()))
                && call.variable().is_some_and(|variable| equal(variable, name.text()))
        };
        self.pending.extend(invocations(self.method).filter(adds_to_it).map(|call| call.arguments));
        self.pending.extend(values);
    }
}

/// A node, and then each node below it that holds the offset.
fn path_to(top: Node<'_>, offset: u32) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(Some(top), move |node| node.children().find(|child| child.span().contains(offset)))
}

/// The values that a variable may have been given above a place that reads it, and whether every way there gives it
/// one. The value of a loop's variable is the collection.
fn bindings<'a>(method: Node<'a>, name: Node<'a>) -> (Vec<Node<'a>>, bool) {
    let offset = name.span().start;
    let bound_by = |node: Node<'a>, kind: Kind| {
        let mut parts = node.children();
        let is_it = node.kind() == kind && parts.next().is_some_and(|target| equal(target.text(), name.text()));
        parts.next().filter(|_| is_it)
    };
    let mut values = Vec::new();
    let mut is_sure = false;
    for block in path_to(method, offset) {
        if let Some(collection) = bound_by(block, Kind::ForEach).filter(|it| it.span().end <= offset) {
            (values, is_sure) = (vec![collection], true);
        }
        let is_later_branch =
            |node: Node| matches!(node.kind(), Kind::ElsIf | Kind::Else) && node.span().contains(offset);
        if block.children().any(is_later_branch) {
            continue;
        }
        for earlier in block.children().take_while(|node| node.span().end <= offset) {
            match bound_by(earlier, Kind::Assignment) {
                Some(value) => (values, is_sure) = (vec![value], true),
                None => values.extend(earlier.descendants().filter_map(|node| bound_by(node, Kind::Assignment))),
            }
        }
    }
    (values, is_sure)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the argument of `Цель` may come from.
    fn sources(statements: &str) -> Vec<String> {
        let text = format!("Процедура П(Первый, Второй)\n{statements}\nКонецПроцедуры");
        let syntax = gyrfalcon_bsl::parse(&text);
        let method = syntax.root(&text).child(Kind::Method).unwrap();
        let call = invocations(method).find(|call| call.name.text() == "Цель").unwrap();
        let show = |source: &Source| match source {
            Source::Literal(node) => node.text().trim_matches('"').to_owned(),
            Source::MetadataName(name) => (*name).to_owned(),
            Source::Parameter(position) => format!("#{position}"),
            Source::Call(call) => format!("{}()", call.name.text()),
            Source::DocumentManager => "manager".to_owned(),
            Source::Unknown => "?".to_owned(),
        };
        let mut all: Vec<_> = Trace::of(method, call.argument(0).unwrap()).sources.iter().map(show).collect();
        all.sort();
        all
    }

    #[test]
    fn only_the_assignments_that_reach_a_place_count() {
        assert_eq!(sources(r#"А = "1"; А = "2"; Цель(А); А = "3";"#), ["2"]);
        assert_eq!(sources(r#"Если Х Тогда Второй = "1"; КонецЕсли; Цель(Второй);"#), ["#1", "1"]);
        assert_eq!(sources(r#"А = "1"; Если Х Тогда А = "2"; Иначе Цель(А); КонецЕсли;"#), ["1"]);
        assert_eq!(sources("Цель(Нечто);"), ["?"]);
    }

    #[test]
    fn a_collection_stands_for_what_is_put_into_it() {
        let filled =
            r#"М = Новый Массив; М.Добавить("1"); М.Добавить(Ф()); Для Каждого Э Из М Цикл Цель(Э) КонецЦикла"#;
        assert_eq!(sources(filled), ["1", "Ф()"]);
        assert_eq!(
            sources("Цель(?(Х, Документы[Первый], СокрЛП(Метаданные.РегистрыСведений.Цены.Имя)));"),
            ["manager", "Цены"]
        );
    }
}
