//! Method keys, `<rel_path>::<name in lower case>`, which are made on demand and searched by their path.

use std::ops::Bound;

use gyrfalcon_store::{ColumnId, Result, Row, Test, Value, View};
use gyrfalcon_text::fold;

use crate::methods;

pub(crate) fn method_key(view: View, row: Row) -> Result<Value> {
    let parts = view.text(row, methods::rel_path)?.zip(view.text(row, methods::name)?);
    Ok(parts.map(|(path, name)| format!("{path}::{}", fold(&name))).into())
}

pub(crate) fn by_path(test: &Test) -> Option<(ColumnId, Test)> {
    let text = |bound: &Bound<Value>| match bound {
        Bound::Included(Value::Text(key)) | Bound::Excluded(Value::Text(key)) => Some(key.clone()),
        _ => None,
    };
    let on_path = match test {
        Test::Equal(key) => {
            Test::Equal(key.as_text().and_then(|key| key.rsplit_once("::")).map_or("", |(path, _)| path).into())
        }
        // A path sorts before its keys. And it has an extension, so if one of its keys is past the lower
        // bound, the path is past the bound's text up to the first dot.
        Test::Range(low, high) => {
            let stem = text(low).and_then(|key| Some(key.split('.').next()?.into()));
            Test::Range(
                stem.map_or(Bound::Unbounded, Bound::Included),
                text(high).map_or(Bound::Unbounded, |key| Bound::Excluded(key.into())),
            )
        }
        _ => return None,
    };
    Some((methods::rel_path, on_path))
}
