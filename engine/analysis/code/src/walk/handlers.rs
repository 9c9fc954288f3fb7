//! Methods that are named in strings: callbacks, background jobs and update handlers.

use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_schema::{CallFault, CallKind, Resolution};
use gyrfalcon_text::starts_with;

use super::Walker;
use super::calls::{ALTERNATIVE, NAMED, TRACKED, reported};
use crate::platform::{Term, Word, is_name};
use crate::report::{Call, Notice, Site};
use crate::scope::Target;
use crate::types::{Type, Variant};

/// Confidence in a string that spells a method, when nothing shows that it is run.
const SPELLED: u32 = 50;

/// A way to name a method.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Notification,
    Idle,
    Action,
    Event,
    Run,
    Executed,
    Update,
    Spelled,
}

impl Way {
    fn describe(self) -> (CallKind, u32, &'static str) {
        match self {
            Self::Notification => (CallKind::Callback, NAMED, "a notification handler"),
            Self::Idle => (CallKind::Callback, NAMED, "an idle handler"),
            Self::Action => (CallKind::Callback, TRACKED, "an action of a form item or command"),
            Self::Event => (CallKind::Callback, NAMED, "a handler of an object's event"),
            Self::Run => (CallKind::ByName, TRACKED, "a background job or a method run by name"),
            Self::Executed => (CallKind::ByName, TRACKED, "a call in a string that is executed"),
            Self::Update => (CallKind::ByName, TRACKED, "an update handler"),
            Self::Spelled => (CallKind::ByName, SPELLED, "a string that spells the method"),
        }
    }
}

impl<'a> Walker<'a, '_> {
    fn report_named(
        &mut self,
        site: Site,
        way: Way,
        (receiver, name): (Option<&str>, &str),
        target: &Target,
        is_sure: bool,
    ) {
        let (kind, confidence, reason) = way.describe();
        let confidence = match &target.callee {
            None => 0,
            Some(_) if is_sure => confidence,
            Some(_) => confidence.min(ALTERNATIVE),
        };
        let is_hidden =
            way == Way::Notification && target.callee.as_ref().is_some_and(|callee| !callee.method.is_export);
        let fault = target.fault.or(is_hidden.then_some(CallFault::NotExported)).filter(|_| is_sure && site.is_sound);
        let effect = None;
        let is_guarded = None;
        let arguments = None;
        let call = Call {
            receiver,
            receiver_type: None,
            name,
            target,
            kind,
            confidence,
            reason,
            fault,
            effect,
            is_guarded,
            arguments,
            result_used: false,
        };
        self.sink.call(site, &call);
    }

    /// Reports the handler that each literal of a value names, as `find` resolves it.
    fn named_by(&mut self, way: Way, offset: u32, name: &Type, find: impl Fn(&Self, Word) -> Vec<Target>) {
        if name.variants().iter().any(|each| !matches!(each, Variant::Text(_) | Variant::Undefined)) {
            self.notice(offset, Notice::Dynamic("the handler's name is computed, so the call has no target"));
        }
        for at in name.texts() {
            let text = self.literals[at].value.clone();
            let name = text.trim();
            let site = self.literals[at].site;
            let targets = if is_name(name) { find(self, Word::new(name)) } else { Vec::new() };
            for target in &targets {
                // One variable may name a handler for several calls.
                if self.literals[at].is_handler_of.replace(offset).is_none_or(|first| first == offset) {
                    self.report_named(site, way, (None, name), target, targets.len() == 1);
                }
                self.take_literal(at);
            }
        }
    }

    fn handlers_on(&self, host: &Type, word: Word) -> Vec<Target> {
        let as_handler = |(_, target): (_, Target)| match target.resolution {
            Resolution::PlatformMethod => Target::open(),
            _ if host.variants().len() > 1 => Target { fault: None, ..target },
            _ => target,
        };
        reported(&self.scope.targets(host, word)).iter().cloned().map(as_handler).collect()
    }

    /// `Новый ОписаниеОповещения(Имя, Модуль, Параметры, ИмяОбработчикаОшибки, МодульОбработчикаОшибки)`.
    pub(super) fn callbacks(&mut self, offset: u32, arguments: &[&Type]) {
        for first in [0, 3] {
            if let Some([name, host]) = arguments.get(first..first + 2).filter(|pair| !pair[1].is_undefined()) {
                self.named_by(Way::Notification, offset, name, |walker, word| walker.handlers_on(host, word));
            }
        }
    }

    /// A call that attaches or runs a method by its bare name.
    pub(super) fn handler_call(&mut self, term: Term, offset: u32, on: &Type, arguments: &[&Type], is_ours: bool) {
        match (term, arguments) {
            (Term::RunOnObject, [host, name, ..]) => {
                self.named_by(Way::Run, offset, name, |walker, word| walker.handlers_on(host, word));
            }
            _ if is_ours => {}
            (Term::AttachIdleHandler | Term::AttachGlobalHandler, [name, ..]) if *on.only() == Variant::This => {
                self.named_by(Way::Idle, offset, name, |Walker { scope, .. }, word| {
                    let own = || scope.own_method(word);
                    let found = if scope.is_form() {
                        own().or_else(|| scope.global_method(word))
                    } else {
                        scope.global_method(word).or_else(own)
                    };
                    vec![found.unwrap_or_else(|| scope.missing("neither the form nor a global module has the handler"))]
                });
            }
            (Term::AttachIdleHandler, [name, ..]) | (Term::AttachChangeHandler, [_, name, ..]) => {
                self.named_by(Way::Idle, offset, name, |walker, word| walker.handlers_on(on, word));
            }
            (Term::SetAction, [_, name]) => {
                self.named_by(Way::Action, offset, name, |walker, word| vec![walker.action(word)])
            }
            _ => {}
        }
    }

    /// Outside a form's module, the form that an item belongs to is not known.
    fn action(&self, word: Word) -> Target {
        if self.scope.is_form() { self.scope.method(&Variant::This, word) } else { Target::open() }
    }

    /// `Новый Действие("…")`, which binds a procedure of the form that it is given to.
    pub(super) fn new_action(&mut self, offset: u32, arguments: &[&Type]) {
        let [name] = arguments else { return };
        self.named_by(Way::Action, offset, name, |walker, word| {
            vec![walker.scope.own_method(word).filter(|_| walker.scope.is_form()).unwrap_or_else(Target::open)]
        });
    }

    /// `Команда.Действие = "…"` and `Обработчик.Процедура = "…"`.
    pub(super) fn handler_property(&mut self, term: Term, value: &Type) {
        for at in value.texts() {
            match term {
                Term::UpdateHandler => {
                    self.named_by_path(at, Way::Update);
                }
                // Any structure may have a field of this name, so only a method or the usual prefix makes it a handler.
                Term::Action => self.named_by(
                    Way::Action,
                    self.literals[at].site.offset,
                    &Variant::Text(at).into(),
                    |walker, word| {
                        let is_marked =
                            starts_with(word.text, "Подключаемый_") || starts_with(word.text, "Attachable_");
                        Some(walker.action(word))
                            .filter(|target| target.callee.is_some() || is_marked)
                            .into_iter()
                            .collect()
                    },
                ),
                _ => {}
            }
        }
    }

    /// A call whose first or second argument is the path of the method to run.
    pub(super) fn run_by_path(&mut self, offset: u32, arguments: &[&Type]) {
        let literals: Vec<usize> = arguments.iter().take(2).flat_map(|argument| argument.texts()).collect();
        if literals.into_iter().filter(|&at| self.named_by_path(at, Way::Run)).count() == 0 {
            self.notice(
                offset,
                Notice::Dynamic("the name of the method to run is computed, so the call has no target"),
            );
        }
    }

    /// `Выполнить` and `Вычислить`.
    pub(super) fn dynamic_code(&mut self, offset: u32, code: &Type) {
        self.notice(offset, Notice::Dynamic("code is made at run time, so the calls in it are not known"));
        for at in code.texts() {
            self.named_by_path(at, Way::Executed);
        }
    }

    /// A string that nothing is seen to run.
    pub(super) fn spelled_method(&mut self, at: usize) {
        self.named_by_path(at, Way::Spelled);
    }

    /// A string that nothing is seen to run, and that names an exported procedure of this form or object.
    pub(super) fn spelled_own_method(&mut self, at: usize) {
        let text = self.literals[at].value.clone();
        let site = self.literals[at].site;
        let source = self.scope.source;
        let word = Word::new(&text);
        let is_other_export = |&at: &usize| source.outline.methods[at].is_export && Some(at) != site.method;
        if source.methods_named(word.key).iter().any(is_other_export)
            && !self.literals[at].is_key
            // One word is as likely a title.
            && text.chars().skip(1).any(char::is_uppercase)
            && let Some(target) = self.scope.own_method(word)
            && target.callee.as_ref().is_some_and(|callee| !callee.method.is_function)
        {
            self.take_literal(at);
            self.report_named(site, Way::Spelled, (None, &text), &target, true);
        }
    }

    /// Whether the literal is the path of a method.
    fn named_by_path(&mut self, at: usize, way: Way) -> bool {
        let text = self.literals[at].value.clone();
        let site = self.literals[at].site;
        let path = text.split('(').next().unwrap_or_default();
        let path = if way == Way::Executed { path.rsplit('=').next().unwrap_or(path) } else { path }.trim();
        let Some((on, name)) = self.scope.method_by_path(path) else { return false };
        let target = self.scope.method(&on, Word::new(name));
        if way == Way::Executed && target.callee.is_none() {
            return false;
        }
        // A method that spells its own name, or that of one it calls outright, does so for a message or a log.
        let is_other = target.callee.as_ref().is_some_and(|callee| callee.own.is_none() || callee.own != site.method);
        let is_called = || target.callee.as_ref().is_some_and(|callee| self.called.contains(&callee.id));
        if way == Way::Spelled && (!is_other || is_called()) {
            return false;
        }
        if !self.literals[at].is_taken {
            self.take_literal(at);
            self.report_named(site, way, (path.rsplit_once('.').map(|(receiver, _)| receiver), name), &target, true);
        }
        true
    }

    /// `ДобавитьОбработчик Источник.Событие, Обработчик`.
    pub(super) fn event_handler(&mut self, node: Node<'a>) {
        let mut parts = node.children();
        self.next_value(&mut parts);
        let Some(handler) = parts.next() else { return };
        let (host, name) = match handler.children().collect::<Vec<_>>()[..] {
            [] if handler.kind() == Kind::Name => (Variant::This.into(), handler),
            [head, name] if name.kind() == Kind::Member => (self.value(head).clone(), name),
            _ => {
                self.value(handler);
                return;
            }
        };
        if node.kind() == Kind::AddHandler {
            for target in self.handlers_on(&host, Word::new(name.text())) {
                self.report_named(self.site(name.span().start), Way::Event, (None, name.text()), &target, true);
            }
        }
    }
}
