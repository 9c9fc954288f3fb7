//! Copies live rows into an open segment, column by column, with their ids.

use rayon::prelude::*;

use super::segment::{ColumnBuilder, SegmentBuilder};
use super::sink::Sink;
use crate::error::Result;
use crate::interrupt::Interrupt;
use crate::read::{Part, Row, Snapshot, View};

impl SegmentBuilder {
    /// Appends the live rows of a snapshot's segments from `first` on.
    pub fn copy(&mut self, snapshot: &Snapshot, first: usize, sink: &mut Sink) -> Result<()> {
        let mut blobs = Vec::new();
        let mut others = Vec::new();
        let interrupt = Interrupt::current();
        for builder in &mut self.tables {
            let view = snapshot.table(builder.table)?;
            builder.rows += parts(view, first).map(|part| live(part).count() as u32).sum::<u32>();
            for column in &mut builder.columns {
                if column.is_blob() { &mut blobs } else { &mut others }.push((view, column));
            }
        }
        let copy_blobs = || {
            blobs.into_iter().try_for_each(|(view, column)| {
                parts(view, first)
                    .flat_map(live)
                    .try_for_each(|row| column.push_blob(view.bytes(row, column.id)?, sink))
            })
        };
        let copy_codes = || {
            others.into_par_iter().with_max_len(1).try_for_each(|(view, column)| {
                interrupt.check()?;
                parts(view, first).try_for_each(|part| column.copy_codes(part))
            })
        };
        let (blobs, codes) = rayon::join(copy_blobs, copy_codes);
        blobs.and(codes)
    }
}

fn parts(view: View<'_>, first: usize) -> impl Iterator<Item = &Part> {
    view.parts().filter(move |part| part.segment as usize >= first)
}

fn live(part: &Part) -> impl Iterator<Item = Row> {
    (0..part.rows).filter_map(|index| part.live(index))
}

impl ColumnBuilder {
    fn copy_codes(&mut self, part: &Part) -> Result<()> {
        let id = self.id;
        let codes = || live(part).map(|row| part.code(id, row.index));
        let Some(dictionary) = part.column(id).and_then(|entry| entry.dictionary.as_ref()) else {
            return codes().try_for_each(|code| code.map(|code| self.codes.push(code)));
        };
        // Each old code's new one. Only the strings of live rows come along: they are marked first.
        let mut recoded = vec![0u32; dictionary.len as usize + 1];
        for code in codes() {
            let code = code?;
            *recoded.get_mut(code as usize).ok_or_else(|| part.region.malformed())? = u32::from(code != 0);
        }
        dictionary.scan(&part.region, 0..dictionary.len, |position, text| {
            let code = &mut recoded[position as usize + 1];
            if *code != 0 {
                *code = self.dictionary.intern(text) + 1;
            }
        })?;
        codes().try_for_each(|code| code.map(|code| self.codes.push(recoded[code as usize].into())))
    }
}
