//! A form's attributes, with their columns and list queries, and its parameters.

use super::items::write_title;
use super::paths::{COLUMNS, NAME, PATTERN, Paths, list_settings};
use crate::braces::{Value, not_a_list};
use crate::error::Result;
use crate::names::Names;
use crate::types;
use crate::xml::Xml;

const TITLE: usize = 4;
const IS_MAIN: usize = 10;

/// From `{4, count, attributes…, count, tables with added columns…, …}`.
pub(super) fn attributes<'v>(list: &'v Value<'v>, form: &str) -> Result<&'v [Value<'v>]> {
    list.expect_version(&[4], format_args!("the list of attributes of {form}"))?;
    let attributes = list.counted(1).ok_or_else(not_a_list)?;
    attributes.iter().try_for_each(|each| each.expect_version(&[9], format_args!("an attribute of {form}")))?;
    Ok(attributes)
}

pub(super) fn added_columns<'v>(list: &'v Value<'v>) -> &'v [Value<'v>] {
    list.counted(1).and_then(|attributes| list.counted(2 + attributes.len())).unwrap_or_default()
}

pub(super) fn write_attributes(xml: &mut Xml, paths: &Paths, form: &str) -> Result<()> {
    xml.open("Attributes", &[]);
    let mut added: foldhash::HashMap<&str, Vec<&Value>> = foldhash::HashMap::default();
    paths.added_columns.iter().for_each(|table| added.entry(table[1][1][0].word()).or_default().push(table));
    for attribute in paths.attributes {
        open_typed(xml, "Attribute", attribute, paths.names, form);
        if attribute[IS_MAIN].word() == "1" {
            xml.leaf("MainAttribute", "true");
        }
        xml.open("Columns", &[]);
        write_columns(xml, attribute.counted(COLUMNS), paths.names, form)?;
        for table in added.remove(attribute[1][0].word()).unwrap_or_default() {
            if let Some(path) = paths.text(&table[1]) {
                xml.open("AdditionalColumns", &[("table", &path)]);
                write_columns(xml, table.counted(2), paths.names, form)?;
                xml.close();
            }
        }
        xml.close();
        write_list(xml, attribute, paths.names);
        xml.close();
    }
    xml.close();
    Ok(())
}

fn write_columns(xml: &mut Xml, columns: Option<&[Value]>, names: &Names, form: &str) -> Result<()> {
    for column in columns.unwrap_or_default() {
        column.expect_version(&[5], format_args!("a column of {form}"))?;
        open_typed(xml, "Column", column, names, form);
        xml.close();
    }
    Ok(())
}

/// Attributes and columns begin alike.
fn open_typed(xml: &mut Xml, tag: &'static str, record: &Value, names: &Names, form: &str) {
    xml.open(tag, &[("name", &record[NAME].text().unwrap_or_default())]);
    write_title(xml, &record[TITLE]);
    types::write(xml, "Type", &record[PATTERN], names, form);
}

/// A dynamic list's main table and query.
fn write_list(xml: &mut Xml, attribute: &Value, names: &Names) {
    let setting = |wanted| list_settings(attribute).find(|(key, _)| *key == wanted).map(|(_, value)| value);
    let Some(query) = setting("QueryText") else { return };
    xml.open("Settings", &[]);
    if setting("ManualQuery").is_some_and(|flag| flag[1].word() == "1") {
        xml.leaf("ManualQuery", "true");
    }
    xml.leaf("QueryText", &query[1].text().unwrap_or_default());
    // The other categories are virtual tables, such as a register's last slice.
    let is_whole_table = setting("MainTableCategory").is_none_or(|category| category[1].word() == "1");
    if let Some(table) = setting("MainTable").and_then(|table| names.object(&table[2])).filter(|_| is_whole_table) {
        xml.leaf("MainTable", &table.full_name);
    }
    xml.close();
}

/// From `{0, count, {0, "Name", types, is key}…}`.
pub(super) fn write_parameters(xml: &mut Xml, list: &Value, names: &Names, form: &str) -> Result<()> {
    xml.open("Parameters", &[]);
    for parameter in list.rest(2) {
        parameter.expect_version(&[0], format_args!("a parameter of {form}"))?;
        xml.open("Parameter", &[("name", &parameter[1].text().unwrap_or_default())]);
        types::write(xml, "Type", &parameter[2], names, form);
        xml.close();
    }
    xml.close();
    Ok(())
}
