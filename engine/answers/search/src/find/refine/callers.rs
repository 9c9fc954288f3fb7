//! The callers of a method, whose names say what it is for.

use gyrfalcon_schema::{calls, methods};
use gyrfalcon_store::{Result, Row};

use super::presence::Presence;
use crate::collection::Collection;
use crate::find::ranked::Ranked;

/// A method with more calls serves every purpose, so its callers do not describe it.
const MOST_CALLS: usize = 200;

#[derive(Default)]
pub(super) struct Callers {
    /// Rows of `calls`.
    pub calls: Vec<Row>,
    /// The calling methods' documents, each once.
    documents: Vec<u32>,
}

impl Callers {
    /// All of them or none, because an update changes which come first.
    pub fn of(collection: &Collection, row: &Ranked) -> Result<Self> {
        let Some((methods, method)) = row.method() else { return Ok(Self::default()) };
        let view = collection.snapshot.table(&calls::TABLE)?;
        let id = methods.number(method, methods::id)?.unwrap_or_default();
        let calls = view.referring(calls::callee_id, id).take(MOST_CALLS + 1).collect::<Result<Vec<_>>>()?;
        if calls.len() > MOST_CALLS {
            return Ok(Self::default());
        }
        let mut documents = Vec::new();
        for &call in &calls {
            let caller = view.follow(call, calls::caller_id)?;
            documents.extend(caller.and_then(|(methods, caller)| collection.document(methods, caller)));
        }
        documents.sort_unstable();
        documents.dedup();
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
