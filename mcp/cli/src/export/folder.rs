//! A folder with a CSV file for each table and view.

use std::fs;
use std::io::{BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use gyrfalcon_runtime::database::{self, quote_name};
use gyrfalcon_runtime::output::{Format, write_rows};
use gyrfalcon_schema::public_tables;
use rusqlite::Connection;

use super::source::check_wanted;

const LONGEST_HEADER: u64 = 1 << 16;

/// Writes the wanted tables and views, or all of them.
pub fn write(source: &Connection, out: &Path, wanted: &[String], has_bom: bool) -> Result<()> {
    let views = database::views().into_iter().map(|(name, _)| name);
    let names: Vec<&str> = public_tables().map(|table| table.name).chain(views).collect();
    check_wanted(wanted, &names)?;
    fs::create_dir_all(out)?;
    for entry in fs::read_dir(out)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let table = name.strip_suffix(".csv").filter(|table| names.contains(table));
        let is_replaced = |table: &str| wanted.is_empty() || wanted.iter().any(|each| each == table);
        let is_ours = match table {
            Some(table) if is_replaced(table) && exists(source, table)? => is_export(source, table, &out.join(&name))?,
            other => other.is_some(),
        };
        ensure!(
            is_ours || name.starts_with('.'),
            "it holds {name}, which is not from an earlier export, so it is left as it is. Choose an empty folder"
        );
    }
    for name in names.into_iter().filter(|name| wanted.is_empty() || wanted.iter().any(|each| each == name)) {
        if exists(source, name)? {
            write_table(source, name, out, has_bom)?;
        } else {
            eprintln!("warning: this index has no `{name}`; a rebuild would add it");
        }
    }
    Ok(())
}

fn exists(source: &Connection, name: &str) -> Result<bool> {
    Ok(source.prepare("SELECT 1 FROM sqlite_master WHERE name = ?1")?.exists([name])?)
}

/// Whether a file begins as an export of the table does. That of an earlier release may lack the newest columns.
fn is_export(source: &Connection, table: &str, file: &Path) -> Result<bool> {
    if !file.is_file() {
        return Ok(false);
    }
    let mut header = Vec::new();
    BufReader::new(fs::File::open(file)?.take(LONGEST_HEADER)).read_until(b'\n', &mut header)?;
    let header = String::from_utf8_lossy(&header);
    let cells: Vec<&str> = header.trim_start_matches('\u{feff}').trim_end().split(',').collect();
    let statement = source.prepare(&format!("SELECT * FROM {}", quote_name(table)))?;
    let columns = statement.column_names();
    let mut later_columns = columns.iter();
    let is_in_order = cells.iter().all(|cell| later_columns.any(|column| column == cell));
    Ok(is_in_order && 2 * cells.len() > columns.len())
}

fn write_table(source: &Connection, name: &str, folder: &Path, has_bom: bool) -> Result<()> {
    let temporary = tempfile::Builder::new().prefix(".export").make_in(folder, |path| fs::File::create_new(path))?;
    let path = folder.join(format!("{name}.csv"));
    gyrfalcon_store::inherit_permissions(&path, temporary.as_file());
    let mut file = BufWriter::new(temporary.as_file());
    if has_bom {
        file.write_all("\u{feff}".as_bytes())?;
    }
    write_rows(&mut source.prepare(&format!("SELECT * FROM {}", quote_name(name)))?, Format::Csv, &mut file)?;
    file.into_inner().map_err(|error| error.into_error())?;
    temporary.persist(path)?;
    Ok(())
}
