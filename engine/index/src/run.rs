//! Reading and linking many files on all cores, for a build and for an update.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::path::Path;
use std::time::{Duration, Instant};

use gyrfalcon_dump::SourceFile;
use gyrfalcon_link::DeclarationIndex;
use gyrfalcon_store::{Batch, Interrupt, Result, Writer};
use rayon::prelude::*;

use crate::Error;
use crate::progress::{Progress, Stage};
use crate::spill::{PackedFacts, Spill};
use crate::unit::Unit;

/// Files are linked in groups of about this many bytes for each thread, which bounds the rows that wait in memory.
const GROUP_BYTES: u64 = 4 << 20;
const LARGEST_GROUP_BYTES: u64 = 64 << 20;
/// The facts that wait in memory; those of a larger dump wait on disk.
const HELD_FACTS_BYTES: usize = 256 << 20;
/// Deep code is walked by recursion.
const STACK_BYTES: usize = 16 << 20;

/// Runs work on threads of its own: one for each core if `threads` is `None`.
pub(crate) fn on_threads<T: Send>(
    threads: Option<usize>,
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).stack_size(STACK_BYTES).build()?.install(work)
}

enum LinkJob<'a> {
    Link(&'a Unit<'a>, PackedFacts),
    Append(&'a mut Writer, Vec<Batch>),
}

impl LinkJob<'_> {
    /// The bytes of source that it stands for.
    fn size(&self) -> u64 {
        if let Self::Link(unit, _) = self { unit.file.size } else { 0 }
    }
}

pub(crate) struct Run<'a> {
    progress: &'a dyn Progress,
    spill: Spill,
    pub interrupt: Interrupt,
    pub stages: Vec<(Stage, Duration)>,
}

impl<'a> Run<'a> {
    pub fn new(index: &Path, progress: &'a dyn Progress, interrupt: Interrupt) -> Self {
        Self { progress, spill: Spill::beside(index, HELD_FACTS_BYTES), interrupt, stages: Vec::new() }
    }

    pub fn stage<T>(&mut self, stage: Stage, total: Option<u64>, work: impl FnOnce(&Self) -> T) -> T {
        self.progress.begin(stage, total);
        let started = Instant::now();
        let result = work(self);
        self.stages.push((stage, started.elapsed()));
        result
    }

    /// Reads files, each with its id, and keeps their order.
    pub fn read<'d>(&self, files: Vec<(Cow<'d, SourceFile>, u32)>) -> Result<Vec<(Unit<'d>, PackedFacts)>> {
        let read = |(file, id)| {
            let (unit, facts) = Unit::read(file, id);
            Ok((unit, self.spill.put(facts)))
        };
        self.largest_first(files, |(file, _)| file.size, read)
    }

    /// Links the files in groups. The first thread that finds no file left in a group puts the rows of the group
    /// before into the columns, so that no thread waits for the last file.
    pub fn link(
        &self,
        units: &[Unit],
        facts: Vec<PackedFacts>,
        declaration_index: &dyn DeclarationIndex,
        writer: &mut Writer,
    ) -> Result<()> {
        let mut waiting = units.iter().zip(facts).peekable();
        let group_bytes = LARGEST_GROUP_BYTES.min(GROUP_BYTES * rayon::current_num_threads() as u64);
        let mut linked: Vec<Batch> = Vec::new();
        while waiting.peek().is_some() {
            let mut group = Vec::new();
            let mut bytes = 0;
            while let Some(next) = waiting.next_if(|_| bytes < group_bytes) {
                bytes += next.0.file.size;
                group.push(next);
            }
            let append = LinkJob::Append(writer, std::mem::take(&mut linked));
            let jobs = group.into_iter().map(|(unit, facts)| LinkJob::Link(unit, facts)).chain([append]).collect();
            let done = self.largest_first(jobs, LinkJob::size, |job| match job {
                LinkJob::Link(unit, facts) => Ok(Some(unit.link(&self.spill.take(facts)?, declaration_index))),
                LinkJob::Append(writer, batches) => writer.append(&batches).map(|()| None),
            })?;
            linked.extend(done.into_iter().flatten());
        }
        self.spill.clear();
        writer.append(&linked)
    }

    /// Maps items on all cores and keeps their order. Large ones start first, so none is left to run alone at the end.
    fn largest_first<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        size: impl Fn(&T) -> u64,
        map: impl Fn(T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let mut queue: Vec<_> = items.into_iter().enumerate().map(|(at, item)| (size(&item), at, item)).collect();
        queue.sort_unstable_by_key(|&(size, at, _)| (Reverse(size), at));
        let work = |(size, at, item)| {
            self.interrupt.check()?;
            let result = map(item)?;
            self.progress.advance(size);
            Ok((at, result))
        };
        let mut done = queue.into_iter().par_bridge().map(work).collect::<Result<Vec<_>>>()?;
        done.sort_unstable_by_key(|(at, _)| *at);
        Ok(done.into_iter().map(|(_, result)| result).collect())
    }
}
