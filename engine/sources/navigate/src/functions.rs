//! This crate's table functions.

use gyrfalcon_bsl::split_arguments;
use gyrfalcon_schema::{metadata, methods, modules};
use gyrfalcon_store::{
    ColumnId, FromArgument, Function, Held, Result, Row, RowStream, Snapshot, SqlType, ToCell, UsedOutputs, Value,
    ValueRef, View, outputs, table_function,
};

use crate::{Thing, near, resolve, resolve_method};

/// The table functions of this crate.
pub static FUNCTIONS: &[&Function] = &[Resolve::FUNCTION, NearNames::FUNCTION, SplitArguments::FUNCTION];

table_function! {
    /// Everything that a name may mean, in any spelling. More than one row means that it is ambiguous.
    #[name = "resolve"]
    #[example = "SELECT * FROM resolve('Справочники.Валюты', 'object')"]
    pub struct Resolve -> Named {
        /// A bare name, a full name in either language, or a path.
        name: String,
        /// method, module or object; all three if it is left out.
        kind: Option<Thing>,
        /// For a method, the module or object to look in.
        module: Option<String>,
        ..used
    }
}

table_function! {
    /// A few things whose names are like the given one, closest first.
    #[name = "near_names"]
    #[example = "SELECT * FROM near_names('ЗначениеРеквизитаОбекта', 'method')"]
    pub struct NearNames -> Named {
        /// A bare name, a full name in either language, or a path.
        name: String,
        /// method, module or object; all three if it is left out.
        kind: Option<Thing>,
        ..used
    }
}

outputs! {
    /// A method, module or object that a name may mean.
    pub struct Named {
        /// method, module or object.
        kind: Thing,
        /// Its id in `methods`, `modules` or `metadata`.
        id: Option<u32>,
        /// Its full name.
        full_name: Option<String> as caseless,
        /// The root that it belongs to.
        root: Option<String> as caseless,
        /// Its file.
        rel_path: Option<String>,
        /// Its line.
        line: Option<u32>,
    }
}

impl Resolve {
    /// Gives objects, then modules, then methods.
    pub fn run(self, snapshot: &Snapshot) -> Result<RowStream<'_, Named>> {
        find_each(snapshot, self.kind, self.used, |thing| match thing {
            Thing::Method => resolve_method(snapshot, &self.name, self.module.as_deref()),
            _ => resolve(snapshot, thing, &self.name),
        })
    }
}

impl NearNames {
    /// Gives objects, then modules, then methods.
    pub fn run(self, snapshot: &Snapshot) -> Result<RowStream<'_, Named>> {
        find_each(snapshot, self.kind, self.used, |thing| near(snapshot, thing, &self.name))
    }
}

/// The rows that `find` gives for one kind of thing, or for all.
fn find_each(
    snapshot: &Snapshot,
    kind: Option<Thing>,
    used: UsedOutputs,
    find: impl Fn(Thing) -> Result<Vec<Row>>,
) -> Result<RowStream<'_, Named>> {
    let mut found = Vec::new();
    for thing in Thing::ALL.into_iter().filter(|&thing| kind.is_none_or(|kind| kind == thing)) {
        let view = snapshot.table(thing.table())?;
        found.extend(find(thing)?.into_iter().map(|row| (thing, view, row)));
    }
    let held = Held::items(&found)?;
    Ok(RowStream::new(found.into_iter().map(move |(thing, view, row)| describe(thing, view, row, used)), held))
}

/// A common name has thousands of rows, of which a statement often reads only the ids, so unused cells stay empty.
fn describe(kind: Thing, view: View, row: Row, used: UsedOutputs) -> Result<Named> {
    let ([id, full_name, root, rel_path], line) = match kind {
        Thing::Method => ([methods::id, methods::full_name, methods::root, methods::rel_path], Some(methods::line)),
        Thing::Module => ([modules::id, modules::name, modules::root, modules::rel_path], None),
        Thing::Object => {
            ([metadata::id, metadata::full_name, metadata::root, metadata::rel_path], Some(metadata::line))
        }
    };
    let text = |output, column: ColumnId| if used.has(output) { view.text(row, column) } else { Ok(None) };
    let number = |output, column: ColumnId| if used.has(output) { view.number(row, column) } else { Ok(None) };
    Ok(Named {
        kind,
        id: number(Named::id, id)?,
        full_name: text(Named::full_name, full_name)?,
        root: text(Named::root, root)?,
        rel_path: text(Named::rel_path, rel_path)?,
        line: line.map_or(Ok(None), |line| number(Named::line, line))?,
    })
}

impl FromArgument for Thing {
    fn from_argument(value: &Value) -> Result<Self, &'static str> {
        Self::ALL.into_iter().find(|thing| value.as_text() == Some(thing.as_str())).ok_or("method, module or object")
    }
}

impl ToCell for Thing {
    const SQL_TYPE: SqlType = SqlType::Text;

    fn to_cell(&self) -> ValueRef<'_> {
        ValueRef::Text(self.as_str())
    }
}

table_function! {
    /// The arguments in the text between a call's brackets, without comments.
    #[name = "split_arguments"]
    #[example = "SELECT * FROM split_arguments('Ссылка, , Истина')"]
    pub struct SplitArguments -> CallArgument {
        /// The text between the brackets.
        list: String,
    }
}

outputs! {
    /// One argument of a call in BSL.
    pub struct CallArgument {
        /// From 1.
        position: u32,
        /// The argument; NULL where it is skipped.
        text: Option<String>,
    }
}

impl SplitArguments {
    /// Reads nothing from the index.
    pub fn run(self, _: &Snapshot) -> Result<RowStream<'static, CallArgument>> {
        let commas = memchr::memchr_iter(b',', self.list.as_bytes()).count();
        let held = Held::bytes(self.list.len() + commas * size_of::<String>())?;
        let numbered = split_arguments(&self.list).into_iter().zip(1..);
        Ok(RowStream::new(numbered.map(|(text, position)| Ok(CallArgument { position, text })), held))
    }
}
