//! What the walk and its sinks ask about the queries of a module.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use gyrfalcon_link::Lookup;
use gyrfalcon_query::{FullAnalysis, Reference};

use super::findings::QueryFinding;
use super::findings::{Fate, outlasts_assembly};
use super::follow::{Followed, follow};
use super::literals::Literals;
use super::notes::Note;
use super::results::{QueryResult, Results};
use super::state::Shape;
use super::words::Verb;
use crate::platform::key;
use crate::source::Source;

/// The queries of one module.
pub(crate) struct Queries<'a> {
    source: &'a Source<'a>,
    literals: Literals<'a>,
    followed: OnceCell<Followed>,
    /// For each method, whether its text has the word that runs a query.
    may_run: Vec<OnceCell<bool>>,
    /// What the literals that have been read show by themselves.
    findings: RefCell<Vec<QueryFinding>>,
}

/// A literal that is a query or a piece of one.
pub(crate) struct QueryLiteral<'q> {
    pub analysis: Rc<FullAnalysis>,
    note: Option<&'q Note>,
}

impl QueryLiteral<'_> {
    /// The most loops around a place that runs it.
    pub fn run_loop_depth(&self) -> Option<u32> {
        self.note?.run_loop_depth
    }

    /// Whether a parameter has a value when it runs. `None` if that cannot be told.
    pub fn is_set(&self, parameter: &str) -> Option<bool> {
        self.note?.is_set(key(parameter))
    }

    /// Whether a finding says that it does not parse.
    pub fn is_broken(&self) -> bool {
        self.note.is_some_and(|note| note.is_broken)
    }
}

impl<'a> Queries<'a> {
    pub fn new(source: &'a Source<'a>, lookup: &'a Lookup<'a>) -> Self {
        Self {
            source,
            literals: Literals::new(source, lookup),
            followed: OnceCell::new(),
            may_run: vec![OnceCell::new(); source.outline.methods.len()],
            findings: RefCell::default(),
        }
    }

    fn followed(&self) -> &Followed {
        self.followed.get_or_init(|| follow(self.source, &self.literals))
    }

    /// Reads the literal at an offset. `offset_of` gives the module's offset for one in its value.
    pub fn literal(&self, offset: u32, text: &str, offset_of: &dyn Fn(usize) -> u32) -> QueryLiteral<'_> {
        let note = self.followed().notes.0.get(&offset);
        let own = self.literals.analysis(offset, text).unwrap_or_default();
        if !own.faults.is_empty() {
            let fate = Fate {
                may_be_rewritten: note.is_some_and(|it| it.is_rewritten) || self.source.around_queries.may_edit(text),
                may_be_composed: note.is_some_and(|it| it.is_stored) || text.contains('{'),
            };
            let lasting = own.faults.iter().filter(|fault| outlasts_assembly(fault, &own, fate));
            self.findings
                .borrow_mut()
                .extend(lasting.map(|fault| QueryFinding::of(fault, offset_of(fault.span.start))));
        }
        QueryLiteral { analysis: note.and_then(|note| note.complete(&own)).map_or(own, Rc::new), note }
    }

    /// What a method gives if it runs a query, by the key and the offset of its name.
    pub fn results(&self, name: u64, offset: u32) -> Option<&Results> {
        Verb::of_key(name).runs().then(|| self.followed().results.get(&offset))?
    }

    /// The result that a function of the module returns, by its place in the outline.
    pub fn returned_by(&self, method: usize) -> Option<(&QueryResult, Shape)> {
        let body = self.source.outline.methods[method].node;
        let first_header = self.method_at(body.span().start).unwrap_or(method);
        let has_word = || body.text().contains(".Выполнить(") || body.text().contains(".Execute(");
        let may_run = *self.may_run[first_header].get_or_init(has_word);
        let followed = may_run.then(|| self.followed())?;
        let &(run, shape) = followed.returned_rows.get(&method)?;
        if let Results::One(result) = followed.results.get(&run)? { Some((result, shape)) } else { None }
    }

    /// The method that an offset lies in.
    pub fn method_at(&self, offset: u32) -> Option<usize> {
        self.source.method_at(offset)
    }

    /// What is wrong, in the order of the text. Ask when the walk is over.
    pub fn findings(&self) -> Vec<QueryFinding> {
        let mut all = self.findings.take();
        all.extend(self.followed.get().into_iter().flat_map(|followed| followed.findings.iter().cloned()));
        all.sort();
        all.dedup_by_key(|finding| (finding.offset, finding.check));
        all
    }

    /// The offset of each run whose text is not known in full, and why.
    pub fn open_runs(&self) -> &[(u32, &'static str)] {
        self.followed.get().map_or(&[], |followed| &followed.open_runs)
    }

    /// The references in pieces that show no sign of a query by themselves, with their offsets.
    pub fn loose_references(&self) -> &[(u32, Reference)] {
        self.followed.get().map_or(&[], |followed| &followed.loose_references)
    }
}
