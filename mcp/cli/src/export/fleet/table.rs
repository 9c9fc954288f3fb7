//! One table as a Parquet file, written a group of rows at a time.

use std::fs::File;
use std::sync::Arc;

use anyhow::{Context, Result};
use gyrfalcon_runtime::database::quote_name;
use parquet::basic::{Compression, ZstdLevel};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;
use rusqlite::Connection;

use super::column::Column;
use crate::export::source;

/// A group ends at either limit. One group is all that is held in memory.
const GROUP_ROWS: usize = 100_000;
const GROUP_BYTES: usize = 64 << 20;

/// Writes what `SELECT *` gives, and returns the number of rows.
pub fn write(source: &Connection, table: &str, file: &File) -> Result<usize> {
    let described = source::columns(source, table)?;
    let mut columns: Vec<Column> = described.iter().map(|(name, sql_type)| Column::new(name, sql_type)).collect();
    let fields = columns.iter().map(|column| column.field().map(Arc::new)).collect::<Result<_>>()?;
    let schema = Type::group_type_builder(table).with_fields(fields).build()?;
    let properties = WriterProperties::builder()
        .set_compression(Compression::ZSTD(ZstdLevel::default()))
        // A column whose dictionary outgrows this limit would go on without one.
        .set_dictionary_page_size_limit(2 * GROUP_BYTES)
        .build();
    let mut writer = SerializedFileWriter::new(file, Arc::new(schema), Arc::new(properties))?;

    let mut select = source.prepare(&format!("SELECT * FROM {}", quote_name(table)))?;
    let mut rows = select.query([])?;
    let mut total_rows = 0;
    let mut group_rows = 0;
    while let Some(row) = rows.next()? {
        for (at, column) in columns.iter_mut().enumerate() {
            column.push(row.get_ref(at)?)?;
        }
        total_rows += 1;
        group_rows += 1;
        if group_rows == GROUP_ROWS || columns.iter().map(Column::text_bytes).sum::<usize>() >= GROUP_BYTES {
            write_group(&mut writer, &mut columns)?;
            group_rows = 0;
        }
    }
    if group_rows > 0 {
        write_group(&mut writer, &mut columns)?;
    }
    writer.close()?;
    Ok(total_rows)
}

fn write_group(writer: &mut SerializedFileWriter<&File>, columns: &mut [Column]) -> Result<()> {
    let mut group = writer.next_row_group()?;
    for column in columns {
        let mut chunk = group.next_column()?.context("the file has fewer columns than the table")?;
        column.drain_into(&mut chunk)?;
        chunk.close()?;
    }
    group.close()?;
    Ok(())
}
