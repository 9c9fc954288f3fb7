//! The place where code is being written: a module, and perhaps a cursor in a draft.

use gyrfalcon_bsl::tokens::tokens;
use gyrfalcon_bsl::{Outline, is_name_char, parse};
use gyrfalcon_code::{TypedCursor, at_cursor, locate, typed_at_cursor};
use gyrfalcon_dump::ModulePlace;
use gyrfalcon_link::{DeclarationIndex, Lookup, StoredDeclarations, code};
use gyrfalcon_schema::{RootKind, methods};
use gyrfalcon_store::{Error, Result, Snapshot};
use gyrfalcon_text::{decode, equal, fold};

const MAX_SOURCE_BYTES: usize = 8 << 20;
/// A method with no directive is compiled wherever its module is.
const PROBE: [&str; 2] = ["Procedure Probe()\n", "\nEndProcedure"];

pub(crate) struct Site<'a> {
    pub snapshot: &'a Snapshot,
    pub lookup: &'a Lookup<'a>,
    pub place: Option<ModulePlace>,
    /// `None` without a cursor, and inside a string or a comment.
    pub cursor: Option<TypedCursor>,
    /// Whether the code is known to be compiled there.
    pub on_client: bool,
    pub on_server: bool,
    /// Whether it is in a form's method that has no access to the form.
    pub lacks_context: bool,
    /// Whether the name at the cursor follows `Новый`.
    pub is_after_new: bool,
}

/// What a caller has said about the place.
pub(crate) struct Request {
    pub module: Option<String>,
    pub source: Option<String>,
    pub cursor: Option<String>,
}

impl Request {
    pub fn answer<T>(self, snapshot: &Snapshot, work: impl FnOnce(&Site) -> Result<T>) -> Result<T> {
        let source = self.source.unwrap_or_default();
        let draft = self.cursor.map(|cursor| draft(&source, cursor.trim())).transpose()?;
        let module = self.module.filter(|module| !module.trim().is_empty());
        let (place, root) = module.map(|module| locate(snapshot, &module)).transpose()?.unzip();
        let declaration_index = StoredDeclarations::new(snapshot)?;
        let lookup = Lookup::new(&declaration_index, root.unwrap_or_else(|| main_root(&declaration_index)));

        let cursor = draft.as_ref().and_then(|(text, at)| typed_at_cursor(&lookup, place.as_ref(), text, *at));
        // In a form or a command each method chooses its side, so the module alone says nothing.
        let whole = place.as_ref().filter(|place| !has_directives(place));
        let probed = whole.and_then(|place| at_cursor(&lookup, Some(place), &PROBE.concat(), PROBE[0].len()));
        // The resolver does not stop at a type's name, so the side is that of the keyword before it.
        let at_new =
            draft.as_ref().and_then(|(text, at)| at_cursor(&lookup, place.as_ref(), text, new_before(&text[..*at])?));
        let is_after_new = at_new.is_some();
        let known = at_new.as_ref().or(cursor.as_ref().map(|typed| &typed.cursor)).or(probed.as_ref());
        let on_client = known.and_then(|cursor| cursor.on_client) == Some(true);
        let on_server = known.and_then(|cursor| cursor.on_server) == Some(true);
        let lacks_context = draft.is_some_and(|(text, at)| is_in_contextless_method(&text, at));
        let answer = work(&Site {
            snapshot,
            lookup: &lookup,
            place,
            cursor,
            on_client,
            on_server,
            lacks_context,
            is_after_new,
        })?;
        declaration_index.finish().map(|()| answer)
    }
}

impl Site<'_> {
    /// Whether the module's first method, or else the index's, is written with English keywords.
    pub fn is_english(&self) -> Result<bool> {
        let view = self.snapshot.table(&methods::TABLE)?;
        let module = self.place.as_ref().and_then(|place| self.lookup.first::<code::Module>(&[&place.name]));
        let own = module.and_then(|module| view.referring(methods::module_id, module.id).next());
        let keyword = own.or_else(|| view.scan().next()).map(|row| view.text(row?, methods::keyword)).transpose()?;
        Ok(keyword.flatten().is_some_and(|keyword| keyword.is_ascii()))
    }
}

fn main_root(declaration_index: &StoredDeclarations) -> usize {
    declaration_index.roots().iter().position(|root| root.kind == RootKind::Configuration).unwrap_or(0)
}

pub(crate) fn has_directives(place: &ModulePlace) -> bool {
    matches!(place.module_type.as_str(), "FormModule" | "CommandModule")
}

pub(crate) fn is_contextless(directive: &str) -> bool {
    let directive = fold(directive);
    directive.ends_with("безконтекста") || directive.ends_with("nocontext")
}

/// The offset of `Новый`, if the name that is being typed follows it.
fn new_before(typed: &str) -> Option<usize> {
    let before = typed.trim_end_matches(is_name_char);
    let line_start = before.trim_end().rfind('\n').map_or(0, |at| at + 1);
    let last = tokens(before, line_start).last()?;
    ["Новый", "New"].iter().any(|keyword| equal(last.text, keyword)).then_some(last.offset)
}

fn is_in_contextless_method(text: &str, at: usize) -> bool {
    let syntax = parse(text);
    let last =
        Outline::new(&syntax, text).methods.into_iter().rfind(|method| method.header.span().start as usize <= at);
    last.is_some_and(|method| method.annotations.iter().any(|annotation| is_contextless(annotation.name)))
}

/// The source with LF line ends, and the cursor as a byte offset in it.
fn draft(source: &str, cursor: &str) -> Result<(String, usize)> {
    if source.len() > MAX_SOURCE_BYTES {
        let limit = MAX_SOURCE_BYTES >> 20;
        return Err(Error::refused(format!(
            "`source` is over the limit of {limit} MiB. Pass only the method being written"
        )));
    }
    let plain = |text: &str| decode(text.as_bytes()).map_err(|cause| Error::refused(format!("`source`: {cause}")));
    let text = plain(source)?;
    let at = match cursor.split_once(':') {
        Some((line, column)) => line.parse().ok().zip(column.parse().ok()).and_then(|place| at_line(&text, place)),
        None => cursor
            .parse()
            .ok()
            .and_then(|count| after(source, count))
            .and_then(|at| Some(plain(&source[..at]).ok()?.len())),
    };
    let refusal = || {
        let (characters, lines) = (source.chars().count(), text.split('\n').count());
        let shown: String = cursor.chars().take(40).collect();
        Error::refused(format!(
            "`cursor` {shown} is not in the source, which has {characters} characters in {lines} lines. \
             Pass a number from 0 to {characters}, or line:column"
        ))
    };
    let at = at.filter(|&at| text.is_char_boundary(at)).ok_or_else(refusal)?;
    Ok((text, at))
}

/// The offset after a number of characters.
fn after(text: &str, characters: usize) -> Option<usize> {
    text.char_indices().map(|(at, _)| at).chain([text.len()]).nth(characters)
}

fn at_line(text: &str, (line, column): (usize, usize)) -> Option<usize> {
    let start = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).nth(line.checked_sub(1)?)?;
    Some(start + after(text[start..].split('\n').next()?, column.checked_sub(1)?)?)
}
