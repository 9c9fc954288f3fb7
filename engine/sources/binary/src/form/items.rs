//! A form's items. Each is `{version, {id, ITEM}, _, _, has visibility, [visibility], [subtype], "Name", …}`.

use super::handlers::{Handlers, is_event_list};
use super::paths::Paths;
use crate::braces::Value;
use crate::error::{Error, Result};
use crate::xml::Xml;

const ITEM: &str = "02023637-7868-4a5f-8576-835a76e0c9ba";

#[rustfmt::skip]
const FIELDS: &[(usize, &str)] = &[
    (1, "LabelField"), (2, "InputField"), (3, "CheckBoxField"), (4, "PictureField"), (5, "RadioButtonField"),
    (6, "SpreadSheetDocumentField"), (7, "TextDocumentField"), (8, "CalendarField"), (11, "ChartField"),
    (15, "HTMLDocumentField"), (17, "FormattedDocumentField"),
];
#[rustfmt::skip]
const GROUPS: &[(usize, &str)] = &[
    (0, "CommandBar"), (1, "Popup"), (2, "ColumnGroup"), (3, "Pages"), (4, "Page"), (5, "UsualGroup"), (6, "ButtonGroup"),
    (8, "ContextMenu"), (9, "AutoCommandBar"),
];
const DECORATIONS: &[(usize, &str)] = &[(0, "LabelDecoration"), (1, "PictureDecoration")];
const ADDITIONS: &[(usize, &str)] =
    &[(0, "SearchStringAddition"), (1, "ViewStatusAddition"), (2, "SearchControlAddition")];

/// What an item's version tells. The positions count from its name.
struct Family {
    /// Designer's name for the item, unless its subtype has one.
    tag: &'static str,
    subtypes: &'static [(usize, &'static str)],
    title_at: usize,
    path_at: Option<usize>,
}

/// No two families have had the same version.
fn family(version: usize) -> Option<Family> {
    let (tag, subtypes, title_at, path_at) = match version {
        3..=5 => ("FormItemAddition", ADDITIONS, 1, None),
        8 | 10..=12 => ("FormDecoration", DECORATIONS, 1, None),
        17 | 19 | 21 | 22 => ("FormGroup", GROUPS, 1, None),
        25 | 28..=31 => ("Button", &[][..], 1, None),
        32..=35 | 37 => ("FormField", FIELDS, 3, Some(5)),
        47..=51 | 54 | 55 => ("Table", &[][..], 4, Some(6)),
        _ => return None,
    };
    Some(Family { tag, subtypes, title_at, path_at })
}

/// From `{1, count, {"ru", "Title"}…}`.
pub(super) fn write_title(xml: &mut Xml, title: &Value) {
    xml.localised("Title", title.rest(2).iter().flat_map(Value::items));
}

pub(super) struct Items<'a> {
    pub xml: &'a mut Xml,
    pub form: &'a str,
    pub paths: &'a Paths<'a>,
    pub handlers: &'a Handlers<'a>,
}

impl Items<'_> {
    /// Writes the items and the events in a form or an item. Both are told by their shapes, not their positions.
    pub fn inside(&mut self, list: &Value) -> Result<()> {
        for pair in list.items().windows(2) {
            let value = &pair[1];
            if is_item(value) {
                // A child follows its class. A menu, a tooltip or a command bar that comes with its item has none.
                let is_child = pair[0].uuid().is_some();
                if is_child {
                    self.xml.open("ChildItems", &[]);
                }
                self.item(value, is_child)?;
                if is_child {
                    self.xml.close();
                }
            } else if is_event_list(value) {
                self.handlers.write_events(self.xml, value);
            } else if !is_navigator(value) {
                self.inside(value)?;
            }
        }
        Ok(())
    }

    fn item(&mut self, item: &Value, is_child: bool) -> Result<()> {
        let unknown = || Error::unknown_layout(format_args!("an item of {}", self.form), item[0].word());
        let family = item[0].number().and_then(family).ok_or_else(unknown)?;
        let (at, name) = (5..=7).find_map(|at| Some((at, item[at].text()?))).ok_or_else(unknown)?;
        let subtype = family.subtypes.iter().find(|(code, _)| item[at - 1].number() == Some(*code));
        let tag = match subtype.map_or(family.tag, |(_, tag)| tag) {
            "LabelDecoration" if !is_child => "ExtendedTooltip",
            tag => tag,
        };
        self.xml.open(tag, &[("name", &name), ("id", item[1][0].word())]);
        write_title(self.xml, &item[at + family.title_at]);
        if let Some(path) = family.path_at.and_then(|offset| self.paths.text(&item[at + offset])) {
            self.xml.leaf("DataPath", &path);
        }
        self.inside(item)?;
        self.xml.close();
        Ok(())
    }
}

/// A data path or a reference may begin like an item, but is short.
fn is_item(value: &Value) -> bool {
    value[1][1].word() == ITEM && !value[2].word().is_empty() && value.items().len() > 8
}

/// The platform's own group for a form's navigation, which a dump leaves out.
fn is_navigator(value: &Value) -> bool {
    value[1].items().len() == 1 && (value[6].is("Navigator") || value[7].is("Navigator"))
}
