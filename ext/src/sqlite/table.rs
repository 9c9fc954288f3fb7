//! The `gyrfalcon` module of virtual tables. Every callback that reaches the engine does so through the panic guard.

use std::borrow::Cow;
use std::ffi::{CStr, CString, c_int};
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use gyrfalcon_store::{BuildId, Error, Snapshot};
use rusqlite::vtab::{CreateVTab, IndexInfo, Module, VTab, VTabConfig, VTabConnection, VTabKind, sqlite3_vtab};
use rusqlite::{Connection, Result};

use super::best_index::{plan_call, plan_table};
use super::cursor::{Layout, OpenCursor, Reading};
use super::guard::{catch_panic, guarded, sql_error};
use super::values::lossy;
use crate::catalog::{Relation, declares, later_functions, relations, shown_ids};
use crate::session::{Session, Sessions};

const MODULE_NAME: &str = "gyrfalcon";

pub fn register(connection: &Connection) -> Result<()> {
    const MODULE: Module<VirtualTable> = Module::read_only_module();
    const UNDECLARED: Module<VirtualTable> = Module::eponymous_only_module();
    let sessions = Arc::new(Sessions::default());
    // SQLite turns to a module of a table's name only if no schema has that table. It then reads `main`.
    for function in later_functions() {
        connection.create_module(function.name, &UNDECLARED, Some(sessions.clone()))?;
    }
    connection.create_module(MODULE_NAME, &MODULE, Some(sessions))
}

#[repr(C)]
struct VirtualTable {
    base: sqlite3_vtab,
    layout: Rc<Layout>,
    session: Arc<Session>,
    reading: Weak<Reading>,
}

// SAFETY: the struct is `repr(C)`, and begins with a `sqlite3_vtab`.
unsafe impl VTab<'_> for VirtualTable {
    type Aux = Arc<Sessions>;
    type Cursor = OpenCursor;

    /// The arguments are those that `create_statements` writes: the relation's name and the build's id. A function
    /// that the file does not declare has none, and is named by its module.
    fn connect(
        db: &mut VTabConnection,
        sessions: Option<&Arc<Sessions>>,
        module: &[u8],
        schema: &[u8],
        _table: &[u8],
        arguments: &[&[u8]],
    ) -> Result<(Cow<'static, CStr>, Self)> {
        catch_panic(|| {
            let misuse = || sql_error("only `gyrfalcon build` makes tables of the gyrfalcon module");
            let sessions = sessions.ok_or_else(misuse)?;
            let path = file_of(db, schema)?;
            let (name, build) = match *arguments {
                [name, build] => (name, lossy(build).parse().map_err(|_| misuse())?),
                [] if module != MODULE_NAME.as_bytes() => {
                    (module, undeclaring_build(&path, &lossy(module)).map_err(sql_error)?)
                }
                _ => return Err(misuse()),
            };
            let name = lossy(name);
            let relation = relations()
                .find(|relation| relation.name() == name)
                .ok_or_else(|| sql_error(format!("a newer gyrfalcon made the table {name}. Upgrade the extension")))?;
            db.config(VTabConfig::Innocuous)?;
            let columns = if let Relation::Table(table) = relation { shown_ids(table).collect() } else { Vec::new() };
            let table = Self {
                base: sqlite3_vtab::default(),
                layout: Rc::new(Layout { relation, columns, offers: Default::default() }),
                session: sessions.of(&lossy(schema), path, build),
                reading: Weak::new(),
            };
            Ok((CString::new(relation.declaration())?.into(), table))
        })
    }

    fn best_index(&self, info: &mut IndexInfo) -> Result<bool> {
        guarded(|| {
            let mut offers = self.layout.offers.borrow_mut();
            let number = match self.layout.relation {
                Relation::Table(table) => {
                    Some(offers.add_plan(plan_table(info, self.session.pin()?.table(table)?, &self.layout.columns)?))
                }
                Relation::Function(function) => plan_call(info, function, &mut offers),
            };
            Ok(number.inspect(|&number| info.set_idx_num(number as c_int)).is_some())
        })
    }

    fn open(&mut self) -> Result<OpenCursor> {
        guarded(|| {
            self.layout.offers.borrow_mut().settle();
            if let Some(reading) = self.reading.upgrade() {
                return Ok(OpenCursor::new(reading));
            }
            let reading = Rc::new(Reading::new(self.layout.clone(), self.session.pin()?));
            self.reading = Rc::downgrade(&reading);
            Ok(OpenCursor::new(reading))
        })
    }
}

impl CreateVTab<'_> for VirtualTable {
    const KIND: VTabKind = VTabKind::Default;
}

/// The build of `main`, for a function that the schema asked for does not declare.
///
/// SQLite also comes here for `old.function(…)`. If `main` declares the function itself, then another schema was
/// meant, and answering from `main` would be wrong.
fn undeclaring_build(main: &Path, function: &str) -> gyrfalcon_store::Result<BuildId> {
    let snapshot = Snapshot::open(main)?;
    if declares(snapshot.pages()?, function) {
        return Err(Error::refused("that index is older than this function. Open it on its own, or build it again"));
    }
    Ok(snapshot.build_id())
}

/// The file of a schema; empty for one in memory. rusqlite tells only that of `main`, and an index may be attached.
fn file_of(db: &mut VTabConnection, schema: &[u8]) -> Result<PathBuf> {
    let schema = CString::new(schema)?;
    // SAFETY: the connection is open. SQLite returns null or a C string, which is copied at once.
    unsafe {
        let path = rusqlite::ffi::sqlite3_db_filename(db.handle(), schema.as_ptr());
        Ok(if path.is_null() { PathBuf::new() } else { CStr::from_ptr(path).to_string_lossy().into_owned().into() })
    }
}
