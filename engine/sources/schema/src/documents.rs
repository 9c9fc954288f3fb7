//! Help pages, and code in other languages.

use gyrfalcon_store::{Column, ColumnId, Compressed, Result, Row as Place, SqlType, Table, Value, View, table};

use crate::{files, roots};

pub static DOCUMENT_TABLES: &[&Table] =
    &[&help_pages::TABLE, &help_sources::TABLE, &symbol_files::TABLE, &symbols::TABLE];

/// The `source_id` of the help in the indexed dump.
pub const MAIN_SOURCE: &str = "main";

table! {
    /// One row for each page of user help, as plain text.
    help_pages<'a> {
        /// The file; none for a page of an extra source.
        file_id = Column::owner(&files::TABLE);
        /// `main` for the indexed dump, or the id given to `gyrfalcon kb sync`.
        source_id: &'a str = Column::text().indexed();
        /// The root that it belongs to.
        root: &'a str = Column::caseless_text();
        /// Its file, from the folder of its source.
        rel_path: &'a str = Column::text().indexed();
        /// The full name of the object or form that it describes.
        object: Option<&'a str> = Column::caseless_text().indexed();
        /// Its language code: ru, en.
        language: Option<&'a str> = Column::text();
        /// The version that its configuration declares.
        version = Column::computed(SqlType::Text, version_of).may_spell_numbers();
        /// Its main heading, or else its object's name in words.
        title: &'a str = Column::text().may_spell_numbers();
        /// The length of its text in characters.
        chars: u32 = Column::integer();
        /// 1 if it has under 40 characters. `help()` leaves stubs out.
        is_stub: bool = Column::integer();
        /// A hash of its text, which identical pages share.
        text_hash: u64 = Column::integer().indexed();
        /// Its text, without scripts, styles or images.
        text: &'a Compressed = Column::compressed().hidden();
        /// The version of a page of an extra source.
        extra_version: Option<&'a str> = Column::text().internal();
        /// For a page of an extra source, a hash of its file's size and time, and of its root.
        extra_stamp: Option<u64> = Column::integer().internal();
    }
}

table! {
    /// The extra sources of help that `gyrfalcon kb sync` added.
    help_sources<'a> {
        /// Its id.
        source_id: &'a str = Column::text().indexed();
        /// Its folder.
        path: &'a str = Column::text();
        /// The pages that were read from it.
        pages: u32 = Column::integer();
        /// The pages that could not be read.
        unreadable: u32 = Column::integer();
    }
}

table! {
    /// One row for each file of Python, JavaScript, TypeScript or Rust.
    symbol_files<'a> {
        /// Its id, which is that of its row in `files`.
        id: u32 = Column::id();
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The root that it belongs to.
        root = Column::via(file_id, files::root);
        /// Its path.
        rel_path = Column::via(file_id, files::rel_path);
        /// python, javascript, typescript or rust.
        language: &'a str = Column::caseless_text().indexed();
        /// The number of lines.
        lines: u32 = Column::integer();
        /// The text, with LF line ends.
        text: &'a Compressed = Column::compressed().hidden();
    }
}

table! {
    /// One row for each function, type and import in Python, JavaScript, TypeScript and Rust files.
    symbols<'a> {
        /// Its id.
        id = Column::serial();
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// Its row in `symbol_files`.
        symbol_file_id: u32 = Column::reference(&symbol_files::TABLE);
        /// The root that it belongs to.
        root = Column::via(file_id, files::root);
        /// Its file.
        rel_path = Column::via(file_id, files::rel_path);
        /// Its file's language.
        language = Column::via(symbol_file_id, symbol_files::language);
        /// function, method, class, struct, enum, trait, impl, interface, type_alias, module or import.
        kind: &'a str = Column::caseless_text().indexed();
        /// Its own name.
        name: &'a str = Column::caseless_text().name_map();
        /// Its name after those of the symbols around it: `Parser.parse`.
        full_name: &'a str = Column::caseless_text().indexed();
        /// The name of the symbol around it.
        parent: Option<&'a str> = Column::caseless_text();
        /// The number of symbols around it.
        depth: u32 = Column::integer();
        /// Its header on one line.
        signature: &'a str = Column::text();
        /// Its first line.
        line: u32 = Column::integer();
        /// Its last line.
        end_line: u32 = Column::integer();
        /// Its comment or docstring, as written.
        doc = Column::computed(SqlType::Text, doc_of);
        /// Its text.
        body = Column::computed(SqlType::Text, body_of).hidden();
        /// Where the comment starts in the file's text.
        doc_start: u32 = Column::integer().internal();
        /// The comment's length in bytes.
        doc_len: Option<u32> = Column::integer().internal();
        /// Where the body starts in the file's text.
        body_start: u32 = Column::integer().internal();
        /// The body's length in bytes.
        body_len: u32 = Column::integer().internal();
    }
}

/// The dump's own version is looked up, so that it follows an update of the configuration.
fn version_of(view: View, row: Place) -> Result<Value> {
    if view.text(row, help_pages::source_id)?.as_deref() != Some(MAIN_SOURCE) {
        return view.value(row, help_pages::extra_version);
    }
    let all = view.snapshot().table(&roots::TABLE)?;
    let root = all.find(roots::name, view.value(row, help_pages::root)?)?.next().transpose()?;
    root.map_or(Ok(Value::Null), |root| all.value(root, roots::version))
}

fn cut_from_file(view: View, row: Place, start: ColumnId, len: ColumnId) -> Result<Value> {
    let Some((start, len)) = view.number(row, start)?.zip(view.number(row, len)?) else { return Ok(Value::Null) };
    let Some((sources, source)) = view.follow(row, symbols::symbol_file_id)? else { return Ok(Value::Null) };
    sources.excerpt(source, symbol_files::text, start..start.saturating_add(len)).map(Value::from)
}

fn doc_of(view: View, row: Place) -> Result<Value> {
    cut_from_file(view, row, symbols::doc_start, symbols::doc_len)
}

fn body_of(view: View, row: Place) -> Result<Value> {
    cut_from_file(view, row, symbols::body_start, symbols::body_len)
}
