//! A full build.

use std::cmp::Reverse;
use std::path::Path;
use std::time::{Duration, Instant};

use gyrfalcon_dump::{Dump, discover};
use gyrfalcon_link::{Entity, MemoryWorld, World};
use gyrfalcon_schema::{all_tables, calls, coverage, files, metadata, methods, modules};
use gyrfalcon_store::{Batch, BuildId, Interrupt, Result, Table, Writer};
use rayon::prelude::*;

use crate::progress::{Progress, Stage};
use crate::unit::{PackedFacts, Unit};
use crate::{Error, meta};

/// Files are linked in groups of about this many bytes, which bounds the rows that wait in memory.
const GROUP_BYTES: u64 = 12 << 20;
/// Deep code is walked by recursion.
const STACK_BYTES: usize = 16 << 20;

static COUNTED: [&Table; 6] =
    [&files::TABLE, &modules::TABLE, &methods::TABLE, &calls::TABLE, &metadata::TABLE, &coverage::TABLE];

pub struct BuildOptions<'a> {
    pub source: &'a Path,
    pub out: &'a Path,
    /// Pretrained word vectors for search.
    pub dictionary: Option<&'a Path>,
    /// All cores if `None`.
    pub threads: Option<usize>,
    pub build_id: BuildId,
    /// The SQLite database that the file begins with, made for `build_id`.
    pub pages: Vec<u8>,
    pub progress: &'a dyn Progress,
    pub interrupt: Interrupt,
}

/// What a build did.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// The rows of the main tables.
    pub counts: Vec<(&'static str, u64)>,
    pub source_bytes: u64,
    pub index_bytes: u64,
    pub stages: Vec<(Stage, Duration)>,
}

/// Indexes a folder. An existing index is replaced only when the new one is whole.
pub fn build(options: BuildOptions) -> Result<Summary, Error> {
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0)).stack_size(STACK_BYTES).build()?;
    pool.install(|| {
        let BuildOptions { source, out, dictionary, build_id, pages, progress, interrupt, .. } = options;
        let mut run = Run { progress, interrupt, summary: Summary::default() };
        let mut writer = Writer::create(out, build_id, pages, &all_tables())?;
        let dump = run.stage(Stage::Discover, None, |_| discover(source))?;
        run.summary.source_bytes = dump.files.iter().map(|file| file.size).sum();
        let bytes = Some(run.summary.source_bytes);

        let (mut units, facts) = run.stage(Stage::Read, bytes, |run| run.read(&dump))?;
        run.stage(Stage::Link, bytes, |run| {
            give_ids(&mut units);
            let world =
                MemoryWorld::new(&dump.roots, units.iter().map(|unit| (unit.id, unit.file.root, &unit.declared)));
            run.link(&units, facts, &world, &mut writer)
        })?;
        drop(units);
        run.summary.counts = COUNTED.iter().map(|table| (table.name, writer.appended(table))).collect();
        run.summary.index_bytes = run.stage(Stage::Write, None, |run| {
            writer.append(&[meta::rows(&dump, &run.summary.counts)])?;
            crate::attachments::attach(&mut writer, dictionary)?;
            run.interrupt.check()?;
            writer.commit()
        })?;
        Ok(run.summary)
    })
}

/// Numbers each table's entities from 1, in the order of the files.
fn give_ids(units: &mut [Unit]) {
    let mut last = [0; Entity::ALL.len()];
    for item in units.iter_mut().flat_map(|unit| &mut unit.declared.items) {
        if let Some(entity) = item.entity {
            last[entity as usize] += 1;
            item.id = last[entity as usize];
        }
    }
}

struct Run<'a> {
    progress: &'a dyn Progress,
    interrupt: Interrupt,
    summary: Summary,
}

impl Run<'_> {
    fn stage<T>(&mut self, stage: Stage, total: Option<u64>, work: impl FnOnce(&Self) -> T) -> T {
        self.progress.begin(stage, total);
        let started = Instant::now();
        let result = work(self);
        self.summary.stages.push((stage, started.elapsed()));
        result
    }

    fn read<'d>(&self, dump: &'d Dump) -> Result<(Vec<Unit<'d>>, Vec<PackedFacts>)> {
        let numbered = dump.files.iter().zip(1..).collect();
        let read = self.largest_first(numbered, |(file, _)| file.size, |(file, id)| Unit::read(file, id))?;
        Ok(read.into_iter().unzip())
    }

    /// Links one group of files while the rows of the group before go into the columns.
    fn link(&self, units: &[Unit], facts: Vec<PackedFacts>, world: &dyn World, writer: &mut Writer) -> Result<()> {
        let mut waiting = units.iter().zip(facts).peekable();
        let mut linked: Vec<Batch> = Vec::new();
        while waiting.peek().is_some() {
            let (mut group, mut bytes) = (Vec::new(), 0);
            while let Some(next) = waiting.next_if(|_| bytes < GROUP_BYTES) {
                bytes += next.0.file.size;
                group.push(next);
            }
            let link =
                || self.largest_first(group, |(unit, _)| unit.file.size, |(unit, facts)| unit.link(facts, world));
            let (appended, next) = rayon::join(|| writer.append(&std::mem::take(&mut linked)), link);
            linked = appended.and(next)?;
        }
        writer.append(&linked)
    }

    /// Maps items on all cores and keeps their order. Large ones start first, so none is left to run alone at the end.
    fn largest_first<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        size: impl Fn(&T) -> u64,
        map: impl Fn(T) -> R + Sync,
    ) -> Result<Vec<R>> {
        let mut queue: Vec<_> = items.into_iter().enumerate().map(|(at, item)| (size(&item), at, item)).collect();
        queue.sort_unstable_by_key(|&(size, at, _)| (Reverse(size), at));
        let work = |(size, at, item)| {
            self.interrupt.check()?;
            let result = map(item);
            self.progress.advance(size);
            Ok((at, result))
        };
        let mut done = queue.into_iter().par_bridge().map(work).collect::<Result<Vec<_>>>()?;
        done.sort_unstable_by_key(|(at, _)| *at);
        Ok(done.into_iter().map(|(_, result)| result).collect())
    }
}
