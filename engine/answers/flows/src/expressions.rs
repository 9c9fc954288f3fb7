//! Evaluates the expressions of one method over [`Value`]s.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use gyrfalcon_bsl::{Kind, Node, string_value};
use gyrfalcon_platform::api::key;
use gyrfalcon_text::{Lines, equal};

use crate::builtins::{self, Global, Method};
use crate::facts::{Facts, Handover, Sink, SinkKind};
use crate::taint::{ELEMENT, Field, Origin, Shape, Value, field};

/// What the index knows of a call.
#[derive(Default)]
pub(crate) struct Call {
    pub callees: Vec<u32>,
    pub is_client_only: bool,
}

/// A method's place in its module, and the other methods.
pub(crate) struct Context<'c> {
    /// What turns an offset and a line in the method's text into the module's.
    pub start: u32,
    pub lines_above: u32,
    pub lines: Lines,
    /// By the module's offset of their arguments.
    pub calls: HashMap<u32, Call>,
    /// `None` for a rough reading, which takes a callee to return all that it was given.
    pub callee: Option<&'c dyn Fn(u32) -> Option<Arc<Facts>>>,
}

/// What holds at one place in a method.
#[derive(Clone, Default)]
pub(crate) struct State {
    /// Only those that are not clean.
    pub variables: HashMap<u64, Value>,
    /// Looked up in a list on some path to here.
    pub checked: Vec<Origin>,
    /// Equal to a harmless value on every path to here.
    pub pinned: Vec<Origin>,
}

pub(crate) struct Reader<'c> {
    pub context: &'c Context<'c>,
    pub state: State,
    pub facts: Facts,
    /// The variables that hold queries.
    pub queries: HashSet<u64>,
    /// Those that are given `Новый Структура`, whose keys must be names.
    pub structures: HashSet<u64>,
}

pub(crate) fn is_named(node: Node, [russian, english]: [&str; 2]) -> bool {
    equal(node.text(), russian) || equal(node.text(), english)
}

pub(crate) fn is_new(node: Node, type_name: [&str; 2]) -> bool {
    node.kind() == Kind::New && node.child(Kind::Name).is_some_and(|name| is_named(name, type_name))
}

pub(crate) fn add_origins(list: &mut Vec<Origin>, origins: impl IntoIterator<Item = Origin>) {
    for origin in origins {
        if !list.contains(&origin) {
            list.push(origin);
        }
    }
}

/// The field that a key names.
fn field_of_key(key: Option<Node>) -> Field {
    key.filter(|key| key.kind() == Kind::String).map_or(ELEMENT, |literal| field(&string_value(literal.text())))
}

fn is_quote(node: Node) -> bool {
    node.text() == r#""""""# || is_named(node, ["Символ(34)", "Char(34)"])
}

fn text_of<'v>(values: impl IntoIterator<Item = &'v Value>) -> Value {
    let mut text = Value::default();
    values.into_iter().for_each(|value| text.merge(&value.made_into(Shape::Text)));
    text
}

impl Reader<'_> {
    pub fn unchecked(&self, value: &Value) -> Value {
        value.without(&self.state.checked).without(&self.state.pinned)
    }

    fn check(&mut self, value: &Value) {
        add_origins(&mut self.state.checked, value.origins());
        add_origins(&mut self.facts.checked, value.origins());
    }

    pub fn sink(&mut self, kind: SinkKind, name: &str, at: Node, value: &Value) {
        let line = self.context.lines_above + self.context.lines.line(at.span().start);
        for origin in self.unchecked(value).origins() {
            if !self.facts.sinks.iter().any(|sink| (sink.line, sink.kind, sink.origin) == (line, kind, origin)) {
                self.facts.sinks.push(Sink { kind, name: name.to_owned(), line, origin });
            }
        }
    }

    pub fn set(&mut self, name: Node, value: Value) {
        if value.is_clean() {
            self.state.variables.remove(&key(name.text()));
        } else {
            self.state.variables.insert(key(name.text()), value);
        }
    }

    /// Puts a value into `А.Б[В]`, or into a field of that if `last` is given.
    pub fn store(&mut self, links: &[Node], last: Option<Field>, value: &Value) {
        let field_of = |link: &Node| match link.kind() {
            Kind::Member => Some(field(link.text())),
            Kind::Index => Some(field_of_key(link.children().next())),
            _ => None,
        };
        let Some((&name, rest)) = links.split_first().filter(|(name, _)| name.kind() == Kind::Name) else { return };
        let Some(mut fields) = rest.iter().map(field_of).collect::<Option<Vec<_>>>() else { return };
        fields.extend(last);
        let mut whole = self.value(name);
        if let Some(&replaced) = fields.first().filter(|&&first| fields.len() == 1 && first != ELEMENT) {
            whole.forget(replaced);
            if value.is_clean() {
                add_origins(&mut self.state.checked, whole.origins_of_field(replaced));
            }
        }
        whole.merge(&fields.iter().rev().fold(value.clone(), |value, &field| value.inside(field)));
        self.set(name, whole);
    }

    pub fn value(&mut self, node: Node) -> Value {
        match node.kind() {
            Kind::Name => self.state.variables.get(&key(node.text())).cloned().unwrap_or_default(),
            Kind::Chain => self.chain(&node.children().collect::<Vec<_>>()),
            Kind::Operation => self.operation(node),
            Kind::New => self.construct(node),
            Kind::Group | Kind::Ternary | Kind::Index => {
                let mut either = Value::default();
                let values = self.values(node);
                values.iter().skip(usize::from(node.kind() == Kind::Ternary)).for_each(|value| either.merge(value));
                either
            }
            _ => Value::default(),
        }
    }

    pub fn values(&mut self, list: Node) -> Vec<Value> {
        list.children().map(|child| self.value(child)).collect()
    }

    /// Only `+` joins texts, and `Номер + 1` is a number.
    fn operation(&mut self, node: Node) -> Value {
        let operands = self.values(node);
        let is_mark = |child: &Node| matches!(child.kind(), Kind::Operator | Kind::Sign | Kind::Logical | Kind::Not);
        let only_adds = node.children().filter(is_mark).all(|mark| mark.text() == "+");
        let is_sum = node.child(Kind::Number).is_some() && node.child(Kind::String).is_none();
        if only_adds && !is_sum { text_of(&operands) } else { Value::default() }
    }

    fn construct(&mut self, node: Node) -> Value {
        let Some(list) = node.child(Kind::Arguments) else { return Value::default() };
        let arguments = self.values(list);
        let Some(first) = arguments.first() else { return Value::default() };
        let mut made = Value::default();
        if is_new(node, ["Запрос", "Query"]) {
            self.sink(SinkKind::Query, node.child(Kind::Name).map_or("", Node::text), node, first);
        } else if is_new(node, ["Структура", "Structure"]) || is_new(node, ["ФиксированнаяСтруктура", "FixedStructure"])
        {
            match list.child(Kind::String).filter(|_| first.is_clean()) {
                Some(keys) => {
                    for (name, value) in string_value(keys.text()).split(',').zip(&arguments[1..]) {
                        made.merge(&value.inside(field(name.trim())));
                    }
                }
                // A structure's keys must be names.
                None if is_new(node, ["Структура", "Structure"]) => self.check(first),
                None => made.merge(first),
            }
        }
        made
    }

    fn chain(&mut self, links: &[Node]) -> Value {
        let mut value = Value::default();
        let mut at = 0;
        while let Some(&link) = links.get(at) {
            let list = links.get(at + 1).filter(|next| next.kind() == Kind::Arguments);
            value = match (link.kind(), list) {
                (Kind::Name | Kind::Member, Some(&list)) => self.call(&links[..at], &value, link, list),
                (Kind::Member, None) => value.get(field(link.text())),
                (Kind::Index, _) => {
                    let key = self.value(link);
                    self.check(&key);
                    value.get(field_of_key(link.children().next()))
                }
                _ => self.value(link),
            };
            at += 1 + usize::from(list.is_some());
        }
        value
    }

    fn call(&mut self, links: &[Node], receiver: &Value, name: Node, list: Node) -> Value {
        let arguments = self.values(list);
        let offset = self.context.start + list.span().start + 1;
        let context = self.context;
        match context.calls.get(&offset) {
            Some(call) if call.is_client_only => Value::default(),
            Some(call) if !call.callees.is_empty() => self.hand_over(offset, &call.callees, arguments),
            _ if links.is_empty() => self.call_global(name, list, &arguments),
            _ => self.call_method(links, receiver, name, list, &arguments),
        }
    }

    fn hand_over(&mut self, offset: u32, callees: &[u32], arguments: Vec<Value>) -> Value {
        let arguments: Vec<_> = arguments.iter().map(|argument| self.unchecked(argument)).collect();
        let mut result = Value::default();
        if arguments.iter().all(Value::is_clean) {
            return result;
        }
        let checked = [&self.state.checked[..], &self.state.pinned[..]].concat();
        match self.context.callee {
            None => arguments.iter().for_each(|argument| result.merge(&argument.blurred())),
            Some(read) => {
                for callee in callees.iter().filter_map(|&id| read(id)) {
                    result.merge(&callee.result.given(&arguments));
                    for origin in &callee.checked {
                        self.check(&arguments.get(origin.parameter).map(|it| it.at(origin.path)).unwrap_or_default());
                    }
                }
            }
        }
        self.facts.handovers.push(Handover { offset, arguments, checked });
        result
    }

    fn call_global(&mut self, name: Node, list: Node, arguments: &[Value]) -> Value {
        let Some((role, first)) = builtins::global(name.text()).zip(arguments.first()) else { return Value::default() };
        match role {
            Global::Runs(kind) => self.sink(kind, name.text(), name, first),
            Global::Checks => self.check(first),
            // Doubling or dropping the quotes keeps a text inside its literal.
            Global::Replaces if list.children().nth(1).is_some_and(is_quote) => {}
            Global::Replaces => return text_of(arguments.iter().step_by(2)),
            Global::Cuts => return text_of([first]),
            Global::Fills => return text_of(arguments),
            Global::Splits => return text_of([first]).inside(ELEMENT),
            Global::Joins => return text_of([&first.get(ELEMENT)]),
            Global::Parses => return first.made_into(Shape::Parsed),
        }
        Value::default()
    }

    fn call_method(&mut self, links: &[Node], receiver: &Value, name: Node, list: Node, arguments: &[Value]) -> Value {
        let Some(role) = builtins::method(name.text()) else { return Value::default() };
        let named = field_of_key(list.children().next());
        if let (Method::Finds | Method::Gets | Method::GetsInto, Some(sought)) = (role, arguments.first()) {
            self.check(sought);
        }
        match (role, links, arguments) {
            (Method::Inserts, _, [inserted, rest @ ..]) => {
                if matches!(links, [variable] if self.structures.contains(&key(variable.text()))) {
                    self.check(inserted);
                }
                self.store(links, Some(named), &rest.first().cloned().unwrap_or_default());
            }
            (Method::OfStoredData, _, []) => self.check(receiver),
            (Method::FindsByType, _, _) => {
                if let Some(typed) = list.child(Kind::Chain).and_then(|type_of| type_of.child(Kind::Arguments)) {
                    self.values(typed).iter().for_each(|value| self.check(value));
                }
            }
            (Method::Adds, _, [value]) => self.store(links, Some(ELEMENT), value),
            (Method::GetsInto, _, _) => {
                if let Some(variable) = list.children().nth(1).filter(|out| out.kind() == Kind::Name) {
                    self.set(variable, receiver.get(named));
                }
            }
            (Method::Loads, &[variable], [text]) => self.set(variable, text_of([text])),
            (Method::RunsCommand, _, [line, ..]) => self.sink(SinkKind::Command, name.text(), name, line),
            (Method::Gets, _, [_]) => return receiver.get(named),
            (Method::Copies, _, _) => return receiver.clone(),
            (Method::Reads, _, _) => return text_of([receiver]),
            _ => {}
        }
        Value::default()
    }
}
