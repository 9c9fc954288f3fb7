//! What the texts that a literal is a part of say about it.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use gyrfalcon_query::{FullAnalysis, Reference};

use super::spelling::Spelling;

/// What a run shows about a parameter. Of two runs of one literal, the later variant counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Setting {
    /// Only some ways to build the text name it. Such a way may never happen, if the literal is meant for another run.
    UnsetOnOnePath,
    Set,
    Unknown,
    Unset,
}

#[derive(Default)]
pub(super) struct Note {
    /// What its names are in the whole texts, by their places in its own value.
    pub references: BTreeMap<(usize, String), Reference>,
    /// The places of the names whose owners stay unknown in the whole texts. `None` if it is in no text that parsed.
    unresolved: Option<BTreeSet<usize>>,
    /// The most loops around a run of it.
    pub run_loop_depth: Option<u32>,
    /// By the key of the name.
    parameters: HashMap<u64, Setting>,
    pub is_rewritten: bool,
    /// Whether it goes into a property, as the text of a dynamic list does.
    pub is_stored: bool,
    /// Whether a run has shown that it does not parse.
    pub is_broken: bool,
}

impl Note {
    /// A literal's own analysis with what the whole texts add to it. `None` if they add nothing.
    pub fn complete(&self, own: &FullAnalysis) -> Option<FullAnalysis> {
        if self.references.is_empty() && self.unresolved.is_none() {
            return None;
        }
        let mut all = own.clone();
        let known: BTreeSet<_> = own.references.iter().map(|it| (it.span.start, &it.target, it.is_certain)).collect();
        let is_new = |it: &&Reference| !known.contains(&(it.span.start, &it.target, it.is_certain));
        all.references.extend(self.references.values().filter(is_new).cloned());
        if let Some(unresolved) = &self.unresolved {
            all.unresolved.retain(|span| unresolved.contains(&span.start));
            all.unknown_tables.retain(|span| unresolved.contains(&span.start));
        }
        Some(all)
    }

    /// Whether a parameter has a value when it runs, by the key of its name. `None` if that cannot be told.
    pub fn is_set(&self, parameter: u64) -> Option<bool> {
        match self.parameters.get(&parameter)? {
            Setting::Set => Some(true),
            Setting::Unknown => None,
            Setting::UnsetOnOnePath | Setting::Unset => Some(false),
        }
    }

    pub fn note_parameter(&mut self, key: u64, setting: Setting) {
        let known = self.parameters.entry(key).or_insert(setting);
        *known = setting.max(*known);
    }
}

/// By the literal's offset.
#[derive(Default)]
pub(super) struct Notes(pub BTreeMap<u32, Note>);

impl Notes {
    pub fn of(&mut self, literal: u32) -> &mut Note {
        self.0.entry(literal).or_default()
    }

    /// Gives a reference in a whole text to the literal where its name was written.
    pub fn add_reference(&mut self, text: &Spelling, reference: &Reference) {
        let Some(place) = text.place(reference.span.start) else { return };
        let own = Reference { span: place.at..place.at + reference.span.len(), ..reference.clone() };
        let known = self.of(place.literal).references.entry((place.at, own.target.clone())).or_insert(own);
        known.is_certain |= reference.is_certain;
    }

    /// Takes in what a whole text names, but for what it misses.
    pub fn add_text(&mut self, text: &Spelling, analysis: &FullAnalysis) {
        analysis
            .references
            .iter()
            .filter(|it| !it.is_missing)
            .for_each(|reference| self.add_reference(text, reference));
        if !analysis.problems.is_empty() {
            return;
        }
        for literal in text.literals() {
            self.of(literal).unresolved.get_or_insert_default();
        }
        for place in analysis.unresolved.iter().chain(&analysis.unknown_tables).filter_map(|it| text.place(it.start)) {
            self.of(place.literal).unresolved.get_or_insert_default().insert(place.at);
        }
    }
}
