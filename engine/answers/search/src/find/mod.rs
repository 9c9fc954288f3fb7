//! `find`: one ranked list of objects, modules, methods and symbols.
//!
//! Every document that has enough of the phrase gets a first score from the occurrences. Rows then leave in tiers, each
//! ranked again with what only the tables know: how much the code uses a row. For a phrase of several words, `refine`
//! looks closer at the first tier.

mod described;
mod kind;
mod names;
mod ranked;
mod ranking;
mod record;
mod refine;
mod score;
mod usage;

use gyrfalcon_store::{Held, Result, RowStream, Snapshot, table_function};

use crate::collection::{CODE, Collection, NAMES};
use crate::phrase::{self, SearchPhrase};
pub use kind::Kind;
use ranking::Ranking;
use record::Describer;
pub use record::Found;

table_function! {
    /// Objects, modules and methods by a name, a few words or a task, best first.
    #[name = "find"]
    #[example = "SELECT full_name, reason, rel_path, line FROM find('курс валюты', 'method') LIMIT 10"]
    pub struct Find -> Found {
        /// A name, part of one, or words in Russian or English. It has no operators.
        query: String,
        /// any (the default), object, method, module, symbol, or code to search bodies.
        kind: Option<Kind>,
        /// 0 to match the query's own words only.
        semantic: Option<bool>,
        ..used
    }
}

impl Find {
    /// Ranks further as the rows are read.
    pub fn run(self, snapshot: &Snapshot) -> Result<RowStream<'_, Found>> {
        let text = phrase::text_of(Self::FUNCTION, &self.query)?;
        let kind = self.kind.unwrap_or_default();
        let collection = Collection::open(snapshot, if kind == Kind::Code { &CODE } else { &NAMES })?;
        let is_semantic = self.semantic.unwrap_or(true);
        let phrase = SearchPhrase::new(&collection, &text, is_semantic)?;
        let mut ranking = Ranking::new(collection, phrase, &text, kind, is_semantic)?;
        let describer = Describer::new(self.used, kind);
        let mut row = move |rank| ranking.next()?.map(|ranked| describer.record(&ranking, &ranked, rank)).transpose();
        Ok(RowStream::new((1..).map_while(move |rank| row(rank).transpose()), Held::default()))
    }
}
