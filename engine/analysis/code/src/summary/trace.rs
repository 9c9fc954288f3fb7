//! Traces a value back through the assignments of its method, to something that another file can follow.

use gyrfalcon_bsl::{Kind, Method, Node, string_value};
use gyrfalcon_link::code::{Filled, ReturnType, Step};
use gyrfalcon_platform::api::{TypeId, ty};
use gyrfalcon_text::equal;

use super::comment::{any, commented, element_step, named, remark_after};
use super::flows::{Flows, Use};
use super::steps::{FROZEN, helper_step, run_literal};
use crate::platform::{Term, Word, is_name, key};

/// The most variables, one assigned from the next, that a value is traced through.
const MOST_HOPS: usize = 6;
/// The most values that are looked at for one result.
const MOST_VALUES: u32 = 400;
/// The most calls of `ЗаполнитьЗначенияСвойств` that are kept for one variable.
const MOST_SOURCES: usize = 4;

pub(super) struct Tracer<'t, 'a> {
    text: &'a str,
    /// The method that the values are in, with what its comment says of each parameter.
    method: Option<(&'t Method<'a>, &'t Flows<'a>, &'t [ReturnType])>,
    /// The keys of the variables that are being traced.
    path: Vec<u64>,
    values: u32,
}

impl<'t, 'a> Tracer<'t, 'a> {
    pub fn new(text: &'a str, method: Option<(&'t Method<'a>, &'t Flows<'a>, &'t [ReturnType])>) -> Self {
        Self { text, method, path: Vec::new(), values: 0 }
    }

    pub fn value(&mut self, node: Node) -> ReturnType {
        self.values += 1;
        let of = |id: TypeId| ReturnType::Named(id.name_en().to_owned());
        match node.kind() {
            _ if self.values > MOST_VALUES => ReturnType::Unknown,
            Kind::New => self.constructed(node),
            Kind::Name => self.name(node.text()),
            Kind::Chain => self.helper(node).or_else(|| self.chain(node)).unwrap_or_default(),
            Kind::Group => node.children().next().map(|inner| self.value(inner)).unwrap_or_default(),
            Kind::Ternary => any(node.children().skip(1).map(|each| self.value(each)).collect()),
            _ => match plain_type(node) {
                Some(ty::Undefined) => ReturnType::Nothing,
                id => id.map(of).unwrap_or_default(),
            },
        }
    }

    /// An assigned value, with the comment after it.
    pub fn assigned(&mut self, value: Node) -> ReturnType {
        commented(self.value(value), remark_after(value, self.text).unwrap_or_default())
    }

    fn constructed(&mut self, node: Node) -> ReturnType {
        let Some(name) = node.child(Kind::Name) else { return ReturnType::Unknown };
        let base = named(name.text());
        let mut arguments = node.child(Kind::Arguments).into_iter().flat_map(Node::children);
        let filled = |fields| ReturnType::Filled(Box::new(Filled { base: base.clone(), fields, ..Filled::default() }));
        match (TypeId::named(name.text()), arguments.next()) {
            (Some(ty::Structure | ty::ValueTable | ty::ValueTree), None) => filled(Vec::new()),
            (Some(ty::Structure | ty::FixedStructure), Some(keys)) if keys.kind() == Kind::String => {
                let keys = string_value(keys.text());
                let names = keys.split(',').map(str::trim).filter(|name| !name.is_empty());
                let mut value = || arguments.next().map_or(ReturnType::Nothing, |value| self.value(value));
                filled(names.map(|name| (name.to_owned(), value())).collect())
            }
            (Some(id @ (ty::Structure | ty::FixedStructure)), first) => {
                let original = first.filter(|_| id == ty::FixedStructure && arguments.next().is_none());
                match original.map(|original| self.value(original)) {
                    None | Some(ReturnType::Unknown | ReturnType::Nothing) => {
                        ReturnType::Filled(Box::new(Filled { base, is_open: true, ..Filled::default() }))
                    }
                    Some(original) => after(original, vec![Step { name: FROZEN.to_owned(), ..element_step() }]),
                }
            }
            _ => base,
        }
    }

    fn name(&mut self, name: &str) -> ReturnType {
        let free = || ReturnType::Chain(vec![Step { name: name.to_owned(), is_call: false, literal: None }]);
        let Some((method, flows, documented)) = self.method else { return free() };
        let key = key(name);
        if self.path.len() >= MOST_HOPS || self.path.contains(&key) {
            return ReturnType::Unknown;
        }
        self.path.push(key);
        let parameter = method.parameters.iter().position(|parameter| equal(parameter.name, name));
        let mut bound = Vec::from_iter(parameter.map(|at| commented(ReturnType::Unknown, documented[at].clone())));
        let mut filled = Filled { is_open: flows.runs_code, ..Filled::default() };
        // A name that is read before it is assigned is an attribute or a variable of the module, which others change.
        if parameter.is_none() && self.path.len() == 1 && is_read_first(method, name) {
            bound.push(free());
            filled.is_open = true;
        }
        let mut elements = Vec::new();
        let mut sources = Vec::new();
        for found in flows.uses(key) {
            self.values += 1;
            match found {
                _ if self.values > MOST_VALUES => {
                    bound.push(ReturnType::Unknown);
                    filled.is_open = true;
                    break;
                }
                Use::Bound(value) => bound.push(self.assigned(value)),
                Use::Counts => bound.push(named("Number")),
                Use::Walks(collection) => bound.push(after(self.value(collection), vec![element_step()])),
                Use::Key(name, value) => {
                    let value = value.map_or(ReturnType::Nothing, |value| self.value(value));
                    filled.fields.push((string_value(name.text()).trim().to_owned(), value));
                }
                Use::Column(name) => {
                    filled.fields.push((string_value(name.text()).trim().to_owned(), ReturnType::Unknown))
                }
                Use::Element(value) => elements.push(self.value(value)),
                Use::FilledFrom(source) => sources.push(self.value(source)),
                Use::Escapes => filled.is_open = true,
                Use::Returned => {}
            }
        }
        self.path.pop();
        filled.fields.retain(|(name, _)| is_name(name));
        filled.element = (!elements.is_empty()).then(|| any(elements));
        let is_unchanged = filled == Filled::default();
        let value = match if bound.is_empty() { free() } else { any(bound) } {
            ReturnType::Unknown => return ReturnType::Unknown,
            base if is_unchanged => base,
            base => ReturnType::Filled(Box::new(Filled { base, ..filled })),
        };
        let known = sources.into_iter().filter(|source| *source != ReturnType::Unknown).take(MOST_SOURCES);
        known.fold(value, |value, source| ReturnType::FilledFrom(Box::new([value, source])))
    }

    /// A chain that ends in a call of a helper gives what the helper makes of its first argument.
    fn helper(&mut self, chain: Node) -> Option<ReturnType> {
        let [_, name, list] = chain.children().take(4).collect::<Vec<_>>()[..] else { return None };
        let term = (list.kind() == Kind::Arguments && name.kind() == Kind::Member).then(|| Word::new(name.text()).term);
        let mut arguments = list.children();
        let first = arguments.next().filter(|_| term.is_some_and(|term| term.is_helper() && term != Term::CopyOf))?;
        let list = arguments.next();
        let step = helper_step(name, list);
        // Unlike a structure, a string with the names of fields gives each key the name of its field.
        let is_text = |list: ReturnType| match list {
            ReturnType::Filled(handed_on) => handed_on.base == named("String"),
            list => list == named("String"),
        };
        let has_fields = step.literal.is_some()
            || term == Some(Term::AsStructure)
            || term == Some(Term::AttributeValues) && list.is_some_and(|list| is_text(self.value(list)));
        Some(after(has_fields.then(|| self.value(first))?, vec![step])).filter(|it| *it != ReturnType::Unknown)
    }

    fn chain(&mut self, chain: Node) -> Option<ReturnType> {
        let mut nodes = chain.children().peekable();
        let mut head = None;
        let mut steps = Vec::new();
        while let Some(node) = nodes.next() {
            let arguments = nodes.next_if(|next| next.kind() == Kind::Arguments);
            match (node.kind(), arguments) {
                (Kind::Member, _) | (Kind::Name, Some(_)) => steps.push(step(node, arguments)),
                (Kind::Index, None) => steps.push(Step { name: "[]".to_owned(), ..element_step() }),
                (_, None) => head = Some(self.value(node)),
                _ => return None,
            }
        }
        Some(match head {
            Some(head) => after(head, steps),
            None => ReturnType::Chain(steps),
        })
    }
}

/// Whether a method reads a name before it declares or assigns it.
fn is_read_first(method: &Method, name: &str) -> bool {
    let is_it = |node: Node| node.kind() == Kind::Name && node.text().len() == name.len() && equal(node.text(), name);
    let binds = |node: Node| match node.kind() {
        Kind::Variables => node.children().any(is_it),
        Kind::Assignment | Kind::For | Kind::ForEach => node.children().next().is_some_and(is_it),
        _ => false,
    };
    let mut nodes = method.statements().flat_map(|statement| std::iter::once(statement).chain(statement.descendants()));
    nodes.find(|&node| binds(node) || is_it(node)).is_some_and(is_it)
}

fn after(head: ReturnType, steps: Vec<Step>) -> ReturnType {
    match head {
        ReturnType::Unknown | ReturnType::Nothing => ReturnType::Unknown,
        ReturnType::Chain(first) => ReturnType::Chain([first, steps].concat()),
        head => ReturnType::After(Box::new(head), steps),
    }
}

fn step(name: Node, arguments: Option<Node>) -> Step {
    let is_by_literal = || {
        let term = Word::new(name.text()).term;
        matches!(
            term,
            Term::CommonModule
                | Term::ManagerByName
                | Term::AttributeToValue
                | Term::GetForm
                | Term::GetCommonForm
                | Term::PredefinedValue
        )
    };
    let first = arguments.and_then(|list| list.children().next());
    let literal =
        first.filter(|it| it.kind() == Kind::String && is_by_literal()).map(|it| string_value(it.text()).into());
    // With an argument, a query may be unloaded as a tree.
    let literal =
        literal.or_else(|| first.filter(|_| Word::new(name.text()).term == Term::Unload).map(|_| String::new()));
    let may_run = arguments.is_some() && first.is_none() && Word::new(name.text()).term == Term::Execute;
    let literal = literal.or_else(|| may_run.then(|| run_literal(name)));
    Step { name: name.text().to_owned(), is_call: arguments.is_some(), literal }
}

/// The type of a literal, and of an operation whose operators or first operand decide it.
pub(crate) fn plain_type(node: Node) -> Option<TypeId> {
    match node.kind() {
        Kind::String => Some(ty::String),
        Kind::Number => Some(ty::Number),
        Kind::Date => Some(ty::Date),
        Kind::Skipped => Some(ty::Undefined),
        Kind::Constant => match Word::new(node.text()).term {
            Term::Undefined => Some(ty::Undefined),
            _ if equal(node.text(), "Null") => None,
            _ => Some(ty::Boolean),
        },
        Kind::Operation => {
            let is_test = |it: Node| match it.kind() {
                Kind::Operator => it.text().starts_with(['=', '<', '>']),
                kind => matches!(kind, Kind::Logical | Kind::Not),
            };
            let first = node.children().next()?;
            let first_operator = node.children().find(|it| matches!(it.kind(), Kind::Operator | Kind::Sign));
            match first.kind() {
                _ if node.children().any(is_test) => Some(ty::Boolean),
                Kind::String => Some(ty::String),
                Kind::Number | Kind::Sign => Some(ty::Number),
                _ => matches!(first_operator.map(Node::text), Some("*" | "/" | "%")).then_some(ty::Number),
            }
        }
        _ => None,
    }
}
