//! Follows one method's statements, to learn which texts it builds and which queries it runs.

use std::collections::BTreeMap;
use std::rc::Rc;

use gyrfalcon_bsl::{Kind, Node};

use super::state::{FOREIGN, Held, Shape, State};
use super::text::{Recipe, Text};
use super::words::Verb;
use crate::platform::{Term, Word, key};
use crate::source::Source;

/// Loops inside more loops than this are walked once, and what they change is then not trusted.
const DEEPEST_REPEAT: u32 = 4;

/// What a method does with one `Новый Запрос`, anywhere in its code.
#[derive(Default)]
pub(super) struct QueryObject<'a> {
    /// The names of the parameters that it sets.
    pub parameters: Vec<Text<'a>>,
    /// Whether other code may set more.
    pub is_shared: bool,
    /// Whether its temporary tables outlive a run.
    pub has_manager: bool,
}

/// A call that runs a query.
pub(super) struct Run<'a> {
    pub verb: Verb,
    pub objects: Rc<[usize]>,
    pub text: Text<'a>,
    pub loop_depth: u32,
}

/// What was learnt from a method.
pub(super) struct Trace<'a> {
    /// By their numbers, which are their offsets.
    pub objects: BTreeMap<usize, QueryObject<'a>>,
    /// By the offset of the name of the call.
    pub runs: BTreeMap<u32, Run<'a>>,
    /// The texts that it returns, passes on or stores, by their offsets.
    pub handed: BTreeMap<u32, Text<'a>>,
    /// The texts that it stores in a property, as it does those of dynamic lists and data sets.
    pub stored: Vec<Text<'a>>,
    pub result: Option<Text<'a>>,
    /// For each value that it returns, but for `Неопределено`: the run whose rows it is, if it is any.
    pub returned_rows: Vec<Option<(u32, Shape)>>,
    /// Whether it has code that may do anything: `Выполнить`, `Перейти`, `#Если` or a syntax error.
    pub is_obscure: bool,
}

pub(super) struct Tracer<'a> {
    pub source: &'a Source<'a>,
    /// The keys of the module's own variables, which any call may change.
    pub shared: Rc<[u64]>,
    pub state: State<'a>,
    pub trace: Trace<'a>,
    pub loop_depth: u32,
    /// The states at each `Прервать` and `Продолжить` of the innermost loop.
    skipped: State<'a>,
}

impl<'a> Tracer<'a> {
    pub fn new(source: &'a Source<'a>, shared: Rc<[u64]>, is_obscure: bool) -> Self {
        let foreign = QueryObject { parameters: Vec::new(), is_shared: true, has_manager: true };
        let trace = Trace {
            objects: BTreeMap::from([(FOREIGN, foreign)]),
            runs: BTreeMap::new(),
            handed: BTreeMap::new(),
            stored: Vec::new(),
            result: None,
            returned_rows: Vec::new(),
            is_obscure,
        };
        Self { source, shared, state: State::default(), trace, loop_depth: 0, skipped: State::dead() }
    }

    pub fn block(&mut self, statements: impl Iterator<Item = Node<'a>>) {
        statements.for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, node: Node<'a>) {
        let mut children = node.children();
        match node.kind() {
            Kind::Assignment => {
                if let (Some(target), Some(value)) = (children.next(), children.next()) {
                    self.assignment(target, value);
                }
            }
            Kind::If => self.branches(node),
            Kind::While | Kind::For | Kind::ForEach => self.repeat(node),
            Kind::Try => {
                let before = self.state.clone();
                self.block(children.filter(|child| child.kind() != Kind::Except));
                let after = self.state.clone();
                self.state = after.clone().or(before);
                self.block(node.child(Kind::Except).into_iter().flat_map(Node::children));
                self.state = after.or(std::mem::take(&mut self.state));
            }
            Kind::Return => {
                let value = children.next();
                let held = value.map_or_else(Held::unknown, |value| self.value(value));
                if value.is_some_and(|value| Word::new(value.text()).term != Term::Undefined) {
                    self.trace.returned_rows.push(if let Held::Rows(run, shape) = held {
                        Some((run, shape))
                    } else {
                        None
                    });
                }
                let text = held.into_text();
                self.hand_over(node, &text);
                self.trace.result = Some(self.trace.result.take().map_or(text.clone(), |earlier| earlier.or(text)));
                self.state = State::dead();
            }
            Kind::Raise => {
                children.for_each(|child| drop(self.value(child)));
                self.state = State::dead();
            }
            Kind::Break | Kind::Continue => {
                let state = std::mem::replace(&mut self.state, State::dead());
                self.skipped = std::mem::take(&mut self.skipped).or(state);
            }
            Kind::Goto | Kind::Label | Kind::ExecuteStatement => self.trace.is_obscure = true,
            Kind::Variables | Kind::Header | Kind::Method => {}
            _ => drop(self.value(node)),
        }
    }

    pub fn hand_over(&mut self, at: Node<'a>, text: &Text<'a>) {
        if text.is_built() {
            self.trace.handed.insert(at.span().start, text.clone());
        }
    }

    fn branches(&mut self, node: Node<'a>) {
        let is_clause = |node: &Node| matches!(node.kind(), Kind::ElsIf | Kind::Else);
        let mut ends = State::dead();
        for clause in std::iter::once(node).chain(node.children().filter(is_clause)) {
            let mut children = clause.children();
            let otherwise = match clause.kind() {
                Kind::Else => State::dead(),
                _ => {
                    children.next().map(|condition| self.value(condition));
                    self.state.clone()
                }
            };
            self.block(children.filter(|child| !is_clause(child)));
            ends = ends.or(std::mem::replace(&mut self.state, otherwise));
        }
        self.state = ends.or(std::mem::take(&mut self.state));
    }

    /// Walks a loop twice if it changes what it began with, so that the second turn sees what the first left.
    fn repeat(&mut self, node: Node<'a>) {
        let mut children = node.children();
        let variable = (node.kind() != Kind::While).then(|| children.next()).flatten();
        let bounds = match node.kind() {
            Kind::For => 2,
            Kind::ForEach => 1,
            _ => 0,
        };
        children.by_ref().take(bounds).for_each(|bound| drop(self.value(bound)));
        let outer = std::mem::replace(&mut self.skipped, State::dead());
        self.loop_depth += 1;
        for is_last in [self.loop_depth > DEEPEST_REPEAT, true] {
            variable.into_iter().for_each(|name| self.state.set(key(name.text()), Held::unknown()));
            let before = self.state.clone();
            self.block(children.clone());
            let after = std::mem::take(&mut self.state).or(std::mem::replace(&mut self.skipped, State::dead()));
            let has_changed = !after.is_dead && after.has_changed(&before);
            self.trace.is_obscure |= has_changed && self.loop_depth > DEEPEST_REPEAT;
            self.state = after.or(before);
            if is_last || !has_changed {
                break;
            }
        }
        self.loop_depth -= 1;
        self.skipped = outer;
    }

    fn assignment(&mut self, target: Node<'a>, value: Node<'a>) {
        let held = self.value(value);
        let mut steps = target.children();
        let (head, member) = (steps.next(), steps.next());
        let head = head.filter(|head| head.kind() == Kind::Name && steps.next().is_none());
        match (target.kind(), head, member.filter(|it| it.kind() == Kind::Member).map(|it| Verb::of(it.text()))) {
            (Kind::Name, ..) => {
                let name = key(target.text());
                let held = if self.shared.contains(&name) { self.share(held) } else { held };
                self.state.set(name, held);
            }
            (_, Some(head), Some(Verb::Text)) => {
                let text = held.into_text();
                self.hand_over(target, &text);
                let objects = match self.state.get(key(head.text())) {
                    Some(Held::Query { objects, .. }) => objects.clone(),
                    _ => Rc::new([FOREIGN]),
                };
                self.state.set(key(head.text()), Held::Query { objects, text });
            }
            _ => {
                self.value(target);
                let text = held.into_text();
                self.hand_over(target, &text);
                self.trace.stored.extend((!text.is_unknown()).then_some(text));
            }
        }
    }

    /// What is left of a value that other code can reach.
    pub fn share(&mut self, held: Held<'a>) -> Held<'a> {
        if let Held::Query { objects, .. } = &held {
            self.change(objects, |object| (object.is_shared, object.has_manager) = (true, true));
        }
        held.edited()
    }

    pub fn change(&mut self, objects: &[usize], change: impl Fn(&mut QueryObject<'a>)) {
        objects.iter().for_each(|number| change(self.trace.objects.entry(*number).or_default()));
    }

    pub fn declare_parameter(&mut self, name: &str, position: usize) {
        self.state.set(key(name), Held::Text(Text::new(Recipe::Parameter(position))));
    }
}
