//! Names, and what follows them: `А.Б[В].Г()`.

use std::borrow::Cow;

use gyrfalcon_bsl::{Kind, Node, Span};
use gyrfalcon_dump::top_level;

use gyrfalcon_schema::{ReferenceAccess, ReferenceKind};
use gyrfalcon_text::equal;

use super::Walker;
use super::calls::{Invocation, Receiver};
use super::strings::Guess;
use crate::environments::Environments;
use crate::platform::{Group, Term, Word, is_name};
use crate::report::{Notice, Reference};
use crate::scope::{Meaning, Mention, Reached};
use crate::value::Value;

/// The most objects of one method whose fields are matched against its strings and unknown values.
const MOST_NAMED: usize = 32;

/// What is done with a chain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Value,
    Statement,
    /// It is assigned to.
    Target,
}

impl<'a> Walker<'a, '_> {
    pub(super) fn chain(&mut self, chain: Node<'a>, role: Role) -> Value {
        let mut steps = chain.children().peekable();
        let mut value = Value::Unknown;
        let mut is_tracked = false;
        // The steps so far, while they are all names.
        let mut names = Some(Span { start: chain.span().start, end: chain.span().start });
        while let Some(step) = steps.next() {
            let is_word = matches!(step.kind(), Kind::Name | Kind::Member);
            let arguments = steps.next_if(|next| is_word && next.kind() == Kind::Arguments);
            let is_last = steps.peek().is_none();
            let access = if is_last && role == Role::Target { ReferenceAccess::Write } else { ReferenceAccess::Read };
            if self.probe == Some(step.span().start) && is_word {
                let receiver = (step.kind() == Kind::Member).then_some(&value);
                let site = self.site(step.span().start);
                self.sink.notice(site, Notice::Probe { receiver, variables: &self.variables.names });
            }
            (value, is_tracked) = match (step.kind(), arguments) {
                (_, Some(arguments)) => {
                    let text = names.filter(|span| span.end > span.start).map(|span| self.dotted(chain, span));
                    let receiver = Receiver { value: &value, text: text.as_deref(), is_tracked };
                    let receiver = (step.kind() == Kind::Member).then_some(receiver);
                    let result_used = !is_last || role != Role::Statement;
                    (self.call(Invocation { receiver, name: step, arguments, result_used }), true)
                }
                (Kind::Name, None) => self.name(step, Some(chain)),
                (Kind::Member, None) => {
                    (self.member(&value, Word::new(step.text()), step.span().start, access, false), is_tracked)
                }
                (Kind::Index, None) => (self.index(&value, step, access), true),
                _ => (self.value(step), true),
            };
            names = names.filter(|_| is_word && arguments.is_none()).map(|span| Span { end: step.span().end, ..span });
        }
        value
    }

    /// The names in a span of a chain, joined with dots.
    fn dotted(&self, chain: Node<'a>, span: Span) -> Cow<'a, str> {
        let written = span.of(self.scope.source.text);
        if !written.bytes().any(|byte| byte <= b' ') {
            return Cow::Borrowed(written);
        }
        let names = chain.children().take_while(|step| step.span().end <= span.end).map(Node::text);
        Cow::Owned(names.collect::<Vec<_>>().join("."))
    }

    /// A bare name's value, and whether it came through a variable.
    pub(super) fn name(&mut self, node: Node<'a>, chain: Option<Node>) -> (Value, bool) {
        let word = Word::new(node.text());
        let offset = node.span().start;
        let value = match self.variables.get(word) {
            Some(value) => value.clone(),
            None => match self.scope.meaning(word, !self.frame.lacks_context) {
                Meaning::Variable(value) => value,
                Meaning::Attribute(reached) => {
                    self.mention_reached(offset, &reached, ReferenceAccess::Read, true);
                    reached.value
                }
                Meaning::Global(value) => {
                    if !matches!(value, Value::Module(_)) && word.property().is_some_and(|name| !name.on_client) {
                        self.server_only(offset, word.text);
                    }
                    return (value, false);
                }
                Meaning::Undeclared => return (self.undeclared(word, offset, chain), false),
            },
        };
        // A helper takes a document's record sets as a parameter of this name.
        let is_movements = word.term == Term::Movements && value == Value::Unknown;
        (if is_movements { Value::Movements(None) } else { value }, true)
    }

    pub(super) fn server_only(&mut self, offset: u32, name: &str) {
        let is_remote = |environments: Environments| {
            environments.has(Environments::REMOTE) && !self.scope.may_be_thick(environments)
        };
        if self.has_one_side() && self.site(offset).environments.is_some_and(is_remote) {
            self.notice(offset, Notice::ServerOnly(name));
        }
    }

    fn undeclared(&mut self, word: Word<'a>, offset: u32, chain: Option<Node>) -> Value {
        // In a loop a variable may be read above the line that assigns it.
        let binds = |node: Node| {
            matches!(node.kind(), Kind::Assignment | Kind::For | Kind::ForEach)
                && node.children().next().is_some_and(|target| equal(target.text(), word.text))
        };
        let around = self.frame.method.map_or(self.scope.source.root(), |method| method.node);
        let may_be_property =
            !self.scope.is_closed && [Group::FormProperty, Group::ObjectProperty].iter().any(|&it| word.is_in(it));
        let may_be_excluded = || self.scope.lookup.is_excluded(&format!("CommonModule.{}", word.text));
        let is_explained =
            may_be_property || may_be_excluded() || self.frame.loop_depth > 0 && around.descendants().any(binds);
        if !is_explained {
            let site = self.site(offset);
            if site.environments != Some(Environments::NONE) {
                let has_one_member =
                    chain.is_some_and(|it| it.descendant_count() == 2 && it.child(Kind::Member).is_some());
                self.sink.notice(
                    site,
                    Notice::Undeclared { name: word.text, variables: &self.variables.names, has_one_member },
                );
            }
            // Where attributes are known and only the base is not, the name is one of the base's modules.
            let is_module = self.scope.is_closed || matches!(self.scope.this, Value::Module(_) | Value::Manager(_));
            return if chain.is_some() && is_module { Value::Undeclared(word.text.into()) } else { Value::Unknown };
        }
        if word.term == Term::Movements { Value::Movements(None) } else { Value::Unknown }
    }

    fn member(&mut self, of: &Value, word: Word, offset: u32, access: ReferenceAccess, is_quoted: bool) -> Value {
        match of {
            Value::Items if self.scope.is_closed => self.item(word.text, offset),
            Value::Movement { .. }
                if access == ReferenceAccess::Write && matches!(word.term, Term::WriteFlag | Term::Write) =>
            {
                self.written(of, offset);
            }
            Value::Either(all) => return self.member_of_any(all, word, offset, access),
            _ => {}
        }
        let reached = self.scope.member(of, word);
        if matches!(of, Value::Unknown | Value::Nothing | Value::Platform) && self.sink.wants_guesses() {
            self.guesses.push(Guess { key: word.key, offset, access });
        }

        let has_fields = matches!(
            of,
            Value::This | Value::Ref(_) | Value::Object(_) | Value::FormData(_) | Value::Record(_) | Value::Row(_)
        );
        if has_fields && reached.mention.is_none() && reached.value == Value::Unknown && !self.sink.wants_guesses() {
            let is_own = *of == Value::This && self.scope.own_meaning(word).is_some();
            if !is_own && !word.is_in(Group::ObjectProperty) && !word.is_in(Group::FormProperty) {
                let what = "fields that the object or form does not declare: misspelled, or added by code";
                self.notice(offset, Notice::Unconfirmed { what, name: word.text });
            }
        }
        // `Справочники["X"]` is how code names an object that a configuration may lack.
        let is_probe = is_quoted && reached.mention.as_ref().is_some_and(|mention| mention.is_missing);
        self.mention_reached(offset, &reached, access, !is_probe);
        reached.value
    }

    fn member_of_any(&mut self, all: &[Value], word: Word, offset: u32, access: ReferenceAccess) -> Value {
        let mut value = Value::Nothing;
        for each in all {
            let reached = self.scope.member(each, word);
            if reached.mention.as_ref().is_some_and(|mention| !mention.is_missing) {
                self.mention_reached(offset, &reached, access, false);
            }
            value = value.merge(reached.value);
        }
        if value == Value::Unknown && self.sink.wants_guesses() {
            self.guesses.push(Guess { key: word.key, offset, access });
        }
        value
    }

    fn item(&mut self, name: &str, offset: u32) {
        let form = self.scope.source.place.owner.as_deref().unwrap_or_default();
        if !self.scope.lookup.has_form_item(form, name) {
            self.notice(offset, Notice::MissingItem(name));
        }
    }

    fn index(&mut self, of: &Value, step: Node<'a>, access: ReferenceAccess) -> Value {
        let is_literal = step.child(Kind::String).is_some();
        let key = self.next_value(&mut step.children());
        match (key, of) {
            (Value::Text(at), _) if is_literal && is_name(&self.literals[at].value) => {
                let (name, offset) = self.take_literal(at);
                self.member(of, Word::new(&name), offset, access, true)
            }
            (_, Value::Managers(_) | Value::NestedManagers(..)) => {
                self.notice(
                    step.span().start,
                    Notice::Dynamic("the manager is chosen by a computed name, so calls on it have no target"),
                );
                Value::Unknown
            }
            (Value::Text(at), Value::Movements(_)) if !self.literals[at].is_operand => {
                self.scope.member(of, Word::new(&self.literals[at].value)).value
            }
            (_, Value::Movements(_)) if !is_literal => {
                self.notice(
                    step.span().start,
                    Notice::Dynamic("the register is chosen by a computed name, so its movements are not known"),
                );
                Value::Unknown
            }
            _ => of.element(),
        }
    }

    pub(super) fn mention_reached(
        &mut self,
        offset: u32,
        reached: &Reached,
        access: ReferenceAccess,
        is_certain: bool,
    ) {
        if let Some(mention) = &reached.mention {
            self.mention(offset, mention, ReferenceKind::Code, access, is_certain);
        }
    }

    /// A missing target is certain only if nothing suggests that the code expects it to be missing.
    pub(super) fn mention(
        &mut self,
        offset: u32,
        mention: &Mention,
        kind: ReferenceKind,
        access: ReferenceAccess,
        is_certain: bool,
    ) {
        let site = self.site(offset);
        let is_unsure = || {
            !self.scope.is_complete
                || site.environments == Some(Environments::NONE)
                || self.scope.lookup.is_unread(&mention.target)
        };
        let is_required = is_certain && !(mention.is_missing && is_unsure());
        let is_certain = is_required && !(mention.is_missing && self.frame.tests.any);
        self.sink.reference(site, &Reference { mention, kind, access, is_certain, is_required });
        if !mention.is_missing {
            self.remember(&mention.target);
        }
    }

    /// Notes that the method works with an object, and with a tabular section if the name is in one.
    pub(super) fn remember(&mut self, full_name: &str) {
        let object = top_level(full_name);
        let section = full_name[object.len()..]
            .strip_prefix(".TabularSection.")
            .map(|rest| &full_name[..full_name.len() - rest.find('.').map_or(0, |dot| rest.len() - dot)]);
        let has_fields = !["Enum.", "Common", "Subsystem.", "Role.", "StyleItem.", "Constant."]
            .iter()
            .any(|kind| object.starts_with(kind));
        for owner in [object].into_iter().chain(section).filter(|_| has_fields) {
            if self.named.len() < MOST_NAMED && !self.named.iter().chain(&self.subjects).any(|known| **known == *owner)
            {
                self.named.push(owner.into());
            }
        }
    }

    /// Reports that the data behind a value is written.
    pub(super) fn written(&mut self, value: &Value, offset: u32) {
        self.report_write(value, offset, value.alternatives().len() == 1);
    }

    pub(super) fn report_write(&mut self, value: &Value, offset: u32, is_certain: bool) {
        let own_document = self.scope.source.place.object().filter(|object| object.starts_with("Document."));
        for each in value.alternatives() {
            let (target, document) = match if *each == Value::This { &self.scope.this } else { each.plain() } {
                Value::Movement { register, document } => (register, document.as_deref().or(own_document)),
                Value::RecordSet(owner) | Value::Record(owner) | Value::Object(owner) | Value::Manager(owner) => {
                    (owner, own_document)
                }
                _ => continue,
            };
            if !self.scope.exists(target) {
                continue;
            }
            let mention = Mention { target: target.clone(), is_missing: false };
            self.mention(offset, &mention, ReferenceKind::Code, ReferenceAccess::Write, is_certain);
            if target.split('.').next().is_some_and(|kind| kind.ends_with("Register")) {
                self.notice(
                    offset,
                    Notice::Movement { register: target, document, is_posting: matches!(each, Value::Movement { .. }) },
                );
            }
        }
    }
}
