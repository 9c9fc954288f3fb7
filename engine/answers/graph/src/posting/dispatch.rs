//! Calls on a manager or a module that is chosen at run time, and where they lead for one document.

use std::collections::BTreeSet;
use std::sync::Arc;

use gyrfalcon_bsl::Node;
use gyrfalcon_dump::Kind as ObjectKind;
use gyrfalcon_posting::names::{MANAGER_OF, MODULE_BY_NAME, MOVEMENTS};
use gyrfalcon_posting::{Source, Trace};
use gyrfalcon_schema::{CallEffect, Resolution, calls, methods, parameters};
use gyrfalcon_store::{Result, Row};
use gyrfalcon_text::fold;

use super::body::{Body, Code};
use super::learnt::Learnt;
use super::lists::{Posted, folded, strings_below};

/// How many callers a receiver is followed up through, and how many calls of one method are looked at.
const MOST_CALLERS: usize = 2;
const MOST_CALLS: usize = 16;

/// How a computed name was resolved.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Reason {
    pub confidence: f64,
    pub text: &'static str,
}

const OWN_MANAGER: Reason = Reason { confidence: 0.9, text: "a computed manager, taken for the document's own" };
const MECHANISM: Reason = Reason { confidence: 0.9, text: "the module of a mechanism that the document lists" };
const NAMED_MODULE: Reason = Reason { confidence: 0.8, text: "a module whose name reaches the call in a string" };
const ANY_MECHANISM: Reason = Reason { confidence: 0.5, text: "the module of any mechanism: the document lists none" };
const ANY_MODULE: Reason = Reason { confidence: 0.4, text: "a computed module, taken for any that has the method" };

/// An exported method of a common module or a manager.
struct Export {
    id: u32,
    /// Folded.
    module: String,
    is_common: bool,
    arguments: std::ops::RangeInclusive<u32>,
    takes_movements: bool,
}

/// What a call's receiver may be.
#[derive(Default)]
struct Receiver {
    is_manager: bool,
    is_module: bool,
    /// The strings that may name the module, each with the key that it is listed under, if any. All are folded.
    modules: BTreeSet<(String, Option<String>)>,
}

/// A call with no target in the index.
pub(super) struct Computed {
    pub line: u32,
    /// Whether it is given a document's record sets.
    pub has_movements: bool,
    receiver: Receiver,
    argument_count: u32,
    exports: Arc<[Export]>,
}

impl Computed {
    /// `Выполнить(…)`, whose text may use any variable of its method.
    fn executed(code: &mut Code, method: u32, call: Row) -> Result<Self> {
        let has_movements = code.body(method)?.method().descendants().any(|node| MOVEMENTS.has(node.text()));
        let line = code.line_of(call)?;
        Ok(Self { line, has_movements, receiver: Receiver::default(), argument_count: 0, exports: Arc::default() })
    }

    /// The methods that it may call when a document is posted; `None` if nothing is known of its receiver.
    pub fn targets(&self, posted: &Posted) -> Option<Vec<(u32, Reason)>> {
        let Receiver { is_manager, is_module, modules } = &self.receiver;
        let fitting = || self.exports.iter().filter(|export| export.arguments.contains(&self.argument_count));
        let keys_of = |export: &Export| -> Vec<Option<&String>> {
            let from = modules.range((export.module.clone(), None)..);
            from.take_while(|(module, _)| *module == export.module).map(|(_, key)| key.as_ref()).collect()
        };
        let has_names = *is_module && fitting().any(|export| !keys_of(export).is_empty());
        let reason = |export: &Export| {
            if *is_manager && export.module == posted.manager {
                return Some(OWN_MANAGER);
            }
            if !has_names {
                return (*is_module && export.is_common).then_some(ANY_MODULE);
            }
            let keys = keys_of(export);
            match &posted.mechanisms {
                _ if keys.is_empty() => None,
                Some(listed) if keys.iter().flatten().any(|key| listed.contains(*key)) => Some(MECHANISM),
                _ if keys.contains(&None) => Some(NAMED_MODULE),
                Some(listed) if !listed.is_empty() => None,
                _ => Some(ANY_MECHANISM),
            }
        };
        (*is_manager || *is_module).then(|| fitting().filter_map(|it| Some((it.id, reason(it)?))).collect())
    }
}

/// Finds computed calls, and remembers them for other documents.
#[derive(Default)]
pub(super) struct Dispatch {
    exports: Learnt<String, Export>,
    computed: Learnt<(u32, bool), Computed>,
}

impl Dispatch {
    /// A method's computed calls. Unless it or a near caller is known to compute a name, only the calls that look like
    /// those of posting are read: the rest are nearly all the platform's methods.
    pub fn calls_in(&self, code: &mut Code, method: u32, is_dynamic: bool) -> Result<Arc<[Computed]>> {
        self.computed.get_or_find((method, is_dynamic), || self.find_calls(code, method, is_dynamic))
    }

    fn find_calls(&self, code: &mut Code, method: u32, is_dynamic: bool) -> Result<Vec<Computed>> {
        let mut found = Vec::new();
        for row in code.calls.referring(calls::caller_id, method) {
            let row = row?;
            if is_dynamic && code.calls.text(row, calls::effect)?.as_deref() == Some(CallEffect::DynamicCode.as_str()) {
                found.push(Computed::executed(code, method, row)?);
            }
            if !is_open(code, row)? {
                continue;
            }
            let name = code.callee_name(row)?;
            let exports = self.exports.get_or_find(name.clone(), || exports_named(code, &name))?;
            let argument_count = code.calls.number(row, calls::arg_count)?.unwrap_or_default();
            if !exports.iter().any(|it| it.arguments.contains(&argument_count) && (is_dynamic || it.takes_movements)) {
                continue;
            }
            let body = code.body(method)?;
            let line = code.line_of(row)?;
            let Some(call) = body.invocation(line, &name) else { continue };
            let mut receiver = Receiver::default();
            receiver.trace(code, &body, &call.receiver(), MOST_CALLERS, false)?;
            let is_movements = |argument: Node| MOVEMENTS.has(argument.children().last().unwrap_or(argument).text());
            let has_movements = call.arguments.children().any(is_movements);
            found.push(Computed { line, has_movements, receiver, argument_count, exports });
        }
        Ok(found)
    }
}

fn exports_named(code: &Code, name: &str) -> Result<Vec<Export>> {
    let view = code.methods;
    let parameters = view.snapshot().table(&parameters::TABLE)?;
    let mut found = Vec::new();
    for row in view.find(methods::name, name)? {
        let row = row?;
        if !view.flag(row, methods::is_export)? {
            continue;
        }
        let module = view.text(row, methods::module)?.unwrap_or_default();
        let is_common = view.text(row, methods::object)?.is_some_and(|object| object.starts_with("CommonModule."));
        if !is_common && !module.ends_with(".ManagerModule") {
            continue;
        }
        let number = |column| view.number(row, column).map(Option::unwrap_or_default);
        let id = number(methods::id)?;
        let mut takes_movements = false;
        for parameter in parameters.referring(parameters::method_id, id) {
            takes_movements |= parameters.text(parameter?, parameters::name)?.is_some_and(|it| MOVEMENTS.has(&it));
        }
        let arguments = number(methods::required_count)?..=number(methods::param_count)?;
        let export = Export { id, module: fold(&module), is_common, arguments, takes_movements };
        found.push((view.text(row, methods::rel_path)?, export));
    }
    found.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(found.into_iter().map(|(_, export)| export).collect())
}

/// Whether a call is on a value that the index could not tell.
fn is_open(code: &Code, call: Row) -> Result<bool> {
    if code.calls.number(call, calls::callee_id)?.is_some() || code.confidence(call)? > 0.0 {
        return Ok(false);
    }
    let resolution = code.calls.text(call, calls::resolution)?.and_then(|word| Resolution::parse(&word));
    Ok(matches!(resolution, Some(Resolution::PlatformVar | Resolution::Unknown)))
}

impl Receiver {
    /// Learns from where a value comes: the receiver itself or, with `is_name`, the name of its module.
    fn trace(
        &mut self,
        code: &mut Code,
        body: &Body,
        steps: &[Node],
        callers_left: usize,
        is_name: bool,
    ) -> Result<()> {
        for source in Trace::of_steps(body.method(), steps).sources {
            match source {
                Source::Parameter(position) if callers_left > 0 => {
                    for (method, row) in code.calls_of(body.id)?.into_iter().take(MOST_CALLS) {
                        let caller = code.body(method)?;
                        let call = caller.invocation(code.line_of(row)?, &code.callee_name(row)?);
                        let argument = call.and_then(|call| call.argument(position));
                        self.trace(code, &caller, argument.as_slice(), callers_left - 1, is_name)?;
                    }
                }
                Source::Literal(name) if is_name => self.add_name(&folded(name), None),
                Source::Call(call) if is_name => {
                    if let Some(callee) = code.callee(body, call)? {
                        strings_below(code, callee)?.into_iter().for_each(|(name, key)| self.add_name(&name, key));
                    }
                }
                Source::Call(call) if MODULE_BY_NAME.has(call.name.text()) => {
                    self.is_module = true;
                    self.trace(code, body, call.argument(0).as_slice(), callers_left, true)?;
                }
                Source::Call(call) => self.is_manager |= MANAGER_OF.has(call.name.text()),
                Source::DocumentManager => self.is_manager |= !is_name,
                _ => {}
            }
        }
        Ok(())
    }

    /// A name is a common module's, or a manager's such as `РегистрыСведений.Цены`.
    fn add_name(&mut self, name: &str, key: Option<String>) {
        let manager = name.split_once('.').and_then(|(collection, object)| {
            let kind = ObjectKind::of_collection(collection).or_else(|| ObjectKind::find(collection))?;
            Some(fold(&format!("{}.{object}.ManagerModule", kind.name)))
        });
        self.modules.insert((manager.unwrap_or_else(|| name.to_owned()), key));
    }
}
