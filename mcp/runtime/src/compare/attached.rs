//! A connection with two or three versions attached, and their differences in its temporary tables.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use rusqlite::Connection;

use super::templates;
use crate::database;

const CHANGES: &str = include_str!("../../../../sql/diff/changes.sql");
const USED_BY: &str = include_str!("../../../../sql/diff/used_by.sql");
const FACTS: &str = include_str!("../../../../sql/diff/facts.sql");
const SAME_FACTS: &str = include_str!("../../../../sql/diff/same_facts.sql");
const DIFFERENCES: &str = include_str!("../../../../sql/diff/differences.sql");
const FACT_CHANGES: &str = include_str!("../../../../sql/diff/fact_changes.sql");
const FACT_COLLISIONS: &str = include_str!("../../../../sql/diff/fact_collisions.sql");

const NEVER_COMPARED: &str = "the look of forms' items, command interfaces, schedules, routes, pictures and the texts of \
                              restriction templates";

/// The indexes to compare.
#[derive(Clone, Copy)]
pub struct Indexes<'p> {
    /// The vendor's earlier version.
    pub old: &'p Path,
    /// The vendor's later version.
    pub new: &'p Path,
    /// Our customised copy.
    pub ours: Option<&'p Path>,
}

impl<'p> Indexes<'p> {
    /// Each index with the schema name that the scripts know it by.
    pub(super) fn sides(self) -> impl Iterator<Item = (&'static str, &'p Path)> {
        [("old", self.old), ("new", self.new)].into_iter().chain(self.ours.map(|ours| ("ours", ours)))
    }
}

pub struct Comparison<'p> {
    pub connection: Connection,
    pub indexes: Indexes<'p>,
}

impl<'p> Comparison<'p> {
    pub fn open(indexes: Indexes<'p>) -> Result<Self> {
        let comparison = Self { connection: database::open(indexes.new)?, indexes };
        indexes.sides().try_for_each(|(side, path)| comparison.attach(path, side))?;
        Ok(comparison)
    }

    /// Fills `changes`, and with an index of ours, `touched`. The view `findings` shows the one that applies.
    pub fn find_changes(&self) -> Result<()> {
        let Indexes { old, new, ours } = self.indexes;
        let failure = || format!("cannot compare {} with {}", old.display(), new.display());
        self.run(CHANGES).with_context(failure)?;
        self.read_all_facts().with_context(failure)?;
        self.run(DIFFERENCES).with_context(failure)?;
        self.run(FACT_CHANGES).with_context(failure)?;
        let Some(ours) = ours else { return Ok(()) };
        let failure = || format!("cannot find the uses in {}", ours.display());
        self.run(USED_BY).with_context(failure)?;
        self.run(FACT_COLLISIONS).with_context(failure)
    }

    /// What the comparison says nothing about, in a sentence.
    pub fn not_compared(&self) -> Result<String> {
        let mut statement = self.connection.prepare(
            "SELECT printf('%s of %d (such as %s)', kind, count(*), min(name)) FROM not_compared GROUP BY kind
             UNION ALL
             SELECT printf('%d files (such as %s)', count(DISTINCT path), min(path)) FROM gaps WHERE path NOT NULL
             GROUP BY path IS NULL",
        )?;
        let unread: Vec<String> = statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        if unread.is_empty() {
            return Ok(NEVER_COMPARED.to_owned());
        }
        Ok(format!(
            "{NEVER_COMPARED}; and, because a version's files were not read or have changed since it was indexed, {}",
            unread.join(", ")
        ))
    }

    /// A warning if our index seems to stand on another release than the old one, so that a difference is no sign of an edit.
    pub fn release_warning(&self) -> Result<Option<String>> {
        let Some(ours) = self.indexes.ours else { return Ok(None) };
        let (is_same, differing, methods): (bool, u32, u32) =
            self.connection.query_row("SELECT is_same, differing, methods FROM release", [], |row| row.try_into())?;
        Ok((!is_same).then(|| {
            format!(
                "{differing} of the {methods} vendor methods in {} differ from {}, so it is on another release",
                ours.display(),
                self.indexes.old.display()
            )
        }))
    }

    /// The facts and templates of an index that stands for both of the vendor's versions are read once.
    fn read_all_facts(&self) -> Result<()> {
        self.indexes.sides().try_for_each(|(side, path)| match side {
            "new" if path == self.indexes.old => self.run(SAME_FACTS),
            _ => self.read_facts(side, path),
        })
    }

    fn read_facts(&self, side: &str, path: &Path) -> Result<()> {
        self.attach(path, "source")?;
        self.connection.execute("CREATE TEMP TABLE side AS SELECT ?1 AS name", [side])?;
        self.run(FACTS)?;
        self.run("DROP TABLE side; DETACH source")?;
        templates::add_hashes(&self.connection, side, path)
    }

    /// The connection is read-only, and so is what it attaches.
    fn attach(&self, path: &Path, schema: &str) -> Result<()> {
        // The store names the cause of a bad file better than SQLite does.
        gyrfalcon_store::Snapshot::open(path)?;
        let absolute = std::path::absolute(path)?;
        let name = absolute.to_str().with_context(|| format!("{} is not a Unicode path. Rename it", path.display()))?;
        let attached = self.connection.execute(&format!("ATTACH ?1 AS {schema}"), [name]);
        attached.map(drop).with_context(|| format!("cannot open {}", path.display()))
    }

    /// A script fails to compile on an index that lacks a table or a column.
    pub(super) fn run(&self, script: &str) -> Result<()> {
        self.connection.execute_batch(script).map_err(|error| match error {
            rusqlite::Error::SqlInputError { msg, .. } => anyhow!("{msg}. Build the indexes again with this version"),
            other => other.into(),
        })
    }
}
