//! `posting_writes`: the lines that write registers, and how a document's posting gets to them.

use foldhash::HashSet;
use gyrfalcon_store::{Held, Result, Snapshot, outputs, table_function};

use super::facts::{Facts, Write};
use super::route::{Route, Step};
use super::survey::{Apart, Posting, Survey};

table_function! {
    /// The lines that write registers, once for each document whose posting can reach them within 10 calls.
    #[name = "posting_writes"]
    #[example = "SELECT register, path_text, rel_path, line FROM posting_writes('Document.Заказ')"]
    pub struct PostingWrites -> PostingWrite {
        /// A document's full name; all if it is NULL.
        document: Option<String>,
        /// A register's full name; all if it is NULL.
        register: Option<String>,
    }
}

outputs! {
    /// A line that writes a register, and the way to it from one document.
    pub struct PostingWrite {
        /// The document; NULL for a line that no posting is known to reach.
        document: Option<String> as caseless,
        /// The register.
        register: Option<String> as caseless,
        /// The method that writes.
        method: Option<String> as caseless,
        /// Its file.
        rel_path: Option<String>,
        /// The writing line.
        line: Option<u32>,
        /// The calls between the posting handler and that method; NULL if there is no path.
        hop: Option<usize>,
        /// The methods from the handler on, each with the line of its call.
        path_text: Option<String>,
        /// That of the least sure call on the path.
        confidence: Option<f64>,
        /// 1 for a write through `Движения`; 0 for a record set or manager.
        is_posting: bool,
        /// The method and line that fill the record set, if this line only gives them the register's name.
        loader: Option<String>,
        /// How the least sure computed name on the path was resolved; NULL if it has none.
        reason: Option<&'static str>,
        /// background or update, for a line that runs in a job or an update handler; otherwise NULL.
        runs_in: Option<&'static str>,
    }
}

impl PostingWrites {
    /// Names that the index does not have give no rows.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<PostingWrite>> {
        let facts = Facts::of(snapshot)?;
        let mut survey = Survey::new(snapshot, &facts, self.register)?;
        let mut rows = Vec::new();
        let mut held = Held::default();
        let mut bytes = 0;
        let mut reached = HashSet::default();
        let mut last = None;
        for document in survey.concerned(self.document.as_deref())? {
            let posting = survey.post(document)?;
            for each in &posting.writes {
                // Among all documents, a line that a handler of them all reaches is listed for those that it can be for.
                if self.document.is_some() || survey.is_particular(&posting, each) {
                    reached.insert(each.at);
                    let way = Some((&posting.route, &each.step));
                    let row = describe(&mut survey, each.write, each.register, Some(&document.name), way)?;
                    bytes += size_of_val(&row) + row.path_text.as_ref().map_or(0, String::len);
                    rows.push(row);
                }
            }
            held.grow_to(bytes)?;
            last = Some(posting);
        }
        for (_, write) in facts.writes.iter().enumerate().filter(|(at, _)| !reached.contains(at)) {
            let Some(register) = write.register.as_deref().filter(|it| survey.is_asked(it)) else { continue };
            let document = match (&self.document, &last) {
                (None, _) => write.document.as_deref(),
                (_, Some(posting)) if may_be_for(posting, write, register) => Some(&*posting.document.name),
                _ => continue,
            };
            rows.push(describe(&mut survey, write, register, document, None)?);
        }
        Ok(rows)
    }
}

/// Whether a line that a posting does not reach is the document's own, or a shared one that it may reach by a name
/// which cannot be told, for a declared register that has no other.
fn may_be_for(posting: &Posting, write: &Write, register: &str) -> bool {
    let is_written = || posting.writes.iter().any(|each| each.write.is_posting && each.register == register);
    match write.document {
        Some(_) => write.applies_to(posting.document),
        None => write.is_posting && posting.doubt.is_some() && posting.document.declares(register) && !is_written(),
    }
}

fn describe(
    survey: &mut Survey,
    write: &Write,
    register: &str,
    document: Option<&str>,
    way: Option<(&Route, &Step)>,
) -> Result<PostingWrite> {
    let step = way.map(|(_, step)| step);
    Ok(PostingWrite {
        document: document.map(str::to_owned),
        register: Some(register.to_owned()),
        method: write.method.map(|method| survey.name(method).map(str::to_owned)).transpose()?,
        rel_path: Some(write.rel_path.clone()),
        line: Some(write.line),
        hop: step.map(|step| step.hop),
        path_text: way.map(|(route, step)| survey.path_text(route, step)).transpose()?,
        confidence: step.map(|step| step.confidence),
        is_posting: write.is_posting,
        loader: write.onward.last().map(|&spot| survey.spot_text(spot)).transpose()?,
        reason: step.and_then(|step| step.reason).map(|reason| reason.text),
        runs_in: survey.apart(write, step)?.map(Apart::as_str),
    })
}
