//! Makes the search structures of a segment, on all cores.

mod analyser;
mod classes;
mod documents;

use std::sync::{Mutex, PoisonError};

use gyrfalcon_schema::{help_pages, metadata, methods, modules, symbol_files, symbols};
use gyrfalcon_store::{ColumnId, Interrupt, Result, Row, Snapshot, Table};
use rayon::prelude::*;

use crate::collection::{CODE, CollectionWriter, HELP, NAMES};
use crate::grep::filter::FiltersWriter;
use analyser::{Analyser, Stems};
use documents::{Job, JobOutput, Segment};

/// The jobs whose occurrences wait in memory at once.
const WAVE: usize = 512;
const OBJECTS_IN_JOB: u32 = 256;
const MODULES_IN_JOB: u32 = 256;

/// The attachments, by name, of a segment that has just been written.
pub fn index_last_segment(snapshot: &Snapshot) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let Some(number) = snapshot.segment_count().checked_sub(1) else { return Ok(Vec::new()) };
    let segment = Segment::new(snapshot, number as u32)?;
    let mut collections = [&NAMES, &CODE, &HELP].map(|definition| {
        let rows: Vec<_> = definition.tables.iter().map(|table| segment.rows(table)).collect();
        CollectionWriter::new(definition, &rows)
    });
    let mut filters = FiltersWriter::new(segment.rows(&modules::TABLE), segment.rows(&symbol_files::TABLE));
    let mut merge = |wave: Vec<JobOutput>| {
        wave.into_iter().try_for_each(|output| {
            output.filter.into_iter().for_each(|(file, filter)| filters.add(file, &filter));
            collections
                .iter_mut()
                .zip([output.names, output.code, output.help])
                .try_for_each(|(to, output)| to.append(&output))
        })
    };

    let stems = Stems::default();
    let interrupt = Interrupt::current();
    let idle = Mutex::new(Vec::new());
    let pool = || idle.lock().unwrap_or_else(PoisonError::into_inner);
    let work = |job: &Job| {
        interrupt.check()?;
        let mut analyser = pool().pop().unwrap_or_else(|| Analyser::new(&stems));
        let output = segment.make(job, &mut analyser);
        pool().push(analyser);
        output
    };
    let mut waiting = Vec::new();
    for wave in jobs(&segment)?.chunks(WAVE) {
        let make = || wave.par_iter().with_max_len(4).map(work).collect::<Result<Vec<_>>>();
        let (merged, output) = rayon::join(|| merge(std::mem::take(&mut waiting)), make);
        waiting = merged.and(output)?;
    }
    merge(waiting)?;
    pool().clear();

    let stems = stems.sorted();
    let finished = collections.into_par_iter().map(|writer| writer.finish(&stems)).collect::<Result<Vec<_>>>()?;
    Ok(finished.into_iter().flatten().chain(filters.finish()).collect())
}

/// The work, in the order of the documents' numbers.
fn jobs(segment: &Segment) -> Result<Vec<Job>> {
    let cut = |table, size: u32| {
        let rows = segment.rows(table);
        (0..rows).step_by(size as usize).map(move |start| start..rows.min(start + size))
    };
    let mut jobs: Vec<Job> = cut(&metadata::TABLE, OBJECTS_IN_JOB).map(Job::Objects).collect();
    jobs.extend(cut(&modules::TABLE, MODULES_IN_JOB).map(Job::ModuleNames));
    let modules = files(segment, (&modules::TABLE, modules::id), (&methods::TABLE, methods::module_id))?;
    jobs.extend(modules.into_iter().map(|(members, file)| Job::Module(file, members)));
    let others = files(segment, (&symbol_files::TABLE, symbol_files::id), (&symbols::TABLE, symbols::symbol_file_id))?;
    jobs.extend(others.into_iter().map(|(members, file)| Job::SymbolFile(file, members)));
    jobs.extend((0..segment.rows(&help_pages::TABLE)).map(Job::Page));
    Ok(jobs)
}

/// A table, and its column that has a file's id.
type Keyed = (&'static Table, ColumnId);

/// For each file, the row indexes of its methods or symbols, and its own. Sorted by the former.
fn files(segment: &Segment, (table, id): Keyed, (members, key): Keyed) -> Result<Vec<(Vec<u32>, u32)>> {
    let view = segment.snapshot.table(table)?;
    let members = segment.snapshot.table(members)?;
    let with_members = |index| {
        let id = view.number(segment.row(index), id)?.unwrap_or_default();
        let rows = members.referring(key, id).collect::<Result<Vec<Row>>>()?;
        Ok((rows.iter().filter(|row| row.segment == segment.number).map(|row| row.index).collect(), index))
    };
    let mut files = (0..segment.rows(table)).map(with_members).collect::<Result<Vec<(Vec<u32>, u32)>>>()?;
    files.sort_unstable();
    Ok(files)
}
