//! `posting_registers`: one row for each register of a document, with its query and its best writer.

use std::collections::BTreeSet;

use foldhash::HashMap;
use gyrfalcon_bsl::is_name_char;
use gyrfalcon_dump::top_level;
use gyrfalcon_posting::names::{FILLS, FLUSHES};
use gyrfalcon_schema::words;
use gyrfalcon_store::{Result, Snapshot, outputs, table_function};

use super::facts::{Facts, Write};
use super::loaders::Spot;
use super::makers::Naming;
use super::route::Step;
use super::survey::{Apart, Posting, Survey};

table_function! {
    /// One row for each register that a document declares or prepares, or that its posting writes through `Движения`.
    /// A handler of all documents adds no register to any of them.
    #[name = "posting_registers"]
    #[example = "SELECT register, state, query, writer, path_text FROM posting_registers('Document.Заказ')"]
    pub struct PostingRegisters -> PostingRegister {
        /// A document's full name; all if it is NULL.
        document: Option<String>,
        /// A register's full name; all if it is NULL.
        register: Option<String>,
    }
}

outputs! {
    /// How one document writes one register.
    pub struct PostingRegister {
        /// The document.
        document: String as caseless,
        /// The register.
        register: String as caseless,
        /// 1 if the document declares it.
        is_declared: bool,
        /// posted; possible, if the path is unsure or shared code is seen to get no rows for it; cleared; elsewhere (by the
        /// document's code outside posting); not_posted (nor is the document ever); unknown; or unwritten.
        state: &'static str,
        /// The method and line of the query that prepares its rows: the document's own, or else the nearest.
        query: Option<String>,
        /// The method and line that write it, or give its name to `loader`. For unknown, a line that may.
        writer: Option<String>,
        /// The method and line that fill the record set, if `writer` only names the register.
        loader: Option<String>,
        /// The shortest sure path from the handler to the writer's method, or else the shortest of any.
        path_text: Option<String>,
        /// The calls on that path.
        hop: Option<usize>,
        /// That of the least sure call on it.
        confidence: Option<f64>,
        /// How the least sure computed name on it was resolved; NULL if it has none.
        reason: Option<&'static str>,
        /// background or update, for a writer that runs in a job or an update handler; otherwise NULL.
        runs_in: Option<&'static str>,
    }
}

words! {
    State {
        Posted = "posted",
        Possible = "possible",
        Cleared = "cleared",
        Elsewhere = "elsewhere",
        NotPosted = "not_posted",
        Unknown = "unknown",
        Unwritten = "unwritten",
    }
}

struct Chooser<'s, 'f> {
    survey: Survey<'s, 'f>,
    /// Each register's writes.
    writes: HashMap<&'f str, Vec<&'f Write>>,
    /// What each write that has been read does, by its position.
    actions: HashMap<usize, Action>,
    /// For each register that has been asked about, the lines that may hand its name to a record set.
    namings: HashMap<String, Vec<Naming<'f>>>,
}

/// What a line does to a record set; the most telling first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Action {
    Fills,
    /// Hands it to a method, for one.
    Other,
    /// Only clears it, writes it, or marks it to be written.
    Flushes,
}

impl PostingRegisters {
    /// Names that the index does not have give no rows.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<PostingRegister>> {
        let facts = Facts::of(snapshot)?;
        let survey = Survey::new(snapshot, &facts, self.register)?;
        let mut chooser =
            Chooser { survey, writes: HashMap::default(), actions: HashMap::default(), namings: HashMap::default() };
        for write in &facts.writes {
            write.register.iter().for_each(|register| chooser.writes.entry(register).or_default().push(write));
        }
        let mut rows = Vec::new();
        for document in chooser.survey.concerned(self.document.as_deref())? {
            let posting = chooser.survey.post(document)?;
            let declared = document.declared.iter().map(String::as_str).filter(|it| chooser.survey.is_asked(it));
            let prepared = posting.queries.iter().filter(|(_, step)| step.is_some()).map(|(it, _)| &*it.register);
            let written =
                posting.writes.iter().filter(|it| it.write.is_posting && chooser.survey.is_particular(&posting, it));
            let registers: BTreeSet<&str> = declared.chain(prepared).chain(written.map(|it| it.register)).collect();
            for register in registers {
                rows.push(chooser.describe(&posting, register)?);
            }
        }
        Ok(rows)
    }
}

impl<'f> Chooser<'_, 'f> {
    fn describe(&mut self, posting: &Posting<'f>, register: &str) -> Result<PostingRegister> {
        let document = posting.document;
        let queries = posting.queries.iter().filter(|(query, _)| query.register == register);
        let reached = queries.filter_map(|(query, step)| Some((query, step.as_ref()?)));
        let query = reached.min_by_key(|(query, step)| (query.object != document.name, step.hop));
        let query = query.map(|(query, _)| Spot { method: query.method, line: query.line });
        let mut doubt = posting.doubt;
        let (state, write, step) = match self.best_reached(posting, register)? {
            Some((write, step, Action::Flushes)) => (State::Cleared, Some(write), Some(step)),
            Some((write, step, _)) => {
                let lacks_rows = step.reason.is_some() && query.is_none() && self.survey.facts.has_queries;
                // Shared code writes for many documents, under conditions that are not followed.
                let may_be_for_others = write.document.is_none() && query.is_none() && !document.declares(register);
                (
                    if lacks_rows || may_be_for_others || !step.is_sure() { State::Possible } else { State::Posted },
                    Some(write),
                    Some(step),
                )
            }
            None => match self.best_elsewhere(posting, register)? {
                Some(write) if write.document.is_some() => (State::Elsewhere, Some(write), None),
                _ if document.is_unposted => (State::NotPosted, None, None),
                write if write.is_some() || doubt.is_some() => (State::Unknown, write, None),
                _ => {
                    doubt = self.computed_set(&document.name, register)?;
                    (if doubt.is_some() { State::Unknown } else { State::Unwritten }, None, None)
                }
            },
        };
        let survey = &mut self.survey;
        let writer = write.map_or(doubt.filter(|_| state == State::Unknown), |write| {
            write.method.map(|method| Spot { method, line: write.line })
        });
        let mut text_of = |spot: Option<Spot>| spot.map(|spot| survey.spot_text(spot)).transpose();
        Ok(PostingRegister {
            document: document.name.clone(),
            register: register.to_owned(),
            is_declared: document.declares(register),
            state: state.as_str(),
            query: text_of(query)?,
            writer: text_of(writer)?,
            loader: text_of(write.and_then(|write| write.onward.last().copied()))?,
            path_text: step.map(|step| survey.path_text(&posting.route, &step)).transpose()?,
            hop: step.map(|step| step.hop),
            confidence: step.map(|step| step.confidence),
            reason: step.and_then(|step| step.reason).map(|reason| reason.text),
            runs_in: write.map(|write| survey.apart(write, step.as_ref())).transpose()?.flatten().map(Apart::as_str),
        })
    }

    /// The write that best explains a register, with the way to it and what it does.
    fn best_reached(&mut self, posting: &Posting<'f>, register: &str) -> Result<Option<(&'f Write, Step, Action)>> {
        let mut ranked = Vec::new();
        for each in posting.writes.iter().filter(|each| each.register == register) {
            let action = self.action(each.at, each.write)?;
            let apart = self.survey.apart(each.write, Some(&each.step))?;
            let rank =
                (apart, !each.write.is_posting, action == Action::Flushes, !each.step.is_sure(), each.step.hop, action);
            ranked.push((rank, (each.write, each.step, action)));
        }
        Ok(ranked.into_iter().min_by_key(|(rank, _)| *rank).map(|(_, best)| best))
    }

    /// A line outside posting: the document's own, or one that writes a record set for whatever recorder it is given.
    /// An update handler only moves old data.
    fn best_elsewhere(&mut self, posting: &Posting<'f>, register: &str) -> Result<Option<&'f Write>> {
        let mut ranked = Vec::new();
        for &write in self.writes.get(register).into_iter().flatten().filter(|it| it.applies_to(posting.document)) {
            let apart = self.survey.apart(write, None)?;
            if write.document.is_some() || !write.is_posting && apart != Some(Apart::Update) {
                ranked.push(((write.document.is_none(), apart), write));
            }
        }
        Ok(ranked.into_iter().min_by_key(|(rank, _)| *rank).map(|(_, write)| write))
    }

    /// A line that names the register in shared code or the document's own, where record sets are made by computed names.
    fn computed_set(&mut self, document: &str, register: &str) -> Result<Option<Spot>> {
        if !self.namings.contains_key(register) {
            let facts = self.survey.facts;
            self.namings.insert(register.to_owned(), facts.makers.namings(self.survey.code(), register)?);
        }
        for naming in &self.namings[register] {
            let object = top_level(&naming.referrer);
            if object.starts_with("Document.") && object != document || self.survey.is_update(naming.spot.method)? {
                continue;
            }
            for &maker in naming.makers {
                if !self.survey.is_update(maker)? {
                    return Ok(Some(naming.spot));
                }
            }
        }
        Ok(None)
    }

    fn action(&mut self, at: usize, write: &Write) -> Result<Action> {
        let is_named = write.is_posting && write.onward.is_empty();
        let Some(method) = write.method.filter(|_| is_named) else { return Ok(Action::Fills) };
        if !self.actions.contains_key(&at) {
            let (text, lines_above) = self.survey.code().text(method)?;
            let line = text.lines().nth(write.line.saturating_sub(lines_above + 1) as usize).unwrap_or_default();
            let members = || line.split('.').skip(1).filter_map(|rest| rest.split(|c| !is_name_char(c)).next());
            let action = if members().any(|name| FILLS.has(name)) {
                Action::Fills
            } else if members().any(|name| FLUSHES.has(name)) {
                Action::Flushes
            } else {
                Action::Other
            };
            self.actions.insert(at, action);
        }
        Ok(self.actions[&at])
    }
}
