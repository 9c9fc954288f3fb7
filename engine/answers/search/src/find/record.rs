//! The cells of a ranked row.

use gyrfalcon_store::{Result, UsedOutputs, outputs};

use super::kind::Kind;
use super::ranked::Ranked;
use super::ranking::Ranking;
use crate::excerpt::{densest, first_sentence, shortened};
use crate::phrase::SearchPhrase;
use crate::rank::rounded;

const EXCERPT_CHARS: usize = 900;

outputs! {
    /// A ranked object, module, method or symbol.
    pub struct Found {
        /// Its full name.
        full_name: String as caseless,
        /// object, module, method or symbol.
        kind: &'static str,
        /// Higher is better. An exact name has over 10.
        score: f64,
        /// exact name, spelling, typo, prefix, name, synonym, text, meaning, or wrapper if it matches through a method that wraps it.
        reason: &'static str,
        /// Its file.
        rel_path: String,
        /// Its first line.
        line: u32,
        /// The last line of a method or symbol.
        end_line: Option<i64>,
        /// The root that it belongs to.
        root: Option<String> as caseless,
        /// Its id in `metadata`, `modules`, `methods` or `symbols`.
        id: Option<i64>,
        /// From 0 to 1, how close its name is to the query.
        name_match: f64,
        /// From 0 to 1, how close its synonym is to the query.
        synonym_match: f64,
        /// BM25 of the query's own words; about 1 if its name has them all.
        bm25: f64,
        /// BM25 of the words that stand for them, on the same scale.
        meaning: f64,
        /// From 0 to 1, how rare its rarest matched word is.
        rarity: f64,
        /// From 0 to 1, how many places call or name it.
        usage: f64,
        /// From 0 to 1, how many files call or name it.
        degree: f64,
        /// From 0 to 1, the share of the query that it has, by the words' rarity.
        matched: f64,
        /// Its position, from 1.
        rank: usize,
        /// The number of rows.
        matches: usize,
        /// The first sentence of its comment, or its synonym.
        summary: Option<String>,
        /// With the kind `code`, its whole text.
        body: Option<String>,
        /// With the kind `code`, its body, or the lines of a long one that match best.
        excerpt: Option<String>,
        /// The first line of `excerpt`.
        excerpt_line: Option<usize>,
        /// From 0 to 1, the share of the query that it lacks and its callers, or the comments at its calls, have.
        callers: f64,
    }
}

pub(super) struct Describer {
    needs_summary: bool,
    needs_body: bool,
    needs_excerpt: bool,
}

impl Describer {
    pub fn new(used: UsedOutputs, kind: Kind) -> Self {
        let needs_excerpt = kind == Kind::Code && (used.has(Found::excerpt) || used.has(Found::excerpt_line));
        let needs_body = needs_excerpt || kind == Kind::Code && used.has(Found::body);
        Self { needs_summary: used.has(Found::summary), needs_body, needs_excerpt }
    }

    pub fn record(&self, ranking: &Ranking, ranked: &Ranked, rank: usize) -> Result<Found> {
        let Ranked { columns, candidate, usage, full_name, .. } = ranked;
        let summary = ranked.cell(columns.summary.filter(|_| self.needs_summary))?;
        let body = ranked.cell(columns.body.filter(|_| self.needs_body))?.into_text();
        let end_line = ranked.cell(columns.end_line)?.as_integer();
        let cut = |body| excerpt(&ranking.phrase, body, end_line.unwrap_or(0) as usize);
        let (excerpt, excerpt_line) = body.as_deref().filter(|_| self.needs_excerpt).map(cut).unzip();
        Ok(Found {
            full_name: full_name.clone(),
            kind: columns.kind,
            score: rounded(ranked.score),
            reason: candidate.reason(),
            rel_path: ranked.path()?,
            line: ranked.line()?,
            end_line,
            root: ranked.cell(Some(columns.root))?.into_text(),
            id: ranked.cell(Some(columns.id))?.as_integer(),
            name_match: rounded(candidate.name),
            synonym_match: rounded(candidate.synonym),
            bm25: rounded(candidate.bm25),
            meaning: rounded(candidate.meaning),
            rarity: rounded(candidate.rarity),
            usage: rounded(usage.places),
            degree: rounded(usage.files),
            matched: rounded(candidate.matched),
            rank,
            matches: ranking.matches,
            summary: summary.as_text().and_then(first_sentence),
            body,
            excerpt,
            excerpt_line,
            callers: rounded(ranked.callers),
        })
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
