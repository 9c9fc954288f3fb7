//! Names, and what follows them: `А.Б[В].Г()`.

use std::borrow::Cow;

use gyrfalcon_bsl::{Kind, Node, Span};
use gyrfalcon_dump::top_level;
use gyrfalcon_schema::{ReferenceAccess, ReferenceKind};

use super::calls::{Invocation, Receiver};
use super::strings::Guess;
use super::{UNKNOWN, Walker};
use crate::environments::Environments;
use crate::infer::{MemberUse, Sense};
use crate::platform::{Term, Word};
use crate::report::{Notice, Reference};
use crate::scope::Mention;
use crate::types::{Trust, Type, Variant};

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

impl<'a, 's> Walker<'a, 's> {
    pub(super) fn chain(&mut self, chain: Node<'a>, role: Role) {
        let mut steps = chain.children().peekable();
        let mut value = UNKNOWN;
        let mut is_tracked = false;
        // The steps so far, while they are all names.
        let mut names = Some(Span { start: chain.span().start, end: chain.span().start });
        while let Some(step) = steps.next() {
            let is_word = matches!(step.kind(), Kind::Name | Kind::Member);
            let arguments = steps.next_if(|next| is_word && next.kind() == Kind::Arguments);
            let is_last = steps.peek().is_none();
            let access = if is_last && role == Role::Target { ReferenceAccess::Write } else { ReferenceAccess::Read };
            if self.probe == Some(step.span().start) && is_word {
                let receiver = (step.kind() == Kind::Member).then_some(value);
                let site = self.site(step.span().start);
                self.sink.notice(site, Notice::Probe { receiver, variables: self.inferred.variables_at(site.offset) });
            }
            is_tracked = match (step.kind(), arguments, &self.inferred.fact(step).sense) {
                (_, Some(arguments), _) => {
                    let text = names.filter(|span| span.end > span.start).map(|span| self.dotted(chain, span));
                    let receiver = Receiver { value, text: text.as_deref(), is_tracked };
                    let receiver = (step.kind() == Kind::Member).then_some(receiver);
                    let result_used = !is_last || role != Role::Statement;
                    self.call(Invocation { receiver, name: step, arguments, result_used });
                    true
                }
                (Kind::Name, ..) => self.name(step, Some(chain)),
                (Kind::Member, _, Sense::Member(found)) => {
                    self.member(value, self.inferred.word(step), found, step.span().start, access, false);
                    is_tracked
                }
                (Kind::Index, ..) => {
                    self.index(value, step, access);
                    true
                }
                _ => {
                    self.value(step);
                    true
                }
            };
            value = self.inferred.value(step);
            names = names.filter(|_| is_word && arguments.is_none()).map(|span| Span { end: step.span().end, ..span });
        }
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

    /// Reports a bare name, and says whether its value came through a variable.
    pub(super) fn name(&mut self, node: Node<'a>, chain: Option<Node>) -> bool {
        let fact = self.inferred.fact(node);
        let offset = node.span().start;
        match &fact.sense {
            Sense::Attribute(mention) => self.mention_in_code(offset, mention.as_ref(), ReferenceAccess::Read, true),
            Sense::Global => {
                let word = self.inferred.word(node);
                if !matches!(fact.value.only(), Variant::Module(_))
                    && word.property().is_some_and(|name| !name.on_client)
                {
                    self.server_only(offset, word.text);
                }
            }
            Sense::Undeclared => self.undeclared(self.inferred.word(node), offset, chain),
            _ => {}
        }
        !matches!(fact.sense, Sense::Global | Sense::Undeclared)
    }

    pub(super) fn server_only(&mut self, offset: u32, name: &str) {
        let is_remote = |environments: Environments| {
            environments.has(Environments::REMOTE) && !self.scope.may_be_thick(environments)
        };
        if self.has_one_side() && self.site(offset).environments.is_some_and(is_remote) {
            self.notice(offset, Notice::ServerOnly(name));
        }
    }

    fn undeclared(&mut self, word: Word<'a>, offset: u32, chain: Option<Node>) {
        let site = self.site(offset);
        if !self.scope.may_be_unseen(word) && site.environments != Some(Environments::NONE) {
            let has_one_member = chain.is_some_and(|it| it.descendant_count() == 2 && it.child(Kind::Member).is_some());
            let variables = self.inferred.variables_at(offset);
            self.sink.notice(site, Notice::Undeclared { name: word.text, variables, has_one_member });
        }
    }

    fn member(
        &mut self,
        of: &Type,
        word: Word,
        found: &MemberUse,
        offset: u32,
        access: ReferenceAccess,
        is_quoted: bool,
    ) {
        match of.only() {
            Variant::FormItems(form)
                if self.scope.is_closed && self.scope.source.place.owner.as_deref() == Some(form) =>
            {
                self.item(word.text, offset)
            }
            Variant::Movement { .. }
                if access == ReferenceAccess::Write && matches!(word.term, Term::WriteFlag | Term::Write) =>
            {
                self.written(of, offset);
            }
            _ => {}
        }
        let is_vague = |each: &Variant| each.is_unknown() || matches!(each, Variant::Platform(_) | Variant::Built(..));
        if found.mentions.is_empty()
            && found.property.is_none()
            && self.sink.wants_guesses()
            && of.variants().iter().any(is_vague)
        {
            self.guesses.push(Guess { key: word.key, offset, access });
        }
        self.check_property(of, word, found, offset);
        let access = if found.is_copy { ReferenceAccess::Read } else { access };
        for mention in &found.mentions {
            // `Справочники["X"]` is how code names an object that a configuration may lack.
            let is_probe = mention.is_missing && (is_quoted || of.trust != Trust::Sure);
            self.mention_in_code(offset, Some(mention), access, found.is_certain && !is_probe);
        }
    }

    fn item(&mut self, name: &str, offset: u32) {
        let form = self.scope.source.place.owner.as_deref().unwrap_or_default();
        if !self.scope.lookup.has_form_item(form, name) {
            self.notice(offset, Notice::MissingItem(name));
        }
    }

    fn index(&mut self, of: &Type, step: Node<'a>, access: ReferenceAccess) {
        let is_literal = step.child(Kind::String).is_some();
        let key = self.next_value(&mut step.children());
        let computed = match (&self.inferred.fact(step).sense, key.only(), of.only()) {
            (Sense::Member(found), &Variant::Text(at), _) if is_literal => {
                let (name, offset) = self.take_literal(at);
                return self.member(of, Word::new(&name), found, offset, access, true);
            }
            (Sense::Member(_), ..) => return,
            (_, _, Variant::Managers(_) | Variant::NestedManagers(..)) => {
                "the manager is chosen by a computed name, so calls on it have no target"
            }
            (_, _, Variant::Movements(_)) if !is_literal => {
                "the register is chosen by a computed name, so its movements are not known"
            }
            _ => return,
        };
        self.notice(step.span().start, Notice::Dynamic(computed));
    }

    pub(super) fn mention_in_code(
        &mut self,
        offset: u32,
        mention: Option<&Mention>,
        access: ReferenceAccess,
        is_certain: bool,
    ) {
        if let Some(mention) = mention {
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
            if self.named.len() < MOST_NAMED && !self.named.iter().chain(self.subjects).any(|known| **known == *owner) {
                self.named.push(owner.into());
            }
        }
    }

    /// Reports that the data behind a value is written.
    pub(super) fn written(&mut self, value: &Type, offset: u32) {
        self.report_write(value, offset, value.variants().len() == 1 && value.trust != Trust::Guess);
    }

    pub(super) fn report_write(&mut self, value: &Type, offset: u32, is_certain: bool) {
        let own_document = self.scope.source.place.object().filter(|object| object.starts_with("Document."));
        for each in value.variants() {
            let (target, document) = match if *each == Variant::This { &self.scope.this } else { each.plain() } {
                Variant::Movement { register, document } => (register, document.as_deref().or(own_document)),
                Variant::RecordSet(owner)
                | Variant::Record(owner)
                | Variant::Object(owner)
                | Variant::Manager(owner) => (owner, own_document),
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
                    Notice::Movement {
                        register: target,
                        document,
                        is_posting: matches!(each, Variant::Movement { .. }),
                    },
                );
            }
        }
    }
}
