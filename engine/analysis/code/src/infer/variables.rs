//! A method's variables, and what each holds on the path that is being followed.

use foldhash::HashMap;

use crate::platform::Word;
use crate::types::Type;

#[derive(Clone, PartialEq)]
pub(super) struct Held {
    pub value: Type,
    /// The time of the oldest assignment that may have given the value. Time counts assignments.
    pub since: u32,
}

/// What one branch left in the variables that it changed, by slot.
pub(super) type Changes = Vec<(usize, Held)>;

#[derive(Default)]
pub(super) struct Variables<'a> {
    slots: HashMap<u64, usize>,
    pub names: Vec<&'a str>,
    /// Where each is declared or first assigned.
    pub offsets: Vec<u32>,
    held: Vec<Held>,
    /// Each change, with what it replaced.
    trail: Vec<(usize, Held)>,
    pub time: u32,
}

impl<'a> Variables<'a> {
    /// The variable that a name at this offset means. Above its first assignment there is none, even in a loop.
    pub fn slot(&self, word: Word, offset: u32) -> Option<usize> {
        self.slots.get(&word.key).copied().filter(|&slot| self.offsets[slot] <= offset)
    }

    pub fn held(&self, slot: usize) -> &Held {
        &self.held[slot]
    }

    /// Makes a variable that holds a value on every path so far. One that exists stays as it is.
    pub fn declare(&mut self, word: Word<'a>, offset: u32, value: Type) -> usize {
        *self.slots.entry(word.key).or_insert_with(|| {
            self.names.push(word.text);
            self.offsets.push(offset);
            self.held.push(Held { value, since: 0 });
            self.held.len() - 1
        })
    }

    pub fn assign(&mut self, slot: usize, value: Type) {
        self.time += 1;
        self.put(slot, Held { value, since: self.time });
    }

    /// Changes what is known of the value that a variable already holds.
    pub fn revise(&mut self, slot: usize, value: Type) {
        self.put(slot, Held { value, since: self.held[slot].since });
    }

    fn put(&mut self, slot: usize, held: Held) {
        if self.held[slot] != held {
            self.trail.push((slot, std::mem::replace(&mut self.held[slot], held)));
        }
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// What has changed since a mark.
    pub fn changes(&self, mark: usize) -> Changes {
        let mut slots: Vec<usize> = self.trail[mark..].iter().map(|(slot, _)| *slot).collect();
        slots.sort_unstable();
        slots.dedup();
        slots.into_iter().map(|slot| (slot, self.held[slot].clone())).collect()
    }

    /// Takes back what was done since a mark.
    pub fn undo(&mut self, mark: usize) {
        for (slot, old) in self.trail.drain(mark..).rev() {
            self.held[slot] = old;
        }
    }

    /// Goes on from the end of any one of the branches.
    pub fn join(&mut self, branches: Vec<Changes>) {
        let count = branches.len();
        let mut all: Changes = branches.into_iter().flatten().collect();
        all.sort_by_key(|(slot, _)| *slot);
        for changes in all.chunk_by(|a, b| a.0 == b.0) {
            let slot = changes[0].0;
            let untouched = (changes.len() < count).then(|| self.held[slot].clone());
            let meet = |a: Held, b: Held| Held { value: a.value.merge(b.value), since: a.since.min(b.since) };
            if let Some(met) = untouched.into_iter().chain(changes.iter().map(|(_, held)| held.clone())).reduce(meet) {
                self.put(slot, met);
            }
        }
    }
}
