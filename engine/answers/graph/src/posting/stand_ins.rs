//! Calls that are handed a structure of record sets in place of a document's `Движения`, as code does to write for
//! another recorder.

use std::collections::BTreeSet;

use foldhash::HashSet;
use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_posting::names::{INSERT, MOVEMENTS};
use gyrfalcon_posting::{invocations, parameter_names};
use gyrfalcon_schema::calls;
use gyrfalcon_store::Result;

use super::body::Code;
use super::dispatch::Reason;

pub(super) const STAND_IN: Reason =
    Reason { confidence: 0.5, text: "record sets that a method makes itself, maybe for another recorder" };

/// The method and the line of each such call.
pub(super) fn stand_ins(code: &mut Code) -> Result<HashSet<(u32, u32)>> {
    let mut methods = BTreeSet::new();
    for &name in MOVEMENTS.0 {
        for row in code.calls.find(calls::receiver, name)? {
            let row = row?;
            if INSERT.has(&code.callee_name(row)?) {
                methods.extend(code.calls.number(row, calls::caller_id)?);
            }
        }
    }
    let is_movements = |node: Node| node.kind() == Kind::Name && MOVEMENTS.has(node.text());
    let makes_them = |node: Node| {
        let mut sides = node.children();
        node.kind() == Kind::Assignment
            && sides.next().is_some_and(is_movements)
            && sides.next().is_some_and(|value| value.kind() == Kind::New)
    };
    let mut found = HashSet::default();
    for id in methods {
        let body = code.body(id)?;
        let method = body.method();
        if method.descendants().any(makes_them) && !parameter_names(method).any(|name| MOVEMENTS.has(name)) {
            let handing = invocations(method).filter(|call| call.arguments.children().any(is_movements));
            found.extend(handing.map(|call| (id, body.line(call.name))));
        }
    }
    Ok(found)
}
