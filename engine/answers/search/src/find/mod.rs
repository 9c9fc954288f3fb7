//! `find`: one ranked list of objects, modules, methods and symbols.
//!
//! Every document that has enough of the phrase gets a first score from the occurrences. Rows then leave in tiers, each
//! ranked again with what only the tables know: how much the code uses a row.

mod described;
mod kind;
mod names;
mod ranked;
mod ranking;
mod record;
mod score;
mod usage;

use gyrfalcon_store::{Argument, Arguments, Function, Held, Output, Records, Result, Snapshot, stream};

use crate::collection::{CODE, Collection, NAMES};
use crate::phrase::{self, SearchPhrase};
use kind::Kind;
use ranking::Ranking;
use record::Describer;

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

fn run<'s>(snapshot: &'s Snapshot, arguments: &Arguments) -> Result<Records<'s>> {
    let text = phrase::text_of(arguments)?;
    let kind = Kind::of(arguments)?;
    let collection = Collection::open(snapshot, if kind == Kind::Code { &CODE } else { &NAMES })?;
    let is_semantic = arguments.boolean(2)?.unwrap_or(true);
    let phrase = SearchPhrase::new(&collection, &text, is_semantic)?;
    let mut ranking = Ranking::new(collection, phrase, &text, kind, is_semantic)?;
    let describer = Describer::new(arguments, kind);
    let mut row = move |rank| ranking.next()?.map(|ranked| describer.record(&ranking, &ranked, rank)).transpose();
    Ok(stream((1..).map_while(move |rank| row(rank).transpose()), Held::default()))
}
