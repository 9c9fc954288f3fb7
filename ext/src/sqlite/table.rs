//! The `gyrfalcon` module of virtual tables. Every callback that reaches the engine does so through the panic guard.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::ffi::{CStr, CString, c_int};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use gyrfalcon_store::{BuildId, ColumnId, Error, Snapshot};
use rusqlite::vtab::{
    Context, CreateVTab, Filters, IndexInfo, Module, VTab, VTabConfig, VTabConnection, VTabCursor, VTabKind,
    sqlite3_vtab, sqlite3_vtab_cursor,
};
use rusqlite::{Connection, Result};

use super::best_index::{plan_call, plan_table};
use super::guard::{catch_panic, guarded, sql_error};
use super::values::{from_sql, lossy, to_sql};
use crate::call::Call;
use crate::catalog::{Relation, later_functions, relations, shown_ids};
use crate::cursor::{Cursor, FunctionCursor, TableCursor};
use crate::plan::Plan;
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

/// A way to read a relation that was offered to SQLite.
#[derive(PartialEq, Eq)]
enum Offer {
    Table(Plan),
    Function(Call),
}

/// SQLite names the offer that it has taken by its position here.
type Offers = Rc<RefCell<Vec<Offer>>>;

#[repr(C)]
struct VirtualTable {
    base: sqlite3_vtab,
    relation: Relation,
    /// A table's columns, by their positions in SQL.
    columns: Vec<ColumnId>,
    session: Arc<Session>,
    offers: Offers,
    /// Shared by the cursors that are open together.
    first_call: Weak<OnceCell<u64>>,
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
                [] if module != MODULE_NAME.as_bytes() => (module, undeclaring_build(&path).map_err(sql_error)?),
                _ => return Err(misuse()),
            };
            let name = lossy(name);
            let relation = relations()
                .find(|relation| relation.name() == name)
                .ok_or_else(|| sql_error(format!("a newer gyrfalcon made the table {name}. Upgrade the extension")))?;
            db.config(VTabConfig::Innocuous)?;
            let table = Self {
                base: sqlite3_vtab::default(),
                relation,
                columns: if let Relation::Table(table) = relation { shown_ids(table).collect() } else { Vec::new() },
                session: sessions.of(&lossy(schema), path, build),
                offers: Offers::default(),
                first_call: Weak::new(),
            };
            Ok((CString::new(relation.declaration())?.into(), table))
        })
    }

    fn best_index(&self, info: &mut IndexInfo) -> Result<bool> {
        guarded(|| {
            let offer = match self.relation {
                Relation::Table(table) => {
                    Offer::Table(plan_table(info, self.session.any()?.table(table)?, &self.columns))
                }
                Relation::Function(function) => match plan_call(info, function) {
                    Some(call) => Offer::Function(call),
                    None => return Ok(false),
                },
            };
            let mut offers = self.offers.borrow_mut();
            let position = offers.iter().position(|known| *known == offer).unwrap_or_else(|| {
                offers.push(offer);
                offers.len() - 1
            });
            info.set_idx_num(position as c_int);
            Ok(true)
        })
    }

    fn open(&mut self) -> Result<OpenCursor> {
        guarded(|| {
            let pinned = self.session.pin()?;
            // SAFETY: the snapshot does not move inside its `Arc`, the cursor that borrows it is dropped before the
            // `Arc` is, and nothing borrowed leaves a callback.
            let snapshot: &'static Snapshot = unsafe { &*Arc::as_ptr(&pinned) };
            let cursor = match self.relation {
                Relation::Table(table) => Cursor::Table(TableCursor::new(snapshot.table(table)?, &self.columns)),
                Relation::Function(function) => Cursor::Function(FunctionCursor::new(snapshot, function)),
            };
            let first_call = self.first_call.upgrade().unwrap_or_default();
            self.first_call = Rc::downgrade(&first_call);
            Ok(OpenCursor {
                base: sqlite3_vtab_cursor::default(),
                cursor: ManuallyDrop::new(RefCell::new(cursor)),
                rowid: None,
                offers: self.offers.clone(),
                first_call,
                _pinned: pinned,
            })
        })
    }
}

impl CreateVTab<'_> for VirtualTable {
    const KIND: VTabKind = VTabKind::Default;
}

/// The build of `main`, for a function that the schema asked for does not declare.
///
/// SQLite also comes here for `old.function(…)`. An index that is not old has declared the function itself, so then
/// another schema was meant, and answering from `main` would be wrong.
fn undeclaring_build(main: &Path) -> gyrfalcon_store::Result<BuildId> {
    let snapshot = Snapshot::open(main)?;
    if gyrfalcon_schema::public_tables().all(|table| snapshot.has_table(table)) {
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

#[repr(C)]
struct OpenCursor {
    base: sqlite3_vtab_cursor,
    /// Borrows from `_pinned`. Reading a cell changes it, and rusqlite reads through `&self`.
    cursor: ManuallyDrop<RefCell<Cursor<'static>>>,
    /// `None` past the last row.
    rowid: Option<i64>,
    offers: Offers,
    /// The hash of the arguments of the first call whose rowids were asked for.
    first_call: Rc<OnceCell<u64>>,
    _pinned: Arc<Snapshot>,
}

// SAFETY: the struct is `repr(C)`, and begins with a `sqlite3_vtab_cursor`.
unsafe impl VTabCursor for OpenCursor {
    fn filter(&mut self, offer: c_int, _name: Option<&str>, values: &Filters<'_>) -> Result<()> {
        guarded(|| {
            let values = values.iter().map(from_sql);
            match (self.cursor.get_mut(), self.offers.borrow().get(offer as usize)) {
                (Cursor::Table(cursor), Some(Offer::Table(plan))) => cursor.start(plan, values),
                (Cursor::Function(cursor), Some(Offer::Function(call))) => cursor.start(*call, values),
                _ => Err(Error::refused("the statement's plan is out of date. Prepare it again")),
            }
        })?;
        self.next()
    }

    #[inline]
    fn next(&mut self) -> Result<()> {
        guarded(|| {
            let cursor = self.cursor.get_mut();
            cursor.advance()?;
            self.rowid = cursor.rowid();
            Ok(())
        })
    }

    #[inline]
    fn eof(&self) -> bool {
        self.rowid.is_none()
    }

    #[inline]
    fn column(&self, context: &mut Context, position: c_int) -> Result<()> {
        catch_panic(|| {
            let mut cursor = self.cursor.borrow_mut();
            context.set_result(&to_sql(cursor.value(position as usize).map_err(sql_error)?))
        })
    }

    /// SQLite runs each branch of an `OR` on a new cursor, and drops a row whose rowid it has seen. So the rows of
    /// the first call count from 1, and those of a call with other arguments from a far number that these decide.
    fn rowid(&self) -> Result<i64> {
        let number = self.rowid.unwrap_or_default();
        let Cursor::Function(function) = &*self.cursor.borrow() else { return Ok(number) };
        let call = function.arguments_hash();
        let start = (call ^ self.first_call.get_or_init(|| call)) >> 2;
        Ok(start as i64 + number)
    }
}

impl Drop for OpenCursor {
    /// Dropping a function's rows runs the engine's code, such as waiting for `grep`'s threads, so it is guarded too.
    fn drop(&mut self) {
        let _ = catch_panic(|| {
            // SAFETY: the cursor is not used again.
            unsafe { ManuallyDrop::drop(&mut self.cursor) };
            Ok(())
        });
    }
}
