//! Preprocessor lines.

use std::borrow::Cow;

use gyrfalcon_text::fold;

use crate::characters::{is_blank, split_name};

/// What a line that begins with `#` says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Directive<'a> {
    /// With the rest of the line: the condition and `Тогда`.
    If(&'a str),
    /// `#ИначеЕсли`, with the rest of the line.
    ElsIf(&'a str),
    /// `#Иначе`.
    Else,
    /// `#КонецЕсли`.
    EndIf,
    /// With the region's name.
    Region(&'a str),
    /// `#КонецОбласти`.
    EndRegion,
    /// `#Удаление`: an extension drops the lines below from its copy of a method.
    Delete,
    /// `#КонецУдаления`.
    EndDelete,
    /// `#Вставка`: an extension adds the lines below to its copy of a method.
    Insert,
    /// `#КонецВставки`.
    EndInsert,
    /// Any other word after `#`, such as OneScript's `#Использовать`.
    Other,
}

impl<'a> Directive<'a> {
    /// Reads a line, if it is a directive.
    pub fn parse(line: &'a str) -> Option<Self> {
        let (word, rest) = split_name(line.trim_start_matches(is_blank).strip_prefix('#')?);
        let rest = rest.split("//").next().unwrap_or_default().trim_matches(is_blank);
        Some(match fold(word).as_str() {
            "если" | "if" => Self::If(rest),
            "иначеесли" | "elsif" => Self::ElsIf(rest),
            "иначе" | "else" => Self::Else,
            "конецесли" | "endif" => Self::EndIf,
            "область" | "region" => Self::Region(split_name(rest).0),
            "конецобласти" | "endregion" => Self::EndRegion,
            "удаление" | "delete" => Self::Delete,
            "конецудаления" | "enddelete" => Self::EndDelete,
            "вставка" | "insert" => Self::Insert,
            "конецвставки" | "endinsert" => Self::EndInsert,
            _ => Self::Other,
        })
    }
}

/// Blanks the lines between `#Удаление` and `#КонецУдаления`, keeping every offset.
///
/// This comes before lexing, because those lines may hold half a statement or a closing quote.
pub fn without_deleted(text: &str) -> Cow<'_, str> {
    let mut out = String::new();
    let mut deleted_from = None;
    let mut seen = 0;
    for at in memchr::memchr_iter(b'#', text.as_bytes()) {
        if at < seen {
            continue;
        }
        let start = text[..at].rfind('\n').map_or(0, |above| above + 1);
        seen = text[at..].find('\n').map_or(text.len(), |length| at + length);
        match (Directive::parse(&text[start..seen]), deleted_from) {
            (Some(Directive::Delete), None) => deleted_from = Some(seen),
            (Some(Directive::EndDelete), Some(from)) => {
                out.push_str(&text[out.len()..from]);
                out.extend(text[from..start].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
                deleted_from = None;
            }
            _ => {}
        }
    }
    if out.is_empty() {
        return Cow::Borrowed(text);
    }
    out.push_str(&text[out.len()..]);
    Cow::Owned(out)
}
