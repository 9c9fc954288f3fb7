//! Reads methods from their stored text, each once for each depth, on any thread.

use std::cell::Cell;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use gyrfalcon_bsl::{Outline, parse};
use gyrfalcon_schema::{calls, methods};
use gyrfalcon_store::{Held, Interrupt, Result, Snapshot};
use gyrfalcon_text::Lines;

use crate::expressions::{Call, Context};
use crate::facts::Facts;
use crate::statements;

/// How many calls deep a value is followed into the methods that return it or check it. A fixed depth ends recursion,
/// and gives the same facts in whatever order methods are read.
const CALLEE_DEPTH: u8 = 4;

/// By a method's id and a depth.
type Known = HashMap<(u32, u8), Arc<Facts>>;

pub(crate) struct Methods<'s> {
    pub snapshot: &'s Snapshot,
    pub interrupt: Interrupt,
    known: Mutex<(Known, Held)>,
}

impl<'s> Methods<'s> {
    pub fn new(snapshot: &'s Snapshot) -> Self {
        Self { snapshot, interrupt: Interrupt::current(), known: Mutex::default() }
    }

    pub fn facts(&self, id: u32) -> Result<Arc<Facts>> {
        self.facts_within(id, CALLEE_DEPTH)
    }

    /// Reads no other method, and so finds more sinks than there are.
    pub fn rough_facts(&self, id: u32) -> Result<Facts> {
        self.read(id, None)
    }

    fn facts_within(&self, id: u32, depth: u8) -> Result<Arc<Facts>> {
        let lock = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lock().0.get(&(id, depth)) {
            return Ok(known.clone());
        }
        let failure = Cell::new(None);
        let callee =
            |id: u32| self.facts_within(id, depth.checked_sub(1)?).map_err(|error| failure.set(Some(error))).ok();
        let mut facts = self.read(id, Some(&callee))?;
        if let Some(error) = failure.take() {
            return Err(error);
        }
        if depth < CALLEE_DEPTH {
            facts = Facts { result: facts.result, checked: facts.checked, ..Facts::default() };
        }
        let mut known = lock();
        known.1.add(facts.bytes())?;
        Ok(known.0.entry((id, depth)).or_insert(Arc::new(facts)).clone())
    }

    fn read(&self, id: u32, callee: Option<&dyn Fn(u32) -> Option<Arc<Facts>>>) -> Result<Facts> {
        self.interrupt.check()?;
        let view = self.snapshot.table(&methods::TABLE)?;
        let Some(row) = view.row(id)? else { return Ok(Facts::default()) };
        let text = &view.text(row, methods::body)?.unwrap_or_default();
        let syntax = parse(text);
        let outline = Outline::new(&syntax, text);
        let Some(method) = outline.methods.first() else { return Ok(Facts::default()) };
        let lines = Lines::new(text);
        let keyword_line = view.number(row, methods::line)?.unwrap_or_default();
        let context = Context {
            start: view.number(row, methods::body_start)?.unwrap_or_default(),
            lines_above: keyword_line.saturating_sub(lines.line(method.keyword.span().start)),
            lines,
            calls: self.calls_of(id)?,
            callee,
        };
        Ok(statements::read(method, &context))
    }

    fn calls_of(&self, id: u32) -> Result<HashMap<u32, Call>> {
        let view = self.snapshot.table(&calls::TABLE)?;
        let mut found = HashMap::<u32, Call>::default();
        for row in view.referring(calls::caller_id, id) {
            let row = row?;
            if view.number(row, calls::args_len)?.is_some() {
                let call = found.entry(view.number(row, calls::args_start)?.unwrap_or_default()).or_default();
                call.callees.extend(view.number(row, calls::callee_id)?);
                call.is_client_only = view.number(row, calls::on_server)? == Some(0);
            }
        }
        Ok(found)
    }
}
