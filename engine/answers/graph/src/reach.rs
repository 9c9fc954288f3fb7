//! `callers`, `callees` and `blast_radius`: everything within some hops.

use gyrfalcon_schema::{calls, methods};
use gyrfalcon_store::{Argument, Arguments, Function, Output, Records, Result, Snapshot};

use crate::reachable::{Outset, Seen, rings};
use crate::reached::{Field, Reached};
use crate::seeds::{id_list, methods_of};
use crate::walk::{Place, Way};

const DEFAULT_DEPTH: u32 = 2;

const METHOD: Argument = Argument::required("method", "A name in any spelling, an id, or ids between commas.");
const DEPTH: Argument = Argument::optional("depth", "How many hops to go; 2 if it is left out.");

pub(crate) const OUTPUTS: &[Output] = &[
    Output::caseless_text("method", "The full name of the method that was reached."),
    Output::integer("hop", "Its shortest distance, from 1."),
    Output::caseless_text("via", "Its neighbour one hop nearer."),
    Output::text("kind", "How the call between the two is written. Of several calls, the surest is shown."),
    Output::text("resolution", "That call's resolution."),
    Output::real("confidence", "That call's confidence, from 0 to 1."),
    Output::text("rel_path", "That call's file."),
    Output::integer("line", "That call's line."),
    Output::caseless_text("root", "That call's root."),
    Output::integer("method_id", "The method's id."),
    Output::integer("call_id", "That call's id."),
    Output::integer("sites", "The number of calls between the method and all those one hop nearer."),
    Output::integer("total", "The number of rows, known from the first one."),
    Output::text("direction", "inbound for a caller, outbound for a callee."),
    Output::text("risk", "By distance alone: CRITICAL, HIGH, MEDIUM, then LOW."),
];
const PLAIN_OUTPUTS: &[Output] = OUTPUTS.split_at(Field::Direction as usize).0;

pub(crate) static CALLERS: Function = Function {
    name: "callers",
    description: "The methods that reach a method through calls, each once, nearest first. \
                  A module's body is no method: `blast_radius` lists those too.",
    example: "SELECT method, hop, rel_path, line FROM callers('Полив.Полить', 2)",
    arguments: &[METHOD, DEPTH],
    outputs: PLAIN_OUTPUTS,
    run: |snapshot, arguments| methods_only(snapshot, arguments, Way::Callers),
};

pub(crate) static CALLEES: Function = Function {
    name: "callees",
    description: "The methods that a method reaches through calls, each once, nearest first.",
    example: "SELECT method, hop, rel_path, line FROM callees('Полив.Полить', 2)",
    arguments: &[METHOD, DEPTH],
    outputs: PLAIN_OUTPUTS,
    run: |snapshot, arguments| methods_only(snapshot, arguments, Way::Callees),
};

pub(crate) static BLAST_RADIUS: Function = Function {
    name: "blast_radius",
    description: "What a change to some methods reaches, each once, nearest first. \
                  A module's body has the module's name and no `method_id`.",
    example: "SELECT method, risk FROM blast_radius('Полив.Полить', 3, 'both')",
    arguments: &[
        METHOD,
        DEPTH,
        Argument::optional("direction", "inbound, outbound or both; inbound if it is left out."),
        Argument::optional("broken_calls", "The ids of calls whose target is gone. Their methods are at hop 1."),
    ],
    outputs: OUTPUTS,
    run: blast_radius,
};

fn methods_only<'s>(snapshot: &'s Snapshot, arguments: &Arguments, way: Way) -> Result<Records<'s>> {
    let outset = outset(snapshot, arguments, way, &[])?;
    let mut rings = rings(snapshot, &outset)?;
    rings.iter_mut().for_each(|ring| ring.places.retain(|place| place.method().is_some()));
    if way == Way::Callers && arguments.uses("method") {
        rings.iter_mut().try_for_each(|ring| sort_by_name(snapshot, &mut ring.places))?;
    }
    Ok(Box::new(Reached::new(snapshot, &[outset], rings)?))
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

fn blast_radius<'s>(snapshot: &'s Snapshot, arguments: &Arguments) -> Result<Records<'s>> {
    let broken = arguments.text(3).map(|list| id_list(&list).ok_or_else(|| arguments.refuse(3, "ids between commas")));
    let broken = broken.transpose()?.unwrap_or_default();
    let inbound = || outset(snapshot, arguments, Way::Callers, &broken);
    let outbound = || outset(snapshot, arguments, Way::Callees, &[]);
    let outsets = match arguments.text(2).as_deref() {
        None | Some("inbound" | "in") => vec![inbound()?],
        Some("outbound" | "out") => vec![outbound()?],
        Some("both") => vec![inbound()?, outbound()?],
        Some(_) => return Err(arguments.refuse(2, "inbound, outbound or both")),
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
    Ok(Box::new(Reached::new(snapshot, &outsets, all)?))
}

fn outset(snapshot: &Snapshot, arguments: &Arguments, way: Way, broken_calls: &[u32]) -> Result<Outset> {
    let depth = match arguments.integer(1)? {
        None => DEFAULT_DEPTH,
        Some(depth @ 1..) => depth.try_into().unwrap_or(u32::MAX),
        Some(_) => return Err(arguments.refuse(1, "1 or more")),
    };
    let methods = methods_of(snapshot, arguments, 0)?;
    let calls = snapshot.table(&calls::TABLE)?;
    let row = |&id| calls.row(id)?.ok_or_else(|| arguments.refuse(3, "ids from `calls`"));
    Ok(Outset { way, methods, broken_calls: broken_calls.iter().map(row).collect::<Result<_>>()?, depth })
}
