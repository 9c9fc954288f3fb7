//! Reads one method from top to bottom, branch by branch, and collects its [`Facts`].

use foldhash::HashSet;
use gyrfalcon_bsl::{Kind, Method, Node};
use gyrfalcon_platform::api::key;

use crate::builtins;
use crate::expressions::{Context, Reader, State, add_origins, is_named, is_new};
use crate::facts::{Facts, SinkKind};
use crate::taint::{ELEMENT, Origin, Value};

/// A loop is read twice, so that its end reaches its start. Deeper than this that would cost too much.
const REPEATED_LOOPS: u32 = 2;

pub(crate) fn read<'c>(method: &Method, context: &'c Context<'c>) -> Facts {
    let parameters = method.parameters.iter();
    let variables = parameters.clone().enumerate().map(|(at, each)| (key(each.name), Value::parameter(at))).collect();
    let mut reader = Reader {
        context,
        state: State { variables, ..State::default() },
        facts: Facts { parameters: parameters.map(|each| each.name.to_owned()).collect(), ..Facts::default() },
        queries: query_variables(method.node),
        structures: structure_variables(method.node),
    };
    block(&mut reader, method.statements(), 0);
    reader.facts
}

/// The variables that are given `Новый Запрос`, or whose `Выполнить()` is called.
fn query_variables(method: Node) -> HashSet<u64> {
    let variable = |node: Node| {
        let mut children = node.children();
        let name = children.next().filter(|name| name.kind() == Kind::Name)?;
        let next = children.next()?;
        let is_query = match node.kind() {
            Kind::Assignment => is_new(next, ["Запрос", "Query"]),
            Kind::Chain => builtins::method(next.text()).is_some_and(|role| role == builtins::Method::RunsQuery),
            _ => false,
        };
        is_query.then(|| key(name.text()))
    };
    method.descendants().filter_map(variable).collect()
}

fn structure_variables(method: Node) -> HashSet<u64> {
    let assignments = method.descendants().filter(|node| node.kind() == Kind::Assignment);
    let sides = assignments.filter_map(|node| node.children().next().zip(node.children().nth(1)));
    sides.filter(|&(_, value)| is_new(value, ["Структура", "Structure"])).map(|(name, _)| key(name.text())).collect()
}

/// Whether control can reach the end of the statements.
fn block<'a>(reader: &mut Reader, statements: impl Iterator<Item = Node<'a>>, loops: u32) -> bool {
    let mut is_reached = true;
    for each in statements {
        // After a jump there may be a label, or the other branch of an `#Если`.
        is_reached = statement(reader, each, loops);
    }
    is_reached
}

fn statement(reader: &mut Reader, node: Node, loops: u32) -> bool {
    let mut children = node.children();
    match node.kind() {
        Kind::Assignment => {
            if let Some((target, value)) = children.next().zip(children.next()) {
                let value = reader.value(value);
                assign(reader, target, value);
            }
        }
        Kind::ExecuteStatement => {
            if let Some((word, code)) = children.next().zip(children.next()) {
                let code = reader.value(code);
                reader.sink(SinkKind::Code, word.text(), word, &code);
            }
        }
        Kind::Return => {
            for value in reader.values(node) {
                let value = reader.unchecked(&value);
                reader.facts.result.merge(&value);
            }
            return false;
        }
        Kind::Raise | Kind::Continue => return false,
        Kind::If => return branch(reader, node, loops),
        Kind::Try => {
            let before = reader.state.clone();
            let is_reached = block(reader, children.filter(|child| child.kind() != Kind::Except), loops);
            let tried = is_reached.then(|| reader.state.clone());
            reader.state = joined(before, &reader.state);
            let is_handled = block(reader, node.child(Kind::Except).into_iter().flat_map(Node::children), loops);
            let handled = is_handled.then(|| reader.state.clone());
            return go_on(reader, tried.into_iter().chain(handled));
        }
        Kind::While | Kind::For | Kind::ForEach => repeat(reader, node, loops),
        _ => _ = reader.value(node),
    }
    true
}

fn assign(reader: &mut Reader, target: Node, value: Value) {
    let links: Vec<_> = target.children().collect();
    match links[..] {
        [] => reader.set(target, value),
        [name, member] if is_named(member, ["Текст", "Text"]) && reader.queries.contains(&key(name.text())) => {
            reader.sink(SinkKind::Query, target.text(), target, &value);
        }
        _ => reader.store(&links, None, &value),
    }
}

fn branch(reader: &mut Reader, node: Node, loops: u32) -> bool {
    let is_later = |child: &Node| matches!(child.kind(), Kind::ElsIf | Kind::Else);
    let mut ends = Vec::new();
    for branch in std::iter::once(node).chain(node.children().filter(is_later)) {
        let mut statements = branch.children().filter(|child| !is_later(child));
        let condition = if branch.kind() == Kind::Else { None } else { statements.next() };
        let [if_true, if_false] = condition.map(|condition| compared(reader, condition)).unwrap_or_default();
        let mut otherwise = reader.state.clone();
        add_origins(&mut otherwise.pinned, if_false);
        add_origins(&mut reader.state.pinned, if_true);
        let is_reached = block(reader, statements, loops);
        let end = std::mem::replace(&mut reader.state, otherwise);
        if is_reached {
            let earlier = ends.pop();
            ends.push(earlier.map_or_else(|| end.clone(), |earlier| joined(earlier, &end)));
        }
    }
    if node.child(Kind::Else).is_none() {
        ends.push(reader.state.clone());
    }
    go_on(reader, ends.into_iter())
}

/// Evaluates a condition. Gives what it compares with a literal by `=`, and what by `<>`.
fn compared(reader: &mut Reader, condition: Node) -> [Vec<Origin>; 2] {
    reader.value(condition);
    let mut found = [Vec::new(), Vec::new()];
    let whole = std::iter::once(condition).chain(condition.descendants());
    for operation in whole.filter(|node| node.kind() == Kind::Operation) {
        let children: Vec<_> = operation.children().collect();
        for test in children.split(|child| child.kind() == Kind::Logical) {
            let (is_negated, left, mark, right) = match *test {
                [left, mark, right] => (false, left, mark, right),
                [not, left, mark, right] if not.kind() == Kind::Not => (true, left, mark, right),
                _ => continue,
            };
            if matches!(mark.text(), "=" | "<>") && (is_literal(left) || is_literal(right)) {
                let value = reader.value(if is_literal(left) { right } else { left });
                found[usize::from(is_negated != (mark.text() == "<>"))].extend(value.origins());
            }
        }
    }
    found
}

/// A literal, or a function of one, such as `ВРег("А")`.
fn is_literal(node: Node) -> bool {
    let kinds = node.descendants().map(Node::kind);
    matches!(node.kind(), Kind::String | Kind::Number)
        || kinds.eq([Kind::Name, Kind::Arguments, Kind::String])
            && node.child(Kind::Name).is_some_and(|name| builtins::global(name.text()).is_some())
}

fn repeat(reader: &mut Reader, node: Node, loops: u32) {
    let heading = match node.kind() {
        Kind::For => 3,
        Kind::ForEach => 2,
        _ => 1,
    };
    for _ in 0..1 + u32::from(loops < REPEATED_LOOPS) {
        let values: Vec<_> = node.children().take(heading).map(|child| reader.value(child)).collect();
        let before = reader.state.clone();
        match (node.kind(), node.child(Kind::Name), &values[..]) {
            (Kind::ForEach, Some(name), [_, collection]) => reader.set(name, collection.get(ELEMENT)),
            (Kind::For, Some(name), _) => reader.set(name, Value::default()),
            _ => {}
        }
        block(reader, node.children().skip(heading), loops + 1);
        reader.state = joined(before, &reader.state);
    }
}

/// Goes on from where some paths meet; false if there are none.
fn go_on(reader: &mut Reader, ends: impl Iterator<Item = State>) -> bool {
    ends.reduce(|all, end| joined(all, &end)).map(|state| reader.state = state).is_some()
}

fn joined(mut state: State, other: &State) -> State {
    for (name, value) in &other.variables {
        state.variables.entry(*name).or_default().merge(value);
    }
    add_origins(&mut state.checked, other.checked.iter().copied());
    state.pinned.retain(|origin| other.pinned.contains(origin));
    state
}
