//! What a call gives, and what it does to its arguments.

use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_platform::api::ty;
use gyrfalcon_schema::{Interception, Resolution};

use super::{Inferrer, Sense};
use crate::platform::{Term, Word, key};
use crate::scope::{Scope, Target};
use crate::source::interceptions;
use crate::summary::MOST_PARAMETERS;
use crate::types::{Collection, Type, Variant};

/// A call whose arguments have been inferred.
pub(super) struct Invocation<'c, 'a> {
    pub on: &'c Type,
    pub word: Word<'a>,
    pub list: Node<'a>,
    pub arguments: &'c [Type],
    pub targets: &'c [(Variant, Target)],
}

impl Invocation<'_, '_> {
    pub fn argument(&self, at: usize) -> &Type {
        self.arguments.get(at).unwrap_or(const { &Type::UNDEFINED })
    }

    pub fn is_ours(&self) -> bool {
        self.targets.iter().any(|(_, target)| target.callee.is_some())
    }
}

impl<'a> Inferrer<'a, '_> {
    pub(super) fn call(&mut self, receiver: Option<&Type>, name: Node<'a>, list: Node<'a>) -> Type {
        let word = self.word(name);
        let arguments: Vec<Type> = list.children().map(|argument| self.value(argument)).collect();
        if word.term == Term::Await && receiver.is_none() && self.method.is_some_and(|method| method.is_async) {
            return Type::UNKNOWN;
        }
        let this = Variant::This.into();
        let targets = receiver.map_or_else(|| self.bare_targets(word), |on| self.scope.targets(on, word));
        let call = Invocation { on: receiver.unwrap_or(&this), word, list, arguments: &arguments, targets: &targets };
        self.pass_arguments(&call, receiver.is_none());
        self.fill(&call);
        if matches!(word.term, Term::Property | Term::Find | Term::HasMember) {
            let names: Vec<u64> = arguments.iter().filter_map(|it| self.text_of(it)).map(|name| key(&name)).collect();
            self.inferred.tested.extend(names);
        }
        let queried = self.query_result(&call, name);
        let result =
            queried.or_else(|| self.helper_result(&call)).unwrap_or_else(|| self.result(&call, receiver.is_none()));
        self.inferred.fact_mut(name).sense = Sense::Call(targets);
        result
    }

    /// `ПродолжитьВызов` calls the method that `&Вместо` names, or the handlers that the form's XML overrides.
    fn bare_targets(&self, word: Word) -> Vec<(Variant, Target)> {
        let scope = self.scope;
        let names = self.method.filter(|_| word.term == Term::Proceed).map(|method| {
            match interceptions(method).find(|(kind, ..)| *kind == Interception::Around) {
                Some((_, name, _)) => vec![name.to_owned()],
                None => scope.lookup.overridden_handlers(&scope.source.place.name, method.name),
            }
        });
        let continued = |callee| Target {
            callee: Some(callee),
            ..Target::none(Resolution::Local, "continues the intercepted method")
        };
        let intercepted = names.iter().flatten().filter_map(|name| scope.intercepted(name));
        let targets: Vec<_> = intercepted.map(|callee| (Variant::This, continued(callee))).collect();
        if targets.is_empty() { vec![(Variant::This, scope.bare_method(word))] } else { targets }
    }

    fn result(&mut self, call: &Invocation<'_, 'a>, is_bare: bool) -> Type {
        let scope = self.scope;
        let first = call.argument(0);
        let literal = if call.word.term == Term::Other { None } else { self.text_of(first) };
        let usual = || scope.results(call.on, call.word, call.targets, literal.as_deref());
        match (call.word.term, &literal) {
            _ if call.is_ours() => usual(),
            (Term::DataToValue, _) if is_bare => match (scope.out_of_form(first), call.argument(1).only()) {
                (value, Variant::Built(ty::Type, id)) if value.has_unknown() => scope.stored_element(*id),
                (value, _) => value,
            },
            (Term::Type, Some(name)) if is_bare => {
                scope.built(ty::Type, Collection::of_elements(scope.type_named(name.trim())))
            }
            (Term::TypeOf, _) if is_bare => {
                self.has_type_test = true;
                ty::Type.into()
            }
            (Term::Execute | Term::Eval, _) if is_bare => {
                self.doubt_all();
                Type::UNKNOWN
            }
            (Term::Unload, _) if !first.is_undefined() => scope.as_table_or_tree(&usual(), call.on),
            (Term::UnloadColumn, Some(name)) => self.column_values(call.on, name).unwrap_or_else(usual),
            _ => usual(),
        }
    }

    /// Notes what the callee may do to the arguments, and tells one of this module what it is given.
    fn pass_arguments(&mut self, call: &Invocation<'_, 'a>, is_bare: bool) {
        let scope = self.scope;
        let is_platform = Scope::is_known_platform_call(call.targets);
        let only_reads =
            matches!(call.word.term, Term::FindRows | Term::Copy | Term::Unload | Term::Property | Term::Find);
        if call.arguments.is_empty() || is_platform && (only_reads || is_bare && call.word.leaves_arguments_alone()) {
            return;
        }
        let target = &call.targets[0].1;
        if let Some(at) = target.callee.as_ref().and_then(|callee| callee.own) {
            self.give(at, call.arguments);
        }
        let mut usage = None;
        for (at, (node, value)) in call.list.children().zip(call.arguments).enumerate() {
            let slot = (node.kind() == Kind::Name)
                .then(|| self.variables.slot(self.inferred.word(node), node.span().start))
                .flatten();
            let has_collection = value.variants().iter().any(|each| matches!(each, Variant::Built(..)));
            if !has_collection && (slot.is_none() || value.is_unknown()) {
                continue;
            }
            let is_seen = call.targets.len() == 1 && target.callee.is_some() && call.word.term != Term::Proceed;
            let usage = *usage.get_or_insert_with(|| {
                if is_seen { scope.argument_use(call.word, target) } else { Default::default() }
            });
            let bit = if at < MOST_PARAMETERS { 1 << at } else { 0 };
            if usage.left_alone & bit != 0 {
                continue;
            }
            scope.collections.escape(value);
            // A variable that holds a plain value or none is often there to be filled.
            let is_placeholder = value.variants().iter().all(|each| each.is_primitive() || each.is_unknown());
            if let Some(slot) = slot.filter(|_| !is_platform && (is_placeholder || usage.assigned & bit != 0)) {
                self.variables.revise(slot, value.clone().in_doubt());
            }
        }
    }

    /// `Новый ОписаниеОповещения(Имя, ЭтотОбъект, Параметры)` gives its handler the parameters as the last argument.
    pub(super) fn give_to_handler(&mut self, arguments: &[Type]) {
        let [name, host, parameters, ..] = arguments else { return };
        let Some(name) = self.text_of(name).filter(|_| *host.only() == Variant::This) else { return };
        let source = self.scope.source;
        let &[at] = source.methods_named(key(name.trim())) else { return };
        let handler = &source.outline.methods[at];
        if let Some(last) = handler.parameters.len().checked_sub(1).filter(|_| handler.is_export) {
            let mut given = vec![Type::UNKNOWN; last];
            given.push(parameters.clone());
            self.give(at, &given);
        }
    }

    fn give(&mut self, callee: usize, arguments: &[Type]) {
        let given = &mut self.arguments[callee];
        given.resize(given.len().max(arguments.len().min(MOST_PARAMETERS)), Type::UNDEFINED);
        for (known, argument) in given.iter_mut().zip(arguments) {
            let passed = argument.map(|each| match each {
                Variant::Text(_) => ty::String.into(),
                Variant::Undeclared(_) => Type::UNKNOWN,
                // The caller's line is where the register counts as written.
                Variant::Movement { .. } | Variant::Movements(_) => {
                    each.platform_type().map_or(Type::UNKNOWN, Type::from)
                }
                _ => each.clone().into(),
            });
            *known = std::mem::take(known).merge(passed);
        }
    }
}
