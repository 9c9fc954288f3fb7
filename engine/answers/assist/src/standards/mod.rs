//! 1C's development standards: our own baseline, and the articles that a user has imported.

mod baseline;
mod corpus;

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use gyrfalcon_store::{Result, Snapshot, outputs, table_function};

use crate::ranking::{Document, rank_or_list};
use baseline::{RULES, Rule};
use corpus::Article;
pub use corpus::{Imported, import};

table_function! {
    /// The built-in rules of 1C development, in our own words. Best first when there is a query.
    #[name = "standards"]
    #[example = "SELECT rule_id, standard, guidance FROM standards('запрос в цикле')"]
    pub struct Standards -> StandardRule {
        /// Words in Russian or English. Without it, every row is listed.
        query: Option<String>,
    }
}

outputs! {
    /// A built-in rule.
    pub struct StandardRule {
        /// Its id.
        rule_id: &'static str as caseless,
        /// The number of 1C's standard that it comes from.
        standard: u32,
        /// Its group: modules, queries, forms, security…
        topic: &'static str,
        /// The rule.
        guidance: &'static str,
        /// The check of `gyrfalcon check` that looks for breaches, if there is one.
        check_id: Option<&'static str>,
        /// Russian words to find it by.
        keywords_text: &'static str as caseless,
        /// How well it fits the query; NULL without one.
        score: Option<f64>,
        /// The clause of the standard, such as 1.2; 0 for the text before the first.
        clause_id: &'static str as caseless,
    }
}

table_function! {
    /// The clauses that `gyrfalcon standards import` put on this machine; no rows before an import.
    #[name = "standard_clauses"]
    #[example = "SELECT clause_id, text FROM standard_clauses WHERE article_id = 455"]
    pub struct StandardClauses -> StandardClause {
        /// Words in Russian or English. Without it, every row is listed.
        query: Option<String>,
    }
}

outputs! {
    /// A clause of an imported article.
    pub struct StandardClause {
        /// The standard's number.
        article_id: u32,
        /// The article's title.
        title: String as caseless,
        /// The clause's number, such as 1.2; 0 for the text before the first.
        clause_id: String as caseless,
        /// The clause, in Markdown.
        text: String,
        /// How well it fits the query; NULL without one.
        score: Option<f64>,
    }
}

impl Standards {
    /// Reads nothing from the index.
    pub fn run(self, _: &Snapshot) -> Result<Vec<StandardRule>> {
        let row = |(at, score): (usize, Option<f64>)| {
            let Rule { standard, clause_id, id, topic, check_id, guidance, keywords } = RULES[at];
            StandardRule { rule_id: id, standard, topic, guidance, check_id, keywords_text: keywords, score, clause_id }
        };
        Ok(rank_or_list(self.query, RULES.len(), rule_documents).into_iter().map(row).collect())
    }
}

impl StandardClauses {
    /// Reads nothing from the index.
    pub fn run(self, _: &Snapshot) -> Result<Vec<StandardClause>> {
        let articles = corpus::load()?;
        let all: Vec<_> =
            articles.iter().flat_map(|article| article.clauses.iter().map(move |clause| (article, clause))).collect();
        let row = |(at, score): (usize, Option<f64>)| {
            let (article, clause) = all[at];
            StandardClause {
                article_id: article.id,
                title: article.title.clone(),
                clause_id: clause.id.clone(),
                text: clause.text.clone(),
                score,
            }
        };
        Ok(rank_or_list(self.query, all.len(), || clause_documents(&articles)).into_iter().map(row).collect())
    }
}

/// Made once in a process.
fn rule_documents() -> Arc<[Document]> {
    static DOCUMENTS: LazyLock<Arc<[Document]>> = LazyLock::new(|| RULES.iter().map(rule_document).collect());
    DOCUMENTS.clone()
}

fn rule_document(rule: &Rule) -> Document {
    Document::new(&[rule.id, rule.keywords], &[rule.guidance, rule.topic, &format!("{0} std{0}", rule.standard)])
}

/// One for each clause, in their order. They are made again only after an import has changed the articles.
fn clause_documents(articles: &[Article]) -> Arc<[Document]> {
    type Prepared = (Vec<Article>, Arc<[Document]>);
    static LAST: Mutex<Option<Prepared>> = Mutex::new(None);
    let of_article = |article: &Article| -> Vec<Document> {
        article.clauses.iter().map(|clause| Document::new(&[&article.title], &[&clause.text])).collect()
    };
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(seen, _)| seen != articles);
    last.get_or_insert_with(|| (articles.to_vec(), articles.iter().flat_map(of_article).collect())).1.clone()
}
