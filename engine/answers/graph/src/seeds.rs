//! From an argument to the methods that it means.

use gyrfalcon_navigate::{Thing, near, resolve_method};
use gyrfalcon_schema::methods;
use gyrfalcon_store::{ColumnId, Error, FromArgument, Function, Result, Row, Snapshot, Value, View};

const MOST_CANDIDATES: usize = 12;
const LONGEST_ECHO: usize = 200;

/// Ids, which SQL gives as one number, or as several between commas, with or without square brackets.
pub struct IdList(pub Vec<u32>);

impl FromArgument for IdList {
    fn from_argument(value: &Value) -> Result<Self, &'static str> {
        let text = value.to_text().unwrap_or_default();
        let list = text.trim().trim_start_matches('[').trim_end_matches(']');
        if list.is_empty() && !text.trim().is_empty() {
            return Ok(Self(Vec::new()));
        }
        let ids: Result<_, _> = list.split(',').map(|id| id.trim().parse()).collect();
        ids.map(Self).map_err(|_| "ids between commas")
    }
}

/// The methods that a walk starts or ends at.
pub enum Methods {
    /// Ids in `methods`.
    Ids(Vec<u32>),
    /// A name in any spelling. It must mean one method, or those that the branches of an `#Если` define in one module.
    Named(String),
}

impl FromArgument for Methods {
    fn from_argument(value: &Value) -> Result<Self, &'static str> {
        match IdList::from_argument(value) {
            Ok(IdList(ids)) => Ok(Self::Ids(ids)),
            Err(_) => String::from_argument(value).map(Self::Named),
        }
    }
}

impl Methods {
    /// Their ids. An error names the function that asks.
    pub(crate) fn find(&self, snapshot: &Snapshot, function: &Function) -> Result<Vec<u32>> {
        let view = snapshot.table(&methods::TABLE)?;
        let refuse = |cause: String| Error::refused(format!("{}(): {cause}", function.name));
        match self {
            Self::Named(name) => ids_named(view, name, refuse),
            Self::Ids(ids) => {
                for &id in ids {
                    view.row(id)?
                        .ok_or_else(|| refuse(format!("no method has the id {id}. Take ids from `methods`")))?;
                }
                Ok(ids.clone())
            }
        }
    }

    /// Like [`Methods::find`], with each id once and in order.
    pub(crate) fn find_distinct(&self, snapshot: &Snapshot, function: &Function) -> Result<Vec<u32>> {
        let mut ids = self.find(snapshot, function)?;
        ids.sort_unstable();
        ids.dedup();
        Ok(ids)
    }
}

fn ids_named(view: View, name: &str, refuse: impl Fn(String) -> Error) -> Result<Vec<u32>> {
    let rows = resolve_method(view.snapshot(), name, None)?;
    let shown: String = name.chars().take(LONGEST_ECHO).collect();
    let numbers = |column| rows.iter().map(|&row| Ok(view.number(row, column)?.unwrap_or_default())).collect();
    let modules: Result<Vec<u32>> = numbers(methods::module_id);
    match modules?.as_slice() {
        [] => {
            let similar = list(view, &near(view.snapshot(), Thing::Method, name)?)?;
            let hint = if similar.is_empty() { String::new() } else { format!(" Near names: {similar}.") };
            Err(refuse(format!(
                "no method is named '{shown}'.{hint} `coverage` lists the files that could not be read"
            )))
        }
        [first, rest @ ..] if rest.iter().all(|module| module == first) => numbers(methods::id),
        all => Err(refuse(format!(
            "'{shown}' is ambiguous: {} methods have that name. Pass a full name or an id: {}",
            all.len(),
            list(view, &rows)?
        ))),
    }
}

fn list(view: View, rows: &[Row]) -> Result<String> {
    let describe = |&row: &Row| {
        let text = |column| view.text(row, column).map(Option::unwrap_or_default);
        let id = view.number(row, methods::id)?.unwrap_or_default();
        Ok(format!("{} (id {id}, in {})", text(methods::full_name)?, text(methods::root)?))
    };
    let shown = rows.iter().take(MOST_CANDIDATES).map(describe).collect::<Result<Vec<_>>>()?.join(", ");
    Ok(if rows.len() > MOST_CANDIDATES { format!("{shown} and {} more", rows.len() - MOST_CANDIDATES) } else { shown })
}

/// A cell of the row with an id.
pub(crate) fn cell(view: View, id: Option<u32>, column: ColumnId) -> Result<Value> {
    id.map_or(Ok(None), |id| view.row(id))?.map_or(Ok(Value::Null), |row| view.value(row, column))
}

/// A text cell of the row with an id; empty if there is none.
pub(crate) fn text_cell(view: View, id: u32, column: ColumnId) -> Result<String> {
    Ok(cell(view, Some(id), column)?.into_text().unwrap_or_default())
}
