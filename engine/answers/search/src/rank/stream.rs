//! The occurrences of each concept, taken one window of documents at a time.

use std::ops::Range;

use crate::collection::Occurrence;
use crate::phrase::{Concept, SearchPhrase};

/// The number of documents in a window.
pub(super) const WINDOW: usize = 2048;

/// A document's place in the window that begins at `start`. `% WINDOW` changes nothing, but lets the
/// compiler drop its bounds checks.
#[inline]
pub(super) fn slot(document: u32, start: u32) -> usize {
    (document - start) as usize % WINDOW
}

/// The occurrences of a concept's alternatives.
pub(super) struct Stream<'q> {
    pub concept: &'q Concept,
    /// False for the lightest concepts, which even together weigh less than a row needs.
    /// A document is therefore scored only if it has a leading concept.
    pub is_leading: bool,
    /// For each alternative, its occurrences in the window.
    pub current: Vec<&'q [Occurrence]>,
    /// For each alternative, its occurrences past the window.
    pub rest: Vec<&'q [Occurrence]>,
}

pub(super) fn streams(phrase: &SearchPhrase, least: f32) -> Vec<Stream<'_>> {
    let stream = |concept| {
        let rest: Vec<_> = Concept::lists(concept).collect();
        Stream { concept, is_leading: true, current: rest.clone(), rest }
    };
    let mut streams: Vec<_> = phrase.concepts.iter().map(stream).collect();
    let mut lightest: Vec<_> = streams.iter_mut().collect();
    let mut weight = 0.0;
    lightest.sort_by(|a, b| a.concept.weight.total_cmp(&b.concept.weight));
    for stream in lightest {
        weight += stream.concept.weight;
        // The margin is for sums that are rounded in another order.
        stream.is_leading = weight / phrase.weight >= least - 1e-3;
    }
    streams
}

impl Stream<'_> {
    /// Moves to a window. A leading concept marks its documents in `open`, as worth scoring.
    #[inline]
    pub fn enter(&mut self, documents: &Range<u32>, open: &mut [bool; WINDOW]) {
        // Most lists are short within a window, so the search widens from their start.
        let count_before = |list: &[Occurrence], end| {
            let mut reach = 1;
            while list.get(reach - 1).is_some_and(|each| each.document() < end) {
                reach *= 8;
            }
            list[..list.len().min(reach - 1)].partition_point(|each| each.document() < end)
        };
        for (current, rest) in self.current.iter_mut().zip(&mut self.rest) {
            let mut len = 0;
            if self.is_leading {
                for occurrence in rest.iter().take_while(|each| each.document() < documents.end) {
                    open[slot(occurrence.document(), documents.start)] = true;
                    len += 1;
                }
            } else {
                *rest = &rest[count_before(rest, documents.start)..];
                len = count_before(rest, documents.end);
            }
            (*current, *rest) = rest.split_at(len);
        }
    }
}
