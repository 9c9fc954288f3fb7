//! Strings: the queries and the metadata that they spell. What no call has explained is judged when the method ends.

use std::borrow::Cow;

use gyrfalcon_bsl::{Node, string_offsets, string_value};
use gyrfalcon_schema::{ReferenceAccess, ReferenceKind};

use super::{Tests, UNDEFINED, Walker};
use crate::platform::{Term, is_name, key};
use crate::report::{Notice, Query, Reference, Site};
use crate::scope::Mention;
use crate::types::{Type, Variant};

/// Longer strings are neither names nor lists of them.
const LONGEST_LIST: usize = 4096;

pub(super) struct Literal<'a> {
    pub written: &'a str,
    pub value: Cow<'a, str>,
    pub site: Site,
    /// Whether its meaning is settled.
    pub is_taken: bool,
    /// Whether it is joined to other text, compared or shown, and so not run.
    pub is_operand: bool,
    /// Whether it is joined to other text, and so may be a part of a name.
    pub is_joined: bool,
    /// Whether it is the first argument of a method of the platform's, as a key or the name of a column is.
    pub is_key: bool,
    pub tests: Tests,
    /// The offset of the first call that took it as a handler's name.
    pub is_handler_of: Option<u32>,
}

/// A name after a dot, on a value whose type is not known.
pub(super) struct Guess {
    pub key: u64,
    pub offset: u32,
    pub access: ReferenceAccess,
}

impl<'a> Literal<'a> {
    pub fn new(node: Node<'a>, site: Site) -> Self {
        Self {
            written: node.text(),
            value: string_value(node.text()),
            site,
            is_taken: false,
            is_operand: false,
            is_joined: false,
            is_key: false,
            tests: Tests::default(),
            is_handler_of: None,
        }
    }
}

impl<'a> Walker<'a, '_> {
    /// Notes the loops and tests that a literal stands in.
    pub(super) fn literal(&mut self, node: Node<'a>) {
        if let &Variant::Text(at) = self.inferred.value(node).only() {
            self.literals[at].site.loop_depth = self.frame.loop_depth;
            self.literals[at].tests = self.frame.tests;
        }
    }

    /// Settles a literal, and gives its value and offset.
    pub(super) fn take_literal(&mut self, at: usize) -> (Cow<'a, str>, u32) {
        let literal = &mut self.literals[at];
        literal.is_taken = true;
        (literal.value.clone(), literal.site.offset)
    }

    pub(super) fn mark_operand(&mut self, value: &Type) {
        value.texts().for_each(|at| self.literals[at].is_operand = true);
    }

    /// A call whose first argument names metadata of a known kind.
    pub(super) fn typed_strings(&mut self, term: Term, offset: u32, on: &Variant, arguments: &[&Type], is_ours: bool) {
        let first = arguments.first().copied().unwrap_or(UNDEFINED);
        let is_test = matches!(
            (term, on),
            (Term::SubsystemExists | Term::FindByFullName, _) | (Term::Find, Variant::MetadataList(..))
        );
        self.frame.tests.any |= is_test;
        match term {
            Term::Localise => return first.texts().for_each(|at| self.literals[at].is_taken = true),
            Term::Message => return arguments.iter().for_each(|argument| self.mark_operand(argument)),
            Term::CommonModule | Term::ManagerByName | Term::ManagerByRef
                if !matches!(first.only(), Variant::Text(_)) =>
            {
                self.notice(
                    offset,
                    Notice::Dynamic("the module is chosen at run time, so calls on it may have no target"),
                );
            }
            _ => {}
        }
        for at in first.texts() {
            if self.literals[at].is_taken || self.literals[at].value.len() > LONGEST_LIST {
                continue;
            }
            for mention in self.spelled(term, on, &self.literals[at].value, is_ours) {
                // Such calls ask whether the thing exists; and a variable may have been changed by reference.
                let is_probe = is_test
                    || term == Term::CommonModule
                    || is_ours && term != Term::IsInRole
                    || self.literals[at].site.offset < offset;
                self.frame.tests.found_absent |= is_test && mention.is_missing;
                let (_, offset) = self.take_literal(at);
                self.mention(
                    offset,
                    &mention,
                    ReferenceKind::Code,
                    ReferenceAccess::Read,
                    !(is_probe && mention.is_missing),
                );
            }
        }
    }

    fn spelled(&self, term: Term, on: &Variant, text: &str, is_ours: bool) -> Vec<Mention> {
        let scope = self.scope;
        let is_global = *on == Variant::This && !is_ours;
        let items = || text.split(',').map(str::trim);
        let object = |kind, name| is_name(name).then(|| scope.object(None, kind, name));
        let mention = match (term, on) {
            (Term::Type | Term::TypeDescription, _) if is_global => {
                return items().filter_map(|it| scope.type_by_name(it)).collect();
            }
            (Term::IsInRole, _) => return items().filter_map(|name| object("Role", name)).collect(),
            (Term::PredefinedValue, _) if is_global => {
                scope.predefined_by_name(text).and_then(|reached| reached.mention)
            }
            (Term::OpenForm | Term::GetForm, _) => scope.form_by_name(on, text),
            (Term::GetTemplate, _) if !is_ours => scope.element_of(on, "Template", text),
            (Term::GetCommonForm, _) if is_global => object("CommonForm", text),
            (Term::GetCommonTemplate, _) if is_global => object("CommonTemplate", text),
            (Term::GetOption, _) if !is_ours => object("FunctionalOption", text),
            (Term::SubsystemExists, _) => scope.subsystem_by_name(text),
            (Term::CommonModule, _) => object("CommonModule", text).or_else(|| scope.object_by_name(text)),
            (Term::ManagerByName | Term::FindByFullName, _) => scope.object_by_name(text),
            (Term::Find, Variant::MetadataList(kind, parent)) if is_name(text) => {
                scope.listed(kind, parent.as_deref(), text).mention
            }
            _ => None,
        };
        mention.into_iter().collect()
    }

    /// Reports what the method's remaining strings and fields of unknown values are, or may be.
    pub(super) fn report_strings(&mut self) {
        let mut words = Vec::new();
        for at in 0..self.literals.len() {
            let literal = &self.literals[at];
            if literal.is_taken || literal.value.len() < 2 {
                continue;
            }
            if gyrfalcon_query::looks_like_query(&literal.value) {
                self.query(at);
            } else if self.sink.wants_guesses() && literal.value.len() <= LONGEST_LIST {
                self.guess_string(at, &mut words);
            }
        }
        if words.is_empty() && self.guesses.is_empty() {
            return;
        }
        self.remember_documented();
        let owners: Vec<_> =
            self.subjects.iter().chain(&self.named).map(|owner| (owner, self.scope.fields(owner))).collect();
        let strings = words.iter().map(|word| (word, ReferenceKind::String));
        for (guess, kind) in strings.chain(self.guesses.iter().map(|guess| (guess, ReferenceKind::Code))) {
            for field in
                owners.iter().filter_map(|(owner, fields)| self.scope.lookup.field(owner, fields.get(&guess.key)?))
            {
                let mention = &Mention { target: field.full_name.into(), is_missing: false };
                self.sink.reference(
                    self.site(guess.offset),
                    &Reference { mention, kind, access: guess.access, is_certain: false, is_required: false },
                );
            }
        }
    }

    /// Notes the objects whose types the method's comment names, as it does for parameters.
    fn remember_documented(&mut self) {
        let doc = self.frame.method.and_then(|method| method.doc).map_or("", |doc| doc.of(self.scope.source.text));
        let is_typed =
            |dot: &usize| ["Ссылка", "Объект", "Ref", "Object"].iter().any(|suffix| doc[..*dot].ends_with(suffix));
        for dot in doc.match_indices('.').map(|(dot, _)| dot).filter(is_typed) {
            let start = doc[..dot].trim_end_matches(char::is_alphabetic).len();
            let rest = doc[dot + 1..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
            if let Some(mention) =
                self.scope.type_by_name(&doc[start..doc.len() - rest.len()]).filter(|it| !it.is_missing)
            {
                self.remember(&mention.target);
            }
        }
    }

    fn query(&mut self, at: usize) {
        let literal = &self.literals[at];
        let offsets = string_offsets(literal.written);
        let offset_of = |at: usize| literal.site.offset + offsets.in_literal(at) as u32;
        let query = Query {
            text: &literal.value,
            offset_of: &offset_of,
            is_edited: literal.is_operand,
            is_guarded: literal.tests.any,
            is_optional: literal.tests.found_absent,
        };
        for reference in self.sink.query(literal.site, &query).references.iter().filter(|it| !it.is_missing) {
            self.remember(&reference.target);
        }
    }

    /// A string may be a method's path, a full name, or a list of names of fields, which go to `words`.
    fn guess_string(&mut self, at: usize, words: &mut Vec<Guess>) {
        let text = self.literals[at].value.clone();
        let has_dot = text.contains('.');
        if has_dot && !self.literals[at].is_operand {
            self.spelled_method(at);
        } else if !self.literals[at].is_operand && matches!(self.scope.this, Variant::Form(_) | Variant::Object(_)) {
            self.spelled_own_method(at);
        }
        let Literal { written, site, is_taken, is_joined, .. } = self.literals[at];
        if is_taken || !text.split([',', '.']).map(str::trim).all(|part| part.is_empty() || is_name(part)) {
            return;
        }
        let offsets = string_offsets(written);
        for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let offset = site.offset + offsets.in_literal(item.as_ptr() as usize - text.as_ptr() as usize) as u32;
            if let Some(fields) = (has_dot && !is_joined).then(|| self.scope.data_path(item)).flatten() {
                for field in &fields {
                    self.mention(offset, field, ReferenceKind::String, ReferenceAccess::Read, true);
                }
                continue;
            }
            let full_name = has_dot.then(|| self.scope.object_by_name(item).or_else(|| self.scope.type_by_name(item)));
            match full_name.flatten().filter(|mention| !mention.is_missing) {
                Some(mention) => self.mention(offset, &mention, ReferenceKind::String, ReferenceAccess::Read, false),
                None => words.extend(item.split('.').map(|name| Guess {
                    key: key(name),
                    offset,
                    access: ReferenceAccess::Read,
                })),
            }
        }
    }
}
