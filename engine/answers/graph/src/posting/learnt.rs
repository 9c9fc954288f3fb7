//! What has been learnt of methods for one question, kept for all later questions about the same generation.

use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use gyrfalcon_store::Result;

/// Lists by key. Postings share most of their code, so it stops growing after the first few documents.
pub(super) struct Learnt<K, T>(Mutex<HashMap<K, Arc<[T]>>>);

impl<K, T> Default for Learnt<K, T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, T> Learnt<K, T> {
    /// No lock is held while `find` runs, so two threads may both find the same list.
    pub fn get_or_find(&self, key: K, find: impl FnOnce() -> Result<Vec<T>>) -> Result<Arc<[T]>> {
        let lists = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lists().get(&key) {
            return Ok(known.clone());
        }
        let found = find()?.into();
        Ok(lists().entry(key).or_insert(found).clone())
    }
}
