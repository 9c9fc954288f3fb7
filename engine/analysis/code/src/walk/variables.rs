//! A method's variables, and what each holds on the path that is being walked.

use foldhash::HashMap;

use crate::platform::Word;
use crate::value::Value;

/// What one branch left in the variables that it changed, by slot.
pub(super) type Changes = Vec<(usize, Value)>;

#[derive(Default)]
pub(super) struct Variables<'a> {
    slots: HashMap<u64, usize>,
    pub names: Vec<&'a str>,
    values: Vec<Value>,
    /// Each change, with the value before it.
    trail: Vec<(usize, Value)>,
}

impl<'a> Variables<'a> {
    pub fn clear(&mut self) {
        self.slots.clear();
        self.names.clear();
        self.values.clear();
        self.trail.clear();
    }

    pub fn get(&self, word: Word) -> Option<&Value> {
        self.slots.get(&word.key).map(|&slot| &self.values[slot])
    }

    /// Makes a variable that holds a value on every path so far. One that exists stays as it is.
    pub fn declare(&mut self, word: Word<'a>, value: Value) -> usize {
        *self.slots.entry(word.key).or_insert_with(|| {
            self.names.push(word.text);
            self.values.push(value);
            self.values.len() - 1
        })
    }

    pub fn set(&mut self, word: Word<'a>, value: Value) {
        let slot = self.declare(word, Value::Nothing);
        self.put(slot, value);
    }

    fn put(&mut self, slot: usize, value: Value) {
        if self.values[slot] != value {
            self.trail.push((slot, std::mem::replace(&mut self.values[slot], value)));
        }
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// Takes back what was done since a mark.
    pub fn undo(&mut self, mark: usize) -> Changes {
        let undone = self.trail.drain(mark..).rev();
        let mut changes: Changes =
            undone.map(|(slot, old)| (slot, std::mem::replace(&mut self.values[slot], old))).collect();
        changes.sort_by_key(|(slot, _)| *slot);
        changes.dedup_by_key(|(slot, _)| *slot);
        changes
    }

    /// Goes on from the end of any one of the branches.
    pub fn join(&mut self, branches: Vec<Changes>) {
        let count = branches.len();
        let mut all: Changes = branches.into_iter().flatten().collect();
        all.sort_by_key(|(slot, _)| *slot);
        for changes in all.chunk_by(|a, b| a.0 == b.0) {
            let slot = changes[0].0;
            let untouched = if changes.len() < count { self.values[slot].clone() } else { Value::Nothing };
            self.put(slot, changes.iter().map(|(_, value)| value.clone()).fold(untouched, Value::merge));
        }
    }
}
