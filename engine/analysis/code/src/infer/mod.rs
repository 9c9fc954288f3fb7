//! Inference: gives each expression of a method its type, and reports nothing.
//!
//! Each method is inferred once, after the methods that call it, so that it knows the arguments that its own module
//! gives it. What it returns comes from its summary, and so needs no order.

mod built;
mod calls;
mod expressions;
mod facts;
mod helpers;
mod narrowing;
mod queries;
mod statements;
mod variables;

use gyrfalcon_bsl::{Kind, Method, Node};
use gyrfalcon_link::code::ReturnType;

pub(crate) use self::facts::{Inferred, MemberUse, Sense};
use self::variables::{Changes, Variables};
use crate::environments::side_of;
use crate::platform::Word;
use crate::scope::Scope;
use crate::summary::{MOST_PARAMETERS, plain_type};
use crate::types::{Origin, Trust, Type, Variant};

/// The longest line of callers that is inferred for the sake of one method.
const MOST_CALLERS_ABOVE: u32 = 32;
/// Loops and jumps may cost a method this many times its size, and this much more. Past that its variables are unknown.
const ALLOWANCE_FOR_NODE: usize = 8;
const LEAST_ALLOWANCE: usize = 4096;

/// The inference of one module.
pub(crate) struct Inference<'a> {
    scope: &'a Scope<'a>,
    /// For each method of the outline.
    stages: Vec<Stage<'a>>,
    /// For each method, what the calls so far give its parameters.
    arguments: Vec<Vec<Type>>,
}

enum Stage<'a> {
    Untouched,
    /// Its callers are being inferred.
    Waiting,
    Done(Box<Inferred<'a>>),
    Taken,
}

/// Follows the code of one method.
struct Inferrer<'a, 'i> {
    scope: &'a Scope<'a>,
    method: Option<&'a Method<'a>>,
    has_context: bool,
    inferred: Inferred<'a>,
    variables: Variables<'a>,
    arguments: &'i mut [Vec<Type>],
    /// The slots that were read inside loops, each with the time of the value that was read.
    reads: Vec<(usize, u32)>,
    /// For each loop around this place: its mark in the variables, and the ends of the paths that jump out of its body.
    loops: Vec<(usize, Vec<Changes>)>,
    /// How many more nodes may be followed again, or copied at jumps.
    allowance: usize,
    /// Whether `ТипЗнч` has been met, without which no condition narrows anything.
    has_type_test: bool,
}

impl<'a> Inference<'a> {
    pub fn new(scope: &'a Scope<'a>) -> Self {
        let count = scope.source.outline.methods.len();
        Self { scope, stages: (0..count).map(|_| Stage::Untouched).collect(), arguments: vec![Vec::new(); count] }
    }

    /// The types in the method at an index of the outline.
    pub fn method(&mut self, at: usize) -> Box<Inferred<'a>> {
        self.prepare(at, 0);
        match std::mem::replace(&mut self.stages[at], Stage::Taken) {
            Stage::Done(inferred) => inferred,
            _ => Box::new(self.infer(at, false)),
        }
    }

    /// The types in the statements outside methods.
    pub fn body(&mut self, statements: &[Node<'a>]) -> Option<Inferred<'a>> {
        let mut inferrer = self.inferrer(None, *statements.first()?, *statements.last()?);
        inferrer.block(statements.iter().copied());
        Some(inferrer.finish())
    }

    fn prepare(&mut self, at: usize, depth: u32) {
        if !matches!(self.stages[at], Stage::Untouched) || depth > MOST_CALLERS_ABOVE {
            return;
        }
        self.stages[at] = Stage::Waiting;
        let has_parameters = !self.scope.source.outline.methods[at].parameters.is_empty();
        let callers = if has_parameters { &self.scope.summaries.methods[at].callers[..] } else { &[] };
        callers.iter().for_each(|&caller| self.prepare(caller as usize, depth + 1));
        let has_all_callers =
            callers.iter().all(|&it| matches!(self.stages[it as usize], Stage::Done(_) | Stage::Taken));
        self.stages[at] = Stage::Done(Box::new(self.infer(at, has_all_callers && !self.scope.is_fragment)));
    }

    fn infer(&mut self, at: usize, has_all_callers: bool) -> Inferred<'a> {
        let method = &self.scope.source.outline.methods[at];
        let parameters = self.parameters(at, has_all_callers);
        let mut inferrer = self.inferrer(Some(method), method.node, method.node);
        for (parameter, value) in method.parameters.iter().zip(&parameters) {
            inferrer.variables.declare(Word::new(parameter.name), 0, value.clone());
            if let Some(name) = parameter.node.child(Kind::Name) {
                inferrer.inferred.fact_mut(name).value = value.clone();
            }
        }
        // Headers in the branches of an `#Если` share the body.
        let headers = method.node.children().filter(|node| node.kind() == Kind::Header).skip(1);
        for name in headers
            .flat_map(Node::children)
            .filter(|it| it.kind() == Kind::Parameter)
            .filter_map(|it| it.child(Kind::Name))
        {
            inferrer.variables.declare(Word::new(name.text()), 0, Type::UNKNOWN);
        }
        inferrer.inferred.parameters = parameters;
        inferrer.block(method.statements());
        inferrer.finish()
    }

    /// What the event, or else the callers, give each parameter, with what the comment adds.
    fn parameters(&mut self, at: usize, has_all_callers: bool) -> Vec<Type> {
        let scope = self.scope;
        let method = &scope.source.outline.methods[at];
        let of_event = scope.event_parameters(at);
        let given = std::mem::take(&mut self.arguments[at]);
        let typed = method.parameters.iter().zip(&scope.summaries.methods[at].parameters).enumerate();
        let one = |(position, (parameter, comment)): (usize, (&gyrfalcon_bsl::Parameter, &ReturnType))| {
            let passed = given.get(position).filter(|_| position < MOST_PARAMETERS).map(|passed| {
                let default = parameter.node.children().last().and_then(plain_type).map_or(Type::UNDEFINED, Type::from);
                let value = scope.collections.copied(passed).merge(default).in_doubt().by(Origin::Method);
                scope.collections.escape(&value);
                if has_all_callers { value } else { value.trusted(Trust::Guess) }
            });
            let (passed, passed_by_some) = if method.is_export { (None, passed) } else { (passed, None) };
            let code = match (of_event.get(position), passed) {
                (Some(event), Some(passed)) if !passed.has_unknown() => event.clone().merge(passed),
                (Some(event), _) => event.clone(),
                (None, passed) => passed.unwrap_or_default(),
            };
            let value = scope.commented(code, scope.follow_comment(comment, None));
            // Callers add keys that the comment leaves out.
            scope.collections.escape(&value);
            match passed_by_some {
                Some(passed) => with_examples(value, &passed),
                None => value,
            }
        };
        typed.map(one).collect()
    }

    fn inferrer(&mut self, method: Option<&'a Method<'a>>, first: Node<'a>, last: Node<'a>) -> Inferrer<'a, '_> {
        let root = self.scope.source.root();
        let size = last.position_in(root) + last.descendant_count() - first.position_in(root);
        Inferrer {
            scope: self.scope,
            method,
            has_context: method.is_none_or(|method| side_of(method).has_context()),
            inferred: Inferred::new(root, first, last),
            variables: Variables::default(),
            arguments: &mut self.arguments,
            reads: Vec::new(),
            loops: Vec::new(),
            allowance: ALLOWANCE_FOR_NODE * size + LEAST_ALLOWANCE,
            has_type_test: false,
        }
    }
}

impl<'a> Inferrer<'a, '_> {
    fn finish(mut self) -> Inferred<'a> {
        self.inferred.variables = (self.variables.names, self.variables.offsets);
        self.inferred
    }

    fn word(&mut self, node: Node<'a>) -> Word<'a> {
        *self.inferred.fact_mut(node).word.get_or_insert_with(|| Word::new(node.text()))
    }
}

/// An export has callers that are not seen, so what its own module gives it only adds alternatives to a vague type.
fn with_examples(stated: Type, passed: &Type) -> Type {
    let has_fields = |each: &Variant| each.owner().is_some() || matches!(each, Variant::Built(..) | Variant::Form(_));
    let fits = |each: &Variant| {
        stated.has_unknown() || stated.variants().iter().any(|it| it.platform_type() == each.platform_type())
    };
    let examples = passed.filter(|each| has_fields(each) && fits(each));
    let is_exact = stated.variants().iter().any(|each| each.owner().is_some());
    if is_exact || examples.is_undefined() || passed.trust == Trust::Guess {
        return stated;
    }
    let origin = stated.origin;
    let all = stated.clone().merge(examples).by(origin);
    // Too many alternatives make a type unknown.
    if all.is_unknown() { stated } else { all }
}
