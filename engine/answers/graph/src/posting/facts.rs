//! What an index says of posting, whatever the document. It is gathered once for a generation.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use gyrfalcon_posting::names::REGISTER_KINDS;
use gyrfalcon_schema::{
    Issue, MovementOrigin, coverage, metadata, metadata_properties, methods, register_movements, register_queries,
};
use gyrfalcon_store::{Result, Snapshot};
use gyrfalcon_text::fold;

use super::body::Code;
use super::handlers::{Handler, handlers};
use super::loaders::{Load, Spot, loads};
use super::makers::Makers;
use super::stand_ins::stand_ins;
use crate::seeds::{cell, text_cell};

/// How `coverage` begins its words on `Движения[Имя]`.
const COMPUTED_REGISTER: &str = "the register is chosen";

/// A line that writes a register, or that gives its name to a method which does.
pub(super) struct Write {
    /// `None` if its name is computed and cannot be told.
    pub register: Option<String>,
    /// `None` in shared code.
    pub document: Option<String>,
    pub method: Option<u32>,
    pub rel_path: String,
    pub line: u32,
    pub is_posting: bool,
    /// The calls that hand the name on, and last the line that fills the record set. Empty if this line does.
    pub onward: Vec<Spot>,
    /// False if the name is only one of the strings that a structure holds.
    pub is_exact: bool,
}

/// A row of `register_queries`.
pub(super) struct Query {
    pub register: String,
    /// The object whose module has it.
    pub object: String,
    pub method: u32,
    pub rel_path: String,
    pub line: u32,
}

#[derive(Default)]
pub(super) struct Document {
    pub name: String,
    pub handlers: Vec<u32>,
    pub declared: Vec<String>,
    /// Whether its properties say that it is not posted.
    pub is_unposted: bool,
}

#[derive(Default)]
pub(super) struct Facts {
    /// Each document that has a handler, a declared register or a writing line, by its folded name.
    pub documents: BTreeMap<String, Document>,
    /// The handlers that run for every document.
    pub common_handlers: Vec<u32>,
    /// The registers that some document declares.
    pub declared: HashSet<String>,
    /// In the order of the dump, as the queries are.
    pub writes: Vec<Write>,
    pub queries: Vec<Query>,
    /// False for an index that is older than `register_queries`.
    pub has_queries: bool,
    /// The methods that compute a name of any kind.
    pub dynamic: HashSet<u32>,
    pub makers: Makers,
    /// The method and the line of each call that is handed record sets which are not a document's own.
    pub stand_ins: HashSet<(u32, u32)>,
}

impl Facts {
    pub fn of(snapshot: &Snapshot) -> Result<Arc<Self>> {
        snapshot.kept("posting", || {
            let mut facts = Self::default();
            let mut code = Code::new(snapshot)?;
            facts.read_movements(snapshot)?;
            facts.read_handlers(&code)?;
            facts.read_computed(&mut code)?;
            facts.makers = Makers::read(&code)?;
            facts.stand_ins = stand_ins(&mut code)?;
            facts.read_unposted(snapshot)?;
            facts.has_queries = snapshot.has_table(&register_queries::TABLE);
            if facts.has_queries {
                facts.read_queries(&code)?;
            }
            facts.writes.sort_by(|a, b| (&a.rel_path, a.line, &a.register).cmp(&(&b.rel_path, b.line, &b.register)));
            facts.queries.sort_by(|a, b| (&a.rel_path, a.line, &a.register).cmp(&(&b.rel_path, b.line, &b.register)));
            facts.queries.dedup_by(|a, b| (a.method, a.line, &a.register) == (b.method, b.line, &b.register));
            Ok(facts)
        })
    }

    fn document(&mut self, name: &str) -> &mut Document {
        self.documents.entry(fold(name)).or_insert_with(|| Document { name: name.to_owned(), ..Document::default() })
    }

    fn read_movements(&mut self, snapshot: &Snapshot) -> Result<()> {
        let view = snapshot.table(&register_movements::TABLE)?;
        for row in view.scan() {
            let row = row?;
            let document = view.text(row, register_movements::document)?;
            let register = view.text(row, register_movements::register)?.unwrap_or_default();
            let is_code = view.text(row, register_movements::origin)?.as_deref() == Some(MovementOrigin::Code.as_str());
            let declared = document.as_ref().map(|name| &mut self.document(name).declared);
            if is_code {
                self.writes.push(Write {
                    register: Some(register),
                    document,
                    method: view.number(row, register_movements::method_id)?,
                    rel_path: view.text(row, register_movements::rel_path)?.unwrap_or_default(),
                    line: view.number(row, register_movements::line)?.unwrap_or_default(),
                    is_posting: view.flag(row, register_movements::is_posting)?,
                    onward: Vec::new(),
                    is_exact: true,
                });
            } else if let Some(declared) = declared {
                declared.push(register.clone());
                self.declared.insert(register);
            }
        }
        Ok(())
    }

    fn read_unposted(&mut self, snapshot: &Snapshot) -> Result<()> {
        let view = snapshot.table(&metadata_properties::TABLE)?;
        for row in view.find(metadata_properties::property, "Posting")? {
            let row = row?;
            if view.text(row, metadata_properties::value)?.as_deref() == Some("Deny") {
                self.document(&view.text(row, metadata_properties::full_name)?.unwrap_or_default()).is_unposted = true;
            }
        }
        Ok(())
    }

    fn read_handlers(&mut self, code: &Code) -> Result<()> {
        let mut placed = Vec::new();
        for handler in handlers(code.methods.snapshot())? {
            placed.push((
                (text_cell(code.methods, handler.method, methods::rel_path)?, code.name(handler.method)?),
                handler,
            ));
        }
        // Ids differ between a build and an update, so they must not choose between equal paths.
        placed.sort_by(|a, b| a.0.cmp(&b.0));
        for (_, Handler { document, method }) in placed {
            match document {
                Some(name) => self.document(&name).handlers.push(method),
                None => self.common_handlers.push(method),
            }
        }
        Ok(())
    }

    fn read_queries(&mut self, code: &Code) -> Result<()> {
        let view = code.methods.snapshot().table(&register_queries::TABLE)?;
        for row in view.scan() {
            let row = row?;
            let method = view.number(row, register_queries::method_id)?.unwrap_or_default();
            self.queries.push(Query {
                register: view.text(row, register_queries::register)?.unwrap_or_default(),
                object: text_cell(code.methods, method, methods::object)?,
                method,
                rel_path: view.text(row, register_queries::rel_path)?.unwrap_or_default(),
                line: view.number(row, register_queries::line)?.unwrap_or_default(),
            });
        }
        Ok(())
    }

    /// Notes the methods that compute names, and adds the writes that they make through `Движения[Имя]`.
    fn read_computed(&mut self, code: &mut Code) -> Result<()> {
        let view = code.methods.snapshot().table(&coverage::TABLE)?;
        let mut choices: BTreeMap<String, Vec<u32>> = BTreeMap::new();
        for row in view.find(coverage::issue, Issue::DynamicCode.as_str())? {
            let row = row?;
            let lines = choices.entry(view.text(row, coverage::subject)?.unwrap_or_default()).or_default();
            if view.text(row, coverage::detail)?.is_some_and(|detail| detail.starts_with(COMPUTED_REGISTER)) {
                lines.extend(view.number(row, coverage::line)?);
            }
        }
        let mut by_method: HashMap<Option<u32>, Vec<usize>> = HashMap::default();
        self.writes.iter().enumerate().for_each(|(at, write)| by_method.entry(write.method).or_default().push(at));
        for (name, lines) in choices {
            for row in code.methods.find(methods::full_name, name)? {
                let method = code.methods.number(row?, methods::id)?.unwrap_or_default();
                self.dynamic.insert(method);
                for load in if lines.is_empty() { Vec::new() } else { loads(code, method, &lines)? } {
                    let neighbours = by_method.entry(Some(load.spots[0].method)).or_default();
                    self.add_load(code, &load, neighbours)?;
                }
            }
        }
        Ok(())
    }

    /// `neighbours` are the writes of the method that gives the name. The index may have this one among them.
    fn add_load(&mut self, code: &Code, load: &Load, neighbours: &mut Vec<usize>) -> Result<()> {
        let register = match &load.name {
            Some(name) => match self.register_named(code, name)? {
                None => return Ok(()),
                register => register,
            },
            None => None,
        };
        let Spot { method, line } = load.spots[0];
        let onward = load.spots[1..].to_vec();
        // The index has the line of the string, which may lie above the call or among its arguments.
        let is_same = |write: &Write| {
            write.is_posting
                && write.register == register
                && (write.line == line
                    || write.onward.is_empty() && !onward.is_empty() && write.line.abs_diff(line) <= 3)
        };
        let same = neighbours.iter().filter(|&&at| is_same(&self.writes[at]));
        if let Some(&at) = same.min_by_key(|&&at| self.writes[at].line.abs_diff(line)) {
            if self.writes[at].onward.is_empty() {
                self.writes[at].onward = onward;
            }
            return Ok(());
        }
        let object = cell(code.methods, Some(method), methods::object)?.into_text();
        let document = object.filter(|object| object.starts_with("Document."));
        let rel_path = text_cell(code.methods, method, methods::rel_path)?;
        neighbours.push(self.writes.len());
        let is_exact = load.is_exact;
        self.writes.push(Write {
            register,
            document,
            method: Some(method),
            rel_path,
            line,
            is_posting: true,
            onward,
            is_exact,
        });
        Ok(())
    }

    /// Of registers of several kinds with one name, the first that documents declare.
    fn register_named(&self, code: &Code, name: &str) -> Result<Option<String>> {
        let view = code.methods.snapshot().table(&metadata::TABLE)?;
        let mut found = Vec::new();
        for kind in REGISTER_KINDS.iter().filter(|_| !name.contains('.')) {
            for row in view.find(metadata::full_name, format!("{kind}.{name}"))? {
                found.extend(view.text(row?, metadata::full_name)?);
            }
        }
        Ok(found.into_iter().min_by_key(|register| !self.declared.contains(register)))
    }
}
