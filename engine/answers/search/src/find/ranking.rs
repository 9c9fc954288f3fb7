//! The rows of a phrase, best first, in tiers.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use gyrfalcon_store::{Held, Result};

use super::described::described;
use super::kind::Kind;
use super::names::{Naming, named};
use super::ranked::{self, Ranked};
use super::refine::{MOST_CONCEPTS, lift_wrapped, refine, refine_bodies};
use super::score::{Candidate, Scorer};
use crate::collection::Collection;
use crate::phrase::SearchPhrase;
use crate::rank::{MatchScores, sweep};
use crate::words::Request;

const FIRST_TIER: usize = 200;

pub(super) struct Ranking<'s> {
    collection: Collection<'s>,
    pub phrase: SearchPhrase,
    kind: Kind,
    scorer: Scorer,
    /// What the phrase asks for, if its first tier is to be refined.
    request: Option<Request>,
    /// The documents that wrappers brought into the first tier.
    lifted: Vec<u32>,
    /// What a document has besides its words: a name like the phrase, or a page of help.
    extras: BTreeMap<u32, (Option<Naming>, Option<MatchScores>)>,
    /// The number of rows.
    pub matches: usize,
    /// The candidates of later tiers. Few statements get to them, so at first they are not kept.
    waiting: Vec<Candidate>,
    /// The size of the next tier.
    size: usize,
    /// The current tier, worst first.
    ready: Vec<Ranked<'s>>,
    /// The last score that was given, which no later row may pass.
    ceiling: f32,
    held: Held,
}

fn best_first(a: &Candidate, b: &Candidate) -> Ordering {
    b.score.total_cmp(&a.score).then(a.document.cmp(&b.document))
}

/// Moves the best `count` to the front, and says how many those are.
fn bring_best(candidates: &mut [Candidate], count: usize) -> usize {
    if count < candidates.len() {
        candidates.select_nth_unstable_by(count, best_first);
    }
    count.min(candidates.len())
}

impl<'s> Ranking<'s> {
    pub fn new(
        collection: Collection<'s>,
        phrase: SearchPhrase,
        text: &str,
        kind: Kind,
        is_semantic: bool,
    ) -> Result<Self> {
        let named = named(&collection, text, kind, phrase.is_known_word)?.into_iter();
        let mut extras: BTreeMap<_, _> = named.map(|(document, naming)| (document, (Some(naming), None))).collect();
        // An index of the first format answers exactly as the release that wrote it did.
        let is_refined = collection.snapshot.format_version() > 1
            && extras.is_empty()
            && text.contains(char::is_whitespace)
            && (2..=MOST_CONCEPTS).contains(&phrase.concepts.len());
        let request = is_refined.then(|| Request::of(text));
        if is_semantic && !phrase.is_doubtful && phrase.concepts.len() > 1 && matches!(kind, Kind::Any | Kind::Object) {
            for (document, scores) in described(&collection, text)? {
                extras.entry(document).or_default().1 = Some(scores);
            }
        }
        Ok(Self {
            scorer: Scorer::new(kind, &phrase, request),
            request,
            lifted: Vec::new(),
            collection,
            phrase,
            kind,
            extras,
            matches: 0,
            waiting: Vec::new(),
            size: FIRST_TIER,
            ready: Vec::new(),
            ceiling: f32::MAX,
            held: Held::default(),
        })
    }

    /// Visits the candidates in the order of their documents.
    fn candidates(&self, mut visit: impl FnMut(Candidate)) -> Result<()> {
        let scorer = &self.scorer;
        let wanted = self.extras.keys().copied().collect::<Vec<_>>();
        let mut extras = self.extras.iter().peekable();
        sweep(&self.collection, &self.phrase, scorer.least_matched, &wanted, |document, stats, scores| {
            let Some((_, &(naming, page))) = extras.next_if(|(each, _)| **each == document) else {
                if self.kind.has(stats.document_kind) {
                    visit(scorer.candidate(document, stats, scores, None));
                }
                return;
            };
            let is_own = (naming.is_some() || scorer.is_enough(scores)) && self.kind.has(stats.document_kind);
            let own = is_own.then(|| scorer.candidate(document, stats, scores, naming));
            let lifted = page.map(|scores| scorer.candidate(document, stats, &scores, None));
            own.into_iter().chain(lifted).min_by(best_first).into_iter().for_each(&mut visit);
        })
    }

    /// Keeps the candidates that may be of the first tier. Returns the documents of all, ascending.
    fn gather_first(&mut self) -> Result<Vec<u32>> {
        let mut kept = Vec::new();
        let mut documents = Vec::new();
        let mut floor = f32::MIN;
        self.candidates(|candidate| {
            documents.push(candidate.document);
            // Of equal scores the earlier document is the better one.
            if candidate.score > floor {
                kept.push(candidate);
                if kept.len() == 3 * FIRST_TIER {
                    bring_best(&mut kept, FIRST_TIER);
                    floor = kept[FIRST_TIER].score;
                    kept.truncate(FIRST_TIER);
                }
            }
        })?;
        self.waiting = kept;
        self.matches = documents.len();
        Ok(documents)
    }

    fn gather_rest(&mut self) -> Result<()> {
        self.held.add(self.matches * size_of::<Candidate>())?;
        let mut all = Vec::with_capacity(self.matches);
        self.candidates(|candidate| all.push(candidate))?;
        let given = bring_best(&mut all, FIRST_TIER);
        all.drain(..given);
        all.retain(|candidate| !self.lifted.contains(&candidate.document));
        self.waiting = all;
        Ok(())
    }

    fn next_tier(&mut self) -> Result<()> {
        if self.size == FIRST_TIER {
            let candidates = self.gather_first()?;
            self.take_waiting()?;
            self.refine_ready(&candidates)?;
        } else {
            if self.size == 4 * FIRST_TIER && self.matches > FIRST_TIER {
                self.gather_rest()?;
            }
            self.take_waiting()?;
        }
        self.ready.sort_by(|a, b| ranked::best_first(b, a));
        self.size = self.size.saturating_mul(4);
        Ok(())
    }

    /// `candidates` has the documents that match by their own words, ascending.
    fn refine_ready(&mut self, candidates: &[u32]) -> Result<()> {
        let Some(request) = self.request else { return Ok(()) };
        if self.kind == Kind::Code {
            return refine_bodies(&self.phrase, &mut self.ready);
        }
        refine(&self.collection, &self.phrase, request, &mut self.ready)?;
        let own = self.ready.len();
        let least = self.ready.iter().map(|row| row.candidate.score).fold(f32::MAX, f32::min);
        let floor = if own < candidates.len() { least } else { f32::MIN };
        lift_wrapped(&self.collection, &self.scorer, floor, &mut self.ready)?;
        self.lifted = self.ready[own..].iter().map(|row| row.candidate.document).collect();
        self.matches += self.lifted.iter().filter(|document| candidates.binary_search(document).is_err()).count();
        Ok(())
    }

    fn take_waiting(&mut self) -> Result<()> {
        let count = bring_best(&mut self.waiting, self.size);
        let mut bytes = 0;
        for candidate in self.waiting.drain(..count) {
            let ranked = Ranked::new(&self.collection, &self.scorer, candidate)?;
            bytes += size_of::<Ranked>() + ranked.full_name.len();
            self.ready.push(ranked);
        }
        self.held.add(bytes)
    }

    pub fn next(&mut self) -> Result<Option<Ranked<'s>>> {
        if self.ready.is_empty() {
            self.next_tier()?;
        }
        let mut next = self.ready.pop();
        if let Some(ranked) = &mut next {
            ranked.score = ranked.score.min(self.ceiling);
            self.ceiling = ranked.score;
        }
        Ok(next)
    }
}
