//! Calls that are written as calls.

use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_link::Recorder;
use gyrfalcon_platform::api::ty;
use gyrfalcon_schema::{CallEffect, CallFault, CallKind, Resolution};
use gyrfalcon_text::{equal, fold, starts_with};

use super::{UNDEFINED, Walker};
use crate::environments::Environments;
use crate::infer::Sense;
use crate::platform::{Term, Word};
use crate::report::{Call, Notice, Site};
use crate::scope::{Callee, Target};
use crate::types::{Origin, Trust, Type, Variant};

/// Confidence, in hundredths, in a target that the code names outright.
pub(super) const NAMED: u32 = 100;
/// In one that came through a variable, a result or a string that is run.
pub(super) const TRACKED: u32 = 90;
/// In one of several that a variable may hold.
pub(super) const ALTERNATIVE: u32 = 60;

#[derive(Clone, Copy)]
pub(super) struct Receiver<'r> {
    pub value: &'r Type,
    pub text: Option<&'r str>,
    pub is_tracked: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Invocation<'a, 'r> {
    pub receiver: Option<Receiver<'r>>,
    pub name: Node<'a>,
    pub arguments: Node<'a>,
    pub result_used: bool,
}

/// The targets that each get a row: every method of the configuration, or else one for all.
pub(super) fn reported(targets: &[(Variant, Target)]) -> &[(Variant, Target)] {
    if targets.iter().any(|(_, target)| target.callee.is_some()) { targets } else { &targets[..targets.len().min(1)] }
}

impl<'a> Walker<'a, '_> {
    pub(super) fn call(&mut self, call: Invocation<'a, '_>) {
        let Sense::Call(targets) = &self.inferred.fact(call.name).sense else {
            // `Ждать(…)`.
            self.value(call.arguments);
            return;
        };
        let word = self.inferred.word(call.name);
        let this = Variant::This.into();
        let on = call.receiver.map_or(&this, |receiver| receiver.value);
        for (each, target) in reported(targets) {
            let is_bound_late = matches!(each, Variant::Optional(_)) || call.receiver.is_some_and(|it| it.is_tracked);
            let is_probed = self.frame.is_tried && matches!(each, Variant::Optional(_));
            if target.fault == Some(CallFault::MissingMethod)
                && is_bound_late
                && (is_probed || self.is_optional_call(word))
            {
                let reason = "the module lacks the method, and the code tests for that";
                let optional = Target { resolution: Resolution::External, fault: None, reason, ..target.clone() };
                self.report_call(call, word, (on, each), &optional);
            } else {
                self.report_call(call, word, (on, each), target);
            }
        }
        let arguments: Vec<&Type> = call.arguments.children().map(|argument| self.value(argument)).collect();
        self.check_call(call, word, targets, &arguments);
        let is_ours = targets.iter().any(|(_, target)| target.callee.is_some());
        self.consequences(call, word, on, &arguments, is_ours);
    }

    fn report_call(&mut self, call: Invocation, word: Word, (on, each): (&Type, &Variant), target: &Target) {
        let site = self.site(call.name.span().start);
        let is_tracked = call.receiver.is_some_and(|it| it.is_tracked) && target.resolution != Resolution::PlatformVar;
        let is_alternative = on.variants().len() > 1;
        let is_sure = on.trust == Trust::Sure && !is_alternative;
        let (confidence, reason) = match (target.resolution, target.callee.is_some()) {
            (Resolution::PlatformVar | Resolution::Unknown, _) => (0, target.reason),
            (_, true) if is_alternative => (ALTERNATIVE, "one of the values that the variable may hold"),
            (_, true) if matches!(each, Variant::Optional(_)) => {
                (TRACKED, "on a module that was looked up by its name")
            }
            (_, true) if on.trust == Trust::Guess => (ALTERNATIVE, "on a value that other code may have changed"),
            (_, true) if on.origin == Origin::Comment => (TRACKED, "on a value whose type a comment states"),
            (_, true) if is_tracked => (TRACKED, "on a value whose type was tracked"),
            _ => (if is_tracked { TRACKED } else { NAMED }, target.reason),
        };
        self.called.extend(target.callee.as_ref().map(|callee| callee.id));
        let fault = (site.is_sound && is_sure).then(|| self.fault(call, word, target, site, is_tracked)).flatten();
        let receiver_type = match call.receiver {
            Some(_) if target.callee.is_some() => self.scope.describe_all(std::slice::from_ref(each)),
            Some(_) if target.resolution != Resolution::PlatformVar => self.scope.describe_all(on.variants()),
            _ => None,
        };
        self.sink.call(
            site,
            &Call {
                receiver: call.receiver.and_then(|receiver| receiver.text),
                receiver_type: receiver_type.as_deref(),
                name: word.text,
                target,
                kind: if is_tracked { CallKind::Inferred } else { CallKind::Direct },
                confidence,
                reason,
                fault,
                effect: effect(call, word, target)
                    .or_else(|| is_server_call(target, site).then_some(CallEffect::ServerCall)),
                is_guarded: matches!(each, Variant::Optional(_)).then(|| {
                    let is_external = target.resolution == Resolution::External;
                    self.frame.tests.any || is_external && self.is_optional_call(word)
                }),
                arguments: Some((call.arguments.span(), call.arguments.children().count() as u32)),
                result_used: call.result_used,
            },
        );
    }

    /// What a call means beyond itself: the handlers and objects that it names, and the data that it writes.
    fn consequences(&mut self, call: Invocation, word: Word, on: &Type, arguments: &[&Type], is_ours: bool) {
        let offset = call.name.span().start;
        let first = arguments.first().copied().unwrap_or(UNDEFINED);
        if let (&Variant::Text(at), false, Some(_)) = (first.only(), is_ours, call.receiver) {
            self.literals[at].is_key = true;
        }
        match (word.term, on.only().plain()) {
            (Term::Execute | Term::Eval, Variant::This) if !is_ours && call.receiver.is_none() => {
                self.dynamic_code(offset, first)
            }
            (Term::Execute, Variant::BackgroundJobs) | (Term::Run, _) => self.run_by_path(offset, arguments),
            (Term::Add | Term::Insert | Term::Refill | Term::Write | Term::Delete, Variant::Movement { .. }) => {
                self.written(on, offset)
            }
            // A procedure that the register's module adds to its record set.
            (_, Variant::Movement { .. }) if is_ours && !call.result_used => self.written(on, offset),
            (Term::Write, _) | (Term::Delete, Variant::Record(_) | Variant::Object(_)) if !is_ours => {
                self.written(on, offset)
            }
            (Term::Set, Variant::Manager(owner)) if owner.starts_with("Constant.") => self.written(on, offset),
            (Term::Add | Term::Insert | Term::Find, Variant::FormItems(_)) => {
                self.notice(offset, Notice::ItemsMayBeCreated)
            }
            (Term::Other, _) => {}
            _ => {
                self.handler_call(word.term, offset, on, arguments, is_ours);
                self.typed_strings(word.term, offset, on.only(), arguments, is_ours);
            }
        }
        for argument in arguments.iter().filter(|_| is_ours) {
            match argument.only() {
                Variant::Movement { .. } => self.written(argument, offset),
                movements @ Variant::Movements(_) => self.registers_named(movements, arguments),
                Variant::RecordSet(_) | Variant::Record(_) | Variant::Object(_) if is_writer(word, argument) => {
                    self.written(argument, offset)
                }
                Variant::Ref(object) => self.remember(object),
                Variant::FormItems(_) => self.notice(offset, Notice::ItemsMayBeCreated),
                Variant::This
                    if self.scope.is_form() && self.site(offset).environments.is_some_and(|it| it.on_server()) =>
                {
                    self.notice(offset, Notice::ItemsMayBeCreated);
                }
                _ => {}
            }
        }
    }

    /// A helper that is given a document's record sets and a register's name writes that register.
    fn registers_named(&mut self, movements: &Variant, arguments: &[&Type]) {
        for at in arguments.iter().flat_map(|argument| argument.texts()) {
            let name = self.literals[at].value.clone();
            let offset = self.literals[at].site.offset;
            let register = self.scope.member_value(movements, Word::new(&name));
            // A helper may well skip a register that the document does not have.
            let is_declared = |register: &str, document: &str| {
                self.scope.lookup.all::<Recorder>(&[register]).iter().any(|found| equal(&found.value.0, document))
            };
            if !matches!(register.only(), Variant::Movement { register, document: Some(it) } if !is_declared(register, it))
            {
                self.report_write(&register, offset, false);
            }
        }
    }

    /// `Новый X(…)`.
    pub(super) fn construct(&mut self, node: Node<'a>) {
        let list = node.child(Kind::Arguments).into_iter().flat_map(Node::children);
        let arguments: Vec<&Type> = list.map(|argument| self.value(argument)).collect();
        let Some(name) = node.child(Kind::Name) else { return };
        let word = self.inferred.word(name);
        let offset = name.span().start;
        self.check_constructor(node, word, offset);
        match word.term {
            Term::Callback => self.callbacks(offset, &arguments),
            Term::Action => self.new_action(offset, &arguments),
            Term::TypeDescription => self.typed_strings(word.term, offset, &Variant::This, &arguments, false),
            _ => {}
        }
    }
}

/// Whether a method of the configuration writes its argument. Its name alone counts only for a value that the code
/// itself has made or read, since a parameter is as often passed on to have something else written.
fn is_writer(word: Word, argument: &Type) -> bool {
    let is_named_so = || starts_with(word.text, "Записать") || starts_with(word.text, "Write");
    word.term == Term::Writer || argument.trust == Trust::Sure && is_named_so()
}

fn effect(call: Invocation, word: Word, target: &Target) -> Option<CallEffect> {
    let first = || call.arguments.children().next();
    let is_query = |receiver: Receiver| {
        let is_named_so =
            || receiver.text.map(fold).is_some_and(|name| name.contains("запрос") || name.contains("query"));
        *receiver.value.only() == Variant::Platform(ty::Query)
            || (receiver.value.has_unknown() || receiver.value.trust != Trust::Sure)
                && first().is_none()
                && is_named_so()
    };
    let is_data = |each: &Variant| {
        matches!(
            each,
            Variant::Object(_)
                | Variant::RecordSet(_)
                | Variant::Record(_)
                | Variant::Movement { .. }
                | Variant::Movements(_)
        )
    };
    match (word.term, call.receiver) {
        _ if target.callee.is_some() => None,
        (Term::Execute | Term::Eval, None) => Some(CallEffect::DynamicCode),
        (Term::Execute, Some(receiver)) if is_query(receiver) => Some(CallEffect::Query),
        (Term::ExecuteBatch, Some(_)) => Some(CallEffect::Query),
        (Term::SetPrivilegedMode, None) if first().is_some_and(|it| Word::new(it.text()).term != Term::False) => {
            Some(CallEffect::PrivilegedMode)
        }
        (Term::Write, Some(receiver)) if receiver.value.variants().iter().all(is_data) => Some(CallEffect::Write),
        _ => None,
    }
}

/// Whether the call leaves the client for the server.
pub(super) fn is_server_call(target: &Target, site: Site) -> bool {
    let is_far =
        |callee: &Callee| callee.is_remote && callee.environments.is_some_and(|it| it.on_server() && !it.on_client());
    site.method.is_some()
        && site.environments.is_some_and(Environments::on_client)
        && target.callee.as_ref().is_some_and(is_far)
}
