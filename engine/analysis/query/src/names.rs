//! Finds what one name means: a table, a type or a value.

use std::ops::Range;
use std::sync::Arc;

use gyrfalcon_link::{Lookup, Object};
use gyrfalcon_schema::RootKind;
use gyrfalcon_text::equal;

use crate::clauses::Select;
use crate::stored::{Stored, table_kind};
use crate::tables::{Output, Table, TemporaryTable};
use crate::tokens::{Token, has_hole, is, placeholder};
use crate::value::Value;
use crate::{Action, Fault, FaultKind, FullAnalysis, Reference, Statement, TargetKind, TracedColumn};

/// Gives a temporary table that the text reads and does not make, by its name.
pub type MadeElsewhere<'a> = &'a dyn Fn(&str) -> Option<TemporaryTable>;

pub(crate) struct Resolver<'t, 'l> {
    pub text: &'t str,
    pub lookup: &'l Lookup<'l>,
    pub found: FullAnalysis,
    pub temporary: Vec<(&'t str, Arc<Output>)>,
    pub made_elsewhere: MadeElsewhere<'l>,
    pub select: Select<'t>,
    /// False where a name that the dump lacks may be no mistake.
    pub may_miss: bool,
}

impl<'t, 'l> Resolver<'t, 'l> {
    pub fn new(text: &'t str, lookup: &'l Lookup<'l>) -> Self {
        Self {
            text,
            lookup,
            found: FullAnalysis::default(),
            temporary: Vec::new(),
            made_elsewhere: &|_| None,
            select: Select::default(),
            may_miss: true,
        }
    }

    pub fn finish(mut self) -> FullAnalysis {
        self.found.references.sort_by_key(|reference| reference.span.start);
        self.found.problems.sort_by_key(|problem| problem.span.start);
        self.found.unresolved.sort_by_key(|span| span.start);
        self.found.sources.sort_by_key(|source| source.span.start);
        self.found.faults.sort_by_key(|fault| fault.span.start);
        let last = self.found.statements.iter().rfind(|statement| statement.action == Action::Select);
        self.found.columns = last.iter().flat_map(|last| &last.output.columns).map(TracedColumn::of).collect();
        self.found
    }

    pub fn end_statement(&mut self, span: Range<usize>, action: Action, output: Output) {
        let output = Arc::new(output);
        match &action {
            Action::Make(name) => self.temporary.push((&self.text[name.clone()], output.clone())),
            Action::Append(name) => {
                let name = &self.text[name.clone()];
                // The added rows may hold values of other types.
                if let Some((_, table)) = self.temporary.iter_mut().rfind(|(each, _)| equal(each, name)) {
                    let columns = Arc::make_mut(table).columns.iter_mut().zip(&output.columns);
                    columns.for_each(|(column, added)| column.value.merge(added.value.clone()));
                }
            }
            Action::Select | Action::Drop => {}
        }
        self.found.statements.push(Statement { span, action, output });
    }

    pub fn fault(&mut self, kind: FaultKind, span: Range<usize>, message: String) {
        if self.may_miss {
            self.found.faults.push(Fault { kind, span, message });
        }
    }

    /// A temporary table of this text or of another.
    pub fn temporary_table(&self, name: &str) -> Option<Table> {
        let own = self.temporary.iter().rfind(|(each, _)| equal(each, name)).map(|(_, output)| output.clone());
        own.or_else(|| Some((self.made_elsewhere)(name)?.0)).map(Table::Result)
    }

    pub fn refer(&mut self, target: String, kind: TargetKind, name: Token, is_certain: bool) {
        self.found.references.push(Reference { target, kind, span: name.span(), is_certain, is_missing: false });
    }

    /// Without its configuration, an extension or an external processor may name anything.
    /// And an object whose file is broken may have anything.
    pub fn miss(&mut self, target: String, kind: TargetKind, name: Token) {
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

    pub fn note_placeholder(&mut self, token: Token) {
        if !self.found.problems.iter().any(|problem| problem.is_template) {
            self.found.problems.push(placeholder(token));
        }
    }

    /// The parts of a dotted name, as far as its first placeholder.
    pub fn parts(&mut self, path: Token<'t>) -> Vec<Token<'t>> {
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
        if is(path.text, ["Константы", "Constants"]) {
            return Table::Constants;
        }
        if let Some(table) = (!path.text.contains('.')).then(|| self.temporary_table(path.text)).flatten() {
            return table;
        }
        let parts = self.parts(path);
        let Some(object) = self.object(&parts, TargetKind::Table) else {
            if !has_hole(path.text) && parts.get(1).is_none_or(|_| table_kind(parts[0].text).is_none()) {
                self.found.unknown_tables.push(path.span());
            }
            return Table::Unknown;
        };
        let stored = match parts[2..] {
            _ if has_hole(path.text) => None,
            _ if object.starts_with("ExternalDataSource.") => self.external_table(object, &parts[2..]),
            [] => Some(Stored::of(object)),
            [name] => self.table_under(&object, name),
            [name, view] => {
                self.table_under(&object, name).and_then(|it| Stored::virtual_table(self.lookup, &it.owner, view.text))
            }
            _ => None,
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
        let standard = self.lookup.field(object, name.text).filter(|member| member.kind == "TabularSection");
        let table = standard.map(|section| Stored::of(section.full_name));
        let table = table.or_else(|| Stored::virtual_table(self.lookup, object, name.text));
        if table.is_none() {
            self.miss(format!("{object}.TabularSection.{}", name.text), TargetKind::Table, name);
        }
        table
    }

    /// `ВнешнийИсточникДанных.X.Таблица.Y`, or a cube or its table.
    fn external_table(&mut self, mut full_name: String, parts: &[Token]) -> Option<Stored> {
        let (pairs @ [.., [_, last]], []) = parts.as_chunks::<2>() else { return None };
        for [kind, name] in pairs {
            let kind = gyrfalcon_dump::Kind::find(kind.text)?.name;
            let Some(found) = self.lookup.first::<Object>(&[&full_name, kind, name.text]) else {
                self.miss(format!("{full_name}.{kind}.{}", name.text), TargetKind::Table, *name);
                return None;
            };
            full_name = format!("{full_name}.{kind}.{}", found.value.name);
        }
        self.refer(full_name.clone(), TargetKind::Table, *last, true);
        Some(Stored::of(full_name))
    }
}
