//! Lines that fill `Движения[Имя]`, and the registers that the name can be.

use gyrfalcon_bsl::{Kind, Node, string_value};
use gyrfalcon_posting::names::{FILLS, MOVEMENTS};
use gyrfalcon_posting::{Source, Trace, invocations, parameter_names};
use gyrfalcon_store::{Interrupt, Result};
use gyrfalcon_text::equal;

use super::body::{Body, Code};

/// How many callers a name is followed up through.
const MOST_CALLERS: usize = 3;
/// How many methods a record set is followed down through.
const MOST_HELPERS: usize = 2;

/// A line of a method.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub method: u32,
    pub line: u32,
}

/// A name that reaches a line which fills a record set.
pub(super) struct Load {
    /// The register's own name; `None` if it cannot be told.
    pub name: Option<String>,
    /// False if the string may be that of another field of the same structure.
    pub is_exact: bool,
    /// Where the name is given, then each call that hands it on, and last the line that fills.
    pub spots: Vec<Spot>,
}

/// What a method fills by a computed name, on the lines that are known to choose a register so.
pub(super) fn loads(code: &mut Code, method: u32, lines: &[u32]) -> Result<Vec<Load>> {
    let body = code.body(method)?;
    let mut found = Vec::new();
    for chain in body.method().descendants().filter(|node| node.kind() == Kind::Chain) {
        let steps: Vec<Node> = chain.children().collect();
        let is_choice = |pair: &[Node]| {
            MOVEMENTS.has(pair[0].text()) && pair[1].kind() == Kind::Index && lines.contains(&body.line(pair[1]))
        };
        let Some(at) = steps.windows(2).position(is_choice) else { continue };
        // The record sets of an object that the method gets for itself are another document's.
        let is_given = |source: &Source| matches!(source, Source::Parameter(_) | Source::Unknown);
        if at > 0 && !Trace::of_steps(body.method(), &steps[..at]).sources.iter().any(is_given) {
            continue;
        }
        let filled = match steps.get(at + 2) {
            Some(member) => Some(*member).filter(|member| FILLS.has(member.text())),
            None => filled_later(code, &body, chain)?,
        };
        if let Some((filled, key)) = filled.zip(steps[at + 1].children().next()) {
            follow(code, &body, key, vec![Spot { method, line: body.line(filled) }], true, &mut found)?;
        }
    }
    Ok(found)
}

/// The first call that fills a record set through a variable, or hands it to a method which does.
fn filled_later<'b>(code: &mut Code, body: &'b Body, set: Node<'b>) -> Result<Option<Node<'b>>> {
    let is_it = |node: Node| node.span() == set.span();
    let mut assignments = body.method().descendants().filter(|node| node.kind() == Kind::Assignment);
    let variable = assignments.find(|it| it.children().skip(1).any(is_it)).and_then(|it| it.children().next());
    let holds_it = |node: Node| {
        let is_later = node.span().start > set.span().start;
        is_it(node) || is_later && variable.is_some_and(|variable| equal(variable.text(), node.text()))
    };
    filling(code, body, &holds_it, MOST_HELPERS)
}

fn filling<'b>(
    code: &mut Code,
    body: &'b Body,
    is_set: &dyn Fn(Node) -> bool,
    helpers_left: usize,
) -> Result<Option<Node<'b>>> {
    for call in invocations(body.method()) {
        if FILLS.has(call.name.text()) && matches!(call.receiver()[..], [variable] if is_set(variable)) {
            return Ok(Some(call.name));
        }
        let Some(position) = call.arguments.children().position(is_set).filter(|_| helpers_left > 0) else { continue };
        let Some(helper) = code.callee(body, call)? else { continue };
        let helper = code.body(helper)?;
        let name = parameter_names(helper.method()).nth(position).unwrap_or_default();
        if filling(code, &helper, &|node| equal(node.text(), name), helpers_left - 1)?.is_some() {
            return Ok(Some(call.name));
        }
    }
    Ok(None)
}

fn follow(
    code: &mut Code,
    body: &Body,
    key: Node,
    spots: Vec<Spot>,
    is_exact: bool,
    found: &mut Vec<Load>,
) -> Result<()> {
    Interrupt::current().check()?;
    let trace = Trace::of(body.method(), key);
    let is_exact = is_exact && !trace.is_field;
    let load = |name: Option<&str>| Load { name: name.map(str::to_owned), is_exact, spots: spots.clone() };
    let mut is_open = trace.is_joined || trace.is_field;
    for source in trace.sources.iter().filter(|_| !trace.is_joined) {
        match *source {
            Source::Literal(list) => found.extend(string_value(list.text()).split(',').map(|it| load(Some(it.trim())))),
            Source::MetadataName(name) => found.push(load(Some(name))),
            Source::Parameter(position) if spots.len() <= MOST_CALLERS => {
                let calls = code.calls_of(body.id)?;
                is_open |= calls.is_empty();
                for (method, row) in calls {
                    let caller = code.body(method)?;
                    let line = code.line_of(row)?;
                    let call = caller.invocation(line, &code.callee_name(row)?);
                    if let Some(argument) = call.and_then(|call| call.argument(position)) {
                        let spots = [&[Spot { method, line }], &spots[..]].concat();
                        follow(code, &caller, argument, spots, is_exact, found)?;
                    }
                }
            }
            _ => is_open = true,
        }
    }
    found.extend(is_open.then(|| load(None)));
    Ok(())
}
