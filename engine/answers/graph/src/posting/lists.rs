//! The lists of names that code keeps: a configuration's mechanisms, and those of one document.

use foldhash::{HashMap, HashSet};
use gyrfalcon_bsl::{Kind, Node, string_value};
use gyrfalcon_posting::names::{INSERT, LISTS_MECHANISMS, MODULE_BY_NAME, REPLACES_MANAGER};
use gyrfalcon_posting::{Invocation, invocations};
use gyrfalcon_schema::methods;
use gyrfalcon_store::Result;
use gyrfalcon_text::fold;

use super::body::Code;

/// How far below a method its list of names may be filled.
const LIST_HOPS: usize = 2;

/// What the meaning of a computed name depends on.
pub(super) struct Posted {
    /// The name of the document's manager module or of the module that stands in for it, folded.
    pub manager: String,
    /// The folded keys of its mechanisms; `None` if it has no method that lists them.
    pub mechanisms: Option<HashSet<String>>,
}

impl Posted {
    pub fn new(code: &mut Code, document: &str) -> Result<Self> {
        let manager = stand_in(code, document)?.unwrap_or_else(|| fold(&format!("{document}.ManagerModule")));
        let mut mechanisms = None;
        for name in LISTS_MECHANISMS.0 {
            for row in code.methods.find(methods::full_name, format!("{manager}.{name}"))? {
                let id = code.methods.number(row?, methods::id)?.unwrap_or_default();
                let keys = strings_below(code, id)?.into_iter().map(|(text, _)| text);
                mechanisms.get_or_insert_with(HashSet::default).extend(keys);
            }
        }
        Ok(Self { manager, mechanisms })
    }
}

/// The module that is looked up in the branch whose condition names the document's type.
fn stand_in(code: &mut Code, document: &str) -> Result<Option<String>> {
    let ending = fold(document.trim_start_matches("Document"));
    let names_it = |condition: Node| {
        condition.descendants().any(|node| node.kind() == Kind::String && folded(node).ends_with(&ending))
    };
    for &name in REPLACES_MANAGER.0 {
        for row in code.methods.find(methods::name, name)? {
            let body = code.body(code.methods.number(row?, methods::id)?.unwrap_or_default())?;
            let mut branches = body.method().descendants().filter(|node| matches!(node.kind(), Kind::If | Kind::ElsIf));
            let branch = branches.find(|branch| branch.children().next().is_some_and(names_it));
            let look_up = branch.and_then(|it| invocations(it).find(|call| MODULE_BY_NAME.has(call.name.text())));
            if let Some(module) = look_up.and_then(|call| call.argument(0)).filter(|it| it.kind() == Kind::String) {
                return Ok(Some(folded(module)));
            }
        }
    }
    Ok(None)
}

pub(super) fn folded(literal: Node) -> String {
    fold(&string_value(literal.text()))
}

/// The strings of a method and its near callees, folded. The value in `Вставить("Ключ", "Значение")` has its key.
pub(super) fn strings_below(code: &mut Code, method: u32) -> Result<Vec<(String, Option<String>)>> {
    let mut strings = Vec::new();
    for method in code.with_callees(method, LIST_HOPS)? {
        let body = code.body(method)?;
        let mut keys = HashMap::default();
        let mut paired = HashSet::default();
        for (key, value) in invocations(body.method()).filter_map(inserted_strings) {
            keys.insert(value.span().start, folded(key));
            paired.insert(key.span().start);
        }
        for literal in body.method().descendants().filter(|node| node.kind() == Kind::String) {
            let start = literal.span().start;
            strings.extend((!paired.contains(&start)).then(|| (folded(literal), keys.remove(&start))));
        }
    }
    Ok(strings)
}

fn inserted_strings(call: Invocation<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let string = |position| call.argument(position).filter(|argument| argument.kind() == Kind::String);
    string(0).zip(string(1)).filter(|_| INSERT.has(call.name.text()))
}
