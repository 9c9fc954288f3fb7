//! From an argument to the methods that it means.

use gyrfalcon_navigate::{Thing, near, resolve_method};
use gyrfalcon_schema::methods;
use gyrfalcon_store::{Arguments, ColumnId, Error, Result, Row, Snapshot, Value, View};

const MOST_CANDIDATES: usize = 12;
const LONGEST_ECHO: usize = 200;

/// The ids of an argument that is one id, or several between commas.
pub(crate) fn id_list(text: &str) -> Option<Vec<u32>> {
    let list = text.trim().trim_start_matches('[').trim_end_matches(']');
    if list.is_empty() && !text.trim().is_empty() {
        return Some(Vec::new());
    }
    list.split(',').map(|id| id.trim().parse().ok()).collect()
}

/// A name means one method, or those that the branches of an `#Если` define in one module.
pub(crate) fn methods_of(snapshot: &Snapshot, arguments: &Arguments, position: usize) -> Result<Vec<u32>> {
    let view = snapshot.table(&methods::TABLE)?;
    let text = arguments.text(position).unwrap_or_default();
    let refuse = |cause: String| Error::refused(format!("{}(): {cause}", arguments.function.name));
    if let Some(ids) = id_list(&text) {
        for &id in &ids {
            view.row(id)?.ok_or_else(|| refuse(format!("no method has the id {id}. Take ids from `methods`")))?;
        }
        return Ok(ids);
    }
    let rows = resolve_method(snapshot, &text, None)?;
    let name = text.chars().take(LONGEST_ECHO).collect::<String>();
    let numbers = |column| rows.iter().map(|&row| Ok(view.number(row, column)?.unwrap_or_default())).collect();
    let modules: Result<Vec<u32>> = numbers(methods::module_id);
    match modules?.as_slice() {
        [] => {
            let similar = list(view, &near(snapshot, Thing::Method, &text)?)?;
            let hint = if similar.is_empty() { String::new() } else { format!(" Near names: {similar}.") };
            Err(refuse(format!("no method is named '{name}'.{hint} `coverage` lists the files that could not be read")))
        }
        [first, rest @ ..] if rest.iter().all(|module| module == first) => numbers(methods::id),
        all => Err(refuse(format!(
            "'{name}' is ambiguous: {} methods have that name. Pass a full name or an id: {}",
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
