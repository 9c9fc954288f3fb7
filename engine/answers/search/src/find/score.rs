//! How the signals make a score.

use super::kind::Kind;
use super::names::Naming;
use super::usage::Usage;
use crate::collection::{DocumentKind, DocumentStats};
use crate::phrase::SearchPhrase;
use crate::rank::MatchScores;
use crate::words::Request;

/// What is left of an object's or a module's score when the phrase is a task, which only a method can do.
const NO_METHOD_FOR_A_TASK: f32 = 0.4;

/// A row that has enough of the phrase, with its signals and its first score.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate {
    pub document: u32,
    pub score: f32,
    pub naming: Option<Naming>,
    pub name: f32,
    pub synonym: f32,
    pub bm25: f32,
    pub meaning: f32,
    pub rarity: f32,
    pub matched: f32,
    /// Whether it has its place from a method that wraps it.
    pub is_wrapped: bool,
}

impl Candidate {
    /// The candidate for the method that this one wraps.
    pub fn handed_to(&self, document: u32) -> Self {
        Self { document, matched: self.matched, is_wrapped: true, ..Self::default() }
    }

    pub fn reason(&self) -> &'static str {
        match self.naming {
            Some(naming) => naming.reason(),
            None if self.is_wrapped => "wrapper",
            None if self.meaning > self.bm25 => "meaning",
            None if self.synonym > self.name && self.synonym * 3.0 > self.bm25 => "synonym",
            None if self.name * 3.0 > self.bm25 => "name",
            None => "text",
        }
    }
}

pub(super) struct Scorer {
    is_code: bool,
    /// The factor for a row that is no method.
    other_kinds: f32,
    pub least_matched: f32,
    per_greatest_weight: f32,
}

impl Scorer {
    pub fn new(kind: Kind, phrase: &SearchPhrase, request: Option<Request>) -> Self {
        // A long question has words that no name or comment will have.
        let least_matched =
            if phrase.is_doubtful { 0.55 } else { (0.57 - 0.05 * phrase.concepts.len() as f32).max(0.25) };
        let is_task = kind == Kind::Any && matches!(request, Some(Request::Action | Request::Answer));
        let other_kinds = if is_task { NO_METHOD_FOR_A_TASK } else { 1.0 };
        Self {
            is_code: kind == Kind::Code,
            other_kinds,
            least_matched,
            per_greatest_weight: 1.0 / phrase.greatest_weight,
        }
    }

    #[inline]
    pub fn is_enough(&self, scores: &MatchScores) -> bool {
        scores.matched >= self.least_matched
    }

    #[inline]
    pub fn candidate(
        &self,
        document: u32,
        stats: DocumentStats,
        scores: &MatchScores,
        naming: Option<Naming>,
    ) -> Candidate {
        let closeness = naming.map_or(0.0, Naming::closeness);
        let name = scores.name.closeness(stats.name_terms).max(closeness);
        let synonym = scores.synonym.closeness(stats.synonym_terms);
        let rarity = (scores.rarest * self.per_greatest_weight).min(1.0);
        let words = scores.bm25 + scores.meaning + 0.05 * rarity;
        let title = name.max(synonym);
        let prior = prior(stats.document_kind);
        let relevance = if self.is_code {
            (words + 0.2 * title) * (0.7 + 0.3 * prior)
        } else {
            // A name that is nearly the phrase says much; one that shares a word with it says little. The less the name
            // says, the more it matters that the row is one that people look for.
            (0.7 * words + 0.95 * title * title) * prior * (1.0 - 0.8 * (1.0 - prior) * (1.0 - title))
        };
        let fitness = if Kind::Method.has(stats.document_kind) { 1.0 } else { self.other_kinds };
        let score = relevance * fitness + naming.map_or(0.0, Naming::bonus);
        let matched = scores.matched.min(1.0).max(closeness);
        Candidate {
            document,
            score,
            naming,
            name,
            synonym,
            bm25: scores.bm25,
            meaning: scores.meaning,
            rarity,
            matched,
            is_wrapped: false,
        }
    }

    /// The final score. Use in code scales the relevance, and never lifts a row over a closer name.
    pub fn with_usage(&self, candidate: &Candidate, usage: Usage) -> f32 {
        let bonus = candidate.naming.map_or(0.0, Naming::bonus);
        let weight = if self.is_code { 0.3 } else { 1.0 };
        bonus + (candidate.score - bonus) * (1.0 + weight * (0.2 * usage.places + 0.3 * usage.files))
    }
}

/// How likely a row of a kind is to be the one that is wanted.
#[inline]
pub(super) fn prior(document_kind: DocumentKind) -> f32 {
    match document_kind {
        DocumentKind::Page | DocumentKind::MainObject | DocumentKind::PublicMethod => 1.0,
        DocumentKind::FunctionSymbol | DocumentKind::TypeSymbol => 0.9,
        DocumentKind::MinorObject | DocumentKind::Module => 0.82,
        DocumentKind::SharedMethod => 0.78,
        DocumentKind::ExportedMethod => 0.74,
        DocumentKind::PrivateMethod | DocumentKind::HookMethod => 0.66,
        DocumentKind::Element | DocumentKind::DeprecatedMethod => 0.6,
    }
}
