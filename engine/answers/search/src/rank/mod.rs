//! Adds up a phrase's concepts for every document that has one, in windows that stay in the processor's cache.

mod scores;
mod stream;
mod window;

use std::ops::Range;

use gyrfalcon_store::{Interrupt, Result};

use crate::collection::{Collection, DocumentStats};
use crate::phrase::SearchPhrase;
pub(crate) use scores::{MatchScores, rounded};
use stream::{Stream, WINDOW, slot, streams};
use window::Window;

/// Visits, in ascending order, each document that has a share of `least` or more of the phrase's weight.
/// The documents of `wanted`, which is sorted, are visited whatever they have.
pub(crate) fn sweep(
    collection: &Collection,
    phrase: &SearchPhrase,
    least: f32,
    mut wanted: &[u32],
    mut visit: impl FnMut(u32, DocumentStats, &MatchScores),
) -> Result<()> {
    let interrupt = Interrupt::current();
    let mut window = Window::new(collection.definition, phrase);
    let mut streams = streams(phrase, least);
    for Range { end, .. } in collection.ranges() {
        let next = |streams: &[Stream], wanted: &[u32]| {
            let lists = streams.iter().filter(|stream| stream.is_leading).flat_map(|stream| &stream.rest);
            lists.filter_map(|list| Some(list.first()?.document())).chain(wanted.first().copied()).min()
        };
        while let Some(start) = next(&streams, wanted).filter(|&start| start < end) {
            interrupt.check()?;
            let documents = start..end.min(start + WINDOW as u32);
            let all_stats = collection.encoded_stats(documents.clone())?;
            let own = wanted.split_off(..wanted.partition_point(|&each| each < documents.end)).unwrap_or_default();
            let marks = own.iter().map(|&document| slot(document, start));
            window.open.fill(false);
            marks.clone().for_each(|slot| window.open[slot] = true);
            for stream in &mut streams {
                stream.enter(&documents, &mut window.open);
            }
            streams.iter().for_each(|stream| window.add(stream, start, all_stats));
            window.finish(least, marks, |slot, scores| {
                visit(start + slot as u32, DocumentStats::decode(all_stats[slot]), scores)
            });
        }
    }
    Ok(())
}
