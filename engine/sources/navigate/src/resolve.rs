//! From a name to the rows it may mean. Every candidate is returned; none is picked.

use std::sync::Arc;

use gyrfalcon_link::standard_attribute_in_english;
use gyrfalcon_schema::{metadata, methods, modules};
use gyrfalcon_store::{ColumnId, Result, Row, Snapshot, Table, Test, View};
use gyrfalcon_text::{Like, equal};

use crate::spelling::canonical;

/// What a name may stand for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Thing {
    Method,
    Module,
    /// A metadata object or an element under one.
    Object,
}

impl Thing {
    pub const ALL: [Self; 3] = [Self::Object, Self::Module, Self::Method];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Method => "method",
            Self::Module => "module",
            Self::Object => "object",
        }
    }

    pub fn table(self) -> &'static Table {
        match self {
            Self::Method => &methods::TABLE,
            Self::Module => &modules::TABLE,
            Self::Object => &metadata::TABLE,
        }
    }
}

/// The rows of the thing's table that a name means.
pub fn resolve(snapshot: &Snapshot, thing: Thing, name: &str) -> Result<Vec<Row>> {
    match thing {
        Thing::Method => resolve_method(snapshot, name, None),
        Thing::Module => resolve_module(snapshot, name.trim()),
        Thing::Object => resolve_object(snapshot, name.trim()),
    }
}

fn all(view: View, column: ColumnId, value: &str) -> Result<Vec<Row>> {
    view.find(column, value)?.collect()
}

/// Tries each way of looking a name up in turn, and returns the rows of the first that finds any.
fn first_found(ways: &[&dyn Fn() -> Result<Vec<Row>>]) -> Result<Vec<Row>> {
    ways.iter().map(|way| way()).find(|rows| !rows.as_ref().is_ok_and(Vec::is_empty)).unwrap_or(Ok(Vec::new()))
}

fn keep(rows: Vec<Row>, mut is_wanted: impl FnMut(Row) -> Result<bool>) -> Result<Vec<Row>> {
    rows.into_iter().filter_map(|row| is_wanted(row).map(|wanted| wanted.then_some(row)).transpose()).collect()
}

/// The methods that a bare name, a full name or a method key means, within a module if one is given.
pub fn resolve_method(snapshot: &Snapshot, name: &str, module: Option<&str>) -> Result<Vec<Row>> {
    let view = snapshot.table(&methods::TABLE)?;
    let modules = snapshot.table(&modules::TABLE)?;
    let name = name.trim().trim_end_matches("()");
    let (prefix, own) =
        name.rsplit_once("::").or_else(|| name.rsplit_once('.')).map_or((None, name), |(a, b)| (Some(a), b));
    let exact = all(view, methods::full_name, name)?;
    let (mut rows, prefix) = if exact.is_empty() { (all(view, methods::name, own)?, prefix) } else { (exact, None) };
    for scope in prefix.into_iter().chain(module.filter(|module| !module.trim().is_empty())) {
        let ids = resolve_module(snapshot, scope.trim())?.into_iter().map(|row| modules.number(row, modules::id));
        let ids = ids.collect::<Result<Vec<_>>>()?;
        rows = keep(rows, |row| Ok(ids.contains(&view.number(row, methods::module_id)?)))?;
    }
    Ok(rows)
}

fn resolve_module(snapshot: &Snapshot, text: &str) -> Result<Vec<Row>> {
    let view = snapshot.table(&modules::TABLE)?;
    let path = text.replace('\\', "/");
    let name = canonical(text);
    let owner = name.strip_suffix(".Form.Module").or_else(|| name.strip_suffix(".Module")).unwrap_or(&name);
    let of_objects = || {
        let objects = snapshot.table(&metadata::TABLE)?;
        let mut rows = Vec::new();
        for object in resolve_object(snapshot, text)? {
            rows.extend(all(view, modules::owner, &objects.text(object, metadata::full_name)?.unwrap_or_default())?);
        }
        rows.sort_unstable();
        rows.dedup();
        Ok(rows)
    };
    first_found(&[
        &|| all(view, modules::rel_path, &path),
        &|| all(view, modules::name, text),
        &|| all(view, modules::name, &name),
        &|| all(view, modules::owner, owner),
        &|| all(view, modules::object, owner),
        &of_objects,
        &|| by_path_ending(view, modules::rel_path, &path),
    ])
}

fn resolve_object(snapshot: &Snapshot, text: &str) -> Result<Vec<Row>> {
    let view = snapshot.table(&metadata::TABLE)?;
    let name = canonical(text);
    let top_level = |rows| keep(rows, |row| Ok(view.number(row, metadata::parent_id)?.is_none()));
    // `Catalog.Валюты.Наценка` and `Валюты.Наценка` leave kinds out: the written parts occur in the full name in order.
    let abridged = |name: &str| {
        let has_parts = |full_name: String| {
            let mut parts = full_name.split('.');
            name.split('.').all(|written| parts.any(|part| equal(part, written)))
        };
        let named = all(view, metadata::name, name.rsplit('.').next().unwrap_or_default())?;
        let rows = keep(named, |row| Ok(view.text(row, metadata::full_name)?.is_some_and(has_parts)))?;
        let depth =
            |row| view.text(row, metadata::full_name).map(|full| full.map_or(0, |full| full.matches('.').count()));
        let least = rows.iter().map(|&row| depth(row)).collect::<Result<Vec<_>>>()?.into_iter().min();
        keep(rows, |row| Ok(Some(depth(row)?) == least))
    };
    // Standard attributes are stored under their English names.
    let standard = || {
        let parts = name.rsplit_once('.').and_then(|(owner, own)| Some((owner, standard_attribute_in_english(own)?)));
        parts.map_or(Ok(Vec::new()), |(owner, english)| abridged(&format!("{owner}.{english}")))
    };
    first_found(&[
        &|| all(view, metadata::full_name, &name),
        &|| top_level(all(view, metadata::rel_path, &text.replace('\\', "/"))?),
        &|| abridged(&name),
        &standard,
    ])
}

/// Rows whose path is the end of the given one, or ends in it.
fn by_path_ending(view: View, column: ColumnId, path: &str) -> Result<Vec<Row>> {
    if !path.contains('/') && !path.ends_with(".bsl") {
        return Ok(Vec::new());
    }
    for (slash, _) in path.match_indices('/') {
        let rows = all(view, column, &path[slash + 1..])?;
        if !rows.is_empty() {
            return Ok(rows);
        }
    }
    let escaped: String = path.chars().flat_map(|c| ['\\', c]).collect();
    let Some(pattern) = Like::new(&format!("%/{escaped}"), Some('\\')) else { return Ok(Vec::new()) };
    view.select(column, &Test::Like(Arc::new(pattern)), None)?.collect()
}
