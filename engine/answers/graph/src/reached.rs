//! The rows of `callers`, `callees` and `blast_radius`. A hop's calls are chosen only when a cell asks about one.

use gyrfalcon_schema::{calls, methods, modules};
use gyrfalcon_store::{Error, Reader, RecordSource, Result, Snapshot, Value, ValueRef, View};

use crate::reach::OUTPUTS;
use crate::reachable::{Outset, Ring};
use crate::seeds::cell;
use crate::walk::{Place, Step, Walk, Way};

const RISKS: [&str; 4] = ["CRITICAL", "HIGH", "MEDIUM", "LOW"];

/// In the order of [`OUTPUTS`].
#[derive(Clone, Copy)]
pub(crate) enum Field {
    Method,
    Hop,
    Via,
    Kind,
    Resolution,
    Confidence,
    RelPath,
    Line,
    Root,
    MethodId,
    CallId,
    Sites,
    Total,
    Direction,
    Risk,
}

const FIELDS: [Field; OUTPUTS.len()] = {
    use Field::*;
    [
        Method, Hop, Via, Kind, Resolution, Confidence, RelPath, Line, Root, MethodId, CallId, Sites, Total, Direction,
        Risk,
    ]
};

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

    fn about_call(&mut self, field: Field, step: Step) -> Result<ValueRef<'_>> {
        let column = match field {
            Field::Via => match step.via.map_or(Ok(None), |id| self.methods.row(id))? {
                Some(row) => return self.via_names.get(row).map(Value::as_ref),
                None => calls::callee_name,
            },
            Field::RelPath => return self.paths.get(step.call).map(Value::as_ref),
            Field::Sites => return Ok(ValueRef::Integer(step.sites.into())),
            Field::Kind => calls::kind,
            Field::Resolution => calls::resolution,
            Field::Confidence => calls::confidence,
            Field::Line => calls::line,
            Field::Root => calls::root,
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
        Ok(match (FIELDS[output], places[self.given - 1]) {
            (Field::Method, Place::Method(id)) => {
                self.methods.row(id)?.map_or(Ok(&Value::Null), |row| self.names.get(row))?.as_ref()
            }
            (Field::Method, Place::Body(module)) => {
                self.made = cell(self.modules, Some(module), modules::name)?;
                self.made.as_ref()
            }
            (Field::MethodId, place) => place.method().map_or(ValueRef::Null, |id| ValueRef::Integer(id.into())),
            (Field::Hop, _) => ValueRef::Integer(hop.into()),
            (Field::Total, _) => ValueRef::Integer(self.total as i64),
            (Field::Direction, _) => ValueRef::Text(if way == Way::Callers { "inbound" } else { "outbound" }),
            (Field::Risk, _) => ValueRef::Text(RISKS[(hop as usize).clamp(1, RISKS.len()) - 1]),
            (field, place) => {
                let step = self.step(way, hop, place)?;
                self.about_call(field, step)?
            }
        })
    }
}
