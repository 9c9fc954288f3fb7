//! Rows whose whole name is the phrase: exactly, in another spelling, with a typo, or unfinished.

use fst::{IntoStreamer, Streamer};
use gyrfalcon_navigate::{Edits, Thing, resolve};
use gyrfalcon_schema::{metadata, methods, modules, symbols};
use gyrfalcon_store::{ColumnId, Result, Row, View};
use gyrfalcon_text::fold;

use super::kind::Kind;
use crate::collection::Collection;
use crate::words::{other_layout, plain};

const LONGEST_NAME: usize = 200;
const MOST_COMPLETIONS: usize = 50;

/// Closest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Naming {
    Exact,
    /// But for `ё`, the keyboard layout, or what comes before the last dot.
    Spelling,
    Typo(u8),
    Prefix,
}

impl Naming {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Exact => "exact name",
            Self::Spelling => "spelling",
            Self::Typo(_) => "typo",
            Self::Prefix => "prefix",
        }
    }

    pub fn closeness(self) -> f32 {
        match self {
            Self::Exact | Self::Spelling => 1.0,
            Self::Typo(edits) => 1.0 - 0.1 * f32::from(edits),
            Self::Prefix => 0.6,
        }
    }

    /// What is added to the score. Relevance is under 4, so an exact name always beats a spelling, and that a typo.
    pub fn bonus(self) -> f32 {
        match self {
            Self::Exact => 10.0,
            Self::Spelling => 6.0,
            Self::Typo(edits) => 2.5 - 0.5 * f32::from(edits),
            Self::Prefix => 0.7,
        }
    }
}

/// The documents of a kind that the phrase names, ascending.
pub(super) fn named(
    collection: &Collection,
    text: &str,
    kind: Kind,
    is_known_word: bool,
) -> Result<Vec<(u32, Naming)>> {
    let letters = text.chars().count();
    if letters > LONGEST_NAME {
        return Ok(Vec::new());
    }
    let mut search = Search { collection, kind, found: Vec::new() };
    let name = text.trim_matches(['"', '\'', '`', '«', '»']).trim_end_matches("()");
    search.exact(name, Naming::Exact)?;
    let is_exact = !search.found.is_empty();
    if !(name.contains(char::is_whitespace) || is_exact && name.contains('.')) {
        let swapped = other_layout(text);
        if !is_exact && !is_known_word {
            search.exact(&swapped, Naming::Spelling)?;
        }
        let own_names = [name, &swapped].map(|name| name.rsplit(['.', ':']).next().unwrap_or_default());
        let own_names = &own_names[..if is_exact || is_known_word { 1 } else { 2 }];
        search.near(own_names, 0)?;
        for (edits, least_letters) in [(1, 5), (2, 10), (3, 22)] {
            if search.found.is_empty()
                && !is_known_word
                && own_names.iter().any(|own| own.chars().count() >= least_letters)
            {
                search.near(own_names, edits)?;
            }
        }
        if !is_known_word && own_names[0].chars().count() >= 3 {
            search.completions(&fold(own_names[0]))?;
        }
    }
    search.found.sort_unstable();
    search.found.dedup_by_key(|(document, _)| *document);
    Ok(search.found)
}

struct Search<'c> {
    collection: &'c Collection<'c>,
    kind: Kind,
    found: Vec<(u32, Naming)>,
}

impl<'c> Search<'c> {
    fn add(&mut self, view: View, rows: impl IntoIterator<Item = Result<Row>>, naming: Naming) -> Result<()> {
        for row in rows {
            if let Some(document) = self.collection.document(view, row?)
                && self.kind.has(self.collection.stats(document)?.document_kind)
            {
                self.found.push((document, naming));
            }
        }
        Ok(())
    }

    fn things(&self) -> &'static [Thing] {
        match self.kind {
            Kind::Any => &Thing::ALL,
            Kind::Object => &[Thing::Object],
            Kind::Module => &[Thing::Module],
            Kind::Method | Kind::Code => &[Thing::Method],
            Kind::Symbol => &[],
        }
    }

    fn exact(&mut self, name: &str, naming: Naming) -> Result<()> {
        let snapshot = self.collection.snapshot;
        let is_qualified = name.contains(['.', '/', '\\', ':']);
        for &thing in self.things().iter().filter(|_| is_qualified) {
            self.add(snapshot.table(thing.table())?, resolve(snapshot, thing, name)?.into_iter().map(Ok), naming)?;
        }
        let symbols = snapshot.table(&symbols::TABLE)?;
        self.add(symbols, symbols.find(symbols::full_name, name.replace("::", "."))?, naming)?;
        self.name_maps()?.into_iter().try_for_each(|(view, column)| self.with_name(view, column, name, naming))
    }

    /// The columns whose FSTs have the names of this kind. A common module is named as its object is.
    fn name_maps(&self) -> Result<Vec<(View<'c>, ColumnId)>> {
        let has = |thing| self.things().contains(&thing);
        let columns = [
            (has(Thing::Object) || has(Thing::Module), &metadata::TABLE, metadata::name),
            (has(Thing::Method), &methods::TABLE, methods::name),
            (self.kind != Kind::Module, &symbols::TABLE, symbols::name),
        ];
        let wanted = columns.into_iter().filter(|(is_wanted, ..)| *is_wanted);
        wanted.map(|(_, table, column)| Ok((self.collection.snapshot.table(table)?, column))).collect()
    }

    fn with_name(&mut self, view: View, column: ColumnId, name: &str, naming: Naming) -> Result<()> {
        self.add(view, view.find(column, name)?, naming)?;
        if std::ptr::eq(view.table(), &metadata::TABLE) {
            let modules = view.snapshot().table(&modules::TABLE)?;
            self.add(modules, modules.find(modules::name, name)?, naming)?;
        }
        Ok(())
    }

    fn near(&mut self, names: &[&str], most_edits: u8) -> Result<()> {
        for (view, column) in self.name_maps()? {
            for map in view.name_maps(column) {
                let map = map?;
                let long_enough = names.iter().filter(|name| name.chars().count() > 4 * usize::from(most_edits));
                for wanted in long_enough {
                    let edits = Edits::new(&plain(wanted), most_edits.into()).ignoring_yo();
                    for (name, edits) in edits.keys_of(map.as_fst()) {
                        let naming = if edits == 0 { Naming::Spelling } else { Naming::Typo(edits as u8) };
                        self.with_name(view, column, &name, naming)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn completions(&mut self, prefix: &str) -> Result<()> {
        for (view, column) in self.name_maps()? {
            let mut names = Vec::new();
            for map in view.name_maps(column) {
                let map = map?;
                let mut keys = map.range().ge(prefix).into_stream();
                let enough = names.len() + MOST_COMPLETIONS;
                while names.len() < enough
                    && let Some((key, _)) = keys.next().filter(|(key, _)| key.starts_with(prefix.as_bytes()))
                {
                    let name = String::from_utf8_lossy(key).into_owned();
                    // A name map also has the names of removed rows.
                    if view.find(column, name.as_str())?.next().is_some() {
                        names.push(name);
                    }
                }
            }
            names.sort_unstable();
            names.dedup();
            names
                .iter()
                .take(MOST_COMPLETIONS)
                .try_for_each(|name| self.with_name(view, column, name, Naming::Prefix))?;
        }
        Ok(())
    }
}
