//! What the expressions of a method do to texts, lists of them and queries.

use std::rc::Rc;

use gyrfalcon_bsl::{Kind, Node};

use super::state::{Held, Shape};
use super::text::{Recipe, Text};
use super::trace::{Run, Tracer};
use super::words::Verb;
use crate::platform::{Word, key};

impl<'a> Tracer<'a> {
    pub fn value(&mut self, node: Node<'a>) -> Held<'a> {
        let mut children = node.children();
        let recipe = match node.kind() {
            Kind::String => Recipe::Literal(node),
            Kind::Name => return self.variable(node),
            Kind::Chain => return self.chain(node),
            Kind::New => return self.construct(node),
            Kind::Group => return children.next().map_or_else(Held::unknown, |inner| self.value(inner)),
            Kind::Ternary => {
                let choices = self.texts(children).into_iter().skip(1);
                return choices.reduce(Text::or).map_or_else(Held::unknown, Held::Text);
            }
            Kind::Operation => {
                let is_sign =
                    |node: &Node| matches!(node.kind(), Kind::Operator | Kind::Sign | Kind::Logical | Kind::Not);
                let is_sum = children.clone().filter(is_sign).all(|sign| sign.text() == "+");
                let parts = self.texts(children.filter(|child| !is_sign(child)));
                if !is_sum || parts.iter().all(Text::is_unknown) {
                    return Held::unknown();
                }
                Recipe::Sum(parts)
            }
            _ => {
                children.for_each(|child| drop(self.value(child)));
                return Held::unknown();
            }
        };
        Held::Text(Text::new(recipe))
    }

    fn texts(&mut self, nodes: impl Iterator<Item = Node<'a>>) -> Vec<Text<'a>> {
        nodes.map(|node| self.value(node).into_text()).collect()
    }

    /// A variable that is read whole. A list or a query can then be reached by another name.
    fn variable(&mut self, name: Node<'a>) -> Held<'a> {
        match self.state.get(key(name.text())) {
            Some(held @ (Held::Text(_) | Held::Rows(..))) => held.clone(),
            Some(_) => {
                self.give_away(name);
                Held::unknown()
            }
            None => Held::unknown(),
        }
    }

    fn give_away(&mut self, name: Node<'a>) {
        let name = key(name.text());
        if let Some(held) = self.state.get(name).cloned() {
            let held = self.share(held);
            self.state.set(name, held);
        }
    }

    fn construct(&mut self, node: Node<'a>) -> Held<'a> {
        let arguments = self.texts(node.child(Kind::Arguments).into_iter().flat_map(Node::children));
        let nothing = || Text::new(Recipe::Fixed(""));
        match node.child(Kind::Name).map(|name| Verb::of(name.text())) {
            Some(Verb::Query) => {
                let objects: Rc<[usize]> = Rc::new([node.span().end as usize]);
                self.change(&objects, |_| {});
                let text = arguments.into_iter().next().unwrap_or_else(nothing);
                self.hand_over(node, &text);
                Held::Query { objects, text }
            }
            Some(Verb::Array) if arguments.is_empty() => Held::List(nothing()),
            _ => Held::unknown(),
        }
    }

    fn chain(&mut self, node: Node<'a>) -> Held<'a> {
        let steps: Vec<Node> = node.children().collect();
        let Some((&head, after)) = steps.split_first() else { return Held::unknown() };
        let called = after.first().filter(|step| step.kind() == Kind::Arguments);
        let (held, used) = match (head.kind(), called) {
            (Kind::Name | Kind::Execute, Some(arguments)) => (self.bare_call(head, *arguments), 1),
            (Kind::Name, None) => match self.state.get(key(head.text())).cloned() {
                Some(Held::Query { objects, text }) => self.on_query(head, &objects, text, after),
                Some(Held::List(items)) => (Held::unknown(), self.on_list(head, items, after)),
                Some(rows @ Held::Rows(..)) => (rows, 0),
                _ => (Held::unknown(), 0),
            },
            _ => (self.value(head), 0),
        };
        if let (&Held::Rows(run, Shape::Result), [member, arguments]) = (&held, &after[used..]) {
            match Verb::of(member.text()) {
                Verb::Select => return Held::Rows(run, Shape::Selection),
                Verb::Unload if arguments.descendant_count() == 0 => return Held::Rows(run, Shape::Table),
                _ => {}
            }
        }
        let mut verb = Verb::Other;
        let step = |_, step: &Node<'a>| match step.kind() {
            Kind::Member => {
                verb = Verb::of(step.text());
                if let Verb::Fixed(text) = verb { Held::Text(Text::new(Recipe::Fixed(text))) } else { Held::unknown() }
            }
            Kind::Arguments => {
                self.call(verb, *step, |_| matches!(verb, Verb::Add | Verb::Insert | Verb::SetParameter | Verb::Read))
            }
            _ => self.value(*step),
        };
        after[used..].iter().fold(held, step)
    }

    fn bare_call(&mut self, name: Node<'a>, arguments: Node<'a>) -> Held<'a> {
        let word = Word::new(name.text());
        let verb = Verb::of(word.text);
        self.trace.is_obscure |= matches!(verb, Verb::Execute | Verb::Evaluate);
        let &[at] = self.source.methods_named(word.key) else {
            return self.call(verb, arguments, |_| word.function().is_some());
        };
        let method = &self.source.outline.methods[at];
        let is_copied = |position: usize| method.parameters.get(position).is_some_and(|parameter| parameter.by_value);
        let texts = self.arguments(arguments, is_copied);
        if method.is_function { Held::Text(Text::new(Recipe::Call(at, texts))) } else { Held::unknown() }
    }

    /// `is_safe` says which arguments the callee cannot assign to.
    fn call(&mut self, verb: Verb, arguments: Node<'a>, is_safe: impl Fn(usize) -> bool) -> Held<'a> {
        let mut nodes = arguments.children();
        let recipe = match verb {
            Verb::Join => {
                let list = nodes.next().and_then(|list| match self.state.get(key(list.text())) {
                    Some(Held::List(items)) => Some(items.clone()),
                    _ => self.texts([list].into_iter()).pop().and(None),
                });
                let separator = self.texts(nodes).pop().unwrap_or_else(|| Text::new(Recipe::Fixed("")));
                list.map_or(Recipe::Unknown, |list| Recipe::Joined { list, separator })
            }
            Verb::Replace => match <[Text; 3]>::try_from(self.texts(nodes)) {
                Ok([within, pattern, with]) if !within.is_unknown() => Recipe::Replace { within, pattern, with },
                _ => Recipe::Unknown,
            },
            Verb::Template => Recipe::Template(self.texts(nodes)),
            Verb::Trim => Recipe::Sum(self.texts(nodes)),
            Verb::Fixed(text) => Recipe::Fixed(text),
            _ => {
                self.arguments(arguments, is_safe);
                Recipe::Unknown
            }
        };
        Held::Text(Text::new(recipe))
    }

    fn arguments(&mut self, arguments: Node<'a>, is_safe: impl Fn(usize) -> bool) -> Vec<Text<'a>> {
        let argument = |(position, node): (usize, Node<'a>)| {
            let text = self.value(node).into_text();
            self.hand_over(node, &text);
            if node.kind() == Kind::Name && !is_safe(position) {
                self.give_away(node);
            } else if node.kind() == Kind::Chain && !is_safe(position) && is_text_of_variable(node) {
                // A property is passed by reference too.
                node.children().take(1).for_each(|name| self.edit(name));
            }
            text
        };
        arguments.children().enumerate().map(argument).collect()
    }

    fn edit(&mut self, name: Node<'a>) {
        if let Some(held) = self.state.get(key(name.text())).cloned() {
            self.state.set(key(name.text()), held.edited());
        }
    }

    /// The value of the first steps after a query, and how many of them it took.
    fn on_query(
        &mut self,
        name: Node<'a>,
        objects: &Rc<[usize]>,
        text: Text<'a>,
        steps: &[Node<'a>],
    ) -> (Held<'a>, usize) {
        let verb = |at: usize| steps.get(at).filter(|it| it.kind() == Kind::Member).map(|it| Verb::of(it.text()));
        let is_called = |at: usize| steps.get(at).is_some_and(|it| it.kind() == Kind::Arguments);
        let setter = match (verb(0), verb(1)) {
            (Some(Verb::Text), _) => return (Held::Text(text), 1),
            (Some(Verb::SetParameter), _) if is_called(1) => 1,
            (Some(Verb::Parameters), Some(Verb::Insert)) if is_called(2) => 2,
            (Some(Verb::Parameters), Some(_)) => return (Held::unknown(), 2),
            (Some(Verb::Parameters), None) => {
                self.change(objects, |object| object.is_shared = true);
                return (Held::unknown(), 1);
            }
            (Some(Verb::Manager), _) => {
                self.change(objects, |object| object.has_manager = true);
                return (Held::unknown(), 1);
            }
            (Some(verb), _) if verb.runs() && is_called(1) && steps[1].descendant_count() == 0 => {
                let run = Run { verb, objects: objects.clone(), text, loop_depth: self.loop_depth };
                let offset = steps[0].span().start;
                self.trace.runs.insert(offset, run);
                return (if verb == Verb::Execute { Held::Rows(offset, Shape::Result) } else { Held::unknown() }, 2);
            }
            _ => {
                self.give_away(name);
                return (Held::unknown(), 0);
            }
        };
        let parameter = self.texts(steps[setter].children()).into_iter().next().unwrap_or_else(Text::unknown);
        self.change(objects, |object| object.parameters.push(parameter.clone()));
        (Held::unknown(), setter + 1)
    }

    /// How many of the steps after a list it took.
    fn on_list(&mut self, name: Node<'a>, items: Text<'a>, steps: &[Node<'a>]) -> usize {
        match steps {
            [member, arguments] if Verb::of(member.text()) == Verb::Add => {
                let mut parts = vec![items, Text::new(Recipe::Gap)];
                parts.extend(self.arguments(*arguments, |_| true));
                self.state.set(key(name.text()), Held::List(Text::new(Recipe::Sum(parts))));
                2
            }
            [member, ..] if matches!(Verb::of(member.text()), Verb::Read | Verb::Count | Verb::UpperBound) => 0,
            _ => {
                self.edit(name);
                0
            }
        }
    }
}

/// Whether a chain is `Имя.Текст`.
fn is_text_of_variable(chain: Node) -> bool {
    chain.descendant_count() == 2
        && chain.child(Kind::Member).is_some_and(|member| Verb::of(member.text()) == Verb::Text)
}
