//! The gaps of an index by their kind. They are counted once for a generation.

use gyrfalcon_schema::coverage;
use gyrfalcon_store::{Direction, Result, Snapshot, Test, outputs, table_function};

table_function! {
    /// The rows of `coverage` by issue, each with the example that has the least path.
    #[name = "gap_counts"]
    #[example = "SELECT issue, count, example_path FROM gap_counts()"]
    pub struct GapCounts -> GapCount {}
}

outputs! {
    /// The gaps with one issue.
    pub struct GapCount {
        /// As in `coverage`.
        issue: String,
        /// How many there are.
        count: u32,
        /// The example's file.
        example_path: String,
        /// The example's line.
        line: Option<u32>,
        /// The example's subject.
        subject: Option<String> as caseless,
        /// The example's detail.
        detail: String,
    }
}

impl GapCounts {
    /// In the order of the issues' names.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<GapCount>> {
        Ok(snapshot.kept("gap counts", || count_all(snapshot))?.to_vec())
    }
}

fn count_all(snapshot: &Snapshot) -> Result<Vec<GapCount>> {
    let gaps = snapshot.table(&coverage::TABLE)?;
    let mut issues = gaps.reader(coverage::issue)?;
    let mut paths = gaps.reader(coverage::rel_path)?;
    let mut counts = Vec::<GapCount>::new();
    for row in gaps.select(coverage::issue, &Test::Any, Some(Direction::Ascending))? {
        let row = row?;
        let issue = issues.get(row)?.as_text().unwrap_or_default();
        let path = paths.get(row)?.as_text().unwrap_or_default();
        let with_this_example = |count| -> Result<GapCount> {
            Ok(GapCount {
                issue: issue.to_owned(),
                count,
                example_path: path.to_owned(),
                line: gaps.number(row, coverage::line)?,
                subject: gaps.text(row, coverage::subject)?,
                detail: gaps.text(row, coverage::detail)?.unwrap_or_default(),
            })
        };
        match counts.last_mut().filter(|last| last.issue == issue) {
            Some(last) if path < last.example_path.as_str() => *last = with_this_example(last.count + 1)?,
            Some(last) => last.count += 1,
            None => counts.push(with_this_example(1)?),
        }
    }
    Ok(counts)
}
