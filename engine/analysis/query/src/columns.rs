//! The list of fields after `ВЫБРАТЬ`, and the names of the columns that it gives.

use gyrfalcon_link::{standard_attribute_in_english, standard_attribute_in_russian};

use crate::fields::Scope;
use crate::names::Resolver;
use crate::syntax::{Kind, Node};
use crate::tables::{Output, Selected, Table};
use crate::tokens::{Token, Tokens, has_hole};

impl<'t> Resolver<'t, '_> {
    pub(crate) fn fields(&mut self, parent: Node<'_, 't>, scope: &Scope<'_, 't>) -> Output {
        let mut output = Output::default();
        let mut unnamed = 0;
        for field in parent.children.iter().filter(|child| child.kind == Kind::Field) {
            let Some(head) = field.children.first() else { continue };
            let mut value = self.value(field, scope);
            if head.kind == Kind::All {
                self.take_starred(head, scope, &mut output);
                continue;
            }
            value.is_plain &= head.token.start == field.token.start;
            let alias = field.children.find(Kind::Alias).map(|alias| alias.token);
            let is_alone = head.token.span() == field.token.span();
            let name = match (alias, head.kind) {
                (Some(alias), _) => alias.text.to_owned(),
                (None, Kind::Path) if is_alone => default_name(head.token, scope),
                (None, Kind::Nested) => {
                    head.children.first().map(|it| default_name(it.token, scope)).unwrap_or_default()
                }
                (None, _) => {
                    unnamed += 1;
                    format!("Поле{unnamed}")
                }
            };
            // Code puts any number of fields in place of a lone parameter.
            output.is_open |= has_hole(alias.unwrap_or(field.token).text) && (alias.is_some() || is_alone);
            if alias.is_none() {
                self.note_spare_names(field.token, &name, unnamed, scope, &mut output);
            }
            output.push(Selected { name, span: alias.unwrap_or(field.token).span(), value });
        }
        output
    }

    /// `*` or `Т.*`.
    fn take_starred(&mut self, all: Node<'_, 't>, scope: &Scope<'_, 't>, output: &mut Output) {
        let mut tables: Vec<&Table> = match all.children.first() {
            Some(alias) => scope.named(alias.token.text).collect(),
            None => scope.sources.iter().map(|source| &source.table).collect(),
        };
        if tables.is_empty() {
            tables.push(&Table::Unknown);
        }
        tables.into_iter().for_each(|table| output.take_all(table, &all.token.span()));
    }

    /// The platform does not document how it names a field with no alias, so every likely name is allowed.
    fn note_spare_names(&self, field: Token, name: &str, unnamed: usize, scope: &Scope, output: &mut Output) {
        let mut names = Vec::new();
        if output.position(name).is_some() {
            names.extend((1..=3).map(|number| format!("{name}{number}")));
        }
        if let Some(english) = standard_attribute_in_english(name) {
            names.extend(
                [Some(english), standard_attribute_in_russian("", english)].into_iter().flatten().map(str::to_owned),
            );
        }
        if name.starts_with("Поле") {
            let position = output.columns.len() + 1;
            names.extend([format!("Field{unnamed}"), format!("Поле{position}"), format!("Field{position}")]);
        }
        for word in Tokens::new(self.text, field.span()).filter(|word| word.is_name() || word.text.starts_with('&')) {
            let joined = default_name(word, scope).replace('&', "");
            if joined != name {
                names.extend([format!("{joined}Представление"), format!("{joined}Presentation"), joined]);
            }
            names.extend(word.text.rsplit('.').next().filter(|last| *last != name).map(str::to_owned));
        }
        output.spare_names.extend(names);
    }
}

/// The platform runs the names after the alias together: `Т.Ссылка.Дата` is `СсылкаДата`.
fn default_name(path: Token, scope: &Scope) -> String {
    let parts = path.parts();
    let has_alias = parts.len() > 1 && (scope.sources.is_empty() || scope.named(parts[0].text).next().is_some());
    parts[usize::from(has_alias)..].iter().map(|part| part.text).collect()
}
