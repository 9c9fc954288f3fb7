//! Names like one that was not found.

use std::collections::BTreeSet;

use fst::automaton::Str;
use fst::{Automaton, IntoStreamer, Streamer};
use gyrfalcon_schema::{metadata, methods, modules};
use gyrfalcon_store::{ColumnId, Result, Row, Snapshot, View};
use gyrfalcon_text::{fold, fold_into};

use crate::edits::{Edits, MOST_EDITS};
use crate::resolve::Thing;

const MOST_NAMES: usize = 8;
const MOST_NAMESAKES: usize = 3;
const LONGEST_NAME: usize = 512;
/// How many of the names that begin with the wanted one are taken.
const MOST_COMPLETIONS: usize = 64;
/// Looking inside names reads them all, which is too slow for a hint beyond this many.
const MOST_NAMES_TO_READ: u64 = 80_000;

/// Folded names, each with a rank: its edits, or more than any edits if it only contains the wanted name.
type Ranked = Vec<(usize, String)>;

/// A few rows whose own name is a short edit from the last part of `name`, or contains it. Closest first.
pub fn near(snapshot: &Snapshot, thing: Thing, name: &str) -> Result<Vec<Row>> {
    let view = snapshot.table(thing.table())?;
    let column = match thing {
        Thing::Method => methods::name,
        Thing::Module => modules::name,
        Thing::Object => metadata::name,
    };
    let written = crate::canonical(name.trim_end_matches("()"));
    let wanted =
        fold(if thing == Thing::Module { &written } else { written.rsplit(['.', ':']).next().unwrap_or_default() });
    if wanted.is_empty() || wanted.len() > LONGEST_NAME {
        return Ok(Vec::new());
    }
    let edits = Edits::new(&wanted, (wanted.chars().count() / 4).max(1));
    let mut close = in_name_maps(view, column, &wanted, &edits)?;
    let has_maps = thing != Thing::Module;
    if !has_maps || close.is_empty() && view.distinct(column).is_none_or(|names| names <= MOST_NAMES_TO_READ) {
        close = in_every_name(view, column, &wanted, Some(&edits).filter(|_| !has_maps))?;
    }
    close.sort();
    let mut rows = Vec::new();
    let mut seen = Vec::new();
    for (_, candidate) in close {
        if rows.len() < MOST_NAMES && !seen.contains(&candidate) {
            rows.extend(first_namesakes(view, thing, column, &candidate)?);
            seen.push(candidate);
        }
    }
    rows.truncate(MOST_NAMES);
    Ok(rows)
}

/// The first by path, since an update changes the order in which rows are stored.
fn first_namesakes(view: View, thing: Thing, column: ColumnId, name: &str) -> Result<Vec<Row>> {
    let path = match thing {
        Thing::Method => methods::rel_path,
        Thing::Module => modules::rel_path,
        Thing::Object => metadata::rel_path,
    };
    let with_path = |row: Result<Row>| row.and_then(|row| Ok((view.text(row, path)?, row)));
    let mut rows = view.find(column, name)?.map(with_path).collect::<Result<Vec<_>>>()?;
    rows.sort_unstable();
    Ok(rows.into_iter().take(MOST_NAMESAKES).map(|(_, row)| row).collect())
}

/// Each segment has a map, which keeps the names of rows that an update has removed. Those do not count.
fn in_name_maps(view: View, column: ColumnId, wanted: &str, edits: &Edits) -> Result<Ranked> {
    let is_live = |name: &str| view.find(column, name).map(|mut rows| rows.next().is_some());
    let mut close = Vec::new();
    let mut completions = BTreeSet::new();
    for map in view.name_maps(column) {
        let map = map?;
        for (name, rank) in edits.keys_of(map.as_fst()) {
            if is_live(&name)? {
                close.push((rank, name));
            }
        }
        let mut longer = map.search(Str::new(wanted).starts_with()).into_stream();
        let mut taken = 0;
        while taken < MOST_COMPLETIONS
            && let Some((name, _)) = longer.next()
        {
            let name = String::from_utf8_lossy(name).into_owned();
            if is_live(&name)? {
                completions.insert(name);
                taken += 1;
            }
        }
    }
    let ranked = |name: String| (MOST_EDITS + name.len() - wanted.len(), name);
    close.extend(completions.into_iter().take(MOST_COMPLETIONS).map(ranked));
    Ok(close)
}

fn in_every_name(view: View, column: ColumnId, wanted: &str, edits: Option<&Edits>) -> Result<Ranked> {
    let mut close = Vec::new();
    let mut folded = Vec::new();
    let inside = memchr::memmem::Finder::new(wanted);
    view.for_each_distinct(column, |candidate| {
        if candidate.len() + 2 * MOST_EDITS < wanted.len() {
            return;
        }
        folded.clear();
        fold_into(candidate, &mut folded);
        let extra = folded.len().abs_diff(wanted.len());
        let distance = edits.filter(|_| extra <= 2 * MOST_EDITS).and_then(|edits| edits.distance_to(&folded));
        let rank = distance.or_else(|| inside.find(&folded).map(|_| MOST_EDITS + extra));
        close.extend(rank.map(|rank| (rank, String::from_utf8_lossy(&folded).into_owned())));
    })?;
    Ok(close)
}
