//! The smaller parts of an object: modules, an exchange plan's content and report schemas.

use memchr::memmem;

use crate::braces::Value;
use crate::container::Container;
use crate::error::{Error, Result};
use crate::names::{Named, Names};
use crate::xml::Xml;

const BOM: &[u8] = b"\xef\xbb\xbf";

/// A module's text, from a container with `info` and `text`. A protected one stays a container, as it does in a dump.
pub(crate) fn module(bytes: Vec<u8>) -> Result<Vec<u8>> {
    let container = Container::parse(&bytes)?;
    let text = container.entry("text")?.unwrap_or_default();
    let info = container.entry("info")?.unwrap_or_default();
    let info = String::from_utf8_lossy(&info);
    let has_password = Value::parse(&info).is_ok_and(|info| info[3].text().is_some_and(|key| !key.is_empty()));
    let is_compiled_only = (text.is_empty() || *text == *BOM) && container.names().any(|name| name == "image");
    Ok(if has_password || is_compiled_only { bytes } else { text.into_owned() })
}

/// From `{version, count, object, auto-record…}`.
pub(crate) fn exchange_content(entry: &Value, owner: &Named, names: &Names) -> Result<Xml> {
    entry.expect_version(&[1, 2], format_args!("the content of {}", owner.full_name))?;
    let mut xml = Xml::default();
    xml.open("ExchangePlanContent", &[]);
    for [object, is_recorded] in entry.rest(2).as_chunks().0.iter().take(entry[1].number().unwrap_or_default()) {
        xml.open("Item", &[]);
        xml.leaf("Metadata", names.reference(object).unwrap_or_default());
        xml.leaf("AutoRecord", if is_recorded.word() == "1" { "Allow" } else { "Deny" });
        xml.close();
    }
    Ok(xml)
}

/// A report schema is XML after a short header. Its variants' settings follow as documents of their own.
pub(crate) fn schema(bytes: &[u8], owner: &Named) -> Result<Vec<u8>> {
    const OPENING: &[u8] = b"<dataCompositionSchema";
    let Some(start) = memmem::find(bytes, OPENING) else {
        return Err(Error::unknown_layout(format_args!("the report schema {}", owner.full_name), ""));
    };
    let rest = &bytes[start + OPENING.len()..];
    let inside = memmem::find(rest, b"</dataCompositionSchema>").map_or(&b">"[..], |end| &rest[..end]);
    Ok([b"<DataCompositionSchema", inside, b"</DataCompositionSchema>"].concat())
}
