//! Parquet files for many projects: `project=NAME/project_version=VERSION/TABLE.parquet`.

mod column;
mod names;
mod partition;
mod table;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gyrfalcon_runtime::database;
use gyrfalcon_runtime::service::Projects;
use gyrfalcon_schema::public_tables;
use gyrfalcon_store::Snapshot;
use rayon::prelude::*;
use rusqlite::Connection;

use self::partition::{Contents, Partition};
use super::source::{check_wanted, columns, in_one_generation};

/// The one view that is written. It reads the text of modules, which an export does not have.
const LIBRARIES: &str = "libraries";
/// These say what a partition is of, so `--table` does not leave them out.
const ALWAYS_WRITTEN: [&str; 2] = ["index_meta", "roots"];
/// The version of a project whose configuration declares none. NULL would drop its rows from every join.
const NO_VERSION: &str = "none";

/// Writes the partition of each project, unless it is up to date. A project that fails stops no other.
pub fn write(projects: &Projects, given_name: Option<&str>, out: &Path, wanted: &[String]) -> Result<()> {
    let mut tables: Vec<&str> = public_tables().map(|table| table.name).chain([LIBRARIES]).collect();
    check_wanted(wanted, &tables)?;
    tables
        .retain(|table| wanted.is_empty() || wanted.iter().any(|each| each == table) || ALWAYS_WRITTEN.contains(table));
    let found = projects.scan()?;
    ensure!(!found.is_empty(), "{} has no NAME.db. Check --index-dir", projects.path().display());
    fs::create_dir_all(out)?;
    partition::check_top_folder(out)?;

    let failed: Vec<&str> = found
        .par_iter()
        .filter_map(|project| {
            let name = given_name.unwrap_or(&project.name);
            let error = write_project(project.pool.path(), name, out, &tables).err()?;
            eprintln!("error: {name}: {error:#}");
            Some(name)
        })
        .collect();
    ensure!(failed.is_empty(), "{} of {} projects were not written: {}", failed.len(), found.len(), failed.join(", "));
    Ok(())
}

fn write_project(index: &Path, name: &str, out: &Path, tables: &[&str]) -> Result<()> {
    // Taken before any row is read: if an update comes between, the next export writes the partition again.
    let mut contents = Contents::of(&Snapshot::open(index)?);
    let source = database::open(index)?;
    // An older index does not declare this view, but has all that it reads.
    if let Some((_, select)) = database::views().into_iter().find(|(view, _)| *view == LIBRARIES) {
        source.execute_batch(&format!("CREATE TEMP VIEW {LIBRARIES} AS {select}"))?;
    }
    in_one_generation(&source, || {
        let mut lacking = Vec::new();
        for &table in tables {
            let list = if columns(&source, table)?.is_empty() { &mut lacking } else { &mut contents.tables };
            list.push(table.to_owned());
        }
        if !lacking.is_empty() {
            eprintln!("warning: {name}: its index has no {}; a rebuild would add them", lacking.join(", "));
        }

        let version = version_of(&source)?;
        let partition = Partition::lock(out, name, &version)?;
        if partition.has(&contents)? {
            eprintln!("{name} {}: up to date", version.escape_debug());
            return Ok(());
        }
        let mut rows = 0;
        partition.replace(&contents, |table, file| {
            rows += table::write(&source, table, file).with_context(|| format!("cannot write `{table}`"))?;
            Ok(())
        })?;
        eprintln!("{name} {}: {rows} rows in {} tables", version.escape_debug(), contents.tables.len());
        Ok(())
    })
}

/// The version that the configuration declares. Those of several configurations in one index are joined with `+`.
fn version_of(source: &Connection) -> Result<String> {
    let mut statement = source.prepare(
        "SELECT DISTINCT version FROM roots WHERE kind = 'configuration' AND version <> '' ORDER BY version",
    )?;
    let versions: Vec<String> = statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    Ok(if versions.is_empty() { NO_VERSION.to_owned() } else { versions.join("+") })
}
