//! Ranks the first tier of a search in bodies again. A long body mentions most words of any phrase by chance, so what
//! counts here is what a row says of itself.

use gyrfalcon_store::Result;

use super::presence::{Place, Presence};
use super::weight_if;
use super::wording::NameReader;
use crate::collection::DocumentKind;
use crate::find::ranked::Ranked;
use crate::find::score::Candidate;
use crate::phrase::SearchPhrase;

// The weights work as those of the parent module do.
const NOT_IN_NAME_OR_SUMMARY: f32 = -0.4;
const NAME_IN_PHRASE: f32 = 0.2;
const BY_MEANING: f32 = -0.25;
const TYPE: f32 = -0.5;
const TEST: f32 = -0.3;

pub(in crate::find) fn refine_bodies(phrase: &SearchPhrase, tier: &mut [Ranked]) -> Result<()> {
    let presence = Presence::of(phrase, tier.iter().map(|row| row.candidate.document).collect());
    let mut names = NameReader::new(phrase);
    for row in tier {
        let Candidate { document, bm25, meaning, .. } = row.candidate;
        let described = presence.share(document, Place::is_heading_of_body);
        let exponent = NOT_IN_NAME_OR_SUMMARY * (1.0 - described)
            + NAME_IN_PHRASE * names.read(row.name()).in_phrase
            + BY_MEANING * meaning / (bm25 + meaning).max(f32::EPSILON)
            + weight_if(row.document_kind == DocumentKind::TypeSymbol, TYPE)
            + weight_if(row.method().is_none() && is_test(&row.path()?, &row.full_name), TEST);
        row.score *= exponent.exp();
    }
    Ok(())
}

/// By the conventions of Python, JavaScript and Rust. A test's name tells of what it tests, which is what people seek.
fn is_test(path: &str, full_name: &str) -> bool {
    let is_test_part =
        |part: &str| matches!(part, "test" | "tests" | "__tests__" | "spec") || part.starts_with("test_");
    path.split(['/', '.']).any(is_test_part) || full_name.starts_with("tests.")
}
