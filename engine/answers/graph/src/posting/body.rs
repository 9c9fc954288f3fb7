//! Methods' stored texts, parsed again and matched with their rows in `calls`.

use std::rc::Rc;

use foldhash::HashMap;
use gyrfalcon_bsl::{Kind, Node, Syntax, parse};
use gyrfalcon_posting::{Invocation, invocations};
use gyrfalcon_schema::{calls, methods};
use gyrfalcon_store::{Result, Row, Snapshot, Value, View};
use gyrfalcon_text::{Lines, equal};

use crate::seeds::text_cell;

/// How many parsed methods are kept at once.
const MOST_KEPT: usize = 512;

pub(super) struct Body {
    pub id: u32,
    text: String,
    syntax: Syntax,
    lines: Lines,
    /// The lines of the module above the text.
    lines_above: u32,
}

impl Body {
    pub fn method(&self) -> Node<'_> {
        let root = self.syntax.root(&self.text);
        root.child(Kind::Method).unwrap_or(root)
    }

    /// The line of the module where a node starts.
    pub fn line(&self, node: Node) -> u32 {
        self.lines_above + self.lines.line(node.span().start)
    }

    /// The call of a name on a line.
    pub fn invocation(&self, line: u32, name: &str) -> Option<Invocation<'_>> {
        invocations(self.method()).find(|call| equal(call.name.text(), name) && self.line(call.name) == line)
    }
}

/// The tables of code, with the methods that one question has parsed.
pub(super) struct Code<'s> {
    pub methods: View<'s>,
    pub calls: View<'s>,
    bodies: HashMap<u32, Rc<Body>>,
}

impl<'s> Code<'s> {
    pub fn new(snapshot: &'s Snapshot) -> Result<Self> {
        let methods = snapshot.table(&methods::TABLE)?;
        Ok(Self { methods, calls: snapshot.table(&calls::TABLE)?, bodies: HashMap::default() })
    }

    pub fn body(&mut self, id: u32) -> Result<Rc<Body>> {
        if let Some(known) = self.bodies.get(&id) {
            return Ok(known.clone());
        }
        if self.bodies.len() >= MOST_KEPT {
            self.bodies.clear();
        }
        let (text, lines_above) = self.text(id)?;
        let body = Rc::new(Body { id, syntax: parse(&text), lines: Lines::new(&text), text, lines_above });
        self.bodies.insert(id, body.clone());
        Ok(body)
    }

    /// A method's text, and the number of the module's lines above it.
    pub fn text(&self, id: u32) -> Result<(String, u32)> {
        let Some(row) = self.methods.row(id)? else { return Ok(Default::default()) };
        let text = self.methods.text(row, methods::body)?.unwrap_or_default();
        let end_line = self.methods.number(row, methods::end_line)?.unwrap_or_default();
        let lines_above = end_line.saturating_sub(text.matches('\n').count() as u32 + 1);
        Ok((text, lines_above))
    }

    pub fn name(&self, id: u32) -> Result<String> {
        text_cell(self.methods, id, methods::full_name)
    }

    pub fn line_of(&self, call: Row) -> Result<u32> {
        Ok(self.calls.number(call, calls::line)?.unwrap_or_default())
    }

    pub fn callee_name(&self, call: Row) -> Result<String> {
        Ok(self.calls.text(call, calls::callee_name)?.unwrap_or_default())
    }

    pub fn confidence(&self, call: Row) -> Result<f64> {
        Ok(if let Value::Real(sure) = self.calls.value(call, calls::confidence)? { sure } else { 1.0 })
    }

    /// The method that a call in a body is known to lead to.
    pub fn callee(&self, body: &Body, call: Invocation) -> Result<Option<u32>> {
        let line = body.line(call.name);
        for row in self.calls.referring(calls::caller_id, body.id) {
            let row = row?;
            if self.line_of(row)? == line && equal(&self.callee_name(row)?, call.name.text()) {
                return self.calls.number(row, calls::callee_id);
            }
        }
        Ok(None)
    }

    /// The calls of a method from other methods, each with its caller, in the order of the dump.
    pub fn calls_of(&self, id: u32) -> Result<Vec<(u32, Row)>> {
        let mut found = Vec::new();
        for row in self.calls.referring(calls::callee_id, id) {
            let row = row?;
            if let Some(caller) = self.calls.number(row, calls::caller_id)? {
                found.push((self.calls.text(row, calls::rel_path)?, caller, row));
            }
        }
        found.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(found.into_iter().map(|(_, caller, row)| (caller, row)).collect())
    }

    /// A method, and those that it calls within some hops.
    pub fn with_callees(&self, id: u32, hops: usize) -> Result<Vec<u32>> {
        let mut all = vec![id];
        let mut done = 0;
        for _ in 0..hops {
            for at in std::mem::replace(&mut done, all.len())..all.len() {
                for row in self.calls.referring(calls::caller_id, all[at]) {
                    let callee = self.calls.number(row?, calls::callee_id)?;
                    all.extend(callee.filter(|callee| !all.contains(callee)));
                }
            }
        }
        Ok(all)
    }
}
