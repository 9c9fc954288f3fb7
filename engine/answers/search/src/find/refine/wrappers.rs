//! A wrapper only hands its arguments to another method, so what describes it describes that one.

use gyrfalcon_schema::{calls, methods};
use gyrfalcon_store::{Result, Row, View};

use crate::collection::Collection;
use crate::find::ranked::Ranked;
use crate::find::score::{Scorer, prior};

/// From a wrapper's header to its closing keyword.
const MOST_LINES: u32 = 8;
/// Such as `X` to `XВнутренний` to `XРасширенный` to `XБазовый`. The limit also ends a ring.
const MOST_HOPS: usize = 3;
/// The share of its partner's score that the lower row of a pair gets.
const SECOND_PLACE: f32 = 0.75;

/// Puts what a wrapper wraps in the wrapper's place, adding it to the tier if it is not there.
///
/// A wrapper that is more public than its method is the way to call it, and so stays ahead. Only rows with a first score
/// over `floor` count as wrappers: which rows of the tier have just that score depends on the order of the segments.
pub(in crate::find) fn lift_wrapped<'s>(
    collection: &Collection<'s>,
    scorer: &Scorer,
    floor: f32,
    tier: &mut Vec<Ranked<'s>>,
) -> Result<()> {
    // Each wrapper's position and score, and the position of its method.
    let mut pairs = Vec::new();
    for at in 0..tier.len() {
        let Some((view, method)) = tier[at].method().filter(|_| tier[at].candidate.score > floor) else { continue };
        let Some(document) = worker(view, method)?.and_then(|worker| collection.document(view, worker)) else {
            continue;
        };
        let worker = tier.iter().position(|row| row.candidate.document == document).unwrap_or(tier.len());
        if worker == tier.len() {
            let mut added = Ranked::new(collection, scorer, tier[at].candidate.handed_to(document))?;
            added.score = 0.0;
            tier.push(added);
        }
        pairs.push((at, tier[at].score, worker));
    }
    let is_way_in = |tier: &[Ranked], wrapper: usize, worker: usize| {
        prior(tier[wrapper].document_kind) > prior(tier[worker].document_kind)
    };
    for &(wrapper, score, worker) in &pairs {
        let given = if is_way_in(tier, wrapper, worker) { score * SECOND_PLACE } else { score };
        tier[worker].score = tier[worker].score.max(given);
        tier[worker].candidate.matched = tier[worker].candidate.matched.max(tier[wrapper].candidate.matched);
    }
    for &(wrapper, score, worker) in &pairs {
        if !is_way_in(tier, wrapper, worker) {
            tier[wrapper].score = score.min(tier[worker].score * SECOND_PLACE);
        }
    }
    Ok(())
}

/// The method at the end of a chain of wrappers; `None` if this one is no wrapper.
fn worker(view: View, wrapper: Row) -> Result<Option<Row>> {
    let mut last = wrapper;
    for _ in 0..MOST_HOPS {
        let Some(next) = wrapped(view, last)? else { break };
        last = next;
    }
    Ok(Some(last).filter(|&last| last != wrapper))
}

/// The target of a short method's only call, unless that adds arguments, as `Реквизит(Ссылка, "Валюта")` does.
fn wrapped(view: View, method: Row) -> Result<Option<Row>> {
    let number = |column| view.number(method, column).map(Option::unwrap_or_default);
    if number(methods::end_line)?.saturating_sub(number(methods::line)?) > MOST_LINES {
        return Ok(None);
    }
    let calls = view.snapshot().table(&calls::TABLE)?;
    let mut own = calls.referring(calls::caller_id, number(methods::id)?);
    let (Some(call), None) = (own.next().transpose()?, own.next()) else { return Ok(None) };
    let Some((_, callee)) = calls.follow(call, calls::callee_id)? else { return Ok(None) };
    let parameters = number(methods::param_count)?;
    let adds_nothing = calls.number(call, calls::arg_count)?.is_some_and(|arguments| arguments <= parameters);
    let is_wrapped = adds_nothing || view.text(method, methods::name)? == view.text(callee, methods::name)?;
    Ok(is_wrapped.then_some(callee))
}
