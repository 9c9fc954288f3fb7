//! Modules, and what they declare.

use gyrfalcon_store::{Column, ColumnId, Compressed, Result, Row as Place, SqlType, Table, Value, View, table};

use crate::edges::{count_callers, count_possible_calls};
use crate::{calls, files, keys, words};

pub(crate) static CODE_TABLES: &[&Table] = &[
    &modules::TABLE,
    &methods::TABLE,
    &parameters::TABLE,
    &calls::TABLE,
    &regions::TABLE,
    &missing_form_items::TABLE,
    &code_findings::TABLE,
];

words! {
    MethodType {
        Procedure = "procedure",
        Function = "function",
    }
}

words! {
    /// Who a method is meant for.
    Api {
        Public = "public",
        Internal = "internal",
        Private = "private",
    }
}

table! {
    /// One row for each module of BSL code.
    modules<'a> {
        /// Its id.
        id: u32 = Column::id();
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The root that it belongs to.
        root = Column::via(file_id, files::root);
        /// Its file.
        rel_path = Column::via(file_id, files::rel_path);
        /// What its methods' full names begin with: `ОбщегоНазначения`, `Catalog.Валюты.ManagerModule`.
        name: &'a str = Column::caseless_text().indexed();
        /// The top-level object that it belongs to, such as `Catalog.Валюты`.
        object: Option<&'a str> = Column::caseless_text().indexed();
        /// The object, form or command that it belongs to directly.
        owner: Option<&'a str> = Column::caseless_text().indexed();
        /// CommonModule, ObjectModule, ManagerModule, FormModule, CommandModule and so on.
        module_type: &'a str = Column::caseless_text().indexed();
        /// The number of lines; NULL if the text is not available.
        lines: Option<u32> = Column::integer();
        /// The file's size in bytes.
        size = Column::via(file_id, files::size);
        /// The text, with LF line ends; NULL if it is not available.
        text: Option<&'a Compressed> = Column::compressed().hidden();
    }
}

table! {
    /// One row for each procedure and function. A name that both branches of an `#Если` define has two.
    methods<'a> {
        /// Its id. It lasts until the next full build.
        id: u32 = Column::id();
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// Its module.
        module_id: u32 = Column::reference(&modules::TABLE);
        /// The root that it belongs to.
        root = Column::via(file_id, files::root);
        /// Its module's file.
        rel_path = Column::via(file_id, files::rel_path);
        /// The top-level object that it belongs to.
        object = Column::via(module_id, modules::object);
        /// Its module's name.
        module = Column::via(module_id, modules::name);
        /// Its name as declared.
        name: &'a str = Column::caseless_text().name_map();
        /// `ОбщегоНазначения.Метод` in a common module, elsewhere `Catalog.Валюты.ManagerModule.Метод`.
        full_name: &'a str = Column::caseless_text().indexed();
        /// `<rel_path>::<name in lower case>`, the same in every build.
        method_key = Column::computed(SqlType::Text, keys::method_key).narrowed(keys::by_path);
        /// procedure or function.
        r#type: MethodType = Column::text();
        /// 1 if it is marked `Экспорт`.
        is_export: bool = Column::integer();
        /// 1 if it is marked `Асинх`.
        is_async: bool = Column::integer();
        /// Its compilation directive as written, without the `&`: `НаСервере`.
        directive: Option<&'a str> = Column::caseless_text();
        /// Its header on one line, without comments.
        signature = Column::computed(SqlType::Text, signature_of);
        /// The line of its keyword.
        line: u32 = Column::integer();
        /// The line of its closing keyword.
        end_line: u32 = Column::integer();
        /// The innermost region around it.
        region: Option<&'a str> = Column::caseless_text();
        /// public (exported in `ПрограммныйИнтерфейс`), internal (any other export) or private.
        api: Api = Column::text();
        /// 1 if its comment begins with `Устарела`, or it lies in the region of deprecated methods.
        is_deprecated: bool = Column::integer().indexed();
        /// The comment above it, without the slashes.
        doc = Column::computed(SqlType::Text, doc_of);
        /// A hash of its body that comments, layout and the case of names do not change.
        body_hash: u64 = Column::integer();
        /// Cyclomatic complexity: 1, plus each branch, loop, handler, jump, `?()`, `И` and `Или`.
        complexity: u32 = Column::integer().indexed();
        /// The number of distinct methods that call it.
        caller_count = Column::computed(SqlType::Integer, count_callers);
        /// For an export, the calls on values of unknown type that have its name and fit its parameters. For any
        /// method of a form, also the handlers of its name that other code binds to a form which is not known.
        possible_call_count = Column::computed(SqlType::Integer, count_possible_calls);
        /// 1 if it is compiled on the client.
        on_client: Option<bool> = Column::integer();
        /// 1 if it is compiled on the server.
        on_server: Option<bool> = Column::integer();
        /// The number of its parameters.
        param_count: u32 = Column::integer();
        /// The number of arguments that a call must have: the position of its last parameter with no default.
        required_count: u32 = Column::integer();
        /// Its text, from the first annotation to the closing keyword.
        body = Column::computed(SqlType::Text, body_of).hidden();
        /// The type of a function's result, as its code and its comment show; NULL if it is not known.
        returns_text: Option<&'a str> = Column::text();
        /// What the signature has before the name.
        keyword: &'a str = Column::text().internal();
        /// What the signature has after the name.
        after_name: &'a str = Column::text().internal();
        /// Where the comment starts in the module's text.
        doc_start: u32 = Column::integer().internal();
        /// The comment's length in bytes.
        doc_len: Option<u32> = Column::integer().internal();
        /// Where the body starts in the module's text.
        body_start: u32 = Column::integer().internal();
        /// The body's length in bytes.
        body_len: u32 = Column::integer().internal();
    }
}

table! {
    /// One row for each parameter of a method.
    parameters<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// Its method.
        method_id: u32 = Column::reference(&methods::TABLE);
        /// Its method's full name.
        method = Column::via(method_id, methods::full_name);
        /// Its position, from 1.
        position: u32 = Column::integer();
        /// Its name.
        name: &'a str = Column::caseless_text();
        /// 1 if it is marked `Знач`.
        by_value: bool = Column::integer();
        /// Its default as written; NULL if it is required.
        default_value: Option<&'a str> = Column::text().may_spell_numbers();
        /// The root that it belongs to.
        root = Column::via(file_id, files::root);
        /// Its module's file.
        rel_path = Column::via(file_id, files::rel_path);
        /// Its method's line.
        line = Column::via(method_id, methods::line);
        /// Its type, from its event, its comment or, in a private method, the calls; NULL if it is not known.
        type_text: Option<&'a str> = Column::text();
    }
}

table! {
    /// One row for each `#Область`.
    regions<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// Its module.
        module_id: u32 = Column::reference(&modules::TABLE);
        /// The root that it belongs to.
        root = Column::via(file_id, files::root);
        /// Its module's file.
        rel_path = Column::via(file_id, files::rel_path);
        /// Its name.
        name: &'a str = Column::caseless_text();
        /// The region around it.
        parent: Option<&'a str> = Column::caseless_text();
        /// Its first line.
        line: u32 = Column::integer();
        /// Its last line.
        end_line: u32 = Column::integer();
    }
}

table! {
    /// One row for each `Элементы.X` in a form's module where the form has no such item.
    missing_form_items<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The form's full name.
        form: &'a str = Column::caseless_text();
        /// The item's name as written.
        name: &'a str = Column::caseless_text();
        /// 1 if the module adds items, looks for this one first, or hands the form to other code on the server.
        may_be_created: bool = Column::integer();
        /// The method that it is in; NULL outside one.
        method_id: Option<u32> = Column::reference(&methods::TABLE);
        /// That method's full name.
        method = Column::via(method_id, methods::full_name);
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
    }
}

table! {
    /// One row for each mistake that names and types show in a module, as `check_bsl` words it. Faults of calls to the
    /// configuration's methods are in `calls.fault`, and missing metadata in `missing_references`.
    code_findings<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// undefined-variable, unknown-type, missing-member, wrong-arguments, wrong-context, dot-on-reference…
        check_id: &'a str = Column::text().indexed();
        /// error if the code fails whenever it runs, and otherwise warning.
        severity: &'a str = Column::text();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
        /// In characters, from 1.
        col: u32 = Column::integer();
        /// The method that it is in; NULL outside one.
        method_id: Option<u32> = Column::reference(&methods::TABLE);
        /// That method's full name.
        method = Column::via(method_id, methods::full_name);
        /// The name that is at fault.
        target: Option<&'a str> = Column::caseless_text();
        /// What is wrong.
        message: &'a str = Column::text();
    }
}

/// Cuts a piece out of the text of the module that a row refers to.
pub fn cut_from_module(view: View, row: Place, [module, start, len]: [ColumnId; 3]) -> Result<Option<String>> {
    let Some((start, len)) = view.number(row, start)?.zip(view.number(row, len)?) else { return Ok(None) };
    let Some((modules, module)) = view.follow(row, module)? else { return Ok(None) };
    modules.excerpt(module, modules::text, start..start.saturating_add(len))
}

fn signature_of(view: View, row: Place) -> Result<Value> {
    let part = |column| view.text(row, column).map(Option::unwrap_or_default);
    Ok(format!("{} {}{}", part(methods::keyword)?, part(methods::name)?, part(methods::after_name)?).into())
}

fn doc_of(view: View, row: Place) -> Result<Value> {
    fn uncomment(line: &str) -> &str {
        let line = line.trim().trim_start_matches('/');
        line.strip_prefix(' ').unwrap_or(line)
    }
    let comment = cut_from_module(view, row, [methods::module_id, methods::doc_start, methods::doc_len])?;
    let text = comment.map(|comment| comment.lines().map(uncomment).collect::<Vec<_>>().join("\n"));
    Ok(text.as_deref().map(str::trim).filter(|text| !text.is_empty()).into())
}

fn body_of(view: View, row: Place) -> Result<Value> {
    cut_from_module(view, row, [methods::module_id, methods::body_start, methods::body_len]).map(Value::from)
}
