//! Possible uses of fields that only their names give away: after a dot in code, in a query or in a string.
//!
//! It runs after all else in a module, and passes over a name that its line already has a reference for. A key, a column
//! or a form item that is named like a rare field counts too, since values are copied between them by name.

use std::rc::Rc;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use gyrfalcon_bsl::{Kind, Node, is_name_char, string_value};
use gyrfalcon_link::{Entity, Linker};
use gyrfalcon_platform::api::{MemberKind, TypeId, key};
use gyrfalcon_posting::invocations;
use gyrfalcon_posting::names::ATTRIBUTE_READERS;
use gyrfalcon_query::looks_like_query;
use gyrfalcon_schema::{ReferenceAccess, ReferenceKind, metadata_references};
use gyrfalcon_text::Lines;

use crate::source::Source;

/// Outside queries a shorter name, such as `ТекстОшибки`, is as often an everyday key as a field.
const FEWEST_LETTERS: usize = 17;

/// After a dot these mean the platform's property far more often than a field.
static PLATFORM_PROPERTIES: LazyLock<HashSet<u64>> = LazyLock::new(|| {
    let properties = TypeId::all().flat_map(TypeId::members).filter(|member| member.kind() == MemberKind::Property);
    properties.flat_map(|property| [key(property.name()), key(property.name_en())]).collect()
});

struct Pass<'p, 'l> {
    lines: &'p Lines,
    linker: &'p mut Linker<'l>,
    referrer: &'p str,
    method_id: Option<u32>,
    /// The line and the key of the last name of each reference that the module had before.
    explained: HashSet<(u32, u64)>,
    written: HashSet<(u32, String)>,
    /// By their paths: those outside queries, and those in them.
    guesses: [HashMap<String, Rc<[String]>>; 2],
}

fn last_key(full_name: &str) -> u64 {
    key(full_name.rsplit('.').next().unwrap_or_default())
}

pub(crate) fn write(source: &Source, lines: &Lines, linker: &mut Linker) {
    if source.place.is_script() {
        return;
    }
    let table = &metadata_references::TABLE;
    let places = linker.rows().numbers(table, metadata_references::line).into_iter();
    let named = places.zip(linker.rows().texts(table, metadata_references::target));
    let explained = named.filter_map(|(line, target)| Some((line? as u32, last_key(target?)))).collect();
    let method_ids = linker.ids(Entity::Method);
    let referrer = source.place.owner.as_deref().unwrap_or(&source.place.name);
    let mut pass = Pass {
        lines,
        linker,
        referrer,
        method_id: None,
        explained,
        written: HashSet::default(),
        guesses: Default::default(),
    };
    let methods = &source.outline.methods;
    for top in source.root().children() {
        let at = methods.partition_point(|method| method.node.span().start < top.span().start);
        pass.method_id = method_ids.get(at).copied().filter(|_| top.kind() == Kind::Method);
        pass.read(top);
    }
}

impl Pass<'_, '_> {
    fn read(&mut self, top: Node) {
        let mut assigned = None;
        for node in [top].into_iter().chain(top.descendants()) {
            match node.kind() {
                Kind::Assignment => assigned = node.children().next().map(|target| target.span().end),
                Kind::Chain => self.chain(node, assigned),
                Kind::String => self.string(node),
                _ => {}
            }
        }
        for call in invocations(top).filter(|call| ATTRIBUTE_READERS.has(call.name.text())) {
            if let Some((object, list)) = call.argument(0).zip(call.argument(1).filter(|it| it.kind() == Kind::String))
            {
                self.attributes(object.children().last().unwrap_or(object), list);
            }
        }
    }

    /// Each run of names after dots. `assigned` is where the target of the latest assignment ends.
    fn chain(&mut self, chain: Node, assigned: Option<u32>) {
        let mut steps = chain.children().peekable();
        let mut run: Vec<Node> = Vec::new();
        while let Some(step) = steps.next() {
            let is_field =
                step.kind() == Kind::Member && steps.peek().is_none_or(|next| next.kind() != Kind::Arguments);
            run.extend(is_field.then_some(step));
            if run.is_empty() || is_field && steps.peek().is_some() {
                continue;
            }
            if matches!(run[..], [only] if only.text().chars().count() < FEWEST_LETTERS) {
                run.clear();
                continue;
            }
            let path = run.iter().map(|name| name.text()).collect::<Vec<_>>().join(".");
            for field in self.guess(&path, false).iter() {
                let Some(name) = run.iter().find(|name| key(name.text()) == last_key(field)) else { continue };
                let is_written = assigned == Some(name.span().end);
                let access = if is_written { ReferenceAccess::Write } else { ReferenceAccess::Read };
                self.report(self.lines.line(name.span().start), field, ReferenceKind::Code, access);
            }
            run.clear();
        }
    }

    /// Each dotted word of a string. In a query the first name is an alias.
    fn string(&mut self, literal: Node) {
        if !literal.text().contains('.') {
            return;
        }
        let is_query = looks_like_query(&string_value(literal.text()));
        let kind = if is_query { ReferenceKind::Query } else { ReferenceKind::String };
        for (text, line) in literal.text().split('\n').zip(self.lines.line(literal.span().start)..) {
            let mut rest = text.split_once("//").map_or(text, |(before, _)| before);
            while let Some(dot) = rest.find('.') {
                let start = if is_query { dot } else { rest[..dot].trim_end_matches(is_name_char).len() };
                let after = rest[dot..].trim_start_matches(|c| c == '.' || is_name_char(c));
                let path = rest[start..rest.len() - after.len()].trim_matches('.');
                self.guess(path, is_query)
                    .iter()
                    .for_each(|field| self.report(line, field, kind, ReferenceAccess::Read));
                rest = after;
            }
        }
    }

    /// `ЗначенияРеквизитовОбъекта(Строка.Склад, "Адрес, Телефон")` reads `Склад.Адрес` and `Склад.Телефон`.
    fn attributes(&mut self, object: Node, list: Node) {
        if !matches!(object.kind(), Kind::Name | Kind::Member) {
            return;
        }
        for (text, line) in list.text().split('\n').zip(self.lines.line(list.span().start)..) {
            for name in text.split(|c| c != '.' && !is_name_char(c)).filter(|name| !name.is_empty()) {
                let fields = self.guess(&format!("{}.{name}", object.text()), false);
                for field in fields.iter().filter(|field| last_key(field) != key(object.text())) {
                    self.report(line, field, ReferenceKind::String, ReferenceAccess::Read);
                }
            }
        }
    }

    fn guess(&mut self, path: &str, is_query: bool) -> Rc<[String]> {
        let guesses = &mut self.guesses[usize::from(is_query)];
        if let Some(known) = guesses.get(path) {
            return known.clone();
        }
        let mut fields = self.linker.lookup.guess_path(path, if is_query { 0 } else { FEWEST_LETTERS });
        fields.retain(|field| !PLATFORM_PROPERTIES.contains(&last_key(field)));
        guesses.entry(path.to_owned()).or_insert(fields.into()).clone()
    }

    fn report(&mut self, line: u32, target: &str, kind: ReferenceKind, access: ReferenceAccess) {
        if !self.explained.contains(&(line, last_key(target))) && self.written.insert((line, target.to_owned())) {
            self.linker.push(metadata_references::Row {
                target,
                referrer: self.referrer,
                kind,
                access,
                is_certain: false,
                is_missing: false,
                method_id: self.method_id,
                line,
            });
        }
    }
}
