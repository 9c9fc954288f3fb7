//! The rows of `callers`, `callees` and `blast_radius`. A hop's calls are chosen only when a cell asks about one.

use gyrfalcon_schema::{calls, methods, modules};
use gyrfalcon_store::{Error, Reader, RecordSource, Result, Snapshot, Value, ValueRef, View, outputs};

use crate::reachable::{Outset, Ring};
use crate::seeds::cell;
use crate::walk::{Place, Step, Walk, Way};

const RISKS: [&str; 4] = ["CRITICAL", "HIGH", "MEDIUM", "LOW"];

outputs! {
    /// A method that a walk has reached, and the call that led to it.
    pub struct ReachedMethod {
        /// The full name of the method that was reached.
        method: Option<String> as caseless,
        /// Its shortest distance, from 1.
        hop: u32,
        /// Its neighbour one hop nearer.
        via: Option<String> as caseless,
        /// How the call between the two is written. Of several calls, the surest is shown.
        kind: Option<String>,
        /// That call's resolution.
        resolution: Option<String>,
        /// That call's confidence, from 0 to 1.
        confidence: Option<f64>,
        /// That call's file.
        rel_path: Option<String>,
        /// That call's line.
        line: Option<u32>,
        /// That call's root.
        root: Option<String> as caseless,
        /// The method's id.
        method_id: Option<u32>,
        /// That call's id.
        call_id: Option<u32>,
        /// The number of calls between the method and all those one hop nearer.
        sites: u32,
        /// The number of rows, known from the first one.
        total: usize,
        /// inbound for a caller, outbound for a callee.
        direction: String,
        /// By distance alone: CRITICAL, HIGH, MEDIUM, then LOW.
        risk: String,
    }
}

pub(crate) struct Reached<'s> {
    calls: View<'s>,
    methods: View<'s>,
    modules: View<'s>,
    /// One for each way. Each has gone only as far as cells were asked for.
    walks: Vec<(Way, Walk<'s>)>,
    /// The current one is last.
    rings: Vec<Ring>,
    /// How many places of the current ring have been given.
    given: usize,
    total: usize,
    names: Reader<'s>,
    via_names: Reader<'s>,
    paths: Reader<'s>,
    /// The last cell that nothing else holds.
    made: Value,
}

impl<'s> Reached<'s> {
    /// The rings are those of the outsets, in the order of the rows.
    pub fn new(snapshot: &'s Snapshot, outsets: &[Outset], mut rings: Vec<Ring>) -> Result<Self> {
        let calls = snapshot.table(&calls::TABLE)?;
        let methods = snapshot.table(&methods::TABLE)?;
        let walk = |outset: &Outset| {
            let mut walk = Walk::new(snapshot, outset.way, &outset.methods)?;
            outset.broken_calls.iter().try_for_each(|&call| walk.add_broken_call(call))?;
            Ok((outset.way, walk))
        };
        rings.reverse();
        Ok(Self {
            calls,
            methods,
            modules: snapshot.table(&modules::TABLE)?,
            walks: outsets.iter().map(walk).collect::<Result<_>>()?,
            total: rings.iter().map(|ring| ring.places.len()).sum(),
            rings,
            given: 0,
            names: methods.reader(methods::full_name)?,
            via_names: methods.reader(methods::full_name)?,
            paths: calls.reader(calls::rel_path)?,
            made: Value::Null,
        })
    }

    fn step(&mut self, way: Way, hop: u32, place: Place) -> Result<Step> {
        let walk = self.walks.iter_mut().find(|(each, _)| *each == way);
        let step = walk.map(|(_, walk)| walk.run(hop).map(|()| walk.step_to(place).copied())).transpose()?.flatten();
        step.ok_or_else(|| Error::damaged(self.calls.snapshot().path(), "two walks of its calls differ"))
    }

    fn about_call(&mut self, output: usize, step: Step) -> Result<ValueRef<'_>> {
        let column = match output {
            ReachedMethod::via => match step.via.map_or(Ok(None), |id| self.methods.row(id))? {
                Some(row) => return self.via_names.get(row).map(Value::as_ref),
                None => calls::callee_name,
            },
            ReachedMethod::rel_path => return self.paths.get(step.call).map(Value::as_ref),
            ReachedMethod::sites => return Ok(ValueRef::Integer(step.sites.into())),
            ReachedMethod::kind => calls::kind,
            ReachedMethod::resolution => calls::resolution,
            ReachedMethod::confidence => calls::confidence,
            ReachedMethod::line => calls::line,
            ReachedMethod::root => calls::root,
            _ => calls::id,
        };
        self.made = self.calls.value(step.call, column)?;
        Ok(self.made.as_ref())
    }
}

impl RecordSource for Reached<'_> {
    fn advance(&mut self) -> Result<bool> {
        while self.rings.pop_if(|ring| self.given == ring.places.len()).is_some() {
            self.given = 0;
        }
        self.given += 1;
        Ok(!self.rings.is_empty())
    }

    fn cell(&mut self, output: usize) -> Result<ValueRef<'_>> {
        let Some(&Ring { way, hop, ref places, .. }) = self.rings.last() else { return Ok(ValueRef::Null) };
        Ok(match (output, places[self.given - 1]) {
            (ReachedMethod::method, Place::Method(id)) => {
                self.methods.row(id)?.map_or(Ok(&Value::Null), |row| self.names.get(row))?.as_ref()
            }
            (ReachedMethod::method, Place::Body(module)) => {
                self.made = cell(self.modules, Some(module), modules::name)?;
                self.made.as_ref()
            }
            (ReachedMethod::method_id, place) => {
                place.method().map_or(ValueRef::Null, |id| ValueRef::Integer(id.into()))
            }
            (ReachedMethod::hop, _) => ValueRef::Integer(hop.into()),
            (ReachedMethod::total, _) => ValueRef::Integer(self.total as i64),
            (ReachedMethod::direction, _) => ValueRef::Text(if way == Way::Callers { "inbound" } else { "outbound" }),
            (ReachedMethod::risk, _) => ValueRef::Text(RISKS[(hop as usize).clamp(1, RISKS.len()) - 1]),
            (_, place) => {
                let step = self.step(way, hop, place)?;
                self.about_call(output, step)?
            }
        })
    }
}
