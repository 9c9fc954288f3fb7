//! Walks a statement's tree, and gives each name its scope.

use std::ops::Range;
use std::sync::Arc;

use gyrfalcon_text::{equal, starts_with};

use crate::analysis::{Action, FaultKind};
use crate::clauses::{Clause, Select};
use crate::fields::{Bare, Scope, Source};
use crate::names::Resolver;
use crate::sources::Reading;
use crate::syntax::{Children, Kind, Node};
use crate::tables::{Output, Table};
use crate::tokens::{Tokens, is};
use crate::value::Value;

impl<'t> Resolver<'t, '_> {
    pub(crate) fn statement(&mut self, root: Children<'_, 't>, span: Range<usize>) {
        let Some(node) = root.first() else { return };
        let Some(first) = node.children.first() else { return };
        if node.kind == Kind::Drop {
            self.temporary.retain(|(name, _)| !equal(name, first.token.text));
            return self.end_statement(span, Action::Drop, Output::unknown());
        }
        let into = first.children.find(Kind::Into).and_then(|into| Some((into.token, into.children.first()?.token)));
        let output = self.query(node, None, into.is_some());
        let action = match into {
            Some((clause, name)) if ["Добавить", "Add"].iter().any(|word| starts_with(clause.text, word)) => {
                Action::Append(name.span())
            }
            Some((_, name)) => Action::Make(name.span()),
            None => Action::Select,
        };
        self.end_statement(span, action, output);
    }

    /// The first `ВЫБРАТЬ` of a union names its fields, and the ordering at the end speaks of that one.
    pub(crate) fn query(&mut self, query: Node<'_, 't>, outer: Option<&Scope<'_, 't>>, is_stored: bool) -> Output {
        let around = std::mem::take(&mut self.select);
        let mut first: Option<(Vec<Source>, Output)> = None;
        for select in query.children.iter() {
            let mut sources = Vec::new();
            self.collect_sources(select, Reading { outer, is_stored }, None, &mut sources);
            self.limit_sources(&mut sources, select.token);
            let output = self.one_select(select, &sources, outer, first.as_ref());
            match &mut first {
                Some((_, all)) => self.unite(all, output, select),
                None => first = Some((sources, output)),
            }
        }
        self.select = around;
        self.check_top(query);
        let mut output = first.map(|(_, output)| output).unwrap_or_default();
        let orderings = query.children.iter().flat_map(|it| it.children.iter()).filter(|it| it.kind == Kind::Ordering);
        for ordering in orderings {
            output.spare_names.extend(aliases_of_totals(ordering));
        }
        output
    }

    fn one_select(
        &mut self,
        select: Node<'_, 't>,
        sources: &[Source<'t>],
        outer: Option<&Scope<'_, 't>>,
        first: Option<&(Vec<Source<'t>>, Output)>,
    ) -> Output {
        let is_template = self.found.problems.iter().any(|problem| problem.is_template);
        let bare = if is_template { Bare::FieldOrWord } else { Bare::Field };
        let scope = Scope { outer, ..Scope::of(sources, bare) };
        self.select = Select { clause: Clause::Fields, ..Select::default() };
        let output = self.fields(select, &scope);
        self.select.is_grouped = self.select.has_aggregate;
        let mut end = select.token.start;
        for child in select.children.iter() {
            let gap = std::mem::replace(&mut end, child.token.span().end)..child.token.start;
            self.select.clause = match child.kind {
                Kind::Field | Kind::Into | Kind::Count => continue,
                Kind::From | Kind::Ordering | Kind::Extension => Clause::Other,
                _ => Clause::begun_by(Tokens::new(self.text, gap)).unwrap_or(self.select.clause),
            };
            self.select.is_grouped |= self.select.clause == Clause::Group;
            let (sources, selected) = match (first, child.kind) {
                (Some((sources, output)), Kind::Ordering) => (&sources[..], output),
                _ => (sources, &output),
            };
            self.clause(child, &Scope { sources, ..scope }, selected);
        }
        let seen = std::mem::take(&mut self.select);
        self.check_select(&seen, sources, &output);
        output
    }

    fn unite(&mut self, all: &mut Output, part: Output, select: Node<'_, 't>) {
        let (wanted, given) = (all.columns.len(), part.columns.len());
        if wanted == given && all.is_listed() == part.is_listed() {
            return all.columns.iter_mut().zip(part.columns).for_each(|(all, own)| all.value.merge(own.value));
        }
        if all.is_listed() && part.is_listed() {
            let message = format!("the first part of the union selects {wanted} fields, and this one {given}");
            self.fault(FaultKind::UnequalUnion, select.token.span(), message);
        }
        all.columns.iter_mut().for_each(|column| column.value.merge(Value::unknown()));
    }

    /// `ПЕРВЫЕ 1` and `ПЕРВЫЕ 0` ask whether there are rows, or for the columns alone.
    fn check_top(&mut self, query: Node<'_, 't>) {
        let clauses = || query.children.iter().flat_map(|select| select.children.iter());
        let is_several = |count: &Node| count.token.text.parse::<u64>().is_ok_and(|count| count > 1);
        let Some(count) = clauses().filter(|it| it.kind == Kind::Count).find(is_several) else { return };
        let orders = |clause: Node| {
            let words = ["Упорядочить", "Order", "Автоупорядочивание", "Autoorder"];
            clause.kind == Kind::Ordering && words.iter().any(|word| starts_with(clause.token.text, word))
        };
        if !clauses().any(orders) {
            let message =
                format!("the first {} rows are taken in no order, so they may differ between runs", count.token.text);
            self.fault(FaultKind::TopWithoutOrder, count.token.span(), message);
        }
    }

    fn clause(&mut self, clause: Node<'_, 't>, scope: &Scope<'_, 't>, selected: &Output) {
        match clause.kind {
            Kind::From => clause.children.iter().for_each(|child| self.clause(child, scope, selected)),
            Kind::Ordering | Kind::Extension => {
                self.value(clause, &Scope { selected: Some(selected), bare: Bare::FieldOrWord, ..*scope });
            }
            _ => drop(self.value(clause, scope)),
        }
    }

    /// Operands among operators.
    pub(crate) fn expression<'n>(
        &mut self,
        operands: impl Iterator<Item = Node<'n, 't>>,
        scope: &Scope<'_, 't>,
    ) -> Value {
        let mut operands = operands.filter(|node| !matches!(node.kind, Kind::Alias | Kind::Members));
        let Some(first) = operands.next() else { return Value::default() };
        let mut value = self.value(first, scope);
        let mut end = first.token.span().end;
        // The operator that binds least gives the type, so a comparison anywhere wins.
        let (mut is_condition, mut is_arithmetic, mut is_sum) = (false, false, false);
        for operand in operands {
            let gap = std::mem::replace(&mut end, operand.token.span().end)..operand.token.start;
            match Tokens::new(self.text, gap).next().map_or("", |operator| operator.text) {
                "+" => is_sum = true,
                "-" | "*" | "/" => is_arithmetic = true,
                _ => is_condition = true,
            }
            let next = self.value(operand, scope);
            if !is_condition && value.is_open {
                value = next;
            }
        }
        match () {
            () if is_condition => Value::of_type("Boolean"),
            () if is_arithmetic => Value::of_type("Number"),
            () if is_sum && !value.is_open => Value::of_types(value.types),
            () if is_sum => Value::unknown(),
            () => value,
        }
    }

    pub(crate) fn value(&mut self, node: Node<'_, 't>, scope: &Scope<'_, 't>) -> Value {
        let head = node.children.first();
        let value = match node.kind {
            Kind::Path => return self.path(node.token, scope),
            Kind::Type => return self.type_name(node.token),
            Kind::Parameter => {
                if node.token.text.contains('.') {
                    self.note_placeholder(node.token);
                }
                return Value::unknown();
            }
            Kind::Literal => return Value::of_type(if node.token.text.starts_with('"') { "String" } else { "Number" }),
            Kind::Constant if [["Истина", "True"], ["Ложь", "False"]].iter().any(|it| is(node.token.text, *it)) =>
            {
                return Value::of_type("Boolean");
            }
            Kind::Call => self.call(node, scope),
            Kind::Query => {
                self.query(node, Some(scope), false);
                Value::unknown()
            }
            Kind::Case => {
                let mut either = Value::default();
                for child in node.children.iter() {
                    let value = self.value(child, scope);
                    if child.kind == Kind::Result {
                        either.merge(value);
                    }
                }
                either
            }
            Kind::Nested => self.nested(node, scope),
            Kind::Characteristics => self.characteristics(node),
            Kind::All if head.is_some_and(|alias| scope.named(alias.token.text).next().is_some()) => Value::default(),
            Kind::Source if head.is_some_and(|head| head.kind != Kind::Source) => Value::default(),
            Kind::Inert | Kind::Comma | Kind::Constant | Kind::Count => Value::default(),
            Kind::Extension if scope.bare == Bare::Field => {
                self.value(node, &Scope { bare: Bare::FieldOrWord, ..*scope })
            }
            _ => self.expression(node.children.iter(), scope),
        };
        match node.children.find(Kind::Members) {
            Some(members) => self.members(value, members.token),
            None => value,
        }
    }

    /// `Документ.Товары.(Номенклатура, Количество)`.
    fn nested(&mut self, node: Node<'_, 't>, scope: &Scope<'_, 't>) -> Value {
        let section = node.children.first().filter(|head| !is(head.token.text, ["ПустаяТаблица", "EmptyTable"]));
        let Some(section) = section else { return Value::unknown() };
        let around = std::mem::take(&mut self.select);
        let table = self.path(section.token, scope).tables(self.lookup).0.pop().map_or(Table::Unknown, Table::Stored);
        let sources = [Source::new("", table)];
        self.fields(node, &Scope { outer: Some(scope), ..Scope::of(&sources, Bare::FieldOrWord) });
        self.select = Select { has_nested: true, ..around };
        Value::unknown()
    }

    /// Tables or subqueries, each followed by keywords and the names of its fields.
    fn characteristics(&mut self, node: Node<'_, 't>) -> Value {
        let mut table = Table::Unknown;
        for child in node.children.iter() {
            match child.children.first() {
                Some(query) if query.kind == Kind::Query => {
                    table = Table::Result(Arc::new(self.query(query, None, false)))
                }
                Some(name) => drop(self.type_name(name.token)),
                None if child.token.text.contains('.') => table = self.table(child.token),
                None => {
                    let sources = [Source::new("", table.clone())];
                    self.path(child.token, &Scope::of(&sources, Bare::FieldOrWord));
                }
            }
        }
        Value::default()
    }
}

/// `ИТОГИ` may name columns of its own.
fn aliases_of_totals<'n>(ordering: Node<'n, 'n>) -> impl Iterator<Item = String> {
    let nodes = ordering.children.iter().flat_map(|child| std::iter::once(child).chain(child.children.iter()));
    nodes.filter(|node| node.kind == Kind::Alias).map(|alias| alias.token.text.to_owned())
}
