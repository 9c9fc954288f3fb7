//! The cells of a ranked row.

use gyrfalcon_store::{Arguments, Result, Value};

use super::kind::Kind;
use super::ranked::{Address, Ranked};
use super::ranking::Ranking;
use super::score::Candidate;
use crate::excerpt::{densest, first_sentence, shortened};
use crate::phrase::SearchPhrase;
use crate::rank::rounded;

const EXCERPT_CHARS: usize = 900;

pub(super) struct Describer {
    needs_summary: bool,
    needs_body: bool,
    needs_excerpt: bool,
}

impl Describer {
    pub fn new(arguments: &Arguments, kind: Kind) -> Self {
        let needs_excerpt = kind == Kind::Code && (arguments.uses("excerpt") || arguments.uses("excerpt_line"));
        let needs_body = needs_excerpt || kind == Kind::Code && arguments.uses("body");
        Self { needs_summary: arguments.uses("summary"), needs_body, needs_excerpt }
    }

    pub fn record(&self, ranking: &Ranking, ranked: &Ranked, rank: usize) -> Result<Vec<Value>> {
        let Ranked { columns, candidate, usage, address: Address { full_name, path, line }, .. } = ranked;
        let mut cells: Vec<Value> = vec![
            full_name.as_str().into(),
            columns.kind.into(),
            rounded(ranked.score),
            candidate.reason().into(),
            path.as_str().into(),
            (*line).into(),
            ranked.cell(columns.end_line)?,
            ranked.cell(Some(columns.root))?,
            ranked.cell(Some(columns.id))?,
        ];
        let Candidate { name, synonym, bm25, meaning, rarity, matched, .. } = *candidate;
        cells.extend([name, synonym, bm25, meaning, rarity, usage.places, usage.files, matched].map(rounded));
        let summary = ranked.cell(columns.summary.filter(|_| self.needs_summary))?;
        let body = ranked.cell(columns.body.filter(|_| self.needs_body))?;
        let last_line = ranked.cell(columns.end_line)?.as_integer().unwrap_or(0) as usize;
        let excerpt =
            body.as_text().filter(|_| self.needs_excerpt).map(|body| excerpt(&ranking.phrase, body, last_line));
        let (excerpt, excerpt_line) = excerpt.unzip();
        cells.extend([rank.into(), ranking.matches.into(), summary.as_text().and_then(first_sentence).into()]);
        cells.extend([body, excerpt.into(), excerpt_line.into()]);
        Ok(cells)
    }
}

/// The best lines of a body, and the number of the first.
fn excerpt(phrase: &SearchPhrase, body: &str, last_line: usize) -> (String, usize) {
    let span = match body.chars().nth(EXCERPT_CHARS) {
        Some(_) => densest(body.split_inclusive('\n'), phrase, EXCERPT_CHARS),
        None => 0..body.len(),
    };
    let line = (last_line + 1).saturating_sub(body[span.start..].lines().count());
    (shortened(body[span].trim_end(), EXCERPT_CHARS), line)
}
