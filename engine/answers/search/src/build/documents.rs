//! What each kind of row puts into the collections.

use std::ops::Range;

use gyrfalcon_schema::{Api, DOCUMENT_TABLES, help_pages, metadata, methods, modules, symbol_files, symbols};
use gyrfalcon_store::{ColumnId, Result, Row, Snapshot, Table, View};

use super::analyser::{Analyser, Field, Mentions};
use crate::collection::{CODE, Card, Documents, List, NAMES, Posting, Schema, Standing};
use crate::excerpt::summary_len;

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
pub(super) struct Made {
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
    doc: Range<u32>,
    body: Range<u32>,
    standing: Standing,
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

    fn document(&self, schema: &Schema, table: &Table, index: u32) -> u32 {
        let before = schema.tables.iter().take_while(|each| !std::ptr::eq(**each, table));
        before.map(|each| self.rows(each)).sum::<u32>() + index
    }

    pub fn make(&self, job: &Job, analyser: &mut Analyser) -> Result<Made> {
        let mut made = Made::default();
        match job {
            Job::Objects(rows) => rows.clone().try_for_each(|index| self.object(index, analyser, &mut made))?,
            Job::ModuleNames(rows) => {
                rows.clone().try_for_each(|index| self.module_name(index, analyser, &mut made))?
            }
            Job::Module(index, members) => self.module(*index, members, analyser, &mut made)?,
            Job::SymbolFile(index, members) => self.symbol_file(*index, members, analyser, &mut made)?,
            Job::Page(index) => self.page(*index, analyser, &mut made)?,
        }
        Ok(made)
    }

    fn object(&self, index: u32, analyser: &mut Analyser, made: &mut Made) -> Result<()> {
        let (view, row) = (self.snapshot.table(&metadata::TABLE)?, self.row(index));
        let (kind, russian) = (text(view, row, metadata::kind)?, text(view, row, metadata::full_name_ru)?);
        let standing = match view.number(row, metadata::parent_id)? {
            Some(_) if kind != "Subsystem" => Standing::Element,
            _ if MAIN_KINDS.contains(&&*kind) || kind.ends_with("Register") || kind.starts_with("ChartOf") => {
                Standing::MainObject
            }
            _ => Standing::MinorObject,
        };
        let name_terms = small(analyser.add(&text(view, row, metadata::name)?, Field::Name));
        let synonym_terms = small(analyser.add(&text(view, row, metadata::synonym)?, Field::Synonym));
        analyser.add(&kind, Field::Context);
        analyser.add(russian.rsplit_once('.').map_or("", |(above, _)| above), Field::Context);
        let card = Card { name_terms, synonym_terms, length: 0, standing };
        post_names(self.document(&NAMES, view.table(), index), card, analyser, made);
        Ok(())
    }

    fn module_name(&self, index: u32, analyser: &mut Analyser, made: &mut Made) -> Result<()> {
        let view = self.snapshot.table(&modules::TABLE)?;
        let name = text(view, self.row(index), modules::name)?;
        let name_terms = small(analyser.add(&own_names(&name), Field::Name));
        let module_type = text(view, self.row(index), modules::module_type)?;
        for context in [&name, &module_type, russian_module_type(&module_type)] {
            analyser.add(context, Field::Context);
        }
        let card = Card { name_terms, standing: Standing::Module, ..Card::default() };
        post_names(self.document(&NAMES, view.table(), index), card, analyser, made);
        Ok(())
    }

    fn module(&self, index: u32, members: &[u32], analyser: &mut Analyser, made: &mut Made) -> Result<()> {
        let (modules, view) = (self.snapshot.table(&modules::TABLE)?, self.snapshot.table(&methods::TABLE)?);
        let Some(source) = modules.long_text(self.row(index), modules::text)? else { return Ok(()) };
        made.filter = Some((index, analyser.open_file(&source)));
        let module = text(modules, self.row(index), modules::name)?;
        let is_common = text(modules, self.row(index), modules::module_type)? == "CommonModule";
        let is_hook = module.contains("Переопределяемый") || module.contains("Overridable");
        let (context, mut indexed_to) = (&own_names(&module), 0);
        for &index in members {
            let row = self.row(index);
            let standing = match Api::parse(&text(view, row, methods::api)?) {
                _ if view.flag(row, methods::is_deprecated)? => Standing::DeprecatedMethod,
                Some(Api::Private) => Standing::PrivateMethod,
                _ if is_hook => Standing::HookMethod,
                Some(Api::Public) => Standing::PublicMethod,
                _ if is_common => Standing::SharedMethod,
                _ => Standing::ExportedMethod,
            };
            let doc = span(view, row, methods::doc_start, methods::doc_len)?;
            // Headers may share a body. Its words go to the first, as its calls do.
            let body = span(view, row, methods::body_start, methods::body_len)?;
            let body = body.start.max(std::mem::replace(&mut indexed_to, body.end))..body.end;
            let name = text(view, row, methods::name)?;
            let member = Member { table: view.table(), index, name, context, doc, body, standing };
            self.member(&member, &source, analyser, made);
        }
        Ok(())
    }

    fn symbol_file(&self, index: u32, members: &[u32], analyser: &mut Analyser, made: &mut Made) -> Result<()> {
        let (files, view) = (self.snapshot.table(&symbol_files::TABLE)?, self.snapshot.table(&symbols::TABLE)?);
        let Some(source) = files.long_text(self.row(index), symbol_files::text)? else { return Ok(()) };
        made.filter = Some((self.rows(&modules::TABLE) + index, analyser.open_file(&source)));
        let path = text(files, self.row(index), symbol_files::rel_path)?;
        let file_name = path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default();
        for &index in members {
            let row = self.row(index);
            let standing = match &*text(view, row, symbols::kind)? {
                "import" => continue,
                "function" | "method" => Standing::FunctionSymbol,
                _ => Standing::TypeSymbol,
            };
            let context = &format!("{file_name} {}", text(view, row, symbols::parent)?);
            let doc = span(view, row, symbols::doc_start, symbols::doc_len)?;
            let body = span(view, row, symbols::body_start, symbols::body_len)?;
            let name = text(view, row, symbols::name)?;
            let member = Member { table: view.table(), index, name, context, doc, body, standing };
            self.member(&member, &source, analyser, made);
        }
        Ok(())
    }

    fn member(&self, member: &Member, source: &str, analyser: &mut Analyser, made: &mut Made) {
        let Member { table, index, standing, ref doc, .. } = *member;
        let comment = source.get(doc.start as usize..doc.end as usize).unwrap_or_default();
        let summary = doc.start..doc.start + summary_len(comment) as u32;

        let name_terms = small(analyser.add(&member.name, Field::Name));
        analyser.add(member.context, Field::Context);
        analyser.add_span(summary.end..doc.end, Field::Details);
        let length = Card::length_code(analyser.add_span(summary.clone(), Field::Text));
        let card = Card { name_terms, synonym_terms: 0, length, standing };
        post_names(self.document(&NAMES, table, index), card, analyser, made);

        analyser.add(&member.name, Field::Name);
        let terms = analyser.add_span(summary, Field::Text) + analyser.add_span(member.body.clone(), Field::Text);
        let card = Card { length: Card::length_code(terms), ..card };
        post(self.document(&CODE, table, index), card, analyser, &mut made.code, |mentions| match mentions.count {
            _ if mentions.is_in(Field::Name) => (List::Main, 0),
            4.. => (List::Main, 1),
            2.. => (List::Main, 2),
            _ => (List::Main, 3),
        });
    }

    fn page(&self, index: u32, analyser: &mut Analyser, made: &mut Made) -> Result<()> {
        let (view, row) = (self.snapshot.table(&help_pages::TABLE)?, self.row(index));
        if view.flag(row, help_pages::is_stub)? {
            return Ok(());
        }
        let name_terms = small(analyser.add(&text(view, row, help_pages::title)?, Field::Name));
        analyser.add(&own_names(&text(view, row, help_pages::object)?), Field::Name);
        let length = Card::length_code(analyser.add(&text(view, row, help_pages::text)?, Field::Text));
        post(index, Card { name_terms, length, ..Card::default() }, analyser, &mut made.help, |mentions| {
            let class = match (mentions.is_in(Field::Name), mentions.count) {
                (true, 4..) => 0,
                (true, _) => 1,
                (_, 12..) => 2,
                (_, 6..) => 3,
                (_, 4..) => 4,
                (_, count) => 8 - count.max(1),
            };
            (List::Main, class)
        });
        Ok(())
    }
}

fn post_names(document: u32, card: Card, analyser: &mut Analyser, made: &mut Made) {
    post(document, card, analyser, &mut made.names, |mentions| {
        let fields = [Field::Name, Field::Synonym, Field::Context, Field::Text];
        match fields.map(|field| mentions.is_in(field)) {
            [true, _, _, true] => (List::Main, 0),
            [true, true, ..] => (List::Main, 1),
            [true, ..] => (List::Main, 2),
            [_, true, ..] => (List::Main, 3),
            [.., true, true] => (List::Main, 4),
            [.., true] => (List::Main, 5),
            [.., true, _] => (List::Main, 6),
            _ => (List::Details, 7),
        }
    });
}

/// Ends the analyser's document. `place` gives a term's list, and its index in the collection's classes.
fn post(
    document: u32,
    card: Card,
    analyser: &mut Analyser,
    to: &mut Documents,
    place: impl Fn(Mentions) -> (List, u8),
) {
    to.describe(document, card);
    analyser.drain(|term, mentions| {
        let (list, class) = place(mentions);
        to.post(term, list, Posting::new(document, class));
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

fn small(count: u32) -> u8 {
    count.try_into().unwrap_or(u8::MAX)
}
