//! Walks a statement's tree, and gives each name its scope.

use std::rc::Rc;

use gyrfalcon_text::equal;

use crate::Column;
use crate::fields::{Bare, Scope, Source};
use crate::names::Resolver;
use crate::syntax::{Children, Kind, Node};
use crate::tables::{Output, Table, Value};
use crate::tokens::{TYPE, Token, VALUE, Word, has_hole, is};

/// Functions whose result is one of their arguments.
const TRANSPARENT: [Word; 3] = [["ЕстьNULL", "IsNull"], ["Максимум", "Max"], ["Минимум", "Min"]];

/// Functions with a word such as `МЕСЯЦ` among their arguments, and its position.
const WITH_UNIT: [(Word, usize); 4] = [
    (["НачалоПериода", "BeginOfPeriod"], 1),
    (["КонецПериода", "EndOfPeriod"], 1),
    (["ДобавитьКДате", "DateAdd"], 1),
    (["РазностьДат", "DateDiff"], 2),
];

impl<'t> Resolver<'t, '_> {
    pub(crate) fn statement(&mut self, root: Children<'_, 't>) {
        let Some(node) = root.first() else { return };
        let Some(first) = node.children.first() else { return };
        if node.kind == Kind::Drop {
            return self.temporary.retain(|(name, _)| !equal(name, first.token.text));
        }
        let into = first.children.find(Kind::Into).and_then(|into| into.children.first());
        let output = self.query(node, None, into.is_some());
        match into {
            Some(name) => self.temporary.push((name.token.text, Rc::new(output))),
            None => {
                let column = |(name, value): (String, Value)| Column {
                    name,
                    target: value.target,
                    types: if value.is_open { Vec::new() } else { value.types },
                };
                self.found.columns = output.columns.into_iter().map(column).collect();
            }
        }
    }

    /// The first `ВЫБРАТЬ` of a union names its fields, and the ordering at the end speaks of that one.
    fn query(&mut self, query: Node<'_, 't>, outer: Option<&Scope<'_, 't>>, is_stored: bool) -> Output {
        let mut first: Option<(Vec<Source>, Output)> = None;
        for select in query.children.iter() {
            let mut sources = Vec::new();
            self.collect_sources(select, outer, is_stored, &mut sources);
            let is_template = self.found.problems.iter().any(|problem| problem.is_template);
            let bare = if is_template { Bare::FieldOrWord } else { Bare::Field };
            let scope = Scope { outer, ..Scope::of(&sources, bare) };
            let output = self.fields(select, &scope);
            for clause in select.children.iter().filter(|child| !matches!(child.kind, Kind::Field | Kind::Into)) {
                let (sources, selected) = match (&first, clause.kind) {
                    (Some((sources, output)), Kind::Ordering) => (sources, output),
                    _ => (&sources, &output),
                };
                self.clause(clause, &Scope { sources, ..scope }, selected);
            }
            match &mut first {
                Some((_, all)) => all.columns.iter_mut().zip(output.columns).for_each(|(all, own)| all.1.merge(own.1)),
                None => first = Some((sources, output)),
            }
        }
        first.map(|(_, output)| output).unwrap_or_default()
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

    fn collect_sources(
        &mut self,
        parent: Node<'_, 't>,
        outer: Option<&Scope<'_, 't>>,
        is_stored: bool,
        sources: &mut Vec<Source<'t>>,
    ) {
        for node in parent.children.iter() {
            let Some(head) = node.children.first() else { continue };
            let table = match (node.kind, head.kind) {
                (Kind::From | Kind::Extension, _) | (Kind::Source, Kind::Source) => {
                    self.collect_sources(node, outer, is_stored, sources);
                    continue;
                }
                (Kind::Source, Kind::Query) => Table::Result(Rc::new(self.query(head, outer, false))),
                (Kind::Source, Kind::Path) => self.table(head.token),
                (Kind::Source, _) => {
                    // A table of values can only be put into a temporary table, so code replaces any other.
                    if !is_stored {
                        self.note_placeholder(head.token);
                    }
                    Table::Unknown
                }
                _ => continue,
            };
            let alias = node.children.find(Kind::Alias).unwrap_or(head).token;
            if has_hole(alias.text) && !alias.text.starts_with('&') {
                self.note_placeholder(alias);
            }
            if let Some(arguments) = node.children.find(Kind::Arguments) {
                self.parameters(arguments, &table);
            }
            sources.push(Source { alias: alias.text, table });
        }
    }

    /// A virtual table's parameters see its own fields only.
    fn parameters(&mut self, arguments: Node<'_, 't>, table: &Table) {
        let sources = [Source { alias: "", table: table.clone() }];
        let is_periodic = matches!(table, Table::Stored(stored) if stored.is_periodic);
        for mut argument in split(arguments) {
            let is_word = |word: &Node, rest: &[Node]| {
                word.kind == Kind::Path && rest.iter().all(|node| node.kind == Kind::Extension)
            };
            if is_periodic && argument.split_first().is_some_and(|(word, rest)| is_word(word, rest)) {
                argument.remove(0);
            }
            self.expression(argument.into_iter(), &Scope::of(&sources, Bare::Field));
        }
    }

    fn fields(&mut self, parent: Node<'_, 't>, scope: &Scope<'_, 't>) -> Output {
        let mut output = Output::default();
        for field in parent.children.iter().filter(|child| child.kind == Kind::Field) {
            let Some(head) = field.children.first() else { continue };
            if head.kind == Kind::All {
                match head.children.first() {
                    Some(alias) => scope.named(alias.token.text).for_each(|table| output.take_all(table)),
                    None => scope.sources.iter().for_each(|source| output.take_all(&source.table)),
                }
            }
            let mut value = self.value(field, scope);
            if head.token.start != field.token.start {
                value.target = None;
            }
            let name = match (field.children.find(Kind::Alias), head.kind) {
                (_, Kind::All) => continue,
                (Some(alias), _) => alias.token.text.to_owned(),
                (None, Kind::Path) => default_name(head.token, scope),
                (None, _) => String::new(),
            };
            output.push(name, value);
        }
        output
    }

    /// Operands among operators. The result of an operation has no fields.
    fn expression<'n>(&mut self, operands: impl Iterator<Item = Node<'n, 't>>, scope: &Scope<'_, 't>) -> Value {
        let operands = operands.filter(|node| !matches!(node.kind, Kind::Alias | Kind::Members));
        operands.map(|operand| self.value(operand, scope)).reduce(|_, _| Value::default()).unwrap_or_default()
    }

    fn value(&mut self, node: Node<'_, 't>, scope: &Scope<'_, 't>) -> Value {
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
            Kind::Inert | Kind::Comma => Value::default(),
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

    fn call(&mut self, call: Node<'_, 't>, scope: &Scope<'_, 't>) -> Value {
        let (Some(name), Some(arguments)) = (call.children.first(), call.children.find(Kind::Arguments)) else {
            return Value::unknown();
        };
        let name = name.token.text;
        match arguments.children.first().filter(|only| only.kind == Kind::Path) {
            Some(only) if is(name, VALUE) => return self.predefined(only.token),
            Some(only) if is(name, TYPE) => return self.type_name(only.token),
            _ => {}
        }
        let unit = WITH_UNIT.iter().find(|(word, _)| is(name, *word)).map(|(_, position)| *position);
        let mut result = Value::default();
        for (_, mut argument) in split(arguments).into_iter().enumerate().filter(|(at, _)| Some(*at) != unit) {
            let cast = argument.pop_if(|last| last.kind == Kind::Cast);
            let value = self.expression(argument.into_iter(), scope);
            match cast.and_then(|cast| cast.children.find(Kind::Type)) {
                Some(target) => result = self.type_name(target.token),
                None if TRANSPARENT.iter().any(|word| is(name, *word)) => result.merge(value),
                None => {}
            }
        }
        result
    }

    /// `Документ.Товары.(Номенклатура, Количество)`.
    fn nested(&mut self, node: Node<'_, 't>, scope: &Scope<'_, 't>) -> Value {
        let section = node.children.first().filter(|head| !is(head.token.text, ["ПустаяТаблица", "EmptyTable"]));
        let Some(section) = section else { return Value::default() };
        let table = self.path(section.token, scope).tables(self.lookup).0.pop().map_or(Table::Unknown, Table::Stored);
        let sources = [Source { alias: "", table }];
        self.fields(node, &Scope { outer: Some(scope), ..Scope::of(&sources, Bare::FieldOrWord) });
        Value::default()
    }

    /// Tables or subqueries, each followed by keywords and the names of its fields.
    fn characteristics(&mut self, node: Node<'_, 't>) -> Value {
        let mut table = Table::Unknown;
        for child in node.children.iter() {
            match child.children.first() {
                Some(query) if query.kind == Kind::Query => {
                    table = Table::Result(Rc::new(self.query(query, None, false)))
                }
                Some(name) => drop(self.type_name(name.token)),
                None if child.token.text.contains('.') => table = self.table(child.token),
                None => {
                    let sources = [Source { alias: "", table: table.clone() }];
                    self.path(child.token, &Scope::of(&sources, Bare::FieldOrWord));
                }
            }
        }
        Value::default()
    }
}

/// The nodes of each argument.
fn split<'n, 't>(arguments: Node<'n, 't>) -> Vec<Vec<Node<'n, 't>>> {
    let nodes: Vec<Node> = arguments.children.iter().collect();
    nodes.split(|node| node.kind == Kind::Comma).map(<[Node]>::to_vec).collect()
}

/// The platform runs the names after the alias together: `Т.Ссылка.Дата` is `СсылкаДата`.
fn default_name(path: Token, scope: &Scope) -> String {
    let parts = path.parts();
    let has_alias = parts.len() > 1 && scope.named(parts[0].text).next().is_some();
    parts[usize::from(has_alias)..].iter().map(|part| part.text).collect()
}
