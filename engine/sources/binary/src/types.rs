//! Descriptions of types: `{"Pattern", {"S",10,1}, {"#",type id}…}`.

use crate::braces::Value;
use crate::names::Names;
use crate::omission::Omission;
use crate::xml::Xml;

/// Stands for a type that cannot be named, so that the other types are not taken for all that there are.
const UNKNOWN: &str = "UnknownType";

/// `subject` is the full name of what has the types.
pub(crate) fn write(xml: &mut Xml, tag: &'static str, pattern: &Value, names: &Names, subject: &str) {
    if pattern.rest(1).is_empty() {
        return;
    }
    xml.open(tag, &[]);
    for each in pattern.rest(1) {
        match each[0].text().as_deref().unwrap_or_default() {
            "B" => xml.leaf("Type", "boolean"),
            "L" => xml.leaf("Type", "Null"),
            "R" => xml.leaf("Type", "base64Binary"),
            "S" => {
                let allowed = if each[2].word() == "0" { "Fixed" } else { "Variable" };
                qualified(xml, "string", "StringQualifiers", &[("Length", each[1].word()), ("AllowedLength", allowed)]);
            }
            "N" => {
                let sign = if each[3].word() == "1" { "Nonnegative" } else { "Any" };
                let digits = [("Digits", each[1].word()), ("FractionDigits", each[2].word()), ("AllowedSign", sign)];
                qualified(xml, "decimal", "NumberQualifiers", &digits);
            }
            "D" => {
                let fractions = match each[1].text().as_deref() {
                    Some("D") => "Date",
                    Some("T") => "Time",
                    _ => "DateTime",
                };
                qualified(xml, "dateTime", "DateQualifiers", &[("DateFractions", fractions)]);
            }
            code => match names.type_name(&each[1]) {
                Some(name) => xml.leaf("Type", &name),
                None => {
                    xml.leaf("Type", UNKNOWN);
                    let id = format!("{code} {}", each[1].word());
                    xml.omit(Omission::new(
                        subject,
                        format!("the type {id:.40} is not known, and is shown as {UNKNOWN}"),
                    ));
                }
            },
        }
    }
    xml.close();
}

fn qualified(xml: &mut Xml, name: &str, tag: &'static str, qualifiers: &[(&str, &str)]) {
    xml.leaf("Type", name);
    xml.open(tag, &[]);
    qualifiers.iter().for_each(|(qualifier, value)| xml.leaf(qualifier, value));
    xml.close();
}
