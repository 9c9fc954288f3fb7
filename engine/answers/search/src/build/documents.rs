//! What each kind of row puts into the collections.

use std::ops::Range;

use gyrfalcon_schema::{Api, DOCUMENT_TABLES, help_pages, metadata, methods, modules, symbol_files, symbols};
use gyrfalcon_store::{ColumnId, Result, Row, Snapshot, Table, View};

use super::analyser::{Analyser, Field, Mentions};
use super::classes;
use crate::collection::{CODE, Definition, DocumentKind, DocumentStats, Documents, List, NAMES, Occurrence};
use crate::excerpt::{file_heading, summary_len};

const MAIN_KINDS: &[&str] = &[
    "Catalog",
    "Document",
    "DocumentJournal",
    "Enum",
    "Report",
    "DataProcessor",
    "BusinessProcess",
    "Task",
    "ExchangePlan",
];

/// Rows by their indexes in the segment.
pub(super) enum Job {
    Objects(Range<u32>),
    ModuleNames(Range<u32>),
    Module(u32, Vec<u32>),
    SymbolFile(u32, Vec<u32>),
    Page(u32),
}

#[derive(Default)]
pub(super) struct JobOutput {
    pub names: Documents,
    pub code: Documents,
    pub help: Documents,
    /// A file's number, modules first, and its n-gram filter.
    pub filter: Option<(u32, Vec<u8>)>,
}

/// A method or symbol of the analyser's current file.
struct Member<'a> {
    table: &'static Table,
    index: u32,
    name: String,
    context: &'a str,
    /// What counts as its context in a search of bodies.
    body_context: &'a str,
    doc: Range<u32>,
    body: Range<u32>,
    document_kind: DocumentKind,
}

pub(super) struct Segment<'s> {
    pub snapshot: &'s Snapshot,
    pub number: u32,
    rows: Vec<(&'static Table, u32)>,
}

impl<'s> Segment<'s> {
    pub fn new(snapshot: &'s Snapshot, number: u32) -> Result<Self> {
        let count = |table: &&'static Table| Ok((*table, snapshot.table(table)?.rows_in(number as usize)));
        let rows = NAMES.tables.iter().chain(DOCUMENT_TABLES).map(count);
        Ok(Self { snapshot, number, rows: rows.collect::<Result<_>>()? })
    }

    pub fn rows(&self, table: &Table) -> u32 {
        self.rows.iter().find(|(each, _)| std::ptr::eq(*each, table)).map_or(0, |&(_, rows)| rows)
    }

    pub fn row(&self, index: u32) -> Row {
        Row { segment: self.number, index }
    }

    fn document(&self, definition: &Definition, table: &Table, index: u32) -> u32 {
        let before = definition.tables.iter().take_while(|each| !std::ptr::eq(**each, table));
        before.map(|each| self.rows(each)).sum::<u32>() + index
    }

    pub fn make(&self, job: &Job, analyser: &mut Analyser) -> Result<JobOutput> {
        let mut output = JobOutput::default();
        match job {
            Job::Objects(rows) => rows.clone().try_for_each(|index| self.object(index, analyser, &mut output))?,
            Job::ModuleNames(rows) => {
                rows.clone().try_for_each(|index| self.module_name(index, analyser, &mut output))?
            }
            Job::Module(index, members) => self.module(*index, members, analyser, &mut output)?,
            Job::SymbolFile(index, members) => self.symbol_file(*index, members, analyser, &mut output)?,
            Job::Page(index) => self.page(*index, analyser, &mut output)?,
        }
        Ok(output)
    }

    fn object(&self, index: u32, analyser: &mut Analyser, output: &mut JobOutput) -> Result<()> {
        let view = self.snapshot.table(&metadata::TABLE)?;
        let row = self.row(index);
        let kind = text(view, row, metadata::kind)?;
        let russian = text(view, row, metadata::full_name_ru)?;
        let document_kind = match view.number(row, metadata::parent_id)? {
            Some(_) if kind != "Subsystem" => DocumentKind::Element,
            _ if MAIN_KINDS.contains(&&*kind) || kind.ends_with("Register") || kind.starts_with("ChartOf") => {
                DocumentKind::MainObject
            }
            _ => DocumentKind::MinorObject,
        };
        let name_terms = capped(analyser.add(&text(view, row, metadata::name)?, Field::Name));
        let synonym_terms = capped(analyser.add(&text(view, row, metadata::synonym)?, Field::Synonym));
        analyser.add(&kind, Field::Context);
        analyser.add(russian.rsplit_once('.').map_or("", |(above, _)| above), Field::Context);
        let stats = DocumentStats { name_terms, synonym_terms, length: 0, document_kind };
        finish_document(
            self.document(&NAMES, view.table(), index),
            stats,
            analyser,
            &mut output.names,
            classes::in_names,
        );
        Ok(())
    }

    fn module_name(&self, index: u32, analyser: &mut Analyser, output: &mut JobOutput) -> Result<()> {
        let view = self.snapshot.table(&modules::TABLE)?;
        let name = text(view, self.row(index), modules::name)?;
        let name_terms = capped(analyser.add(&own_names(&name), Field::Name));
        let module_type = text(view, self.row(index), modules::module_type)?;
        for context in [&name, &module_type, russian_module_type(&module_type)] {
            analyser.add(context, Field::Context);
        }
        let stats = DocumentStats { name_terms, document_kind: DocumentKind::Module, ..DocumentStats::default() };
        finish_document(
            self.document(&NAMES, view.table(), index),
            stats,
            analyser,
            &mut output.names,
            classes::in_names,
        );
        Ok(())
    }

    fn module(&self, index: u32, members: &[u32], analyser: &mut Analyser, output: &mut JobOutput) -> Result<()> {
        let modules = self.snapshot.table(&modules::TABLE)?;
        let view = self.snapshot.table(&methods::TABLE)?;
        let Some(source) = modules.long_text(self.row(index), modules::text)? else { return Ok(()) };
        output.filter = Some((index, analyser.open_file(&source)));
        let module = text(modules, self.row(index), modules::name)?;
        let is_common = text(modules, self.row(index), modules::module_type)? == "CommonModule";
        let is_hook = module.contains("Переопределяемый") || module.contains("Overridable");
        let context = &own_names(&module);
        let mut indexed_to = 0;
        for &index in members {
            let row = self.row(index);
            let document_kind = match Api::parse(&text(view, row, methods::api)?) {
                _ if view.flag(row, methods::is_deprecated)? => DocumentKind::DeprecatedMethod,
                Some(Api::Private) => DocumentKind::PrivateMethod,
                _ if is_hook => DocumentKind::HookMethod,
                Some(Api::Public) => DocumentKind::PublicMethod,
                _ if is_common => DocumentKind::SharedMethod,
                _ => DocumentKind::ExportedMethod,
            };
            let doc = span(view, row, methods::doc_start, methods::doc_len)?;
            // Headers may share a body. Its words go to the first, as its calls do.
            let body = span(view, row, methods::body_start, methods::body_len)?;
            let body = body.start.max(std::mem::replace(&mut indexed_to, body.end))..body.end;
            let name = text(view, row, methods::name)?;
            let member =
                Member { table: view.table(), index, name, context, body_context: "", doc, body, document_kind };
            self.member(&member, &source, analyser, output);
        }
        Ok(())
    }

    fn symbol_file(&self, index: u32, members: &[u32], analyser: &mut Analyser, output: &mut JobOutput) -> Result<()> {
        let files = self.snapshot.table(&symbol_files::TABLE)?;
        let view = self.snapshot.table(&symbols::TABLE)?;
        let Some(source) = files.long_text(self.row(index), symbol_files::text)? else { return Ok(()) };
        output.filter = Some((self.rows(&modules::TABLE) + index, analyser.open_file(&source)));
        let path = text(files, self.row(index), symbol_files::rel_path)?;
        let file_name = path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default();
        let heading = file_heading(&source);
        for &index in members {
            let row = self.row(index);
            let document_kind = match &*text(view, row, symbols::kind)? {
                "import" => continue,
                "function" | "method" => DocumentKind::FunctionSymbol,
                _ => DocumentKind::TypeSymbol,
            };
            let context = &format!("{file_name} {}", text(view, row, symbols::parent)?);
            // A symbol's name leans on its type and file, as `Cache.get` does. A BSL method's stands alone.
            let body_context = &format!("{context} {heading}");
            let doc = span(view, row, symbols::doc_start, symbols::doc_len)?;
            let body = span(view, row, symbols::body_start, symbols::body_len)?;
            let name = text(view, row, symbols::name)?;
            let member = Member { table: view.table(), index, name, context, body_context, doc, body, document_kind };
            self.member(&member, &source, analyser, output);
        }
        Ok(())
    }

    fn member(&self, member: &Member, source: &str, analyser: &mut Analyser, output: &mut JobOutput) {
        let Member { table, index, document_kind, ref doc, .. } = *member;
        let comment = source.get(doc.start as usize..doc.end as usize).unwrap_or_default();
        let summary = doc.start..doc.start + summary_len(comment) as u32;

        let name_terms = capped(analyser.add(&member.name, Field::Name));
        analyser.add(member.context, Field::Context);
        analyser.add_span(summary.end..doc.end, Field::Details);
        let length = DocumentStats::length_code(analyser.add_span(summary.clone(), Field::Text));
        let stats = DocumentStats { name_terms, synonym_terms: 0, length, document_kind };
        finish_document(self.document(&NAMES, table, index), stats, analyser, &mut output.names, classes::in_names);

        analyser.add(&member.name, Field::Name);
        analyser.add(member.body_context, Field::Context);
        let terms = analyser.add_span(summary, Field::Summary) + analyser.add_span(member.body.clone(), Field::Text);
        let stats = DocumentStats { length: DocumentStats::length_code(terms), ..stats };
        finish_document(self.document(&CODE, table, index), stats, analyser, &mut output.code, classes::in_code);
    }

    fn page(&self, index: u32, analyser: &mut Analyser, output: &mut JobOutput) -> Result<()> {
        let view = self.snapshot.table(&help_pages::TABLE)?;
        let row = self.row(index);
        if view.flag(row, help_pages::is_stub)? {
            return Ok(());
        }
        let name_terms = capped(analyser.add(&text(view, row, help_pages::title)?, Field::Name));
        analyser.add(&own_names(&text(view, row, help_pages::object)?), Field::Name);
        let length = DocumentStats::length_code(analyser.add(&text(view, row, help_pages::text)?, Field::Text));
        let stats = DocumentStats { name_terms, length, ..DocumentStats::default() };
        finish_document(index, stats, analyser, &mut output.help, classes::in_help);
        Ok(())
    }
}

/// Ends the analyser's document. `place` gives a term's list, and its index in the collection's classes.
fn finish_document(
    document: u32,
    stats: DocumentStats,
    analyser: &mut Analyser,
    to: &mut Documents,
    place: impl Fn(Mentions) -> (List, u8),
) {
    to.describe(document, stats);
    analyser.drain(|term, mentions| {
        let (list, class) = place(mentions);
        to.add(term, list, Occurrence::new(document, class));
    });
}

/// A full name without its kinds: `Catalog.A.Form.B` gives `A B`.
fn own_names(full_name: &str) -> String {
    if !full_name.contains('.') {
        return full_name.to_owned();
    }
    full_name.split('.').skip(1).step_by(2).collect::<Vec<_>>().join(" ")
}

fn russian_module_type(module_type: &str) -> &'static str {
    match module_type {
        "CommonModule" => "общий модуль",
        "ObjectModule" => "модуль объекта",
        "ManagerModule" | "ValueManagerModule" => "модуль менеджера",
        "FormModule" => "модуль формы",
        "CommandModule" => "модуль команды",
        "RecordSetModule" => "модуль набора записей",
        "SessionModule" => "модуль сеанса",
        "ManagedApplicationModule" | "OrdinaryApplicationModule" => "модуль приложения",
        _ => "модуль",
    }
}

fn text(view: View, row: Row, column: ColumnId) -> Result<String> {
    view.text(row, column).map(Option::unwrap_or_default)
}

fn span(view: View, row: Row, start: ColumnId, len: ColumnId) -> Result<Range<u32>> {
    let start = view.number(row, start)?.unwrap_or(0);
    Ok(start..start.saturating_add(view.number(row, len)?.unwrap_or(0)))
}

fn capped(count: u32) -> u8 {
    count.try_into().unwrap_or(u8::MAX)
}
