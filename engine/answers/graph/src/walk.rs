//! A breadth-first walk of the call graph that keeps the call by which it came to each place.

use std::cmp::Ordering;

use gyrfalcon_schema::calls;
use gyrfalcon_store::{ColumnId, Held, Interrupt, Result, Row, Snapshot, Value, View};

/// How many methods are expanded between looks at the clock.
pub(crate) const METHODS_PER_CHECK: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Callers,
    Callees,
}

/// A node of the call graph: code that can make calls.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Place {
    Method(u32),
    /// The statements after a module's methods. Nothing calls them.
    Body(u32),
}

/// A place, and the call by which the walk came to it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Step {
    pub place: Place,
    pub hop: u32,
    /// The method one hop nearer; `None` for a call whose target is gone.
    pub via: Option<u32>,
    pub call: Row,
    /// The calls between this place and all those one hop nearer.
    pub sites: u32,
}

pub(crate) struct Walk<'s> {
    calls: View<'s>,
    way: Way,
    methods: Marks,
    bodies: Marks,
    /// The methods of the last hop.
    frontier: Vec<u32>,
    hop: u32,
    /// Nearest first.
    steps: Vec<Step>,
    held: Held,
}

/// For each id, the number of its step, from 1. In pages, so that a short walk does not pay for a large index.
#[derive(Default)]
struct Marks(Vec<Option<Box<[u32; PAGE]>>>);

const PAGE: usize = 1024;
const UNSEEN: u32 = 0;
const START: u32 = u32::MAX;

impl Marks {
    fn get(&self, id: u32) -> u32 {
        self.0.get(id as usize / PAGE).and_then(Option::as_ref).map_or(UNSEEN, |page| page[id as usize % PAGE])
    }

    #[inline]
    fn slot(&mut self, id: u32) -> &mut u32 {
        let page = id as usize / PAGE;
        if page >= self.0.len() {
            self.0.resize(page + 1, None);
        }
        &mut self.0[page].get_or_insert_with(|| Box::new([UNSEEN; PAGE]))[id as usize % PAGE]
    }
}

impl Way {
    /// The columns of `calls` by which a walk leaves a method, and comes to the next.
    pub fn ends(self) -> (ColumnId, ColumnId) {
        if self == Self::Callers { (calls::callee_id, calls::caller_id) } else { (calls::caller_id, calls::callee_id) }
    }

    /// Where a call leads, given the method at its far end.
    #[inline]
    pub fn place(self, calls: View, call: Row, method: Option<u32>) -> Result<Option<Place>> {
        Ok(match (method, self) {
            (Some(method), _) => Some(Place::Method(method)),
            (None, Self::Callers) => Some(Place::Body(calls.number(call, calls::module_id)?.unwrap_or_default())),
            (None, Self::Callees) => None,
        })
    }
}

impl Place {
    pub fn method(self) -> Option<u32> {
        if let Self::Method(id) = self { Some(id) } else { None }
    }
}

impl Step {
    pub fn method(&self) -> Option<u32> {
        self.place.method()
    }
}

/// Whether a call is surer than another, or as sure and earlier in the dump. Ids play no part: updates reorder them.
fn is_better(calls: View, way: Way, call: Row, other: Row) -> Result<bool> {
    let compare = |column| -> Result<_> { Ok(calls.value(call, column)?.compare(&calls.value(other, column)?, false)) };
    // Row order is cheaper than comparing paths, and is the dump's order in two cases: in a fresh build, which writes
    // files in the order of their paths, and within one file. A walk to callers compares the calls of one method.
    let is_in_order = way == Way::Callers || calls.snapshot().generation() == 1 || compare(calls::file_id)?.is_eq();
    let is_earlier = if is_in_order { call < other } else { compare(calls::rel_path)?.is_lt() };
    if !is_earlier && calls.value(other, calls::confidence)? == Value::Real(1.0) {
        return Ok(false);
    }
    Ok(compare(calls::confidence)?.then(if is_earlier { Ordering::Greater } else { Ordering::Less }).is_gt())
}

impl<'s> Walk<'s> {
    pub fn new(snapshot: &'s Snapshot, way: Way, starts: &[u32]) -> Result<Self> {
        let mut methods = Marks::default();
        let bodies = Marks::default();
        starts.iter().for_each(|&id| *methods.slot(id) = START);
        let mut frontier = starts.to_vec();
        frontier.sort_unstable();
        frontier.dedup();
        let calls = snapshot.table(&calls::TABLE)?;
        Ok(Self { calls, way, methods, bodies, frontier, hop: 0, steps: Vec::new(), held: Held::default() })
    }

    /// Counts a call that has no target as one of the first hop. Only before the walk starts.
    pub fn add_broken_call(&mut self, call: Row) -> Result<()> {
        self.arrive(call, None, 1)
    }

    /// Walks until a depth, or until nothing is left.
    pub fn run(&mut self, depth: u32) -> Result<()> {
        while self.hop < depth && self.advance()? {}
        Ok(())
    }

    /// Walks one hop, and says whether that reached anything new.
    pub fn advance(&mut self) -> Result<bool> {
        let (near_end, _) = self.way.ends();
        let interrupt = Interrupt::current();
        let first = if self.hop == 0 { 0 } else { self.steps.len() };
        self.hop += 1;
        for chunk in std::mem::take(&mut self.frontier).chunks(METHODS_PER_CHECK) {
            interrupt.check()?;
            self.held.grow_to(size_of_val(&*self.steps))?;
            for &method in chunk {
                self.calls
                    .referring(near_end, method)
                    .try_for_each(|call| self.arrive(call?, Some(method), self.hop))?;
            }
        }
        // In the order of ids the adjacency lists are read front to back.
        self.frontier = self.steps[first..].iter().filter_map(Step::method).collect();
        self.frontier.sort_unstable();
        Ok(!self.frontier.is_empty())
    }

    #[inline]
    fn arrive(&mut self, call: Row, via: Option<u32>, hop: u32) -> Result<()> {
        let method = self.calls.number(call, self.way.ends().1)?;
        let Some(place) = self.way.place(self.calls, call, method)? else { return Ok(()) };
        let mark = match place {
            Place::Method(id) => self.methods.slot(id),
            Place::Body(id) => self.bodies.slot(id),
        };
        if *mark == UNSEEN {
            self.steps.push(Step { place, hop, via, call, sites: 1 });
            *mark = self.steps.len() as u32;
        } else if let Some(step) = self.steps.get_mut(*mark as usize - 1).filter(|step| step.hop == hop) {
            step.sites += 1;
            if is_better(self.calls, self.way, call, step.call)? {
                step.via = via;
                step.call = call;
            }
        }
        Ok(())
    }

    pub fn has_reached(&self, method: u32) -> bool {
        self.methods.get(method) != UNSEEN
    }

    /// The steps from a method back to a start. None for a start itself.
    pub fn trail(&self, method: u32) -> impl Iterator<Item = &Step> {
        let step_of = |method| self.step_to(Place::Method(method));
        std::iter::successors(step_of(method), move |step| step_of(step.via?))
    }

    /// The step to a place that has been reached and is no start.
    pub fn step_to(&self, place: Place) -> Option<&Step> {
        let mark = match place {
            Place::Method(id) => self.methods.get(id),
            Place::Body(id) => self.bodies.get(id),
        };
        self.steps.get(mark.checked_sub(1)? as usize)
    }
}
