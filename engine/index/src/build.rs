//! A full build.

use std::borrow::Cow;
use std::path::Path;
use std::time::Duration;

use gyrfalcon_dump::{Binaries, discover_with};
use gyrfalcon_link::{Entity, MemoryDeclarations};
use gyrfalcon_schema::all_tables;
use gyrfalcon_store::{BuildId, Interrupt, WriteLock, Writer};

use crate::progress::{Progress, Stage};
use crate::run::{Run, on_threads};
use crate::unit::Unit;
use crate::{Error, meta};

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
    /// Why each extra source of help that the old index had is not in the new one.
    pub lost_help_sources: Vec<String>,
}

/// Indexes a folder or a binary. An existing index is replaced only when the new one is whole.
pub fn build(options: BuildOptions) -> Result<Summary, Error> {
    build_with(options, Binaries::default())
}

/// Like [`build`], with a choice of the binaries to read. Updates keep to it.
pub fn build_with(options: BuildOptions, binaries: Binaries) -> Result<Summary, Error> {
    on_threads(options.threads, || {
        let BuildOptions { source, out, dictionary, build_id, pages, progress, interrupt, .. } = options;
        let _lock = WriteLock::acquire(out, "build")?;
        crate::attachments::check(dictionary)?;
        let mut run = Run::new(out, progress, interrupt);
        let mut writer = Writer::create(out, build_id, pages, &all_tables())?;
        let dump = run.stage(Stage::Discover, None, |_| discover_with(source, binaries))?;
        let source_bytes = dump.files.iter().map(|file| file.size).sum();

        let numbered = dump.files.iter().map(Cow::Borrowed).zip(1..).collect();
        let (mut units, facts): (Vec<_>, _) =
            run.stage(Stage::Read, Some(source_bytes), |run| run.read(numbered))?.into_iter().unzip();
        run.stage(Stage::Link, Some(source_bytes), |run| {
            give_ids(&mut units);
            let declaration_index = MemoryDeclarations::new(
                &dump.roots,
                units.iter().map(|unit| (unit.id, unit.file.root, &unit.declared)),
            );
            run.link(&units, facts, &declaration_index, &mut writer)
        })?;
        drop(units);
        let counts = meta::counts(&writer);
        let facts = [meta::facts_of_build(dictionary, binaries), meta::facts(out, &dump.folder, &counts)].concat();
        writer.append(&[meta::rows(&dump.roots, &facts)])?;
        drop(dump);
        let lost_help_sources = crate::kb::carry_over(out, &mut writer)?;
        let index_bytes = run.stage(Stage::Write, None, |run| {
            run.interrupt.govern(|| crate::attachments::attach(&mut writer, dictionary))?;
            run.interrupt.check()?;
            writer.commit()
        })?;
        Ok(Summary { counts, source_bytes, index_bytes, stages: run.stages, lost_help_sources })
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
