//! What an ordinary form says besides its code: its attributes, its controls and the handlers that they have.
//!
//! The layout is a list in braces whose format is not published. It is mostly sizes and pictures, so the few records
//! that matter are searched for, and the rest is never parsed.

use base64::prelude::{BASE64_STANDARD, Engine};
use memchr::memmem;
use serde::{Deserialize, Serialize};

/// The type of a value that names a procedure of the form's module.
const ACTION: &[u8] = b",e1692cc2-605b-4535-84dd-28440238746c,";
/// How the record with a control's name begins. It follows the control's handlers.
const CONTROL: &[u8] = b"{14,\"";
/// How a block of encoded bytes begins.
const BLOCK: &[u8] = b"{#base64:";
/// An encoded byte-order mark. It tells a nested layout, such as the editor of a table's column, from a picture.
const NESTED_LAYOUT: &[u8] = b"77u/";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Layout {
    /// `None` if their list was not recognised.
    pub attributes: Option<Vec<Attribute>>,
    pub controls: Vec<String>,
    /// The fields and tabular sections that controls show, each as its [`short_id`].
    pub shown: Vec<u32>,
    /// The same for the columns of its tables.
    pub columns: Vec<u32>,
    pub bindings: Vec<Binding>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Attribute {
    pub name: String,
    /// The id of its type, if it has just one and that is not primitive.
    pub type_id: Option<String>,
    pub is_main: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Binding {
    pub handler: String,
    /// The event's number; `None` for a button of a command bar.
    pub event: Option<u32>,
    /// An index into the controls; `None` for the form itself, and where the control is in doubt.
    pub control: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Token<'b> {
    Open,
    Close,
    /// What lies between quotes.
    Text(&'b [u8]),
    Word(&'b [u8]),
}

use Token::{Close, Open, Text, Word};

impl Layout {
    pub fn read(bytes: &[u8]) -> Self {
        let control = |at: usize| match tokens(&bytes[at..]).take(4).collect::<Vec<_>>()[..] {
            [_, _, Text(name), Word(_)] => Some((at, text(name))),
            _ => None,
        };
        let (offsets, controls): (Vec<_>, Vec<_>) = memmem::find_iter(bytes, CONTROL).filter_map(control).unzip();
        let bind = |Action { offset, event, handler }| {
            let next = offsets.partition_point(|&control| control < offset);
            // The form's own panel has event 0, and no name.
            let is_named = next < offsets.len() && (next > 0 || event != Some(0));
            Binding { handler, event, control: is_named.then_some(next) }
        };
        let bindings = actions(bytes).into_iter().map(bind).collect();
        let after_controls: Vec<_> = tokens(&bytes[offsets.last().copied().unwrap_or_default()..]).collect();
        let shown = after_controls.windows(4).filter_map(field).collect();
        let columns = memmem::find_iter(bytes, b"{0,").filter_map(|at| column(&bytes[at..])).collect();
        Self { attributes: attributes(&after_controls), controls, shown, columns, bindings }
    }
}

fn field(tokens: &[Token]) -> Option<u32> {
    let [Open, Word(b"0"), Word(uuid), Close] = *tokens else { return None };
    short_id(str::from_utf8(uuid).ok()?)
}

/// A column's record ends with three fields: its own, and those of its flag and its picture, which are mostly `{-1}`.
fn column(bytes: &[u8]) -> Option<u32> {
    const FIELD_LEN: usize = "{0,".len() + 36 + "}".len();
    const ENOUGH: usize = 2 * FIELD_LEN;
    let tokens: Vec<_> = tokens(bytes.get(..ENOUGH).filter(|it| it[FIELD_LEN - 1] == b'}')?).take(6).collect();
    let [ref own @ .., Open, Word(b"-1" | b"0")] = tokens[..] else { return None };
    field(own)
}

/// As much of a UUID as tells the fields of one object apart.
pub fn short_id(uuid: &str) -> Option<u32> {
    u32::from_str_radix(uuid.split_once('-')?.0, 16).ok().filter(|id| *id != 0)
}

/// A handler's name, before it is known whose it is.
struct Action {
    /// Where it stands, or the outermost block that holds it.
    offset: usize,
    event: Option<u32>,
    handler: String,
}

/// Those of a layout and of the layouts nested in it.
fn actions(bytes: &[u8]) -> Vec<Action> {
    let mut all: Vec<_> = memmem::find_iter(bytes, ACTION).filter_map(|at| action(bytes, at)).collect();
    for offset in memmem::find_iter(bytes, BLOCK) {
        if let Some(nested) = nested_layout(&bytes[offset + BLOCK.len()..]) {
            all.extend(actions(&nested).into_iter().map(|action| Action { offset, ..action }));
        }
    }
    all
}

fn nested_layout(block: &[u8]) -> Option<Vec<u8>> {
    let end = block.starts_with(NESTED_LAYOUT).then(|| memchr::memchr2(b'{', b'}', block))??;
    let encoded: Vec<u8> = block[..end].iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    BASE64_STANDARD.decode(encoded).ok()
}

/// An event is `{number, ACTION, {3, "Handler", …}}`. A button has other things before the type.
fn action(bytes: &[u8], offset: usize) -> Option<Action> {
    let [Open, Word(_), Text(handler)] = tokens(&bytes[offset + ACTION.len()..]).take(3).collect::<Vec<_>>()[..] else {
        return None;
    };
    let start = bytes[..offset].iter().rposition(|byte| !byte.is_ascii_digit())?;
    let event = number(&bytes[start + 1..offset]).filter(|_| bytes[start] == b'{');
    (!handler.is_empty()).then(|| Action { offset, event, handler: text(handler) })
}

/// The list is `{{main id}, n, {count, {{id}, flags…, "Name", {"Pattern", types…}}…}…}`.
fn attributes(tokens: &[Token]) -> Option<Vec<Attribute>> {
    (0..tokens.len()).find_map(|at| {
        let [Open, Open, Word(main), Close, Word(_), Open, Word(count), ref rest @ ..] = tokens[at..] else {
            return None;
        };
        let mut found = Vec::new();
        let mut rest = rest;
        for _ in 0..number(count)? {
            let (record, after) = rest.split_at(list_len(rest)?);
            found.push(attribute(record, main)?);
            rest = after;
        }
        matches!(rest, [Close, Open, ..]).then_some(found)
    })
}

fn attribute(record: &[Token], main: &[u8]) -> Option<Attribute> {
    let [Open, Open, Word(id), Close, ref rest @ ..] = *record else { return None };
    let flags = rest.iter().take_while(|token| matches!(token, Word(_))).count();
    let [Text(name), Open, Text(b"Pattern"), ref types @ ..] = rest[flags..] else { return None };
    let type_id = if let [Open, Text(b"#"), Word(id), Close, Close, ..] = *types { Some(text(id)) } else { None };
    Some(Attribute { name: text(name), type_id, is_main: id == main })
}

/// The length of the short list that the tokens begin with.
fn list_len(tokens: &[Token]) -> Option<usize> {
    const LONGEST: usize = 1 << 14;
    let mut depth = 0;
    let is_end = |token: &Token| {
        depth += i32::from(*token == Open) - i32::from(*token == Close);
        depth <= 0
    };
    tokens.iter().take(LONGEST).position(is_end).map(|last| last + 1)
}

fn tokens(mut rest: &[u8]) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        rest = &rest[rest.iter().position(|byte| *byte != b',' && !byte.is_ascii_whitespace())?..];
        let (token, len) = match rest[0] {
            b'{' => (Open, 1),
            b'}' => (Close, 1),
            b'"' => memchr::memchr(b'"', &rest[1..]).map(|len| (Text(&rest[1..=len]), len + 2))?,
            _ => memchr::memchr2(b',', b'}', rest).map(|len| (Word(&rest[..len]), len))?,
        };
        rest = &rest[len..];
        Some(token)
    })
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn number(digits: &[u8]) -> Option<u32> {
    str::from_utf8(digits).ok()?.parse().ok()
}
