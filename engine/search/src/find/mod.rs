//! `find`: one ranked list of objects, modules, methods and symbols.
//!
//! Every document that has enough of the query gets a first score from the postings. Rows then leave in tiers, each
//! ranked again with what only the tables know: how much the code uses a row.

mod described;
mod names;
mod record;
mod score;
mod usage;

use gyrfalcon_store::{Argument, Arguments, Function, Output, Records, Result, Snapshot, Value};

use crate::collection::{CODE, Collection, NAMES, Standing};
use crate::query::{self, Query};
use crate::rank::{Tally, sweep};
use record::{Describer, Ranked};
use score::{Candidate, Scorer};

const FIRST_TIER: usize = 200;

pub(crate) static FIND: Function = Function {
    name: "find",
    description: "Objects, modules and methods by a name, a few words or a task, best first.",
    example: "SELECT full_name, reason, rel_path, line FROM find('курс валюты', 'method') LIMIT 10",
    arguments: &[
        Argument::required("query", "A name, part of one, or words in Russian or English. It has no operators."),
        Argument::optional("kind", "any (the default), object, method, module, symbol, or code to search bodies."),
        Argument::optional("semantic", "0 to match the query's own words only."),
    ],
    outputs: &[
        Output::caseless_text("full_name", "Its full name."),
        Output::text("kind", "object, module, method or symbol."),
        Output::real("score", "Higher is better. An exact name has over 10."),
        Output::text("reason", "exact name, spelling, typo, prefix, name, synonym, text or meaning."),
        Output::text("rel_path", "Its file."),
        Output::integer("line", "Its first line."),
        Output::integer("end_line", "The last line of a method or symbol."),
        Output::caseless_text("root", "The root that it belongs to."),
        Output::integer("id", "Its id in `metadata`, `modules`, `methods` or `symbols`."),
        Output::real("name_match", "From 0 to 1, how close its name is to the query."),
        Output::real("synonym_match", "From 0 to 1, how close its synonym is to the query."),
        Output::real("bm25", "BM25 of the query's own words; about 1 if its name has them all."),
        Output::real("meaning", "BM25 of the words that stand for them, on the same scale."),
        Output::real("rarity", "From 0 to 1, how rare its rarest matched word is."),
        Output::real("usage", "From 0 to 1, how many places call or name it."),
        Output::real("degree", "From 0 to 1, how many files call or name it."),
        Output::real("matched", "From 0 to 1, the share of the query that it has, by the words' rarity."),
        Output::integer("rank", "Its position, from 1."),
        Output::integer("matches", "The number of rows."),
        Output::text("summary", "The first sentence of its comment, or its synonym."),
        Output::text("body", "With the kind `code`, its whole text."),
        Output::text("excerpt", "With the kind `code`, its body, or the lines of a long one that match best."),
        Output::integer("excerpt_line", "The first line of `excerpt`."),
    ],
    run,
};

/// A score or signal, as SQL shows it.
pub(crate) fn rounded(number: f32) -> Value {
    Value::Real((f64::from(number) * 1000.0).round() / 1000.0)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Any,
    Object,
    Method,
    Module,
    Symbol,
    Code,
}

impl Kind {
    fn of(arguments: &Arguments) -> Result<Self> {
        Ok(match arguments.text(1).unwrap_or_default().trim().to_ascii_lowercase().as_str() {
            "" | "any" => Self::Any,
            "object" => Self::Object,
            "method" => Self::Method,
            "module" => Self::Module,
            "symbol" => Self::Symbol,
            "code" => Self::Code,
            _ => return Err(arguments.refuse(1, "any, object, method, module, symbol or code")),
        })
    }

    #[inline]
    fn has(self, standing: Standing) -> bool {
        let own = match standing {
            Standing::Page => return false,
            Standing::MainObject | Standing::MinorObject | Standing::Element | Standing::TypeSymbol => Self::Object,
            Standing::Module => Self::Module,
            _ => Self::Method,
        };
        match self {
            Self::Any | Self::Code => true,
            Self::Symbol => matches!(standing, Standing::FunctionSymbol | Standing::TypeSymbol),
            _ => self == own,
        }
    }
}

fn run<'s>(snapshot: &'s Snapshot, arguments: &Arguments) -> Result<Records<'s>> {
    let (text, kind) = (query::text_of(arguments)?, Kind::of(arguments)?);
    let collection = Collection::open(snapshot, if kind == Kind::Code { &CODE } else { &NAMES })?;
    let is_semantic = arguments.boolean(2)?.unwrap_or(true);
    let query = Query::new(&collection, &text, is_semantic)?;
    let scorer = Scorer::new(kind, &query);
    let mut waiting = candidates(&collection, &query, &text, kind, &scorer)?;
    if is_semantic && !query.is_doubtful && query.concepts.len() > 1 && matches!(kind, Kind::Any | Kind::Object) {
        described::add(&collection, &text, &scorer, &mut waiting)?;
    }
    let describer = Describer::new(arguments, kind, query, waiting.len());
    let mut tiers = Tiers { collection, scorer, waiting, size: FIRST_TIER, ready: Vec::new(), ceiling: f32::MAX };
    Ok(Box::new((1..).map_while(move |rank| tiers.next().transpose().map(|ranked| describer.record(&ranked?, rank)))))
}

/// In the order of their documents.
fn candidates(
    collection: &Collection,
    query: &Query,
    text: &str,
    kind: Kind,
    scorer: &Scorer,
) -> Result<Vec<Candidate>> {
    let mut named = names::named(collection, text, kind, query.is_known_word)?.into_iter().peekable();
    let (mut found, mut only_named) = (Vec::new(), Vec::new());
    sweep(collection, query, |document, card, tally| {
        only_named.extend(std::iter::from_fn(|| named.next_if(|(each, _)| *each < document)));
        let naming = named.next_if(|(each, _)| *each == document).map(|(_, naming)| naming);
        if (naming.is_some() || scorer.is_enough(tally)) && kind.has(card.standing) {
            found.push(scorer.candidate(document, card, tally, naming));
        }
    })?;
    for (document, naming) in only_named.into_iter().chain(named) {
        found.push(scorer.candidate(document, collection.card(document)?, &Tally::default(), Some(naming)));
    }
    if !found.is_sorted_by_key(|candidate| candidate.document) {
        found.sort_by_key(|candidate| candidate.document);
    }
    Ok(found)
}

struct Tiers<'s> {
    collection: Collection<'s>,
    scorer: Scorer,
    waiting: Vec<Candidate>,
    /// The size of the next tier.
    size: usize,
    /// The current tier, worst first.
    ready: Vec<Ranked<'s>>,
    /// The last score that was given, which no later row may pass.
    ceiling: f32,
}

impl<'s> Tiers<'s> {
    fn next(&mut self) -> Result<Option<Ranked<'s>>> {
        if self.ready.is_empty() && !self.waiting.is_empty() {
            let split = self.waiting.len().saturating_sub(self.size);
            let order = |a: &Candidate, b: &Candidate| a.score.total_cmp(&b.score).then(b.document.cmp(&a.document));
            self.waiting.select_nth_unstable_by(split, order);
            for candidate in self.waiting.drain(split..) {
                self.ready.push(Ranked::new(&self.collection, &self.scorer, candidate)?);
            }
            self.ready.sort_by(|a, b| a.score.total_cmp(&b.score).then_with(|| b.address.cmp(&a.address)));
            self.size *= 4;
        }
        let mut next = self.ready.pop();
        if let Some(ranked) = &mut next {
            ranked.score = ranked.score.min(self.ceiling);
            self.ceiling = ranked.score;
        }
        Ok(next)
    }
}
