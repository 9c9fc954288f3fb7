//! Objects whose user help has the phrase, though their names do not.

use std::collections::BTreeMap;

use gyrfalcon_schema::{help_pages, metadata};
use gyrfalcon_store::Result;

use crate::collection::{Collection, HELP};
use crate::phrase::SearchPhrase;
use crate::rank::MatchScores;

/// A page counts if it has this score, and this share of the best page's.
const LEAST_SCORE: f32 = 0.4;
const LEAST_SHARE: f32 = 0.8;
/// The meaning that an object gets from a page with a score of 1 or more.
const MOST_MEANING: f32 = 0.8;

/// The documents of the objects of the best pages, each with what its page gives it.
pub(super) fn described(names: &Collection, text: &str) -> Result<BTreeMap<u32, MatchScores>> {
    let help = Collection::open(names.snapshot, &HELP)?;
    let objects = names.snapshot.table(&metadata::TABLE)?;
    let pages = crate::help::scored(&help, &SearchPhrase::new(&help, text, true)?)?;
    let least = pages.iter().map(|(score, _)| score * LEAST_SHARE).fold(LEAST_SCORE, f32::max);
    let mut described = BTreeMap::<u32, f32>::new();
    for (score, page) in pages.into_iter().filter(|&(score, _)| score >= least) {
        let (view, row) = help.row(page);
        let Some(owner) = view.text(row, help_pages::object)? else { continue };
        // A form's page describes the form's object.
        for object in objects.find(metadata::full_name, owner.split(".Form.").next().unwrap_or_default())? {
            if let Some(document) = names.document(objects, object?) {
                let best = described.entry(document).or_default();
                *best = best.max(score.min(1.0));
            }
        }
    }
    let scores = |score| MatchScores { meaning: score * MOST_MEANING, matched: score, ..MatchScores::default() };
    Ok(described.into_iter().map(|(document, score)| (document, scores(score))).collect())
}
