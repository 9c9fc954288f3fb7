//! One pass over a module in the order of its code, which tracks variables and reports to a [`Sink`].

mod calls;
mod chains;
mod faults;
mod handlers;
mod strings;
mod variables;

use gyrfalcon_bsl::{Children, Kind, Method, Node};
use gyrfalcon_schema::ReferenceAccess;

use self::chains::Role;
use self::strings::{Guess, Literal};
use self::variables::{Changes, Variables};
use crate::environments::{Environments, side_of};
use crate::platform::{Term, Word};
use crate::report::{Notice, Sink, Site};
use crate::scope::{Meaning, Scope};
use crate::value::{Name, Value};

struct Walker<'a, 's> {
    scope: &'a Scope<'a>,
    sink: &'s mut dyn Sink,
    /// The offset of the name that [`Notice::Probe`] is wanted for.
    probe: Option<u32>,
    frame: Frame<'a>,
    variables: Variables<'a>,
    /// The method's strings so far.
    literals: Vec<Literal<'a>>,
    /// The method's fields of unknown values so far.
    guesses: Vec<Guess>,
    /// The objects that the method has named so far.
    named: Vec<Name>,
    /// The ids of the methods that it has called so far.
    called: Vec<u32>,
    /// The objects that the module is about.
    subjects: Vec<Name>,
}

/// The method that is being walked, or the module's body.
#[derive(Default)]
struct Frame<'a> {
    index: Option<usize>,
    method: Option<&'a Method<'a>>,
    /// Where it is compiled, before `#Если`.
    environments: Option<Environments>,
    lacks_context: bool,
    is_sound: bool,
    tests: Tests,
    /// The conditions that decide whether this place is reached.
    conditions: Vec<Node<'a>>,
    loop_depth: u32,
}

/// What the conditions above a place have asked.
#[derive(Default, Clone, Copy)]
struct Tests {
    /// Whether a subsystem or an object exists.
    any: bool,
    /// The same, of one that does not.
    found_absent: bool,
}

pub(crate) fn walk<'a>(scope: &'a Scope<'a>, sink: &mut dyn Sink, probe: Option<u32>) {
    let subjects = if sink.wants_guesses() { scope.subjects() } else { Vec::new() };
    let mut walker = Walker {
        scope,
        sink,
        probe,
        frame: Default::default(),
        variables: Default::default(),
        literals: Default::default(),
        guesses: Default::default(),
        named: Default::default(),
        called: Default::default(),
        subjects,
    };
    let source = scope.source;
    let mut walked = None;
    for (index, method) in source.outline.methods.iter().enumerate() {
        // Headers that share a body: its calls go to the first.
        if walked.replace(method.node.span()) != Some(method.node.span()) {
            walker.method(index, method);
        }
    }
    walker.frame =
        Frame { environments: scope.body_places(), is_sound: source.syntax.errors.is_empty(), ..Frame::default() };
    let is_statement = |node: &Node| !matches!(node.kind(), Kind::Method | Kind::Variables);
    source.root().children().filter(is_statement).for_each(|statement| walker.statement(statement));
    walker.finish();
}

impl<'a> Walker<'a, '_> {
    fn method(&mut self, index: usize, method: &'a Method<'a>) {
        let side = side_of(method);
        let headers = || method.node.children().filter(|node| node.kind() == Kind::Header);
        self.frame = Frame {
            index: Some(index),
            method: Some(method),
            environments: self.scope.places_of(side).filter(|_| headers().count() == 1),
            lacks_context: !side.has_context(),
            is_sound: self.scope.source.is_sound(method.node.span()),
            ..Frame::default()
        };
        let parameters = headers().flat_map(Node::children).filter(|node| node.kind() == Kind::Parameter);
        for name in parameters.filter_map(|parameter| parameter.child(Kind::Name)) {
            self.variables.declare(Word::new(name.text()), Value::Unknown);
        }
        method.statements().for_each(|statement| self.statement(statement));
        self.finish();
    }

    fn finish(&mut self) {
        self.report_strings();
        self.variables.clear();
        self.literals.clear();
        self.guesses.clear();
        self.named.clear();
        self.called.clear();
    }

    fn site(&self, offset: u32) -> Site {
        let Frame { index: method, environments, loop_depth, is_sound, .. } = self.frame;
        let environments = environments.map(|environments| environments & self.scope.source.conditions.at(offset));
        Site { offset, method, environments, loop_depth, is_sound }
    }

    /// False in the body of a form's module, which the client and the server each take what they can of.
    fn has_one_side(&self) -> bool {
        self.frame.index.is_some() || !self.scope.is_split
    }

    fn notice(&mut self, offset: u32, notice: Notice) {
        self.sink.notice(self.site(offset), notice);
    }

    fn statement(&mut self, node: Node<'a>) {
        let mut children = node.children();
        match node.kind() {
            Kind::Assignment => self.assignment(node),
            Kind::Chain => drop(self.chain(node, Role::Statement)),
            Kind::If => self.branches(node),
            Kind::While => self.repeat(|walker| {
                walker.next_value(&mut children);
                walker.block(children);
            }),
            Kind::For | Kind::ForEach => self.counted_loop(node),
            Kind::Try => self.block(children),
            Kind::Except | Kind::Else | Kind::ElsIf => {
                let changes = self.branch(children);
                self.variables.join(changes.into_iter().chain([Changes::new()]).collect());
            }
            Kind::Variables => {
                for name in children.filter(|child| child.kind() == Kind::Name) {
                    self.variables.declare(Word::new(name.text()), Value::Nothing);
                }
            }
            Kind::ExecuteStatement => {
                let code = children.nth(1).map_or(Value::Unknown, |code| self.value(code));
                self.dynamic_code(node.span().start, &code);
            }
            Kind::AddHandler | Kind::RemoveHandler => self.event_handler(node),
            Kind::Return => {
                self.next_value(&mut children);
            }
            // What is left of a broken header.
            Kind::Header | Kind::Parameter | Kind::Annotation => {}
            _ => drop(self.value(node)),
        }
    }

    fn block(&mut self, statements: Children<'a>) {
        statements.for_each(|statement| self.statement(statement));
    }

    fn next_value(&mut self, children: &mut Children<'a>) -> Value {
        children.next().map_or(Value::Unknown, |node| self.value(node))
    }

    /// Walks statements that may not run. `None` if they end by leaving the method.
    fn branch(&mut self, statements: impl Iterator<Item = Node<'a>>) -> Option<Changes> {
        let mark = self.variables.mark();
        let mut leaves = false;
        for statement in statements {
            self.statement(statement);
            leaves = matches!(statement.kind(), Kind::Return | Kind::Raise);
        }
        Some(self.variables.undo(mark)).filter(|_| !leaves)
    }

    fn branches(&mut self, node: Node<'a>) {
        let is_clause = |node: &Node| matches!(node.kind(), Kind::ElsIf | Kind::Else);
        let mut ends = Vec::new();
        let mut has_else = false;
        let mut has_exit = false;
        let mut has_tested_exit = false;
        let before = self.frame.tests;
        let conditions_before = self.frame.conditions.len();
        for clause in std::iter::once(node).chain(node.children().filter(is_clause)) {
            let mut children = clause.children();
            has_else = clause.kind() == Kind::Else;
            if !has_else && let Some(condition) = children.next() {
                self.value(condition);
                self.frame.conditions.push(condition);
            }
            let statements = children.filter(|child| !is_clause(child));
            let is_exit = |last: Node| matches!(last.kind(), Kind::Return | Kind::Raise | Kind::Continue | Kind::Break);
            let exits = statements.clone().last().is_some_and(is_exit);
            has_exit |= exits;
            has_tested_exit |= exits && self.frame.tests.any;
            ends.extend(self.branch(statements));
        }
        // A test guards its own branches, and what follows them if one of them leaves.
        if !has_exit {
            self.frame.conditions.truncate(conditions_before);
        }
        if !has_tested_exit {
            self.frame.tests = before;
        }
        if ends.iter().any(|changes| !changes.is_empty()) {
            ends.extend((!has_else).then(Changes::new));
            self.variables.join(ends);
        }
    }

    fn repeat(&mut self, body: impl FnOnce(&mut Self)) {
        let mark = self.variables.mark();
        self.frame.loop_depth += 1;
        body(self);
        self.frame.loop_depth -= 1;
        let changes = self.variables.undo(mark);
        self.variables.join(vec![changes, Changes::new()]);
    }

    fn counted_loop(&mut self, node: Node<'a>) {
        let mut children = node.children();
        let variable = children.next().filter(|name| name.kind() == Kind::Name);
        let mut element = self.next_value(&mut children).element();
        if node.kind() == Kind::For {
            self.next_value(&mut children);
            element = Value::Unknown;
        }
        self.repeat(|walker| {
            variable
                .into_iter()
                .for_each(|name| walker.assign(Word::new(name.text()), name.span().start, element.clone()));
            walker.block(children);
        });
    }

    fn assignment(&mut self, node: Node<'a>) {
        let mut sides = node.children();
        let Some(target) = sides.next() else { return };

        if target.kind() == Kind::Name {
            // The platform declares the variable before it reads the right side.
            let word = Word::new(target.text());
            if self.variables.get(word).is_none()
                && matches!(self.scope.meaning(word, !self.frame.lacks_context), Meaning::Undeclared)
            {
                self.variables.declare(word, Value::Nothing);
            }
            let value = self.next_value(&mut sides);
            return self.assign(word, target.span().start, value);
        }
        self.chain(target, Role::Target);
        let value = self.next_value(&mut sides);
        if let Some(property) =
            target.children().last().filter(|last| last.kind() == Kind::Member && value.texts().next().is_some())
        {
            let head = target.children().next().and_then(|head| self.variables.get(Word::new(head.text())));
            if head == Some(&Value::Priorities) {
                return self.mark_operand(&value);
            }
            self.handler_property(Word::new(property.text()).term, &value);
        }
    }

    fn assign(&mut self, word: Word<'a>, offset: u32, value: Value) {
        if self.variables.get(word).is_none() && !self.frame.lacks_context {
            match self.scope.meaning(word, true) {
                Meaning::Attribute(reached) => {
                    return self.mention_reached(offset, &reached, ReferenceAccess::Write, true);
                }
                Meaning::Variable(before) => drop(self.variables.declare(word, before)),
                Meaning::Global(_) | Meaning::Undeclared => {}
            }
        }
        let conditions = &self.scope.source.conditions;
        let is_conditional =
            conditions.at(offset) != conditions.at(self.frame.method.map_or(0, |it| it.keyword.span().start));
        let value = match (value, self.variables.get(word)) {
            (Value::Undeclared(_), _) => Value::Unknown,
            (value, Some(before)) if is_conditional => before.clone().merge(value),
            (value, _) => value,
        };
        self.variables.set(word, value);
    }

    fn value(&mut self, node: Node<'a>) -> Value {
        let mut children = node.children();
        match node.kind() {
            Kind::Name => self.name(node, None).0,
            Kind::Chain => self.chain(node, Role::Value),
            Kind::String => self.literal(node),
            Kind::Constant if Word::new(node.text()).term == Term::Undefined => Value::Nothing,
            Kind::Skipped => Value::Nothing,
            Kind::New => self.construct(node),
            Kind::Group => self.next_value(&mut children),
            Kind::Ternary => {
                self.next_value(&mut children);
                self.next_value(&mut children).merge(self.next_value(&mut children))
            }
            _ => {
                for child in children {
                    let operand = self.value(child);
                    self.mark_operand(&operand);
                }
                Value::Unknown
            }
        }
    }
}
