//! The queries that prepare registers' rows, and the fields that their aliases fill.

use std::collections::BTreeSet;

use gyrfalcon_bsl::{Kind, Method, Node, Outline, string_offsets, string_value};
use gyrfalcon_dump::ModulePlace;
use gyrfalcon_link::{Entity, Linker, Recorder};
use gyrfalcon_query::{looks_like_query, result_aliases};
use gyrfalcon_schema::{ReferenceAccess, ReferenceKind, metadata_references, register_queries};
use gyrfalcon_text::{Lines, equal};

use crate::invocation::invocations;
use crate::names::{
    ADD, INSERT, NEEDS_TABLE, QUERY_LIST, REGISTER_KINDS, REGISTER_NAME, SHARED_QUERY_PREFIX, TABLE_PREFIX,
};
use crate::trace::{Source, Trace};

/// How many functions of the module a text is followed through.
const MOST_CALLS: usize = 2;

/// A place where a method gives texts for a register.
struct Labelled<'a> {
    register: String,
    texts: Vec<Node<'a>>,
    /// Whether the place is known to be of a posting even if no query is seen in its texts.
    is_sure: bool,
}

struct Module<'a, 'l, 'w> {
    place: &'a ModulePlace,
    outline: &'a Outline<'a>,
    lines: &'a Lines,
    linker: &'l mut Linker<'w>,
    method_ids: Vec<u32>,
    /// The line and the field of each write so far: several methods may give one text.
    written: BTreeSet<(u32, String)>,
}

/// Writes a module's rows of `register_queries`, and a write of a register's field for each alias in those queries.
pub fn link<'a>(place: &'a ModulePlace, outline: &'a Outline<'a>, lines: &'a Lines, linker: &mut Linker) {
    if !matches!(place.module_type.as_str(), "ManagerModule" | "ObjectModule" | "CommonModule") {
        return;
    }
    let method_ids = linker.ids(Entity::Method);
    let mut module = Module { place, outline, lines, linker, method_ids, written: BTreeSet::new() };
    for (at, method) in outline.bodies() {
        let is_marked = method.node.descendants().any(is_marker);
        let mut labelled = if is_marked { module.listed(method) } else { Vec::new() };
        if labelled.is_empty() {
            labelled.extend(module.returned(method));
        }
        if labelled.is_empty() && is_marked {
            labelled.extend(module.asked(method));
        }
        labelled.iter().for_each(|each| module.write(at, each));
    }
}

/// Whether a node shows that its method takes part in preparing a posting.
fn is_marker(node: Node) -> bool {
    matches!(node.kind(), Kind::Name | Kind::Member) && (QUERY_LIST.has(node.text()) || NEEDS_TABLE.has(node.text()))
}

impl<'a> Module<'a, '_, '_> {
    /// `ТекстыЗапроса.Добавить(Текст, ИмяРегистра)` and `Шаблоны.Вставить(ИмяРегистра, Текст)`.
    fn listed(&self, method: &Method<'a>) -> Vec<Labelled<'a>> {
        let mut found = Vec::new();
        for call in invocations(method.node).filter(|call| !call.is_bare()) {
            let Some((first, second)) = call.argument(0).zip(call.argument(1)) else { continue };
            let (text, label) = match call.name.text() {
                name if ADD.has(name) => (first, second),
                name if INSERT.has(name) => (second, first),
                _ => continue,
            };
            let is_sure = call.variable().is_some_and(|list| QUERY_LIST.has(list));
            let registers = self.registers(method, label).into_iter();
            found.extend(registers.map(|register| Labelled { register, texts: vec![text], is_sure }));
        }
        found
    }

    /// A function that returns the query: a document's, which names one register in a variable, or the register's own.
    fn returned(&self, method: &Method<'a>) -> Option<Labelled<'a>> {
        let object = self.place.object().filter(|_| method.is_function && self.place.module_type == "ManagerModule")?;
        let (kind, name) = object.split_once('.')?;
        let register = if kind == "Document" {
            let assigned = |statement: Node<'a>| {
                let mut parts = statement.children();
                let is_it = statement.kind() == Kind::Assignment && REGISTER_NAME.has(parts.next()?.text());
                parts.next().filter(|_| is_it)
            };
            let [label] = method.node.children().filter_map(assigned).collect::<Vec<_>>()[..] else { return None };
            let is_declared = |register: &String| self.recorders(register).iter().any(|it| equal(it, object));
            self.registers(method, label).into_iter().find(is_declared)?
        } else {
            let is_own = SHARED_QUERY_PREFIX.after(method.name).is_some_and(|rest| equal(rest, name));
            (is_own && REGISTER_KINDS.contains(&kind)).then(|| object.to_owned())?
        };
        Some(Labelled { register, texts: results(method).collect(), is_sure: false })
    }

    /// A method that asks whether one register's rows are needed, and leaves the text to its helpers.
    fn asked(&self, method: &Method<'a>) -> Option<Labelled<'a>> {
        let questions = invocations(method.node).filter(|call| NEEDS_TABLE.has(call.name.text()));
        let [label] = questions.filter_map(|call| call.argument(0)).collect::<Vec<_>>()[..] else { return None };
        let [register] = Vec::from_iter(self.registers(method, label)).try_into().ok()?;
        Some(Labelled { register, texts: vec![label], is_sure: true })
    }

    /// The registers that a label may name.
    fn registers(&self, method: &Method<'a>, label: Node<'a>) -> BTreeSet<String> {
        let trace = Trace::of(method.node, label);
        let name_of = |source: &Source<'a>| match *source {
            Source::Literal(literal) => Some(string_value(literal.text())),
            Source::MetadataName(name) => Some(name.into()),
            _ => None,
        };
        let mut names: Vec<_> = trace.sources.iter().map(name_of).collect();
        names.retain(|name| !name.as_deref().is_some_and(|name| TABLE_PREFIX.has(name)));
        // With more added to it, a register's name is that of a temporary table.
        if trace.is_field || trace.is_joined && names.len() > 1 {
            return BTreeSet::new();
        }
        let register = |name: &str| self.register(name).or_else(|| self.register(TABLE_PREFIX.after(name)?));
        names.iter().flatten().filter_map(|name| register(name)).collect()
    }

    /// Of registers of several kinds with one name, the first that documents write.
    fn register(&self, name: &str) -> Option<String> {
        let named = REGISTER_KINDS.iter().filter_map(|kind| self.linker.lookup.spelled(&format!("{kind}.{name}")));
        named.filter(|_| !name.contains('.')).min_by_key(|register| self.recorders(register).is_empty())
    }

    fn recorders(&self, register: &str) -> Vec<String> {
        self.linker.lookup.all::<Recorder>(&[register]).into_iter().map(|found| found.value.0).collect()
    }

    /// Adds the queries that a text is made of, each with the number of its method.
    fn collect_queries(&self, at: usize, text: Node<'a>, calls_left: usize, found: &mut Vec<(usize, Node<'a>)>) {
        let methods = &self.outline.methods;
        for source in Trace::of(methods[at].node, text).sources {
            match source {
                Source::Literal(literal) if looks_like_query(&string_value(literal.text())) => {
                    found.push((at, literal))
                }
                Source::Call(call) if call.is_bare() && calls_left > 0 => {
                    let Some(callee) = methods.iter().position(|it| equal(it.name, call.name.text())) else { continue };
                    results(&methods[callee])
                        .for_each(|text| self.collect_queries(callee, text, calls_left - 1, found));
                }
                _ => {}
            }
        }
    }

    fn write(&mut self, at: usize, labelled: &Labelled<'a>) {
        let mut queries = Vec::new();
        labelled.texts.iter().for_each(|&text| self.collect_queries(at, text, MOST_CALLS, &mut queries));
        queries.sort_by_key(|(_, literal)| literal.span().start);
        let mut start = None;
        let mut has_field = false;
        for &(holder, literal) in &queries {
            if self.write_aliases(holder, literal, &labelled.register) {
                has_field = true;
                start = start.or((holder == at).then_some(literal));
            }
        }
        // A temporary table may be named after the register that it is read from, such as that of exchange rates.
        if !has_field && !queries.is_empty() && self.recorders(&labelled.register).is_empty() {
            return;
        }
        let place = start.or(labelled.texts.last().copied()).filter(|_| labelled.is_sure || !queries.is_empty());
        if let Some((place, &method_id)) = place.zip(self.method_ids.get(at)) {
            let line = self.lines.line(place.span().start);
            self.linker.push(register_queries::Row { register: &labelled.register, method_id, line });
        }
    }

    /// Says whether any alias of the query is a field of the register.
    fn write_aliases(&mut self, holder: usize, literal: Node<'a>, register: &str) -> bool {
        let text = string_value(literal.text());
        let offsets = string_offsets(literal.text());
        let mut has_field = false;
        for alias in result_aliases(&text) {
            let Some(field) = self.linker.lookup.field(register, &text[alias.clone()]) else { continue };
            has_field = true;
            let line = self.lines.line(literal.span().start + offsets.in_literal(alias.start) as u32);
            if self.written.insert((line, field.full_name.clone())) {
                self.linker.push(metadata_references::Row {
                    target: &field.full_name,
                    referrer: self.place.owner.as_deref().unwrap_or(&self.place.name),
                    kind: ReferenceKind::Query,
                    access: ReferenceAccess::Write,
                    is_certain: true,
                    is_missing: false,
                    method_id: self.method_ids.get(holder).copied(),
                    line,
                });
            }
        }
        has_field
    }
}

/// The values that a function returns.
fn results<'a>(method: &Method<'a>) -> impl Iterator<Item = Node<'a>> + use<'a> {
    method.node.descendants().filter(|node| node.kind() == Kind::Return).flat_map(Node::children)
}
