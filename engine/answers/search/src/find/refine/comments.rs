//! The comments above a method's calls, which often say what its own comment does not.
//!
//! Reading one decompresses a part of a module. So only the best rows are helped, only with rare words, and a call is
//! read only if the index of bodies has such a word in the calling method.

use gyrfalcon_schema::{calls, methods, modules};
use gyrfalcon_store::{Result, Row, View};

use super::callers::Callers;
use super::presence::Presence;
use crate::collection::{CODE, Collection, List, Occurrence};
use crate::excerpt::gains;
use crate::find::ranked::{Ranked, best_first};
use crate::phrase::{Concept, SearchPhrase};

const MOST_ROWS: usize = 20;
const MOST_READS: usize = 6;
const MOST_READS_FOR_A_ROW: usize = 2;
/// A word is rare if the names and comments of at most this share of the rows have it, or of this many.
const RARE_SHARE: f32 = 0.005;
const ALWAYS_RARE: f32 = 100.0;

/// Positions in `tier`, each with the share of the phrase that the row has only in the comments at its calls.
pub(super) fn shares(
    names: &Collection,
    phrase: &SearchPhrase,
    presence: &Presence,
    tier: &[Ranked],
    callers: &[Callers],
) -> Result<Vec<(usize, f32)>> {
    let code = Collection::open(names.snapshot, &CODE)?;
    let view = names.snapshot.table(&calls::TABLE)?;
    let in_bodies = phrase.concepts.iter().map(|concept| bodies_with_rare_word(names, &code, concept));
    let in_bodies = in_bodies.collect::<Result<Vec<_>>>()?;
    let mut best: Vec<_> = (0..tier.len()).collect();
    best.sort_by(|&a, &b| best_first(&tier[a], &tier[b]));

    let mut shares = Vec::new();
    let mut reads_left = MOST_READS;
    for at in best.into_iter().take(MOST_ROWS) {
        let document = tier[at].candidate.document;
        let lists = presence.lacking(document).map(|concept| in_bodies[concept].as_slice());
        let lists: Vec<_> = lists.filter(|list| !list.is_empty()).collect();
        if lists.is_empty() || reads_left == 0 {
            continue;
        }
        let mut found = Vec::new();
        let promising = calls_in_bodies(&code, view, &callers[at].calls, &lists)?;
        for call in promising.into_iter().take(reads_left.min(MOST_READS_FOR_A_ROW)) {
            found.extend(gains(&comment_above(view, call)?, phrase));
            reads_left -= 1;
        }
        let sureness = |concept: usize| {
            let own = found.iter().filter(|(each, _)| *each == concept);
            own.map(|(_, gain)| gain / phrase.concepts[concept].weight).fold(0.0, f32::max)
        };
        shares.push((at, presence.share_lacking(document, sureness)));
    }
    Ok(shares)
}

/// The methods whose bodies have a concept's likeliest term; none if it is a common one.
fn bodies_with_rare_word(names: &Collection, code: &Collection, concept: &Concept) -> Result<Vec<Occurrence>> {
    let most = (names.live as f32 * RARE_SHARE).max(ALWAYS_RARE) as usize;
    match concept.alternatives.first() {
        Some(term) if term.occurrences.len() <= most => code.occurrences(&term.stems[0], List::Main),
        _ => Ok(Vec::new()),
    }
}

/// The calls whose methods are in one of the lists, in an order that no update changes.
fn calls_in_bodies(code: &Collection, view: View, calls: &[Row], lists: &[&[Occurrence]]) -> Result<Vec<Row>> {
    let mut found = Vec::new();
    for &call in calls {
        let caller = view.follow(call, calls::caller_id)?.and_then(|(methods, caller)| code.document(methods, caller));
        let has_caller =
            |list: &&[Occurrence]| list.binary_search_by_key(&caller, |each| Some(each.document())).is_ok();
        if lists.iter().any(has_caller) {
            found.push((view.text(call, calls::rel_path)?, view.number(call, calls::args_start)?, call));
        }
    }
    found.sort_unstable();
    Ok(found.into_iter().map(|(.., call)| call).collect())
}

/// The lines of comment that stand right above a call's line.
fn comment_above(view: View, call: Row) -> Result<String> {
    let caller = view.follow(call, calls::caller_id)?;
    let Some(((methods, caller), (modules, module))) = caller.zip(view.follow(call, calls::module_id)?) else {
        return Ok(String::new());
    };
    let start = methods.number(caller, methods::body_start)?.unwrap_or_default();
    let end = view.number(call, calls::args_start)?.unwrap_or_default().max(start);
    let before = modules.excerpt(module, modules::text, start..end)?.unwrap_or_default();
    Ok(before
        .lines()
        .rev()
        .skip(1)
        .map_while(|line| line.trim_start().strip_prefix("//"))
        .collect::<Vec<_>>()
        .join(" "))
}
