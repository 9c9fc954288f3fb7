//! Calls that are written as calls.

use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_link::Recorder;
use gyrfalcon_schema::{CallEffect, CallFault, CallKind, Interception, Resolution};
use gyrfalcon_text::{equal, fold, starts_with};

use super::Walker;
use crate::environments::Environments;
use crate::platform::{Term, Word};
use crate::report::{Call, Notice, Site};
use crate::scope::{Callee, Target};
use crate::source::interceptions;
use crate::value::Value;

/// Confidence, in hundredths, in a target that the code names outright.
pub(super) const NAMED: u32 = 100;
/// In one that came through a variable, a result or a string that is run.
pub(super) const TRACKED: u32 = 90;
/// In one of several that a variable may hold.
pub(super) const ALTERNATIVE: u32 = 60;

#[derive(Clone, Copy)]
pub(super) struct Receiver<'r> {
    pub value: &'r Value,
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

impl<'a> Walker<'a, '_> {
    pub(super) fn call(&mut self, call: Invocation<'a, '_>) -> Value {
        let word = Word::new(call.name.text());
        if word.term == Term::Await
            && call.receiver.is_none()
            && self.frame.method.is_some_and(|method| method.is_async)
        {
            return self.value(call.arguments);
        }
        let on = call.receiver.map_or(&Value::This, |receiver| receiver.value);
        let mut targets = match call.receiver {
            None => match self.proceeding(word) {
                intercepted if intercepted.is_empty() => vec![(on, self.scope.bare_method(word))],
                intercepted => intercepted.into_iter().map(|target| (on, target)).collect(),
            },
            Some(_) => self.targets(on, word),
        };
        for (each, target) in &mut targets {
            let is_bound_late = matches!(each, Value::Optional(_)) || call.receiver.is_some_and(|it| it.is_tracked);
            let is_lacking = target.fault == Some(CallFault::MissingMethod) && is_bound_late;
            if is_lacking && self.is_optional_call(word) {
                (target.resolution, target.fault) = (Resolution::External, None);
                target.reason = "the module lacks the method, and the code tests for that";
            }
            self.report_call(call, word, (on, each), target);
        }
        let arguments: Vec<Value> = call.arguments.children().map(|argument| self.value(argument)).collect();
        let is_ours = targets.iter().any(|(_, target)| target.callee.is_some());
        self.consequences(call, word, on, &arguments, is_ours);
        if !call.result_used {
            return Value::Unknown;
        }
        let literal =
            if let Some(Value::Text(at)) = arguments.first() { Some(&*self.literals[*at].value) } else { None };
        if let (Term::DataToValue, Some(data), false) = (word.term, arguments.first(), is_ours) {
            return data.out_of_form();
        }
        let results = targets.iter().map(|(each, target)| self.scope.result(each, word, target, literal, 0));
        let doubt = if targets.len() < on.alternatives().len() { Value::Unknown } else { Value::Nothing };
        results.fold(doubt, Value::merge)
    }

    /// One target for each of the value's alternatives that has the method; otherwise what they all agree on.
    pub(super) fn targets<'v>(&self, on: &'v Value, word: Word) -> Vec<(&'v Value, Target)> {
        let mut all: Vec<_> = on.alternatives().iter().map(|each| (each, self.scope.method(each, word))).collect();
        if all.len() > 1 && all.iter().any(|(_, target)| target.callee.is_some()) {
            all.retain(|(_, target)| target.callee.is_some());
        } else if all.windows(2).any(|pair| pair[0].1.resolution != pair[1].1.resolution) {
            all = vec![(on, Target::open())];
        } else {
            all.truncate(1);
        }
        all
    }

    /// What `ПродолжитьВызов` calls: the method that `&Вместо` names, or the handlers that the form's XML overrides.
    fn proceeding(&self, word: Word) -> Vec<Target> {
        let Some(method) = self.frame.method.filter(|_| word.term == Term::Proceed) else { return Vec::new() };
        let names = match interceptions(method).find(|(kind, ..)| *kind == Interception::Around) {
            Some((_, name, _)) => vec![name.to_owned()],
            None => self.scope.lookup.overridden_handlers(&self.scope.source.place.name, method.name),
        };
        let continued = |callee| Target {
            callee: Some(callee),
            ..Target::none(Resolution::Local, "continues the intercepted method")
        };
        names.iter().filter_map(|name| self.scope.intercepted(name)).map(continued).collect()
    }

    fn report_call(&mut self, call: Invocation, word: Word, (on, each): (&Value, &Value), target: &Target) {
        let site = self.site(call.name.span().start);
        let is_tracked = call.receiver.is_some_and(|it| it.is_tracked) && target.resolution != Resolution::PlatformVar;
        let is_alternative = on.alternatives().len() > 1;
        let (confidence, reason) = match (target.resolution, target.callee.is_some()) {
            (Resolution::PlatformVar | Resolution::Unknown, _) => (0, target.reason),
            (_, true) if is_alternative => (ALTERNATIVE, "one of the values that the variable may hold"),
            (_, true) if matches!(each, Value::Optional(_)) => (TRACKED, "on a module that was looked up by its name"),
            (_, true) if is_tracked => (TRACKED, "on a value whose type was tracked"),
            _ => (if is_tracked { TRACKED } else { NAMED }, target.reason),
        };
        self.called.extend(target.callee.as_ref().map(|callee| callee.id));
        let fault =
            (site.is_sound && !is_alternative).then(|| self.fault(call, word, target, site, is_tracked)).flatten();
        self.sink.call(
            site,
            &Call {
                receiver: call.receiver.and_then(|receiver| receiver.text),
                name: word.text,
                target,
                kind: if is_tracked { CallKind::Inferred } else { CallKind::Direct },
                confidence,
                reason,
                fault,
                effect: effect(call, word, target)
                    .or_else(|| is_server_call(target, site).then_some(CallEffect::ServerCall)),
                is_guarded: matches!(each, Value::Optional(_)).then(|| {
                    let is_external = target.resolution == Resolution::External;
                    self.frame.tests.any || is_external && self.is_optional_call(word)
                }),
                arguments: Some((call.arguments.span(), call.arguments.children().count() as u32)),
                result_used: call.result_used,
            },
        );
    }

    /// What a call means beyond itself: the handlers and objects that it names, and the data that it writes.
    fn consequences(&mut self, call: Invocation, word: Word, on: &Value, arguments: &[Value], is_ours: bool) {
        let offset = call.name.span().start;
        let first = arguments.first().unwrap_or(&Value::Nothing);
        if let (&Value::Text(at), false, Some(_)) = (first, is_ours, call.receiver) {
            self.literals[at].is_key = true;
        }
        match (word.term, on.plain()) {
            (Term::Execute | Term::Eval, Value::This) if !is_ours && call.receiver.is_none() => {
                self.dynamic_code(offset, first)
            }
            (Term::Execute, Value::BackgroundJobs) | (Term::Run, _) => self.run_by_path(offset, arguments),
            (Term::Add | Term::Refill | Term::Write | Term::Delete, Value::Movement { .. }) => self.written(on, offset),
            // A procedure that the register's module adds to its record set.
            (_, Value::Movement { .. }) if is_ours && !call.result_used => self.written(on, offset),
            (Term::Write, _) | (Term::Delete, Value::Record(_) | Value::Object(_)) if !is_ours => {
                self.written(on, offset)
            }
            (Term::Set, Value::Manager(owner)) if owner.starts_with("Constant.") => self.written(on, offset),
            (Term::Add | Term::Find, Value::Items) => self.notice(offset, Notice::ItemsMayBeCreated),
            (Term::Other, _) => {}
            _ => {
                self.handler_call(word.term, offset, on, arguments, is_ours);
                self.typed_strings(word.term, offset, on, arguments, is_ours);
            }
        }
        for argument in arguments.iter().filter(|_| is_ours) {
            match argument {
                Value::Movement { .. } => self.written(argument, offset),
                Value::Movements(_) => self.registers_named(argument, arguments),
                Value::RecordSet(_) | Value::Record(_) | Value::Object(_) if is_writer(word.text) => {
                    self.written(argument, offset)
                }
                Value::Ref(object) => self.remember(object),
                Value::Items => self.notice(offset, Notice::ItemsMayBeCreated),
                Value::This
                    if self.scope.is_form() && self.site(offset).environments.is_some_and(|it| it.on_server()) =>
                {
                    self.notice(offset, Notice::ItemsMayBeCreated);
                }
                _ => {}
            }
        }
    }

    /// A helper that is given a document's record sets and a register's name writes that register.
    fn registers_named(&mut self, movements: &Value, arguments: &[Value]) {
        for at in arguments.iter().flat_map(Value::texts) {
            let name = self.literals[at].value.clone();
            let offset = self.literals[at].site.offset;
            let register = self.scope.member(movements, Word::new(&name)).value;
            // A helper may well skip a register that the document does not have.
            let is_declared = |register: &str, document: &str| {
                self.scope.lookup.all::<Recorder>(&[register]).iter().any(|found| equal(&found.value.0, document))
            };
            if !matches!(&register, Value::Movement { register, document: Some(it) } if !is_declared(register, it)) {
                self.report_write(&register, offset, false);
            }
        }
    }

    /// `Новый X(…)`.
    pub(super) fn construct(&mut self, node: Node<'a>) -> Value {
        let list = node.child(Kind::Arguments).into_iter().flat_map(Node::children);
        let arguments: Vec<Value> = list.map(|argument| self.value(argument)).collect();
        let Some(name) = node.child(Kind::Name) else { return Value::Unknown };
        let term = Word::new(name.text()).term;
        let offset = name.span().start;
        match term {
            Term::Callback => self.callbacks(offset, &arguments),
            Term::Action => self.new_action(offset, &arguments),
            Term::TypeDescription => self.typed_strings(term, offset, &Value::This, &arguments, false),
            Term::Query | Term::ServerType => self.server_only(offset, name.text()),
            _ => self.notice(offset, Notice::Unconfirmed { what: "names of types after `Новый`", name: name.text() }),
        }
        if term == Term::Query { Value::Query } else { Value::Platform }
    }
}

/// Whether a method of the configuration is named like one that writes its argument.
fn is_writer(name: &str) -> bool {
    starts_with(name, "Записать") || starts_with(name, "Write")
}

fn effect(call: Invocation, word: Word, target: &Target) -> Option<CallEffect> {
    let first = || call.arguments.children().next();
    let is_query = |receiver: Receiver| match receiver.value {
        Value::Query => true,
        // A parameter, or a function's result.
        Value::Unknown | Value::Platform | Value::Either(_) if first().is_none() => {
            receiver.text.map(fold).is_some_and(|name| name.contains("запрос") || name.contains("query"))
        }
        _ => false,
    };
    match (word.term, call.receiver) {
        _ if target.callee.is_some() => None,
        (Term::Execute | Term::Eval, None) => Some(CallEffect::DynamicCode),
        (Term::Execute, Some(receiver)) if is_query(receiver) => Some(CallEffect::Query),
        (Term::ExecuteBatch, Some(_)) => Some(CallEffect::Query),
        (Term::SetPrivilegedMode, None) if first().is_some_and(|it| Word::new(it.text()).term != Term::False) => {
            Some(CallEffect::PrivilegedMode)
        }
        (
            Term::Write,
            Some(Receiver {
                value:
                    Value::Object(_) | Value::RecordSet(_) | Value::Record(_) | Value::Movement { .. } | Value::Movements(_),
                ..
            }),
        ) => Some(CallEffect::Write),
        _ => None,
    }
}

/// Whether the call leaves the client for the server.
fn is_server_call(target: &Target, site: Site) -> bool {
    let is_far =
        |callee: &Callee| callee.is_remote && callee.environments.is_some_and(|it| it.on_server() && !it.on_client());
    site.method.is_some()
        && site.environments.is_some_and(Environments::on_client)
        && target.callee.as_ref().is_some_and(is_far)
}
