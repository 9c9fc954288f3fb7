//! `callers`, `callees` and `blast_radius`: everything within some hops.

use std::num::NonZeroU32;

use gyrfalcon_schema::{calls, methods};
use gyrfalcon_store::{FromArgument, Function, LazyRows, Result, Row, Snapshot, Value, table_function};

use crate::reachable::{Outset, Seen, rings};
use crate::reached::{Reached, ReachedMethod};
use crate::seeds::{IdList, Methods};
use crate::walk::{Place, Way};

const DEFAULT_DEPTH: u32 = 2;

table_function! {
    /// The methods that reach a method through calls, each once, nearest first. A module's body is no method:
    /// `blast_radius` lists those too.
    #[name = "callers"]
    #[example = "SELECT method, hop, rel_path, line FROM callers('Полив.Полить', 2)"]
    pub struct Callers -> ReachedMethod before direction {
        /// A name in any spelling, an id, or ids between commas.
        method: Methods,
        /// How many hops to go; 2 if it is left out.
        depth: Option<NonZeroU32>,
        ..used
    }
}

table_function! {
    /// The methods that a method reaches through calls, each once, nearest first.
    #[name = "callees"]
    #[example = "SELECT method, hop, rel_path, line FROM callees('Полив.Полить', 2)"]
    pub struct Callees -> ReachedMethod before direction {
        /// A name in any spelling, an id, or ids between commas.
        method: Methods,
        /// How many hops to go; 2 if it is left out.
        depth: Option<NonZeroU32>,
    }
}

table_function! {
    /// What a change to some methods reaches, each once, nearest first. A module's body has the module's name and no
    /// `method_id`.
    #[name = "blast_radius"]
    #[example = "SELECT method, risk FROM blast_radius('Полив.Полить', 3, 'both')"]
    pub struct BlastRadius -> ReachedMethod {
        /// A name in any spelling, an id, or ids between commas.
        method: Methods,
        /// How many hops to go; 2 if it is left out.
        depth: Option<NonZeroU32>,
        /// inbound, outbound or both; inbound if it is left out.
        direction: Option<CallDirection>,
        /// The ids of calls whose target is gone. Their methods are at hop 1.
        broken_calls: Option<IdList>,
    }
}

/// Which calls a walk follows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CallDirection {
    /// From a method to its callers.
    #[default]
    Inbound,
    /// From a method to its callees.
    Outbound,
    /// One walk each way.
    Both,
}

impl FromArgument for CallDirection {
    fn from_argument(value: &Value) -> Result<Self, &'static str> {
        match value.as_text() {
            Some("inbound" | "in") => Ok(Self::Inbound),
            Some("outbound" | "out") => Ok(Self::Outbound),
            Some("both") => Ok(Self::Both),
            _ => Err("inbound, outbound or both"),
        }
    }
}

impl Callers {
    /// Gives the nearest first.
    pub fn run(self, snapshot: &Snapshot) -> Result<LazyRows<'_, ReachedMethod>> {
        let outset = outset(snapshot, Self::FUNCTION, Way::Callers, &self.method, self.depth)?;
        methods_only(snapshot, outset, self.used.has(ReachedMethod::method))
    }
}

impl Callees {
    /// Gives the nearest first.
    pub fn run(self, snapshot: &Snapshot) -> Result<LazyRows<'_, ReachedMethod>> {
        let outset = outset(snapshot, Self::FUNCTION, Way::Callees, &self.method, self.depth)?;
        methods_only(snapshot, outset, false)
    }
}

fn methods_only(snapshot: &Snapshot, outset: Outset, in_name_order: bool) -> Result<LazyRows<'_, ReachedMethod>> {
    let mut rings = rings(snapshot, &outset)?;
    rings.iter_mut().for_each(|ring| ring.places.retain(|place| place.method().is_some()));
    if in_name_order {
        rings.iter_mut().try_for_each(|ring| sort_by_name(snapshot, &mut ring.places))?;
    }
    Ok(LazyRows::new(Reached::new(snapshot, &[outset], rings)?))
}

/// A method may have a great many callers, whose names are read several times faster in their stored order.
fn sort_by_name(snapshot: &Snapshot, places: &mut [Place]) -> Result<()> {
    let methods = snapshot.table(&methods::TABLE)?;
    let mut keyed = Vec::with_capacity(places.len());
    for id in places.iter().filter_map(|place| place.method()) {
        keyed.push((methods.row(id)?.map_or(Ok(0), |row| methods.stored_order(row, methods::full_name))?, id));
    }
    keyed.sort_unstable_by_key(|&(key, _)| key);
    places.iter_mut().zip(keyed).for_each(|(place, (_, id))| *place = Place::Method(id));
    Ok(())
}

impl BlastRadius {
    /// Gives the nearest first. What both directions reach is given once.
    pub fn run(self, snapshot: &Snapshot) -> Result<LazyRows<'_, ReachedMethod>> {
        let start = |way| outset(snapshot, Self::FUNCTION, way, &self.method, self.depth);
        let inbound = || -> Result<Outset> {
            let outset = start(Way::Callers)?;
            Ok(Outset { broken_calls: self.broken_call_rows(snapshot)?, ..outset })
        };
        let outsets = match self.direction.unwrap_or_default() {
            CallDirection::Inbound => vec![inbound()?],
            CallDirection::Outbound => vec![start(Way::Callees)?],
            CallDirection::Both => vec![inbound()?, start(Way::Callees)?],
        };
        let mut all = Vec::new();
        for outset in &outsets {
            all.extend(rings(snapshot, outset)?);
        }
        if outsets.len() > 1 {
            let mut seen = Seen::default();
            all.sort_by_key(|ring| ring.hop);
            all.iter_mut().for_each(|ring| ring.places.retain(|&place| seen.insert(place)));
        }
        Ok(LazyRows::new(Reached::new(snapshot, &outsets, all)?))
    }

    fn broken_call_rows(&self, snapshot: &Snapshot) -> Result<Vec<Row>> {
        let calls = snapshot.table(&calls::TABLE)?;
        let unknown = |id: u32| Self::FUNCTION.refuse("broken_calls", "ids from `calls`", Some(&id.to_string()));
        let ids = self.broken_calls.iter().flat_map(|IdList(ids)| ids);
        ids.map(|&id| calls.row(id)?.ok_or_else(|| unknown(id))).collect()
    }
}

fn outset(
    snapshot: &Snapshot,
    function: &Function,
    way: Way,
    methods: &Methods,
    depth: Option<NonZeroU32>,
) -> Result<Outset> {
    Ok(Outset {
        way,
        methods: methods.find(snapshot, function)?,
        broken_calls: Vec::new(),
        depth: depth.map_or(DEFAULT_DEPTH, NonZeroU32::get),
    })
}
