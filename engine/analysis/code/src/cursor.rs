//! What can be written at a cursor in half-typed code.

use gyrfalcon_bsl::is_name_char;
use gyrfalcon_bsl::tokens::{Class, tokens};
use gyrfalcon_bsl::{Outline, parse};
use gyrfalcon_diagnostics::syntax::Nesting;
use gyrfalcon_dump::ModulePlace;
use gyrfalcon_link::Lookup;

use crate::environments::Environments;
use crate::locate::unplaced;
use crate::receiver;
use crate::report::{Notice, Sink, Site};
use crate::scope::Scope;
use crate::source::Source;
use crate::summary::Summaries;
use crate::types::{Type, Variant};

#[derive(Debug, Clone, Default)]
pub struct Cursor {
    /// The part of a name that is already typed.
    pub prefix: String,
    /// What stands before the dot, if there is one.
    pub receiver: Option<receiver::Type>,
    /// Parameters, local variables and the module's variables.
    pub variables: Vec<String>,
    /// The methods of the source.
    pub methods: Vec<String>,
    pub on_client: Option<bool>,
    pub on_server: Option<bool>,
}

/// A cursor, with all that inference knows of what stands before its dot.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct TypedCursor {
    pub cursor: Cursor,
    /// `None` if there is no dot.
    pub receiver_type: Option<Type>,
    /// The receiver's keys or columns, each with its type in words if that is known.
    pub fields: Vec<(String, Option<String>)>,
}

struct Probe<'a> {
    scope: &'a Scope<'a>,
    found: TypedCursor,
}

/// `None` if the byte offset is out of range, or inside a string or a comment. The source's lines end in LF.
pub fn at_cursor(lookup: &Lookup, place: Option<&ModulePlace>, source: &str, cursor: usize) -> Option<Cursor> {
    typed_at_cursor(lookup, place, source, cursor).map(|found| found.cursor)
}

/// Like [`at_cursor`], with the receiver's whole type.
pub fn typed_at_cursor(
    lookup: &Lookup,
    place: Option<&ModulePlace>,
    source: &str,
    cursor: usize,
) -> Option<TypedCursor> {
    let typed = source.get(..cursor)?;
    let before = typed.trim_end_matches(is_name_char);
    let syntax = parse(source);
    let methods = Outline::new(&syntax, source).methods;
    let next = methods.partition_point(|method| (method.span().start as usize) <= before.len());
    let from = methods[..next].last().map_or(0, |method| method.span().start as usize);
    let last = tokens(typed, from).last();
    if last
        .is_some_and(|it| matches!(it.class, Class::Comment | Class::Unclosed) && it.offset + it.text.len() == cursor)
    {
        return None;
    }
    // A call is both a statement and a value, so it completes any beginning.
    let below = methods.get(next).and_then(|method| source.get(method.span().start as usize..)).unwrap_or_default();
    let text = format!("{before}_(){}\n{below}", Nesting::closers(before, from));
    let syntax = parse(&text);
    let unplaced = unplaced();
    let repaired = Source::new(place.unwrap_or(&unplaced), &text, &syntax);
    let summaries = Summaries::of(&repaired);
    let mut scope = Scope::new(&repaired, &summaries, lookup, &[]);
    scope.is_fragment = place.is_some();
    let cursor = Cursor {
        prefix: typed[before.len()..].to_owned(),
        variables: repaired.variables().into_iter().map(|(name, _)| name.to_owned()).collect(),
        methods: methods.iter().map(|method| method.name.to_owned()).collect(),
        ..Cursor::default()
    };
    let receiver_type = before.trim_end().ends_with('.').then_some(Type::UNKNOWN);
    let mut probe = Probe { scope: &scope, found: TypedCursor { cursor, receiver_type, fields: Vec::new() } };
    crate::walk::walk(&scope, &mut probe, Some(before.len() as u32));
    probe.found.cursor.receiver = probe.found.receiver_type.as_ref().map(Into::into);
    Some(probe.found)
}

impl Sink for Probe<'_> {
    fn notice(&mut self, site: Site, notice: Notice) {
        if let Notice::Probe { receiver, variables } = notice {
            let own =
                |each: &Variant| if *each == Variant::This { &self.scope.this } else { each.plain() }.clone().into();
            self.found.receiver_type = receiver.map(|value| value.map(own));
            self.found.fields = receiver.map(|value| self.scope.described_fields(value)).unwrap_or_default();
            self.found.cursor.variables.splice(..0, variables.iter().map(|&name| name.to_owned()));
            (self.found.cursor.on_client, self.found.cursor.on_server) =
                (site.environments.map(Environments::on_client), site.environments.map(Environments::on_server));
        }
    }
}
