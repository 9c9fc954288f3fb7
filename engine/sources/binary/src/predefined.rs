//! Predefined items. They are stored as a tree of values, or as a table where the kind has no hierarchy.

use crate::braces::Value;
use crate::error::{Error, Result};
use crate::names::{Named, Names};
use crate::types;
use crate::xml::Xml;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Reference,
    IsFolder,
    Name,
    Code,
    Description,
    Types,
}

/// The id of each column that is read.
fn columns(kind: &str) -> &'static [(usize, Column)] {
    use Column::{Code, Description, IsFolder, Name, Reference, Types};
    match kind {
        "Catalog" => &[(0, Reference), (1, IsFolder), (3, Name), (4, Code), (5, Description)],
        "ChartOfAccounts" => &[(0, Reference), (1, Name), (2, Code), (3, Description)],
        "ChartOfCalculationTypes" => &[(1, Reference), (2, Name), (3, Code), (4, Description)],
        _ => &[(1, Reference), (2, IsFolder), (3, Name), (4, Code), (5, Description), (6, Types)],
    }
}

struct Items<'a> {
    xml: Xml,
    owner: &'a Named,
    names: &'a Names,
    /// Each column with its position among a row's values.
    positions: Vec<(Column, usize)>,
}

pub(crate) fn write(entry: &Value, owner: &Named, names: &Names) -> Result<Xml> {
    let what = format!("the list of predefined items of {}", owner.full_name);
    let (version, table) = match owner.kind.name {
        "Catalog" => (0, &entry[1]),
        "ChartOfCharacteristicTypes" => (1, &entry[1]),
        "ChartOfAccounts" => (2, &entry[1]),
        _ => (9, entry),
    };
    entry.expect_version(&[version], &what)?;
    // `{2, count, position, column id…, rows, …}`
    let data = &table[2];
    data.expect_version(&[2], &what)?;
    let pairs = data[1].number().and_then(|count| data.rest(2).as_chunks::<2>().0.get(..count)).unwrap_or_default();
    let position = |&(id, column): &(usize, Column)| {
        Some((column, pairs.iter().find(|[_, each]| each.number() == Some(id))?[0].number()?))
    };
    let positions = columns(owner.kind.name).iter().filter_map(position).collect();
    let mut items = Items { xml: Xml::default(), owner, names, positions };
    items.xml.open("PredefinedData", &[]);
    items.rows(&data[2 + 2 * pairs.len()]).ok_or_else(|| Error::Damaged(format!("{what} has an item with no name")))?;
    Ok(items.xml)
}

impl Items<'_> {
    /// From `{1, count, rows…}`, each `{2, number, count, values…, has children, children}`.
    fn rows(&mut self, rows: &Value) -> Option<()> {
        for row in rows.counted(1)? {
            let values = row.counted(2)?;
            let children = row.rest(3 + values.len()).get(1);
            let cell = |wanted| values.get(self.positions.iter().find(|(column, _)| *column == wanted)?.1);
            let id = &cell(Column::Reference)?[2][1];
            if id.uuid().is_none() {
                // The root of the tree is no item.
                children.into_iter().try_for_each(|children| self.rows(children))?;
                continue;
            }
            let [name, code, description, is_folder, pattern] =
                [Column::Name, Column::Code, Column::Description, Column::IsFolder, Column::Types].map(cell);
            self.xml.open("Item", &[("id", id.word())]);
            self.xml.leaf("Name", name?[1].name()?);
            for (tag, value) in [("Code", code), ("Description", description)] {
                let text = value.map(|value| value[1].text().unwrap_or(value[1].word().into()));
                self.xml.leaf(tag, &text.unwrap_or_default());
            }
            if is_folder.is_some_and(|value| value[1].word() == "1") {
                self.xml.leaf("IsFolder", "true");
            }
            if let Some(pattern) = pattern {
                types::write(&mut self.xml, "Type", &pattern[2], self.names, &self.owner.full_name);
            }
            if let Some(children) = children {
                self.xml.open("ChildItems", &[]);
                self.rows(children)?;
                self.xml.close();
            }
            self.xml.close();
        }
        Some(())
    }
}
