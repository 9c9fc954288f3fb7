//! The callers of a method, whose names say what it is for.

use gyrfalcon_schema::{calls, methods};
use gyrfalcon_store::{Result, Row};

use super::presence::Presence;
use crate::collection::Collection;
use crate::find::ranked::Ranked;

#[derive(Default)]
pub(super) struct Callers {
    /// Rows of `calls`.
    pub calls: Vec<Row>,
    /// The calling methods' documents, each once.
    documents: Vec<u32>,
}

impl Callers {
    /// None for a method that is called everywhere: it serves every purpose, so its callers do not describe it.
    pub fn of(collection: &Collection, row: &Ranked) -> Result<Self> {
        let is_described = row.usage.places > 0.0 && !row.usage.is_everywhere();
        let Some((methods, method)) = row.method().filter(|_| is_described) else { return Ok(Self::default()) };
        let view = collection.snapshot.table(&calls::TABLE)?;
        let id = methods.number(method, methods::id)?.unwrap_or_default();
        let mut calls = Vec::new();
        let mut caller_ids = Vec::new();
        view.for_each_edge(calls::callee_id, &[id], calls::caller_id, |call, caller| {
            calls.push(call);
            caller_ids.extend(caller);
            Ok(())
        })?;
        caller_ids.sort_unstable();
        caller_ids.dedup();
        let mut documents = Vec::new();
        for id in caller_ids {
            documents.extend(methods.row(id)?.and_then(|caller| collection.document(methods, caller)));
        }
        Ok(Self { calls, documents })
    }

    pub fn documents(&self) -> impl Iterator<Item = u32> {
        self.documents.iter().copied()
    }

    /// From 0 to 1: the square root of the share of the callers that have a concept, so that a few count for much.
    pub fn support(&self, presence: &Presence, concept: usize) -> f32 {
        let has = |caller: &u32| presence.places(*caller).get(concept).is_some_and(|place| place.is_anywhere());
        (self.documents().filter(has).count() as f32 / self.documents.len().max(1) as f32).sqrt()
    }
}
