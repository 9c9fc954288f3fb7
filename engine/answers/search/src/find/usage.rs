//! How much the code uses a row. It is counted from the adjacency lists, so it is exact after any update.

use gyrfalcon_schema::{calls, metadata, metadata_references, methods, modules};
use gyrfalcon_store::{ColumnId, Result, Row, View};

/// Counts are on a logarithmic scale that ends here.
const MOST_PLACES: usize = 200;
const MOST_FILES: usize = 30;

/// Both from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub places: f32,
    pub files: f32,
}

impl Usage {
    /// Whether its places reach the end of the scale.
    pub fn is_everywhere(self) -> bool {
        self.places >= 1.0
    }

    pub fn of(view: View, row: Row) -> Result<Self> {
        let snapshot = view.snapshot();
        let is = |table| std::ptr::eq(view.table(), table);
        let calls = snapshot.table(&calls::TABLE)?;
        let methods = snapshot.table(&methods::TABLE)?;
        let calls_to =
            |method| Ok(calls.referring(calls::callee_id, methods.number(method, methods::id)?.unwrap_or(0)));
        let mut counter = Counter::default();
        if is(&methods::TABLE) {
            counter.add(calls, calls::file_id, calls_to(row)?)?;
        } else if is(&modules::TABLE) {
            for method in methods.referring(methods::module_id, view.number(row, modules::id)?.unwrap_or(0)) {
                counter.add(calls, calls::file_id, method.and_then(calls_to)?)?;
            }
        } else if is(&metadata::TABLE) {
            let references = snapshot.table(&metadata_references::TABLE)?;
            let rows = references.find(metadata_references::target, view.value(row, metadata::full_name)?)?;
            counter.add(references, metadata_references::file_id, rows)?;
        }
        let scaled = |count: usize, most: usize| (count.min(most) as f32).ln_1p() / (most as f32).ln_1p();
        Ok(Self { places: scaled(counter.places, MOST_PLACES), files: scaled(counter.files.len(), MOST_FILES) })
    }
}

#[derive(Default)]
struct Counter {
    places: usize,
    files: Vec<Option<u32>>,
}

impl Counter {
    fn add(&mut self, view: View, file: ColumnId, rows: impl Iterator<Item = Result<Row>>) -> Result<()> {
        for row in rows {
            if self.files.len() < MOST_FILES {
                let file = view.number(row?, file)?;
                if !self.files.contains(&file) {
                    self.files.push(file);
                }
            } else if self.places >= MOST_PLACES {
                break;
            }
            self.places += 1;
        }
        Ok(())
    }
}
