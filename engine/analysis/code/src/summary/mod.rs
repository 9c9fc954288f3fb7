//! What each method tells its callers about types. It is worked out from the module alone, when the module is read, so
//! that no method is walked for the sake of another.

mod comment;
mod flows;
mod steps;
mod trace;

use foldhash::HashMap;
use gyrfalcon_bsl::doc::Documented;
use gyrfalcon_bsl::{Kind, Method, Node};
use gyrfalcon_link::Declarations;
use gyrfalcon_link::code::{ArgumentUse, MethodResult, ParameterTypes, ReturnType};
use gyrfalcon_text::equal;
use serde::{Deserialize, Serialize};

pub(crate) use self::comment::remark_after;
use self::comment::{any, commented, of_lists};
use self::flows::{Flows, Use};
use self::steps::forget_runs;
pub(crate) use self::steps::{FROZEN, helper_of, run_offset};
use self::trace::Tracer;
pub(crate) use self::trace::plain_type;
use crate::platform::key;
use crate::source::Source;

/// The parameters of a method past this many get no types.
pub(crate) const MOST_PARAMETERS: usize = 32;
/// A module's variable with more assignments than this is unknown.
const MOST_ASSIGNMENTS: usize = 64;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub result: ReturnType,
    /// What the comment says of each parameter.
    pub parameters: Vec<ReturnType>,
    pub arguments: ArgumentUse,
    /// The methods of the module that call it or name it as a handler, as indexes into the outline.
    pub callers: Vec<u32>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Summaries {
    /// In the order of the outline.
    pub methods: Vec<Summary>,
    /// What each of the module's variables is assigned, by the key of its name.
    pub variables: Vec<(u64, ReturnType)>,
}

impl Summaries {
    pub fn of(source: &Source) -> Self {
        let outline = &source.outline.methods;
        let mut methods = vec![Summary::default(); outline.len()];
        let mut variables = declared_variables(source);
        for (at, method) in source.outline.bodies() {
            let flows = Flows::of(method.node);
            let callers = std::mem::take(&mut methods[at].callers);
            methods[at] = Summary { callers, ..summarise(source, method, &flows) };
            for &callee in flows.called.iter().filter_map(|&key| source.methods_named(key).first()) {
                if methods[callee].callers.last() != Some(&(at as u32)) {
                    methods[callee].callers.push(at as u32);
                }
            }
            if !variables.is_empty() {
                let mut tracer = Tracer::new(source.text, Some((method, &flows, &methods[at].parameters)));
                add_assignments(method.node, &mut tracer, &mut variables);
            }
        }
        for statement in source.body() {
            add_assignments(statement, &mut Tracer::new(source.text, None), &mut variables);
        }
        let typed = |(key, (remark, values)): (u64, (ReturnType, Vec<ReturnType>))| {
            let code = if values.len() > MOST_ASSIGNMENTS { ReturnType::Unknown } else { any(values) };
            (key, commented(code, remark))
        };
        let mut variables: Vec<_> = variables.into_iter().map(typed).collect();
        variables.sort_by_key(|&(key, _)| key);
        Self { methods, variables }
    }

    pub fn variable(&self, key: u64) -> Option<&ReturnType> {
        self.variables.binary_search_by_key(&key, |&(key, _)| key).ok().map(|at| &self.variables[at].1)
    }

    /// Declares the types of the exports, and the results of the private functions that those are made from.
    pub fn declare(&self, source: &Source, declarations: &mut Declarations) {
        let outline = &source.outline.methods;
        let mut is_needed: Vec<bool> = outline.iter().map(|method| method.is_export).collect();
        let mut waiting: Vec<usize> = (0..outline.len()).filter(|&at| is_needed[at]).collect();
        while let Some(at) = waiting.pop() {
            let mut need = |name: &str| {
                let named = source.methods_named(key(name)).iter();
                waiting.extend(named.filter(|&&other| !std::mem::replace(&mut is_needed[other], true)));
            };
            let summary = &self.methods[at];
            summary.parameters.iter().chain([&summary.result]).for_each(|each| visit_bare_functions(each, &mut need));
        }
        for ((method, summary), _) in
            outline.iter().zip(&self.methods).zip(is_needed).filter(|(_, is_needed)| *is_needed)
        {
            let names = [source.place.name.as_str(), method.name];
            if summary.result != ReturnType::Unknown {
                let mut result = summary.result.clone();
                forget_runs(&mut result);
                declarations.declare(&names, &MethodResult(result));
            }
            let typed = method.parameters.iter().zip(&summary.parameters).filter(|(_, it)| **it != ReturnType::Unknown);
            let typed: Vec<_> = typed.map(|(parameter, it)| (parameter.name.to_owned(), it.clone())).collect();
            if method.is_export && !typed.is_empty() {
                declarations.declare(&names, &ParameterTypes(typed));
            }
            if method.is_export && summary.arguments != ArgumentUse::default() {
                declarations.declare(&names, &summary.arguments);
            }
        }
    }
}

fn summarise<'a>(source: &Source<'a>, method: &Method<'a>, flows: &Flows<'a>) -> Summary {
    let typed = &method.parameters[..method.parameters.len().min(MOST_PARAMETERS)];
    let is_parameter = |name: &str| typed.iter().any(|parameter| equal(parameter.name, name));
    let comment = method.doc.map(|doc| Documented::read(doc.of(source.text), is_parameter)).unwrap_or_default();
    let mut parameters = vec![ReturnType::Unknown; method.parameters.len()];
    let mut arguments = ArgumentUse::default();
    let is_seen = !flows.runs_code && source.is_sound(method.node.span());
    for (at, parameter) in typed.iter().enumerate() {
        parameters[at] = match comment.parameters.iter().find(|entry| equal(entry.name, parameter.name)) {
            Some(entry) => of_lists(&entry.types),
            None => {
                comment.same_as.map(|path| ReturnType::Link(format!("{path}.{}", parameter.name))).unwrap_or_default()
            }
        };
        let mut is_left_alone = is_seen;
        for found in flows.uses(key(parameter.name)).filter(|found| !matches!(found, Use::FilledFrom(_))) {
            let is_assigned = matches!(found, Use::Bound(_) | Use::Counts | Use::Walks(_));
            arguments.assigned |= u32::from(is_assigned && !parameter.by_value) << at;
            is_left_alone &= is_assigned && parameter.by_value;
        }
        arguments.left_alone |= u32::from(is_left_alone) << at;
    }
    let mut result = ReturnType::Unknown;
    if method.is_function && !method.is_async {
        let mut tracer = Tracer::new(source.text, Some((method, flows, &parameters)));
        let code = match any(flows.returned.iter().map(|&value| tracer.value(value)).collect()) {
            // A stub that others fill in.
            ReturnType::Nothing => ReturnType::Unknown,
            code => code,
        };
        let linked = comment.same_as.map(|path| ReturnType::Link(path.to_owned()));
        let stated = linked.unwrap_or_else(|| of_lists(&comment.result));
        // Following calls through other modules to a Boolean, a number or a date would add nothing but dependencies.
        let is_plain =
            matches!(&stated, ReturnType::Named(name) if matches!(name.as_str(), "Boolean" | "Number" | "Date"));
        result = commented(if is_plain && code != stated { ReturnType::Unknown } else { code }, stated);
    }
    Summary { result, parameters, arguments, callers: Vec::new() }
}

/// Each variable of the module, with the type in its comment and the values that it is assigned.
type Assigned = HashMap<u64, (ReturnType, Vec<ReturnType>)>;

fn declared_variables(source: &Source) -> Assigned {
    let lists = source.root().children().filter(|node| node.kind() == Kind::Variables);
    let names = lists.flat_map(Node::children).filter(|node| node.kind() == Kind::Name);
    names.map(|name| (key(name.text()), (remark_after(name, source.text).unwrap_or_default(), Vec::new()))).collect()
}

fn add_assignments(around: Node, tracer: &mut Tracer, variables: &mut Assigned) {
    for assignment in std::iter::once(around).chain(around.descendants()).filter(|node| node.kind() == Kind::Assignment)
    {
        let mut sides = assignment.children();
        if let Some((target, value)) = sides.next().filter(|target| target.kind() == Kind::Name).zip(sides.next())
            && let Some((_, values)) = variables.get_mut(&key(target.text()))
        {
            values.push(tracer.assigned(value));
        }
    }
}

/// Visits the names of the functions that a type calls or links to with no module before them.
fn visit_bare_functions(written: &ReturnType, visit: &mut dyn FnMut(&str)) {
    match written {
        ReturnType::Chain(steps) => {
            steps.first().filter(|step| step.is_call).into_iter().for_each(|step| visit(&step.name))
        }
        ReturnType::Link(path) => path.split('.').take(2).for_each(visit),
        ReturnType::Any(all) => all.iter().for_each(|each| visit_bare_functions(each, visit)),
        ReturnType::Commented(both) | ReturnType::FilledFrom(both) => {
            both.iter().for_each(|each| visit_bare_functions(each, visit))
        }
        ReturnType::After(head, _) => visit_bare_functions(head, visit),
        ReturnType::Filled(filled) => {
            let parts = filled.fields.iter().map(|(_, value)| value).chain(&filled.element).chain([&filled.base]);
            parts.for_each(|each| visit_bare_functions(each, visit));
        }
        ReturnType::Unknown | ReturnType::Nothing | ReturnType::Platform | ReturnType::Named(_) => {}
    }
}
