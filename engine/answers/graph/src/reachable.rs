//! The places within some hops, without the calls that lead there. It is several times faster than a `Walk`.

use gyrfalcon_schema::calls;
use gyrfalcon_store::{Held, Interrupt, Result, Row, Snapshot};

use crate::walk::{METHODS_PER_CHECK, Place, Way};

/// Where a walk starts, and how far it goes.
pub(crate) struct Outset {
    pub way: Way,
    pub methods: Vec<u32>,
    /// Calls that have no target, and count as of the first hop.
    pub broken_calls: Vec<Row>,
    pub depth: u32,
}

/// The places at one distance, in the order in which they were met.
pub(crate) struct Ring {
    pub way: Way,
    pub hop: u32,
    pub places: Vec<Place>,
    _held: Held,
}

/// A set of places.
#[derive(Default)]
pub(crate) struct Seen {
    methods: Vec<u64>,
    bodies: Vec<u64>,
}

impl Seen {
    /// Whether it is new.
    #[inline]
    pub fn insert(&mut self, place: Place) -> bool {
        let (words, id) = match place {
            Place::Method(id) => (&mut self.methods, id as usize),
            Place::Body(id) => (&mut self.bodies, id as usize),
        };
        if id / 64 >= words.len() {
            words.resize(id / 64 + 1, 0);
        }
        let before = words[id / 64];
        words[id / 64] |= 1 << (id % 64);
        words[id / 64] != before
    }
}

/// Nearest first.
pub(crate) fn rings(snapshot: &Snapshot, outset: &Outset) -> Result<Vec<Ring>> {
    let calls = snapshot.table(&calls::TABLE)?;
    let way = outset.way;
    let interrupt = Interrupt::current();
    let (near_end, far_end) = way.ends();
    let mut seen = Seen::default();
    let mut rings = Vec::<Ring>::new();
    let mut frontier: Vec<u32> = outset.methods.iter().copied().filter(|&id| seen.insert(Place::Method(id))).collect();
    for hop in 1..=outset.depth {
        if let Some(last) = rings.last() {
            frontier = last.places.iter().filter_map(|place| place.method()).collect();
        }
        // In the order of ids the adjacency lists are read front to back.
        frontier.sort_unstable();
        let mut places = Vec::new();
        let mut arrive = |call, method| {
            places.extend(way.place(calls, call, method)?.filter(|&place| seen.insert(place)));
            Ok(())
        };
        for &call in outset.broken_calls.iter().filter(|_| hop == 1) {
            arrive(call, calls.number(call, far_end)?)?;
        }
        for chunk in frontier.chunks(METHODS_PER_CHECK) {
            interrupt.check()?;
            calls.for_each_edge(near_end, chunk, far_end, &mut arrive)?;
        }
        if places.is_empty() {
            break;
        }
        rings.push(Ring { way, hop, _held: Held::items(&places)?, places });
    }
    Ok(rings)
}
