//! The walk from one document's handlers. Sure calls are tried first, however long a way they make.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use gyrfalcon_schema::calls;
use gyrfalcon_store::{Interrupt, Result};

use super::body::Code;
use super::dispatch::{Dispatch, Reason};
use super::facts::Facts;
use super::learnt::Learnt;
use super::lists::Posted;
use super::loaders::Spot;
use super::stand_ins::STAND_IN;

/// In a large application nearly everything reaches everything by some long way, such as the reposting of other documents.
pub(super) const LONGEST_PATH: usize = 10;
/// Farther from the handler, a computed manager is seldom that of the document which is posted.
const FARTHEST_DISPATCH: usize = 5;
/// How many calls down a computed module is taken to be handed.
const HANDED_DOWN: usize = 2;
/// The least confidence of a sure call.
pub(super) const SURE: f64 = 0.8;

/// How `calls.reason` begins for a method that runs apart from its caller.
const DETACHED: [&str; 2] = ["a background job", UPDATE_HANDLER];
pub(super) const UPDATE_HANDLER: &str = "an update handler";

#[derive(Clone, Copy)]
struct Edge {
    callee: u32,
    line: u32,
    confidence: f64,
    is_detached: bool,
    reason: Option<Reason>,
}

/// A method, and the call by which the walk came to it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub method: u32,
    pub hop: usize,
    /// That of the least sure call on the way.
    pub confidence: f64,
    /// Whether the way passes through the start of a background job.
    pub is_detached: bool,
    /// Why the least sure computed call on the way leads where it does.
    pub reason: Option<Reason>,
    /// The step before, and the line of the call in it.
    from: Option<(usize, u32)>,
}

impl Step {
    pub fn is_sure(&self) -> bool {
        self.confidence >= SURE && !self.is_detached
    }

    /// The same step, if it also needs a computed name to mean what it is taken to.
    pub fn resting_on(self, reason: Reason) -> Self {
        let weaker = self.reason.filter(|known| known.confidence < reason.confidence);
        Self { confidence: self.confidence.min(reason.confidence), reason: weaker.or(Some(reason)), ..self }
    }
}

/// All that one document's posting reaches.
#[derive(Default)]
pub(super) struct Route {
    steps: Vec<Step>,
    /// For each method, its best step and its nearest one.
    reached: HashMap<u32, (usize, usize)>,
    /// The first call that hands the record sets to a method which cannot be told.
    pub lost: Option<Spot>,
}

impl Route {
    pub fn to(&self, method: u32) -> Option<&Step> {
        self.reached.get(&method).map(|&(best, _)| &self.steps[best])
    }

    fn back<'r>(&'r self, step: &'r Step) -> impl Iterator<Item = &'r Step> {
        std::iter::successors(Some(step), |step| step.from.map(|(before, _)| &self.steps[before]))
    }

    /// The calls from the handler to a step.
    pub fn calls_to(&self, step: &Step) -> Vec<Spot> {
        let calls = self.back(step).filter_map(|step| step.from);
        let mut spots: Vec<_> = calls.map(|(before, line)| Spot { method: self.steps[before].method, line }).collect();
        spots.reverse();
        spots
    }

    /// The handler that the way to a step starts at.
    pub fn handler_of(&self, step: &Step) -> u32 {
        self.back(step).last().map_or(step.method, |first| first.method)
    }

    /// Records a step that is new, nearer, or surer at the same hop. Gives its number if it is yet to be walked from.
    fn arrive(&mut self, step: Step) -> Option<usize> {
        let at = self.steps.len();
        let (_, nearest) = self.reached.entry(step.method).or_insert((at, at));
        if let Some(known) = self.steps.get_mut(*nearest).filter(|known| known.hop <= step.hop) {
            if known.hop == step.hop && known.is_sure() == step.is_sure() && known.confidence < step.confidence {
                *known = step;
            }
            return None;
        }
        *nearest = at;
        self.steps.push(step);
        Some(at)
    }
}

/// Walks from the handlers of any number of documents, and reads each method's calls once for a generation.
pub(super) struct Router<'s> {
    pub code: Code<'s>,
    dispatch: Arc<Dispatch>,
    edges: Arc<Learnt<u32, Edge>>,
}

impl<'s> Router<'s> {
    pub fn new(code: Code<'s>) -> Result<Self> {
        let snapshot = code.calls.snapshot();
        let dispatch = snapshot.kept("posting dispatch", || Ok(Dispatch::default()))?;
        let edges = snapshot.kept("posting edges", || Ok(Learnt::default()))?;
        Ok(Self { code, dispatch, edges })
    }

    pub fn walk(&mut self, document: &str, handlers: &[u32], facts: &Facts) -> Result<Route> {
        let posted = Posted::new(&mut self.code, document)?;
        let mut route = Route::default();
        let start = |&method| Step { method, hop: 0, confidence: 1.0, is_detached: false, reason: None, from: None };
        // The steps that wait for each hop. The unsure ones wait until all sure ones are taken.
        let mut waiting: [Vec<Step>; LONGEST_PATH + 1] = Default::default();
        let mut unsure = waiting.clone();
        waiting[0].extend(handlers.iter().map(start));
        for is_first_round in [true, false] {
            for hop in 0..=LONGEST_PATH {
                Interrupt::current().check()?;
                let arrived: Vec<_> = waiting[hop].drain(..).filter_map(|step| route.arrive(step)).collect();
                for at in arrived.into_iter().filter(|_| hop < LONGEST_PATH) {
                    let computed = self.computed_edges(&mut route, at, &posted, &facts.dynamic)?;
                    let from = route.steps[at];
                    let known = self.edges.get_or_find(from.method, || self.edges_from(from.method))?;
                    for edge in known.iter().chain(&computed) {
                        let step = Step {
                            method: edge.callee,
                            hop: hop + 1,
                            confidence: from.confidence.min(edge.confidence),
                            is_detached: from.is_detached || edge.is_detached,
                            reason: from.reason,
                            from: Some((at, edge.line)),
                        };
                        let stand_in = facts.stand_ins.contains(&(from.method, edge.line)).then_some(STAND_IN);
                        let step = edge.reason.into_iter().chain(stand_in).fold(step, Step::resting_on);
                        let queue = if is_first_round && !step.is_sure() { &mut unsure } else { &mut waiting };
                        queue[hop + 1].push(step);
                    }
                }
            }
            waiting = std::mem::take(&mut unsure);
        }
        Ok(route)
    }

    fn computed_edges(
        &mut self,
        route: &mut Route,
        at: usize,
        posted: &Posted,
        dynamic: &HashSet<u32>,
    ) -> Result<Vec<Edge>> {
        let step = route.steps[at];
        let mut edges = Vec::new();
        if step.hop > FARTHEST_DISPATCH || !step.is_sure() {
            return Ok(edges);
        }
        let is_dynamic = route.back(&step).take(HANDED_DOWN + 1).any(|step| dynamic.contains(&step.method));
        for call in self.dispatch.calls_in(&mut self.code, step.method, is_dynamic)?.iter() {
            let targets = call.targets(posted);
            if targets.is_none() && call.has_movements {
                route.lost.get_or_insert(Spot { method: step.method, line: call.line });
            }
            edges.extend(targets.into_iter().flatten().map(|(callee, reason)| Edge {
                callee,
                line: call.line,
                confidence: reason.confidence,
                is_detached: false,
                reason: Some(reason),
            }));
        }
        Ok(edges)
    }

    /// The first of the surest calls of each method that a method calls.
    fn edges_from(&self, method: u32) -> Result<Vec<Edge>> {
        let view = self.code.calls;
        let mut edges: Vec<Edge> = Vec::new();
        for row in view.referring(calls::caller_id, method) {
            let row = row?;
            let Some(callee) = view.number(row, calls::callee_id)? else { continue };
            let confidence = self.code.confidence(row)?;
            if edges.iter().any(|known| known.callee == callee && known.confidence >= confidence && !known.is_detached)
            {
                continue;
            }
            let why = if confidence < 1.0 { view.text(row, calls::reason)? } else { None };
            let is_detached = why.is_some_and(|why| DETACHED.iter().any(|start| why.starts_with(start)));
            edges.push(Edge { callee, line: self.code.line_of(row)?, confidence, is_detached, reason: None });
        }
        Ok(edges)
    }
}
