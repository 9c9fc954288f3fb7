//! 1C's development standards: our own baseline, and the articles that a user has imported.

mod baseline;
mod corpus;

use gyrfalcon_store::{Argument, Arguments, Function, Output, Records, Result, Snapshot, records};

use crate::ranking::{Document, rank_or_list};
use baseline::RULES;
pub use corpus::{Imported, import};

const QUERY: Argument = Argument::optional("query", "Words in Russian or English. Without it, every row is listed.");
const SCORE: Output = Output::real("score", "How well it fits the query; NULL without one.");

pub(crate) static STANDARDS: Function = Function {
    name: "standards",
    description: "The built-in rules of 1C development, in our own words. Best first when there is a query.",
    example: "SELECT rule_id, standard, guidance FROM standards('запрос в цикле')",
    arguments: &[QUERY],
    outputs: &[
        Output::caseless_text("rule_id", "Its id."),
        Output::integer("standard", "The number of 1C's standard that it comes from."),
        Output::text("topic", "Its group: modules, queries, forms, security…"),
        Output::text("guidance", "The rule."),
        Output::text("check_id", "The check of `gyrfalcon check` that looks for breaches, if there is one."),
        Output::caseless_text("keywords_text", "Russian words to find it by."),
        SCORE,
    ],
    run: rules,
};

pub(crate) static STANDARD_CLAUSES: Function = Function {
    name: "standard_clauses",
    description: "The clauses that `gyrfalcon standards import` put on this machine; no rows before an import.",
    example: "SELECT clause_id, text FROM standard_clauses WHERE article_id = 455",
    arguments: &[QUERY],
    outputs: &[
        Output::integer("article_id", "The standard's number."),
        Output::caseless_text("title", "The article's title."),
        Output::caseless_text("clause_id", "The clause's number, such as 1.2; 0 for the text before the first."),
        Output::text("text", "The clause, in Markdown."),
        SCORE,
    ],
    run: clauses,
};

fn rules<'s>(_: &'s Snapshot, arguments: &Arguments) -> Result<Records<'s>> {
    let document = |at: usize| {
        let rule = &RULES[at];
        Document::new(&[rule.id, rule.keywords], &[rule.guidance, rule.topic, &format!("{0} std{0}", rule.standard)])
    };
    let row = |(at, score): (usize, Option<f64>)| {
        let baseline::Rule { standard, id, topic, check_id, guidance, keywords } = RULES[at];
        vec![id.into(), standard.into(), topic.into(), guidance.into(), check_id.into(), keywords.into(), score.into()]
    };
    Ok(records(rank_or_list(arguments.text(0), RULES.len(), document).into_iter().map(row).collect()))
}

fn clauses<'s>(_: &'s Snapshot, arguments: &Arguments) -> Result<Records<'s>> {
    let articles = corpus::load()?;
    let all: Vec<_> =
        articles.iter().flat_map(|article| article.clauses.iter().map(move |clause| (article, clause))).collect();
    let document = |at: usize| Document::new(&[&all[at].0.title], &[&all[at].1.text]);
    let row = |(at, score): (usize, Option<f64>)| {
        let (article, clause) = all[at];
        let texts = [&article.title, &clause.id, &clause.text].map(|text| text.as_str().into());
        [article.id.into()].into_iter().chain(texts).chain([score.into()]).collect()
    };
    Ok(records(rank_or_list(arguments.text(0), all.len(), document).into_iter().map(row).collect()))
}
