//! The cursors of the `gyrfalcon` module. Every callback that reaches the engine does so through the panic guard.

use std::cell::{OnceCell, RefCell};
use std::ffi::c_int;
use std::rc::Rc;
use std::sync::Arc;

use gyrfalcon_store::{ColumnId, Error, Snapshot, ValueRef};
use rusqlite::Result;
use rusqlite::vtab::{Context, Filters, VTabCursor, sqlite3_vtab_cursor};

use super::guard::{catch_panic, guarded, sql_error};
use super::values::{from_sql, set_result};
use crate::call::Call;
use crate::catalog::Relation;
use crate::function_cursor::FunctionCursor;
use crate::offers::{Offer, Offers};
use crate::table_cursor::TableCursor;

/// What a virtual table tells its cursors.
pub struct Layout {
    pub relation: Relation,
    /// A table's columns, by their positions in SQL.
    pub columns: Vec<ColumnId>,
    pub offers: RefCell<Offers>,
}

/// Shared by the cursors of a relation that are open together, so it lasts as long as a statement reads that.
///
/// SQLite may replace a cursor for each run of a subquery, and for each branch of an `OR`. It opens the new one before
/// it closes the old.
pub struct Reading {
    layout: Rc<Layout>,
    /// The hash of the arguments of the first call whose rowids were asked for.
    first_call: OnceCell<u64>,
    /// What closed cursors have left for the next ones, by offer. It borrows from `pinned`, and so comes before it.
    idle: RefCell<Vec<(c_int, Box<TableCursor<'static>>)>>,
    pinned: Arc<Snapshot>,
}

impl Reading {
    pub fn new(layout: Rc<Layout>, pinned: Arc<Snapshot>) -> Self {
        Self { layout, first_call: OnceCell::new(), idle: RefCell::default(), pinned }
    }

    fn snapshot(&self) -> &'static Snapshot {
        // SAFETY: the snapshot does not move inside its `Arc`, the cursors that borrow it are dropped before the `Arc`
        // is, and nothing borrowed leaves a callback.
        unsafe { &*Arc::as_ptr(&self.pinned) }
    }

    /// Puts a cursor away, if a later one can use it.
    fn retire(&self, cursor: Cursor) {
        if let Cursor::Table(offer, cursor) = cursor {
            self.idle.borrow_mut().push((offer, cursor));
        }
    }

    fn cursor_for(&self, offer: c_int) -> gyrfalcon_store::Result<Cursor> {
        let mut idle = self.idle.borrow_mut();
        if let Some(at) = idle.iter().rposition(|(each, _)| *each == offer) {
            return Ok(Cursor::Table(offer, idle.remove(at).1));
        }
        let Layout { relation, columns, offers } = &*self.layout;
        Ok(match (*relation, offers.borrow().get(offer as usize)) {
            (Relation::Table(table), Some(Offer::Table(plan))) => {
                Cursor::Table(offer, Box::new(TableCursor::new(self.snapshot().table(table)?, plan, columns)))
            }
            (Relation::Function(function), Some(&Offer::Function(call))) => {
                Cursor::Function(call, Box::new(FunctionCursor::new(self.snapshot(), function)))
            }
            _ => return Err(Error::refused("the statement's plan is out of date. Prepare it again")),
        })
    }
}

#[derive(Default)]
enum Cursor {
    #[default]
    Unstarted,
    /// With the number of its offer.
    Table(c_int, Box<TableCursor<'static>>),
    Function(Call, Box<FunctionCursor<'static>>),
}

#[repr(C)]
pub struct OpenCursor {
    base: sqlite3_vtab_cursor,
    /// Borrows from `reading`. Reading a cell changes it, and rusqlite reads through `&self`.
    cursor: RefCell<Cursor>,
    /// `None` past the last row.
    rowid: Option<i64>,
    reading: Rc<Reading>,
}

impl OpenCursor {
    pub fn new(reading: Rc<Reading>) -> Self {
        Self { base: sqlite3_vtab_cursor::default(), cursor: RefCell::default(), rowid: None, reading }
    }
}

// SAFETY: the struct is `repr(C)`, and begins with a `sqlite3_vtab_cursor`.
unsafe impl VTabCursor for OpenCursor {
    fn filter(&mut self, offer: c_int, _name: Option<&str>, values: &Filters<'_>) -> Result<()> {
        guarded(|| {
            let cursor = self.cursor.get_mut();
            if !matches!(cursor, Cursor::Table(current, _) if *current == offer) {
                self.reading.retire(std::mem::take(cursor));
                *cursor = self.reading.cursor_for(offer)?;
            }
            let values = values.iter().map(from_sql);
            self.rowid = match cursor {
                Cursor::Table(_, rows) => rows.start(values).map(|()| rows.rowid())?,
                Cursor::Function(call, rows) => rows.start(*call, values).map(|()| rows.rowid())?,
                Cursor::Unstarted => None,
            };
            Ok(())
        })
    }

    #[inline]
    fn next(&mut self) -> Result<()> {
        guarded(|| {
            self.rowid = match self.cursor.get_mut() {
                Cursor::Table(_, rows) => rows.advance().map(|()| rows.rowid())?,
                Cursor::Function(_, rows) => rows.advance().map(|()| rows.rowid())?,
                Cursor::Unstarted => None,
            };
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
            let value = match &mut *cursor {
                Cursor::Table(_, rows) => rows.value(position as usize),
                Cursor::Function(_, rows) => rows.value(position as usize),
                Cursor::Unstarted => Ok(ValueRef::Null),
            };
            set_result(context, value.map_err(sql_error)?)
        })
    }

    /// SQLite runs each branch of an `OR` on a new cursor, and drops a row whose rowid it has seen. So the rows of
    /// the first call count from 1, and those of a call with other arguments from a far number that these decide.
    fn rowid(&self) -> Result<i64> {
        let number = self.rowid.unwrap_or_default();
        let Cursor::Function(_, function) = &*self.cursor.borrow() else { return Ok(number) };
        let call = function.arguments_hash();
        let start = (call ^ self.reading.first_call.get_or_init(|| call)) >> 2;
        Ok(start as i64 + number)
    }
}

impl Drop for OpenCursor {
    /// Dropping a function's rows runs the engine's code, such as waiting for `grep`'s threads, so it is guarded too.
    fn drop(&mut self) {
        let _ = catch_panic(|| {
            self.reading.retire(std::mem::take(self.cursor.get_mut()));
            Ok(())
        });
    }
}
