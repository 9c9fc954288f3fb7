//! Reporting: one pass over a module in the order of its code, which tells a [`Sink`] what the inferred types mean.

mod calls;
mod chains;
mod faults;
mod handlers;
mod members;
mod problems;
mod strings;

use gyrfalcon_bsl::{Children, Kind, Method, Node};
use gyrfalcon_schema::ReferenceAccess;

use self::chains::Role;
use self::strings::{Guess, Literal};
use crate::environments::{Environments, side_of};
use crate::infer::{Inference, Inferred, Sense};
use crate::report::{Notice, Sink, Site};
use crate::scope::Scope;
use crate::types::{Name, Type, Variant};

const UNKNOWN: &Type = &Type::UNKNOWN;
const UNDEFINED: &Type = &Type::UNDEFINED;

/// Reports one method, or the statements outside methods.
struct Walker<'a, 's> {
    scope: &'a Scope<'a>,
    inferred: &'s Inferred<'a>,
    sink: &'s mut dyn Sink,
    /// The offset of the name that [`Notice::Probe`] is wanted for.
    probe: Option<u32>,
    frame: Frame<'a>,
    /// The method's strings, as [`Variant::Text`] numbers them.
    literals: Vec<Literal<'a>>,
    /// The method's fields of unknown values so far.
    guesses: Vec<Guess>,
    /// The objects that the method has named so far.
    named: Vec<Name>,
    /// The ids of the methods that it has called so far.
    called: Vec<u32>,
    /// The objects that the module is about.
    subjects: &'s [Name],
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
    /// Whether the place is between `Попытка` and `Исключение`.
    is_tried: bool,
    /// How many of its problems have been given names to choose near ones from.
    lists: u32,
    doubts: Vec<problems::Doubt>,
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
    let source = scope.source;
    let mut inference = Inference::new(scope);
    for (index, method) in source.outline.bodies() {
        let side = side_of(method);
        let has_one_header = method.node.children().filter(|node| node.kind() == Kind::Header).count() == 1;
        let frame = Frame {
            index: Some(index),
            method: Some(method),
            environments: scope.places_of(side).filter(|_| has_one_header),
            lacks_context: !side.has_context(),
            is_sound: source.is_sound(method.node.span()),
            ..Frame::default()
        };
        let inferred = inference.method(index);
        sink.method(index, &inferred);
        Walker::new(scope, &inferred, sink, probe, frame, &subjects).run(method.statements());
    }
    let statements: Vec<Node> = source.body().collect();
    if let Some(inferred) = inference.body(&statements) {
        let frame =
            Frame { environments: scope.body_places(), is_sound: source.syntax.errors.is_empty(), ..Frame::default() };
        Walker::new(scope, &inferred, sink, probe, frame, &subjects).run(statements.into_iter());
    }
}

impl<'a, 's> Walker<'a, 's> {
    fn new(
        scope: &'a Scope<'a>,
        inferred: &'s Inferred<'a>,
        sink: &'s mut dyn Sink,
        probe: Option<u32>,
        frame: Frame<'a>,
        subjects: &'s [Name],
    ) -> Self {
        let mut walker = Self {
            scope,
            inferred,
            sink,
            probe,
            frame,
            literals: Vec::new(),
            guesses: Vec::new(),
            named: Vec::new(),
            called: Vec::new(),
            subjects,
        };
        walker.literals =
            inferred.literals.iter().map(|&node| Literal::new(node, walker.site(node.span().start))).collect();
        walker
    }

    fn run(mut self, statements: impl Iterator<Item = Node<'a>>) {
        statements.for_each(|statement| self.statement(statement));
        self.report_doubts();
        self.report_strings();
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
            Kind::Chain => self.chain(node, Role::Statement),
            Kind::If => self.branches(node),
            Kind::While => {
                self.frame.loop_depth += 1;
                self.next_value(&mut children);
                self.block(children);
                self.frame.loop_depth -= 1;
            }
            Kind::For | Kind::ForEach => self.counted_loop(node),
            Kind::Try => {
                let was_tried = std::mem::replace(&mut self.frame.is_tried, true);
                for child in children {
                    self.frame.is_tried = was_tried || child.kind() != Kind::Except;
                    self.statement(child);
                }
                self.frame.is_tried = was_tried;
            }
            Kind::Except | Kind::Else | Kind::ElsIf => self.block(children),
            Kind::ExecuteStatement => {
                let code = children.nth(1).map_or(UNKNOWN, |code| self.value(code));
                self.dynamic_code(node.span().start, code);
            }
            Kind::AddHandler | Kind::RemoveHandler => self.event_handler(node),
            Kind::Return => {
                self.next_value(&mut children);
            }
            // What is left of a broken header.
            Kind::Header | Kind::Parameter | Kind::Annotation | Kind::Variables => {}
            _ => _ = self.value(node),
        }
    }

    fn block(&mut self, statements: Children<'a>) {
        statements.for_each(|statement| self.statement(statement));
    }

    fn next_value(&mut self, children: &mut Children<'a>) -> &'s Type {
        children.next().map_or(UNKNOWN, |node| self.value(node))
    }

    fn branches(&mut self, node: Node<'a>) {
        let is_clause = |node: &Node| matches!(node.kind(), Kind::ElsIf | Kind::Else);
        let mut has_exit = false;
        let mut has_tested_exit = false;
        let before = self.frame.tests;
        let conditions_before = self.frame.conditions.len();
        for clause in std::iter::once(node).chain(node.children().filter(is_clause)) {
            let mut children = clause.children();
            if clause.kind() != Kind::Else
                && let Some(condition) = children.next()
            {
                self.value(condition);
                self.frame.conditions.push(condition);
            }
            let statements = children.filter(|child| !is_clause(child));
            let is_exit = |last: Node| matches!(last.kind(), Kind::Return | Kind::Raise | Kind::Continue | Kind::Break);
            let exits = statements.clone().last().is_some_and(is_exit);
            has_exit |= exits;
            has_tested_exit |= exits && self.frame.tests.any;
            statements.for_each(|statement| self.statement(statement));
        }
        // A test guards its own branches, and what follows them if one of them leaves.
        if !has_exit {
            self.frame.conditions.truncate(conditions_before);
        }
        if !has_tested_exit {
            self.frame.tests = before;
        }
    }

    fn counted_loop(&mut self, node: Node<'a>) {
        let mut children = node.children();
        let variable = children.next();
        self.next_value(&mut children);
        if node.kind() == Kind::For {
            self.next_value(&mut children);
        }
        self.frame.loop_depth += 1;
        variable.into_iter().for_each(|name| self.assign(name));
        self.block(children);
        self.frame.loop_depth -= 1;
    }

    fn assignment(&mut self, node: Node<'a>) {
        let mut sides = node.children();
        let Some(target) = sides.next() else { return };
        if target.kind() == Kind::Name {
            self.next_value(&mut sides);
            return self.assign(target);
        }
        self.chain(target, Role::Target);
        let value = self.next_value(&mut sides);
        if let Some(property) =
            target.children().last().filter(|last| last.kind() == Kind::Member && value.texts().next().is_some())
        {
            if target.children().next().is_some_and(|head| *self.inferred.value(head).only() == Variant::Priorities) {
                return self.mark_operand(value);
            }
            self.handler_property(self.inferred.word(property).term, value);
        }
    }

    fn assign(&mut self, name: Node<'a>) {
        if let Sense::Attribute(mention) = &self.inferred.fact(name).sense {
            self.mention_in_code(name.span().start, mention.as_ref(), ReferenceAccess::Write, true);
        }
    }

    /// Reports what is in an expression, and gives its type.
    fn value(&mut self, node: Node<'a>) -> &'s Type {
        match node.kind() {
            Kind::Name => _ = self.name(node, None),
            Kind::Chain => self.chain(node, Role::Value),
            Kind::String => self.literal(node),
            Kind::New => self.construct(node),
            Kind::Group | Kind::Ternary => node.children().for_each(|child| _ = self.value(child)),
            _ => {
                let is_sum = node.child(Kind::Sign).is_some();
                for child in node.children() {
                    let operand = self.value(child);
                    self.mark_operand(operand);
                    operand.texts().for_each(|at| self.literals[at].is_joined |= is_sum);
                }
            }
        }
        self.inferred.value(node)
    }
}
