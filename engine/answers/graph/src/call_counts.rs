//! How the calls of an index were resolved. It reads codes alone, and only once for a generation.

use std::collections::BTreeMap;

use foldhash::HashMap;
use gyrfalcon_schema::{Resolution, calls, methods};
use gyrfalcon_store::{Result, Row, Snapshot, View, outputs, table_function};

table_function! {
    /// The calls by resolution. It is far faster than grouping `calls`.
    #[name = "call_counts"]
    #[example = "SELECT resolution, calls, with_target FROM call_counts()"]
    pub struct CallCounts -> CallCount {}
}

outputs! {
    /// The calls with one resolution.
    pub struct CallCount {
        /// As in `calls`.
        resolution: String,
        /// As in `calls`.
        is_resolvable: bool,
        /// How many there are.
        calls: u32,
        /// How many of them have a `callee_id`.
        with_target: u32,
        /// For platform_var, how many have the name of some exported method.
        named_like_an_export: Option<u32>,
    }
}

impl CallCounts {
    /// In the order of the resolutions' names.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<CallCount>> {
        Ok(snapshot.kept("call counts", || count_all(snapshot))?.to_vec())
    }
}

/// The calls of one segment that have the same resolution.
#[derive(Clone, Copy)]
struct Tally {
    first: Row,
    calls: u32,
    with_target: u32,
}

fn count_all(snapshot: &Snapshot) -> Result<Vec<CallCount>> {
    let calls = snapshot.table(&calls::TABLE)?;
    // By segment, and then by the resolution's code, of which there are a dozen.
    let mut tallies = vec![[None::<Tally>; 256]; snapshot.segment_count()];
    calls.for_each_coded([calls::resolution, calls::callee_id], |row, [resolution, callee]| {
        let slot = &mut tallies[row.segment as usize][usize::from(resolution as u8)];
        let tally = slot.get_or_insert(Tally { first: row, calls: 0, with_target: 0 });
        tally.calls += 1;
        tally.with_target += u32::from(callee != 0);
    })?;
    let mut totals = BTreeMap::<String, Tally>::new();
    for &tally in tallies.iter().flatten().flatten() {
        let resolution = calls.text(tally.first, calls::resolution)?.unwrap_or_default();
        let total = totals.entry(resolution).or_insert(Tally { calls: 0, with_target: 0, ..tally });
        total.calls += tally.calls;
        total.with_target += tally.with_target;
    }
    let describe = |(resolution, total): (String, Tally)| {
        let is_open = resolution == Resolution::PlatformVar.as_str();
        Ok(CallCount {
            is_resolvable: calls.flag(total.first, calls::is_resolvable)?,
            calls: total.calls,
            with_target: total.with_target,
            named_like_an_export: is_open.then(|| count_named_like_exports(calls, &resolution)).transpose()?,
            resolution,
        })
    };
    totals.into_iter().map(describe).collect()
}

fn count_named_like_exports(calls: View, resolution: &str) -> Result<u32> {
    let methods = calls.snapshot().table(&methods::TABLE)?;
    // For each name's code, one call with it and the number of all.
    let mut names = HashMap::<u64, (Row, u32)>::default();
    for call in calls.find(calls::resolution, resolution)? {
        let call = call?;
        names.entry(calls.stored_order(call, calls::callee_name)?).or_insert((call, 0)).1 += 1;
    }
    let mut total = 0;
    for (call, count) in names.into_values() {
        for method in methods.find(methods::name, calls.value(call, calls::callee_name)?)? {
            if methods.flag(method?, methods::is_export)? {
                total += count;
                break;
            }
        }
    }
    Ok(total)
}
