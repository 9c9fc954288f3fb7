//! Finds which source a field belongs to, and follows the fields after its dots.

use gyrfalcon_dump::top_level;
use gyrfalcon_link::Object;
use gyrfalcon_text::equal;

use crate::TargetKind;
use crate::names::Resolver;
use crate::tables::{Field, Output, Stored, Table, Value};
use crate::tokens::{Token, has_hole, is};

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

impl<'t> Resolver<'t, '_> {
    fn miss_field(&mut self, table: &Stored, name: Token) {
        if self.lookup.first::<Object>(&[top_level(&table.owner)]).is_some() {
            self.miss(format!("{}.Attribute.{}", table.owner, name.text), TargetKind::Field, name);
        } else {
            self.found.unresolved.push(name.span());
        }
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
        let lacks_it = |scope: &Scope| scope.sources.iter().all(|source| source.table.lacks(self.lookup, head.text));
        if !rest.is_empty() && self.may_miss && scope.bare == Bare::Field && scope.outwards().all(lacks_it) {
            self.found.unknown_aliases.push(head.span());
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
