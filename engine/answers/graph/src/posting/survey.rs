//! One question about posting: each document's route, matched with the writes and queries that lie on it.

use foldhash::HashMap;
use gyrfalcon_posting::names::{UPDATE_METHODS, UPDATE_PLACES};
use gyrfalcon_schema::{EntryKind, calls, entry_points, methods};
use gyrfalcon_store::{Result, Snapshot};
use gyrfalcon_text::{equal, fold};

use super::body::Code;
use super::dispatch::Reason;
use super::facts::{Document, Facts, Query, Write};
use super::loaders::Spot;
use super::route::{LONGEST_PATH, Route, Router, Step, UPDATE_HANDLER};
use crate::seeds::text_cell;
use crate::walk::{Walk, Way};

const PREPARED: Reason =
    Reason { confidence: 0.6, text: "a computed register, taken for one that the document prepares" };
const IN_STRUCTURE: Reason =
    Reason { confidence: 0.6, text: "a computed register, named in a structure that reaches it" };

/// When code runs, if not as a part of posting or of a user's work.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Apart {
    Background,
    Update,
}

impl Apart {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Background => "background",
            Self::Update => "update",
        }
    }
}

/// A write that a posting reaches.
pub(super) struct Reached<'f> {
    /// Its position in [`Facts::writes`].
    pub at: usize,
    pub write: &'f Write,
    pub register: &'f str,
    /// Its confidence and reason include those of the register's name.
    pub step: Step,
}

/// What one document's posting does.
pub(super) struct Posting<'f> {
    pub document: &'f Document,
    pub route: Route,
    pub writes: Vec<Reached<'f>>,
    /// Those that it reaches, and the rest of those in its own modules.
    pub queries: Vec<(&'f Query, Option<Step>)>,
    /// A place where it may write any register.
    pub doubt: Option<Spot>,
}

pub(super) struct Survey<'s, 'f> {
    pub facts: &'f Facts,
    /// The register that is asked about, if only one is.
    register: Option<String>,
    router: Router<'s>,
    names: HashMap<u32, String>,
    apart: HashMap<u32, Option<Apart>>,
}

impl Document {
    pub fn declares(&self, register: &str) -> bool {
        self.declared.iter().any(|declared| declared == register)
    }
}

impl Write {
    pub fn applies_to(&self, document: &Document) -> bool {
        self.document.as_ref().is_none_or(|stated| equal(stated, &document.name))
    }

    /// The line that fills the record set.
    pub fn loader(&self) -> Option<Spot> {
        self.onward.last().copied().or(self.method.map(|method| Spot { method, line: self.line }))
    }
}

impl<'s, 'f> Survey<'s, 'f> {
    pub fn new(snapshot: &'s Snapshot, facts: &'f Facts, register: Option<String>) -> Result<Self> {
        let router = Router::new(Code::new(snapshot)?)?;
        Ok(Self { facts, register, router, names: HashMap::default(), apart: HashMap::default() })
    }

    pub fn code(&self) -> &Code<'s> {
        &self.router.code
    }

    /// The document of a name, or all of them. One that the index lacks gives none.
    pub fn documents(&self, name: Option<&str>) -> Vec<&'f Document> {
        let all = &self.facts.documents;
        name.map_or_else(|| all.values().collect(), |name| all.get(&fold(name)).into_iter().collect())
    }

    /// The same, without those that cannot write the register that is asked about.
    /// One walk back from its writers spares most documents a walk of their own.
    pub fn concerned(&self, name: Option<&str>) -> Result<Vec<&'f Document>> {
        let mut documents = self.documents(name);
        if name.is_some() || self.register.is_none() {
            return Ok(documents);
        }
        let is_asked = |write: &&Write| write.register.as_deref().is_some_and(|register| self.is_asked(register));
        let writes: Vec<&Write> = self.facts.writes.iter().filter(is_asked).collect();
        let writers = Vec::from_iter(writes.iter().filter_map(|write| write.method));
        let mut back = Walk::new(self.code().methods.snapshot(), Way::Callers, &writers)?;
        back.run(LONGEST_PATH as u32)?;
        documents.retain(|document| {
            self.may_concern(document)
                || document.handlers.iter().any(|&handler| back.has_reached(handler))
                || writes.iter().any(|write| write.document.is_some() && write.applies_to(document))
        });
        Ok(documents)
    }

    /// False for a shared line that only a handler of all documents reaches, unless this one declares its register.
    pub fn is_particular(&self, posting: &Posting, reached: &Reached) -> bool {
        reached.write.document.is_some()
            || posting.document.declares(reached.register)
            || !self.facts.common_handlers.contains(&posting.route.handler_of(&reached.step))
    }

    pub fn is_asked(&self, register: &str) -> bool {
        self.register.as_ref().is_none_or(|asked| equal(asked, register))
    }

    /// Whether a document can have a row for the register that is asked about, other than by a line of plain code.
    pub fn may_concern(&self, document: &Document) -> bool {
        let is_free = |query: &Query| self.is_asked(&query.register) && !self.facts.declared.contains(&query.register);
        let is_own = |query: &Query| query.object == document.name && self.is_asked(&query.register);
        document.declared.iter().any(|register| self.is_asked(register))
            || self.facts.queries.iter().any(|query| is_own(query) || self.register.is_some() && is_free(query))
            || self.register.is_none()
    }

    pub fn post(&mut self, document: &'f Document) -> Result<Posting<'f>> {
        let facts = self.facts;
        let handlers = [&document.handlers[..], &facts.common_handlers].concat();
        let route = self.router.walk(&document.name, &handlers, facts)?;
        let mut queries = Vec::new();
        for query in &facts.queries {
            let step = route.to(query.method).copied();
            let is_own = query.object == document.name;
            // Shared code prepares whatever any of its documents needs.
            let may_be_written = || document.declares(&query.register) || !facts.declared.contains(&query.register);
            if (is_own || step.is_some_and(|step| step.is_sure() && may_be_written())) && self.is_asked(&query.register)
            {
                queries.push((query, step));
            }
        }
        let mut prepared: Vec<&str> = queries.iter().filter(|it| it.1.is_some()).map(|it| &*it.0.register).collect();
        prepared.sort_unstable();
        prepared.dedup();
        let mut writes = Vec::new();
        let mut doubt = route.lost;
        for (at, write) in facts.writes.iter().enumerate() {
            let step = write.method.and_then(|method| route.to(method));
            let Some(&step) = step.filter(|_| write.applies_to(document)) else { continue };
            match write.register.as_deref() {
                Some(register) if self.is_asked(register) => {
                    let step = if write.is_exact { step } else { step.resting_on(IN_STRUCTURE) };
                    // A mechanism has a line for each of its registers, and skips those that it has no rows for.
                    if step.reason.is_none() || document.declares(register) || prepared.contains(&register) {
                        writes.push(Reached { at, write, register, step });
                    }
                }
                None if step.is_sure() => {
                    doubt = doubt.or(write.loader());
                    let step = step.resting_on(PREPARED);
                    let registers = prepared.iter().filter(|register| document.declares(register));
                    writes.extend(registers.map(|&register| Reached { at, write, register, step }));
                }
                _ => {}
            }
        }
        // A guess is needed only for a register that no line names.
        let named: Vec<&str> =
            writes.iter().filter(|it| it.write.is_posting).filter_map(|it| it.write.register.as_deref()).collect();
        writes.retain(|it| it.write.register.is_some() || !named.contains(&it.register));
        Ok(Posting { document, route, writes, queries, doubt })
    }

    pub fn name(&mut self, method: u32) -> Result<&str> {
        if !self.names.contains_key(&method) {
            self.names.insert(method, self.router.code.name(method)?);
        }
        Ok(&self.names[&method])
    }

    /// `Модуль.Метод:12`.
    pub fn spot_text(&mut self, spot: Spot) -> Result<String> {
        Ok(format!("{}:{}", self.name(spot.method)?, spot.line))
    }

    /// The methods from the handler to a step, each but the last with the line of its call.
    pub fn path_text(&mut self, route: &Route, step: &Step) -> Result<String> {
        let mut text = String::new();
        for call in route.calls_to(step) {
            text += &self.spot_text(call)?;
            text += " > ";
        }
        Ok(text + self.name(step.method)?)
    }

    /// When a write runs, by its method and by the way to it, if there is one.
    pub fn apart(&mut self, write: &Write, step: Option<&Step>) -> Result<Option<Apart>> {
        let Some(method) = write.method.filter(|_| !step.is_some_and(Step::is_sure)) else { return Ok(None) };
        Ok(self.method_apart(method)?.or(step.is_some_and(|step| step.is_detached).then_some(Apart::Background)))
    }

    /// Whether a method updates an infobase, and so only moves old data.
    pub fn is_update(&mut self, method: u32) -> Result<bool> {
        Ok(self.method_apart(method)? == Some(Apart::Update))
    }

    fn method_apart(&mut self, method: u32) -> Result<Option<Apart>> {
        if !self.apart.contains_key(&method) {
            self.apart.insert(method, self.runs_apart(method)?);
        }
        Ok(self.apart[&method])
    }

    fn runs_apart(&self, method: u32) -> Result<Option<Apart>> {
        let view = self.code().methods;
        let is_in_place = |column| Ok(UPDATE_PLACES.after(&text_cell(view, method, column)?).is_some());
        let is_update: Result<bool> = is_in_place(methods::module);
        if is_update?
            || is_in_place(methods::region)?
            || UPDATE_METHODS.after(&text_cell(view, method, methods::name)?).is_some()
        {
            return Ok(Some(Apart::Update));
        }
        let calls = self.code().calls;
        for row in calls.referring(calls::callee_id, method) {
            if calls.text(row?, calls::reason)?.as_deref() == Some(UPDATE_HANDLER) {
                return Ok(Some(Apart::Update));
            }
        }
        let entries = view.snapshot().table(&entry_points::TABLE)?;
        for row in entries.referring(entry_points::method_id, method) {
            if entries.text(row?, entry_points::kind)?.as_deref() == Some(EntryKind::ScheduledJob.as_str()) {
                return Ok(Some(Apart::Background));
            }
        }
        Ok(None)
    }
}
