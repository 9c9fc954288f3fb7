//! Descriptions of types, in EDT's names.

use gyrfalcon_dump::xml::Element;
use serde::{Deserialize, Serialize};

use crate::mentions::Mention;
use crate::texts::{either, trimmed, unprefixed};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Types {
    /// Sorted, each with its line.
    pub names: Vec<(String, u32)>,
    pub string: Option<StringQualifiers>,
    pub number: Option<NumberQualifiers>,
    pub date_fractions: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct StringQualifiers {
    pub length: u32,
    pub is_fixed: bool,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct NumberQualifiers {
    pub precision: u32,
    pub scale: u32,
    pub is_non_negative: bool,
}

impl Types {
    /// Reads a description at any depth below an element: extensions wrap theirs.
    pub fn read(description: Element) -> Self {
        let mut types = Self::default();
        for element in description.descendants() {
            let number = |names| either(element, names).and_then(|text| text.parse().ok()).unwrap_or(0);
            let is_set = |names| matches!(either(element, names), Some("true" | "Fixed" | "Nonnegative"));
            match element.name() {
                "Type" | "TypeSet" | "types" | "type" => {
                    types.names.extend(trimmed(element).map(|name| (type_name(name).to_owned(), element.line())))
                }
                "StringQualifiers" | "stringQualifiers" => {
                    types.string = Some(StringQualifiers {
                        length: number(&["Length", "length"]),
                        is_fixed: is_set(&["AllowedLength", "fixed"]),
                    });
                }
                "NumberQualifiers" | "numberQualifiers" => {
                    let precision = number(&["Digits", "precision"]);
                    let scale = number(&["FractionDigits", "scale"]);
                    types.number = Some(NumberQualifiers {
                        precision,
                        scale,
                        is_non_negative: is_set(&["AllowedSign", "nonNegative"]),
                    });
                }
                "DateFractions" | "dateFractions" => types.date_fractions = trimmed(element).map(str::to_owned),
                _ => {}
            }
        }
        types.tidied()
    }

    /// Types that the platform gives, at a line.
    pub fn of(names: impl IntoIterator<Item = impl Into<String>>, line: u32) -> Self {
        Self { names: names.into_iter().map(|name| (name.into(), line)).collect(), ..Self::default() }.tidied()
    }

    /// Sorts the names, and keeps qualifiers for just the types that are there.
    fn tidied(mut self) -> Self {
        self.names.sort();
        self.names.dedup_by(|(a, _), (b, _)| a == b);
        let has = |wanted| self.names.iter().any(|(name, _)| name == wanted);
        self.string = has("String").then(|| self.string.unwrap_or_default());
        self.number = has("Number").then(|| self.number.unwrap_or_default());
        self.date_fractions = has("Date").then(|| self.date_fractions.take().unwrap_or_else(|| "DateTime".to_owned()));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn with_lines(&self) -> impl Iterator<Item = (&str, u32)> {
        self.names.iter().map(|(name, line)| (name.as_str(), *line))
    }

    pub fn names(&self) -> Vec<String> {
        self.names.iter().map(|(name, _)| name.clone()).collect()
    }

    pub fn text(&self) -> Option<String> {
        (!self.is_empty()).then(|| self.with_lines().map(|(name, _)| name).collect::<Vec<_>>().join(", "))
    }

    /// The objects that the types come from.
    pub fn mentions(&self) -> impl Iterator<Item = Mention> {
        self.with_lines().filter_map(|(name, line)| Some(Mention::of(gyrfalcon_link::object_of_type(name)?, line)))
    }
}

fn type_name(written: &str) -> &str {
    match unprefixed(written) {
        "string" => "String",
        "decimal" => "Number",
        "dateTime" => "Date",
        "boolean" => "Boolean",
        "base64Binary" => "BinaryData",
        "ValueListType" => "ValueList",
        "AnyIBRef" => "AnyRef",
        "SettingsComposer" => "DataCompositionSettingsComposer",
        "mxl" | "SpreadSheetDocument" => "SpreadsheetDocument",
        name => name,
    }
}
