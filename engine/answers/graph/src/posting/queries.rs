//! `posting_queries`: the queries that prepare the rows of a document's registers.

use gyrfalcon_schema::register_queries;
use gyrfalcon_store::{Result, Snapshot, outputs, table_function};

use super::facts::Facts;
use super::survey::Survey;

table_function! {
    /// The queries that prepare registers' rows: those that a document's posting reaches, and the rest of its own.
    #[name = "posting_queries"]
    #[example = "SELECT register, method, rel_path, line FROM posting_queries('Document.Заказ')"]
    pub struct PostingQueries -> PostingQuery {
        /// A document's full name; all if it is NULL.
        document: Option<String>,
        /// A register's full name; all if it is NULL.
        register: Option<String>,
    }
}

outputs! {
    /// A query that gives a register's rows, and the way to it from one document.
    pub struct PostingQuery {
        /// The document.
        document: String as caseless,
        /// The register.
        register: String as caseless,
        /// The method that gives the query.
        method: String as caseless,
        /// Its file.
        rel_path: String,
        /// The line where the text starts, or where the method hands on a text from elsewhere.
        line: u32,
        /// The calls between the posting handler and that method; NULL if posting is not seen to call it.
        hop: Option<usize>,
        /// The methods from the handler on, each with the line of its call.
        path_text: Option<String>,
        /// That of the least sure call on the path.
        confidence: Option<f64>,
        /// How the least sure computed name on the path was resolved; NULL if it has none.
        reason: Option<&'static str>,
    }
}

impl PostingQueries {
    /// An index that is older than `register_queries` is refused, with the advice to build it again.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<PostingQuery>> {
        snapshot.table(&register_queries::TABLE)?;
        let facts = Facts::of(snapshot)?;
        let mut survey = Survey::new(snapshot, &facts, self.register)?;
        let mut rows = Vec::new();
        for document in survey.documents(self.document.as_deref()) {
            if !survey.may_concern(document) {
                continue;
            }
            let posting = survey.post(document)?;
            for (query, step) in &posting.queries {
                rows.push(PostingQuery {
                    document: document.name.clone(),
                    register: query.register.clone(),
                    method: survey.name(query.method)?.to_owned(),
                    rel_path: query.rel_path.clone(),
                    line: query.line,
                    hop: step.map(|step| step.hop),
                    path_text: step.map(|step| survey.path_text(&posting.route, &step)).transpose()?,
                    confidence: step.map(|step| step.confidence),
                    reason: step.and_then(|step| step.reason).map(|reason| reason.text),
                });
            }
        }
        Ok(rows)
    }
}
