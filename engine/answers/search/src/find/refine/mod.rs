//! Ranks the first tier of a phrase again, by what is too costly to learn for every row: how a name is worded, who calls
//! a method, and whether it only hands its work to another.
//!
//! All of it is read from the tables when the phrase is asked, so nothing is stored and an update leaves nothing stale.

mod bodies;
mod callers;
mod comments;
mod presence;
mod wording;
mod wrappers;

use foldhash::HashMap;
use gyrfalcon_schema::{MethodType, methods};
use gyrfalcon_store::Result;

use super::ranked::{Ranked, best_first};
use crate::collection::{Collection, DocumentKind};
use crate::phrase::SearchPhrase;
use crate::words::Request;
pub(super) use bodies::refine_bodies;
use callers::Callers;
use presence::{Place, Presence};
use wording::{NameReader, Wording};
pub(super) use wrappers::lift_wrapped;

/// Longer phrases are pasted text rather than questions, and each word adds to the cost.
pub(super) const MOST_CONCEPTS: usize = 24;

// Each signal is from 0 to 1, and multiplies the score by `e` to the power of its weight times the signal. The weights
// are the rounded coefficients of a logistic fit to model-labelled queries; docs/search.md has the results.
const IN_NAME_OR_SUMMARY: f32 = 1.1;
const IN_CONTEXT: f32 = 0.7;
const ONLY_IN_DETAILS: f32 = 0.9;
const ONLY_IN_CALLERS: f32 = 0.8;
const ONLY_AT_CALL_SITES: f32 = 1.1;
const IN_ORDER: f32 = 0.45;
const USED_BY_FILES: f32 = 0.75;
const FUNCTION_FOR_A_VALUE: f32 = 0.25;
const OTHER_SUBJECT: f32 = -0.18;
const EVENT_HANDLER: f32 = -0.2;
const ELEMENT: f32 = -0.6;
/// Keeps the greatest score under that of an exact name.
const BASE: f32 = -1.7;
/// These multiply the logarithm of a count.
const OTHER_WORDS: f32 = -0.25;
const BETTER_NAMESAKES: f32 = -0.35;

/// Gives each row its final score, and sorts them best first.
pub(super) fn refine(
    collection: &Collection,
    phrase: &SearchPhrase,
    request: Request,
    tier: &mut [Ranked],
) -> Result<()> {
    let callers = tier.iter().map(|row| Callers::of(collection, row)).collect::<Result<Vec<_>>>()?;
    let documents = tier.iter().map(|row| row.candidate.document).chain(callers.iter().flat_map(Callers::documents));
    let presence = Presence::of(phrase, documents.collect());
    let mut names = NameReader::new(phrase);
    for (row, callers) in tier.iter_mut().zip(&callers) {
        let document = row.candidate.document;
        row.callers = presence.share_lacking(document, |concept| callers.support(&presence, concept));
        let exponent = BASE
            + IN_NAME_OR_SUMMARY * presence.share(document, Place::is_prominent)
            + IN_CONTEXT * presence.share(document, Place::is_context)
            + ONLY_IN_DETAILS * presence.share(document, Place::is_only_details)
            + ONLY_IN_CALLERS * row.callers
            + USED_BY_FILES * row.usage.files
            + of_wording(row, &names.read(row.name()))
            + of_kind(row, request)?;
        row.score = row.candidate.score * exponent.exp();
    }
    for (at, share) in comments::shares(collection, phrase, &presence, tier, &callers)? {
        tier[at].score *= (ONLY_AT_CALL_SITES * share).exp();
        tier[at].callers = tier[at].callers.max(share);
    }
    tier.sort_by(best_first);
    spread_namesakes(tier);
    Ok(())
}

fn weight_if(is_so: bool, weight: f32) -> f32 {
    if is_so { weight } else { 0.0 }
}

fn of_wording(row: &Ranked, wording: &Wording) -> f32 {
    let is_method = row.method().is_some();
    IN_ORDER * wording.in_order
        + OTHER_WORDS * (wording.other_words as f32).ln_1p()
        + weight_if(is_method && wording.has_other_subject, OTHER_SUBJECT)
        + weight_if(is_method && wording.is_handler, EVENT_HANDLER)
}

fn of_kind(row: &Ranked, request: Request) -> Result<f32> {
    let Some((view, method)) = row.method() else {
        return Ok(weight_if(row.document_kind == DocumentKind::Element, ELEMENT));
    };
    if request == Request::Action {
        return Ok(0.0);
    }
    let method_type = MethodType::parse(&view.text(method, methods::r#type)?.unwrap_or_default());
    Ok(weight_if(method_type == Some(MethodType::Function), FUNCTION_FOR_A_VALUE))
}

/// A method that is copied into a hundred forms would otherwise fill the answer. `tier` is sorted best first.
fn spread_namesakes(tier: &mut [Ranked]) {
    let mut seen = HashMap::<String, f32>::default();
    for row in tier.iter_mut().filter(|row| row.method().is_some()) {
        let better = seen.entry(row.name().to_owned()).or_default();
        row.score *= (BETTER_NAMESAKES * better.ln_1p()).exp();
        *better += 1.0;
    }
}
