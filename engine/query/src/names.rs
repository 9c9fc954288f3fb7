//! Finds what one name means: a table, a type, a value, or a field and the fields after its dots.

use std::rc::Rc;

use gyrfalcon_dump::top_level;
use gyrfalcon_link::{Lookup, Object};
use gyrfalcon_schema::RootKind;
use gyrfalcon_text::equal;

use crate::tables::{Field, Output, Stored, Table, Value, table_kind};
use crate::tokens::{Token, has_hole, is, placeholder};
use crate::{Analysis, Reference, TargetKind};

/// A table in a query, and the name that it goes by there.
#[derive(Clone)]
pub(crate) struct Source<'t> {
    pub alias: &'t str,
    pub table: Table,
}

/// How far a name with no alias before it can be trusted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bare {
    /// It is a field of the sources, or a mistake.
    Field,
    /// It is a field of the sources if they have one of that name.
    FieldOrWord,
    /// There may be sources that we do not see.
    Guess,
}

#[derive(Clone, Copy)]
pub(crate) struct Scope<'s, 't> {
    pub sources: &'s [Source<'t>],
    /// The selected fields, where a clause may name them.
    pub selected: Option<&'s Output>,
    pub outer: Option<&'s Scope<'s, 't>>,
    pub bare: Bare,
}

impl<'s, 't> Scope<'s, 't> {
    pub fn of(sources: &'s [Source<'t>], bare: Bare) -> Self {
        Self { sources, selected: None, outer: None, bare }
    }

    fn outwards(&self) -> impl Iterator<Item = &Scope<'s, 't>> {
        std::iter::successors(Some(self), |scope| scope.outer)
    }

    pub fn named(&self, alias: &str) -> impl Iterator<Item = &'s Table> {
        self.sources.iter().filter(move |source| equal(source.alias, alias)).map(|source| &source.table)
    }
}

pub(crate) struct Resolver<'t, 'l> {
    pub text: &'t str,
    /// The module that the text is a string of, or nothing.
    pub module: &'t str,
    pub lookup: &'l Lookup<'l>,
    pub found: Analysis,
    pub temporary: Vec<(&'t str, Rc<Output>)>,
    /// False where a name that the dump lacks may be no mistake.
    pub may_miss: bool,
}

impl<'t, 'l> Resolver<'t, 'l> {
    pub fn new(text: &'t str, lookup: &'l Lookup<'l>) -> Self {
        Self { text, module: "", lookup, found: Analysis::default(), temporary: Vec::new(), may_miss: true }
    }

    pub fn finish(mut self) -> Analysis {
        self.found.references.sort_by_key(|reference| reference.span.start);
        self.found.problems.sort_by_key(|problem| problem.span.start);
        self.found.unresolved.sort_by_key(|span| span.start);
        self.found
    }

    pub fn refer(&mut self, target: String, kind: TargetKind, name: Token, is_certain: bool) {
        self.found.references.push(Reference { target, kind, span: name.span(), is_certain, is_missing: false });
    }

    /// Without its configuration, an extension or an external processor may name anything.
    /// And an object whose file is broken may have anything.
    fn miss(&mut self, target: String, kind: TargetKind, name: Token) {
        let root = self.lookup.own_root();
        let sees_all = root.is_some_and(|root| root.kind == RootKind::Configuration || root.base.is_some());
        let sees_all = sees_all && !self.lookup.is_unread(&target);
        if self.may_miss && sees_all {
            self.found.references.push(Reference {
                target,
                kind,
                span: name.span(),
                is_certain: true,
                is_missing: true,
            });
        } else if !sees_all {
            self.refer(target, kind, name, false);
        }
    }

    fn miss_field(&mut self, table: &Stored, name: Token) {
        if self.lookup.first::<Object>(&[top_level(&table.owner)]).is_some() {
            self.miss(format!("{}.Attribute.{}", table.owner, name.text), TargetKind::Field, name);
        } else {
            self.found.unresolved.push(name.span());
        }
    }

    pub fn note_placeholder(&mut self, token: Token) {
        if !self.found.problems.iter().any(|problem| problem.is_template) {
            self.found.problems.push(placeholder(token));
        }
    }

    /// The parts of a dotted name, as far as its first placeholder.
    fn parts(&mut self, path: Token<'t>) -> Vec<Token<'t>> {
        let mut parts = path.parts();
        if has_hole(path.text) {
            self.note_placeholder(path);
            parts.truncate(parts.iter().take_while(|part| !has_hole(part.text)).count());
        }
        parts
    }

    /// The full name of the object that a path starts with, if the dump has it.
    pub fn find_object(&self, parts: &[Token]) -> Option<String> {
        let [kind, name, ..] = parts else { return None };
        let kind = table_kind(kind.text)?.name;
        Some(format!("{kind}.{}", self.lookup.first::<Object>(&[kind, name.text])?.value.name))
    }

    fn object(&mut self, parts: &[Token], role: TargetKind) -> Option<String> {
        let [kind, name, ..] = *parts else { return None };
        let found = self.find_object(parts);
        match &found {
            Some(object) => self.refer(object.clone(), role, name, true),
            None => self.miss(format!("{}.{}", table_kind(kind.text)?.name, name.text), role, name),
        }
        found
    }

    pub fn type_name(&mut self, path: Token<'t>) -> Value {
        let parts = self.parts(path);
        self.object(&parts, TargetKind::Type).map_or_else(Value::unknown, |object| Value::reference_to(&object))
    }

    /// What `ЗНАЧЕНИЕ()` holds.
    pub fn predefined(&mut self, path: Token<'t>) -> Value {
        let parts = self.parts(path);
        let Some(object) = self.object(&parts, TargetKind::Type) else { return Value::default() };
        if let [_, _, name] = *parts
            && !is(name.text, ["ПустаяСсылка", "EmptyRef"])
        {
            let kind = if object.starts_with("Enum.") { "EnumValue" } else { "Predefined" };
            match self.lookup.value(&object, name.text) {
                Some(member) => self.refer(member.full_name, TargetKind::Value, name, true),
                None => self.miss(format!("{object}.{kind}.{}", name.text), TargetKind::Value, name),
            }
        }
        Value::reference_to(&object)
    }

    /// What follows `ИЗ`.
    pub fn table(&mut self, path: Token<'t>) -> Table {
        if let Some((_, output)) = self.temporary.iter().rev().find(|(name, _)| equal(name, path.text)) {
            return Table::Result(output.clone());
        }
        if is(path.text, ["Константы", "Constants"]) {
            return Table::Constants;
        }
        let parts = self.parts(path);
        let Some(object) = self.object(&parts, TargetKind::Table) else { return Table::Unknown };
        let stored = match parts[2..] {
            _ if has_hole(path.text) => None,
            [] => Some(Stored::of(object)),
            [name] => self.table_under(&object, name),
            [.., name] => self.external_table(&object, &parts[2..]).inspect(|table| {
                self.refer(table.owner.clone(), TargetKind::Table, name, true);
            }),
        };
        stored.map_or(Table::Unknown, Table::Stored)
    }

    fn table_under(&mut self, object: &str, name: Token) -> Option<Stored> {
        let own_kind = if object.starts_with("CalculationRegister.") { "Recalculation" } else { "TabularSection" };
        if let Some(found) = self.lookup.first::<Object>(&[object, own_kind, name.text]) {
            let full_name = format!("{object}.{own_kind}.{}", found.value.name);
            self.refer(full_name.clone(), TargetKind::Table, name, true);
            return Some(Stored::of(full_name));
        }
        let table = Stored::virtual_table(object, name.text);
        if table.is_none() {
            self.miss(format!("{object}.TabularSection.{}", name.text), TargetKind::Table, name);
        }
        table
    }

    /// `ВнешнийИсточникДанных.X.Таблица.Y`, or a cube or its table.
    fn external_table(&self, object: &str, parts: &[Token]) -> Option<Stored> {
        let mut full_name = object.to_owned();
        for [kind, name] in parts.as_chunks::<2>().0 {
            let kind = gyrfalcon_dump::Kind::find(kind.text)?.name;
            let found = self.lookup.first::<Object>(&[&full_name, kind, name.text])?;
            full_name = format!("{full_name}.{kind}.{}", found.value.name);
        }
        Some(Stored::of(full_name))
    }

    /// A field in an expression.
    pub fn path(&mut self, path: Token<'t>, scope: &Scope) -> Value {
        let parts = self.parts(path);
        let Some((&head, rest)) = parts.split_first() else { return Value::unknown() };
        if rest.is_empty() && has_hole(path.text) {
            return Value::unknown();
        }
        let selected = scope.selected.and_then(|output| output.column(head.text));
        if let Some(value) = self.through_alias(&parts, scope, selected.is_some()) {
            return value;
        }
        if let Some(value) = selected {
            return self.follow(value.clone(), rest, true);
        }
        if let Some((field, is_certain)) = self.find_bare(head, scope) {
            let value = self.take(field, head, is_certain);
            return self.follow(value, rest, is_certain);
        }
        if rest.len() > 1
            && let Some(object) = self.find_object(&parts)
        {
            self.refer(object.clone(), TargetKind::Table, rest[0], true);
            return self.follow(Value::reference_to(&object), &rest[1..], true);
        }
        if let ([], Bare::Field, None, [Source { table: Table::Stored(only), .. }]) =
            (rest, scope.bare, scope.outer, scope.sources)
            && !only.is_open
        {
            self.miss_field(only, head);
        }
        self.follow(Value::unknown(), rest, false)
    }

    /// `Alias.Field…`. In a text that was not parsed, several tables may have one alias.
    fn through_alias(&mut self, parts: &[Token], scope: &Scope, may_be_field: bool) -> Option<Value> {
        let [alias, name, ref rest @ ..] = *parts else { return None };
        let scope = scope.outwards().find(|scope| scope.named(alias.text).next().is_some())?;
        let is_certain = scope.named(alias.text).count() == 1;
        let mut result = None;
        for table in scope.named(alias.text) {
            let field = table.field(self.lookup, name.text);
            if let (Field::Absent, Table::Stored(stored)) = (&field, table) {
                if may_be_field || self.find_bare(alias, scope).is_some() {
                    return None;
                }
                self.miss_field(stored, name);
            }
            let value = self.take(field, name, is_certain);
            result = Some(self.follow(value, rest, is_certain));
        }
        result
    }

    /// The platform refuses a name that two sources of one query have, so the first that has it is the one.
    fn find_bare(&self, name: Token, scope: &Scope) -> Option<(Field, bool)> {
        let mut is_certain = scope.bare != Bare::Guess;
        for scope in scope.outwards() {
            let mut has_unknown = false;
            for source in scope.sources {
                match source.table.field(self.lookup, name.text) {
                    Field::Absent => {}
                    Field::Unknown => has_unknown = true,
                    found => return Some((found, is_certain)),
                }
            }
            is_certain &= !has_unknown;
        }
        None
    }

    fn take(&mut self, field: Field, name: Token, is_certain: bool) -> Value {
        match field {
            Field::Member(member) => {
                self.refer(member.full_name.clone(), TargetKind::Field, name, is_certain);
                Value::of_member(member)
            }
            Field::Derived(value) => value,
            Field::Absent | Field::Unknown => Value::unknown(),
        }
    }

    /// `.Field…` after a bracket.
    pub fn members(&mut self, value: Value, members: Token<'t>) -> Value {
        let parts = self.parts(members);
        self.follow(value, &parts, true)
    }

    /// Goes through the fields after dots.
    fn follow(&mut self, mut value: Value, names: &[Token], mut is_certain: bool) -> Value {
        for &name in names {
            let (tables, is_open) = value.tables(self.lookup);
            let fields = tables.iter().map(|table| table.field(self.lookup, name.text));
            let mut fields: Vec<Field> = fields.filter(Field::is_found).collect();
            match (&*tables, fields.len()) {
                ([only], 0) if is_certain && !is_open && !only.is_open => self.miss_field(only, name),
                ([_, ..], 0) => self.found.unresolved.push(name.span()),
                _ if is_open && !is(name.text, ["Ссылка", "Ref"]) => self.found.unresolved.push(name.span()),
                _ => {}
            }
            is_certain &= fields.len() == 1 && !is_open;
            let Some(last) = fields.pop() else {
                value = Value::unknown();
                continue;
            };
            value = self.take_of_many(last, name, is_certain);
            for field in fields {
                let other = self.take_of_many(field, name, false);
                value.types.extend(other.types);
                (value.is_open, value.target) = (value.is_open || other.is_open, None);
            }
            value.is_open |= is_open;
        }
        value
    }

    /// `Регистратор.Дата` may be the date of every document, which tells nobody anything.
    fn take_of_many(&mut self, field: Field, name: Token, is_certain: bool) -> Value {
        match field {
            Field::Member(member) if !is_certain && member.kind == "StandardAttribute" => Value::of_member(member),
            field => self.take(field, name, is_certain),
        }
    }
}
