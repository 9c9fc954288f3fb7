//! Names like one that was not found.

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
/// How many of the names that begin with the wanted one are taken from each FST.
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
            rows.extend(view.find(column, candidate.as_str())?.take(MOST_NAMESAKES).collect::<Result<Vec<_>>>()?);
            seen.push(candidate);
        }
    }
    rows.truncate(MOST_NAMES);
    Ok(rows)
}

fn in_name_maps(view: View, column: ColumnId, wanted: &str, edits: &Edits) -> Result<Ranked> {
    let (mut close, text) = (Vec::new(), |name: &[u8]| String::from_utf8_lossy(name).into_owned());
    for map in view.name_maps(column) {
        let map = map?;
        close.extend(edits.keys_of(map.as_fst()).into_iter().map(|(name, rank)| (rank, name)));
        let mut longer = map.search(Str::new(wanted).starts_with()).into_stream();
        let completion = || longer.next().map(|(name, _)| (MOST_EDITS + name.len() - wanted.len(), text(name)));
        close.extend(std::iter::from_fn(completion).take(MOST_COMPLETIONS));
    }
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
