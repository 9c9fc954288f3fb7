//! Finds which source a field belongs to, and follows the fields after its dots.

use gyrfalcon_dump::top_level;
use gyrfalcon_link::Object;
use gyrfalcon_text::equal;

use crate::clauses::{Clause, Touch};
use crate::names::Resolver;
use crate::problem::Problem;
use crate::stored::{REF, Stored};
use crate::tables::{Output, Table};
use crate::tokens::{Token, has_hole, is};
use crate::value::{Field, Value};
use crate::{FaultKind, TargetKind};

/// With more sources than this in one `ВЫБРАТЬ`, their fields are not looked for.
pub(crate) const MOST_SOURCES: usize = 500;

/// A table in a query, and the name that it goes by there.
#[derive(Clone)]
pub(crate) struct Source<'t> {
    pub alias: &'t str,
    pub table: Table,
    /// The table's name as written, if it is given no parameters.
    pub unfiltered: Option<Token<'t>>,
}

impl<'t> Source<'t> {
    pub fn new(alias: &'t str, table: Table) -> Self {
        Self { alias, table, unfiltered: None }
    }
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
        self.sources
            .iter()
            .filter(move |source| source.alias.len() == alias.len() && equal(source.alias, alias))
            .map(|source| &source.table)
    }
}

impl<'t> Resolver<'t, '_> {
    /// Each name is sought among all the sources, so a query with too many gets one unknown source instead.
    pub fn limit_sources(&mut self, sources: &mut Vec<Source<'t>>, select: Token) {
        if sources.len() > MOST_SOURCES {
            *sources = vec![Source::new("", Table::Unknown)];
            let message = format!("the query reads more than {MOST_SOURCES} tables");
            self.found.problems.push(Problem { span: select.span(), message, is_template: true });
        }
    }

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
            self.note_bare(head, !rest.is_empty(), scope);
            let value = self.take(field, head, is_certain);
            return self.follow(value, rest, is_certain);
        }
        self.touch(None, head);
        // With no `ИЗ`, a field names its table itself.
        if let ([], [name, rest @ ..]) = (scope.sources, rest)
            && let Some(table) = self.temporary_table(head.text)
        {
            let value = self.take(table.field(self.lookup, name.text), *name, true);
            return self.follow(value, rest, true);
        }
        if rest.len() > 1
            && let Some(object) = self.find_object(&parts)
        {
            self.refer(object.clone(), TargetKind::Table, rest[0], true);
            if let [_, view, name, rest @ ..] = rest
                && let Some(table) = Stored::virtual_table(self.lookup, &object, view.text)
            {
                let value = self.take(table.field(self.lookup, name.text), *name, true);
                return self.follow(value, rest, true);
            }
            return self.follow(Value::reference_to(&object), &rest[1..], true);
        }
        if scope.bare == Bare::Field && self.may_miss && !scope.sources.is_empty() {
            self.miss_bare(head, !rest.is_empty(), scope);
        }
        self.follow(Value::unknown(), rest, false)
    }

    /// A name that no source is known to have. One that `has_dot` may be meant as an alias.
    fn miss_bare(&mut self, name: Token, has_dot: bool, scope: &Scope) {
        let lookup = self.lookup;
        let all_lack_it = || scope.outwards().flat_map(|it| it.sources).all(|it| it.table.lacks(lookup, name.text));
        match (scope.outer, scope.sources) {
            _ if has_dot => self.found.unknown_aliases.extend(all_lack_it().then(|| name.span())),
            (None, [Source { table: Table::Stored(only), .. }]) => {
                if matches!(only.field(lookup, name.text), Field::Absent) {
                    self.miss_field(only, name);
                }
            }
            _ if matches!(self.select.clause, Clause::Fields | Clause::Where) && all_lack_it() => {
                self.fault(FaultKind::MissingField, name.span(), format!("no source has the field `{}`", name.text));
            }
            _ => {}
        }
    }

    fn touch(&mut self, source: Option<usize>, name: Token<'t>) {
        if self.select.clause != Clause::Other {
            self.select.touches.push(Touch { clause: self.select.clause, source, name });
        }
    }

    /// Notes which source has a name that stands with no alias. The platform refuses one that two sources have.
    /// Released applications write such a name before a dot, so one that `has_dot` is let pass.
    fn note_bare(&mut self, name: Token<'t>, has_dot: bool, scope: &Scope) {
        if self.select.clause == Clause::Other {
            return;
        }
        let has_it = |at: &usize| scope.sources[*at].table.field(self.lookup, name.text).is_found();
        let having: Vec<usize> = (0..scope.sources.len()).filter(has_it).take(2).collect();
        match having[..] {
            [only] => self.touch(Some(only), name),
            [first, second] if !has_dot && self.select.clause != Clause::Group && scope.bare == Bare::Field => {
                let (first, second) = (scope.sources[first].alias, scope.sources[second].alias);
                let message = format!("both `{first}` and `{second}` have the field `{}`; say whose it is", name.text);
                self.fault(FaultKind::Ambiguous, name.span(), message);
            }
            _ => self.touch(None, name),
        }
    }

    /// `Alias.Field…`. In a text that was not parsed, several tables may have one alias.
    fn through_alias(&mut self, parts: &[Token<'t>], inner: &Scope, may_be_field: bool) -> Option<Value> {
        let [alias, name, ref rest @ ..] = *parts else { return None };
        let scope = inner.outwards().find(|scope| scope.named(alias.text).next().is_some())?;
        let is_certain = scope.named(alias.text).count() == 1;
        let mut result = None;
        for table in scope.named(alias.text) {
            let field = table.field(self.lookup, name.text);
            if matches!(field, Field::Absent) {
                if may_be_field || self.find_bare(alias, scope).is_some() {
                    return None;
                }
                if let Table::Stored(stored) = table {
                    self.miss_field(stored, name);
                } else if is_certain && table.lacks(self.lookup, name.text) {
                    let message = format!("`{}` has no column `{}`", alias.text, name.text);
                    self.fault(FaultKind::MissingColumn, name.span(), message);
                }
            }
            let value = self.take(field, name, is_certain);
            result = Some(self.follow(value, rest, is_certain));
        }
        if let Some(at) = inner.sources.iter().position(|source| equal(source.alias, alias.text)) {
            self.touch(Some(at), name);
        }
        result
    }

    /// The field of the first source that has a name, and whether no other may be meant.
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
                Value { is_guess: !is_certain, ..Value::of_member(member) }
            }
            Field::Derived(mut value) => {
                value.is_guess |= !is_certain;
                for origin in value.origins.iter().filter(|origin| !origin.contains(".StandardAttribute.")) {
                    self.refer(origin.clone(), TargetKind::Field, name, !value.is_guess);
                }
                value
            }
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
            is_certain &= !value.is_guess;
            let (tables, is_open) = value.tables(self.lookup);
            let fields = tables.iter().map(|table| table.field(self.lookup, name.text));
            let mut fields: Vec<Field> = fields.filter(Field::is_found).collect();
            if is_certain && fields.len() > 1 && !is(name.text, REF) {
                let message = format!(
                    "`{}` is read through a value of several types, which joins {} tables; narrow it with ВЫРАЗИТЬ",
                    name.text,
                    fields.len()
                );
                self.fault(FaultKind::CompositeDereference, name.span(), message);
            }
            match (&*tables, fields.len()) {
                ([only], 0) if is_certain && !is_open => self.miss_field(only, name),
                ([_, ..], 0) => self.found.unresolved.push(name.span()),
                _ if is_open && !is(name.text, REF) => self.found.unresolved.push(name.span()),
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
                value.is_open |= other.is_open;
            }
            value.is_open |= is_open;
            if !is_certain {
                value.types.sort_unstable();
                value.types.dedup();
                value.origins.clear();
            }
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
