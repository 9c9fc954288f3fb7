//! Leaves out the findings that a team cannot act on, or that a change did not touch.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use gyrfalcon_dump::top_level;
use gyrfalcon_git::Repository;
use gyrfalcon_graph::changes::TreeChanges;
use gyrfalcon_store::Snapshot;
use gyrfalcon_text::fold;
use rusqlite::Connection;

use crate::baseline::known_to_version_1;
use crate::definition::Severity;
use crate::finding::{Finding, Outcome};
use crate::project::Project;

/// A form has a state of its own. An extension's file is never locked, whatever object it is named after.
const IS_LOCKED: &str = "SELECT coalesce(\
    (SELECT d.support FROM modules m CROSS JOIN metadata d ON d.full_name = m.owner \
     WHERE m.rel_path = ?1 AND +d.root = m.root), \
    (SELECT d.support FROM files f CROSS JOIN owner_of(?1) o CROSS JOIN metadata d ON d.full_name = o.object \
     WHERE f.rel_path = ?1 AND +d.root = f.root)) IS 'locked'";

impl Outcome {
    /// Takes out the warnings and notes that lie wholly in objects which the vendor has locked. The checks of the first
    /// release keep theirs, since its reports had them, and so do a project's own.
    pub fn leave_vendor_alone(&mut self, connection: &Connection) -> Result<()> {
        let released = known_to_version_1();
        let built_in = self.checks.iter().filter(|check| check.file.is_none());
        let newer: HashSet<_> = built_in
            .flat_map(|check| &check.parts)
            .map(|part| &part.name)
            .filter(|it| !released.contains(*it))
            .collect();
        let may_go = |finding: &Finding| finding.severity != Severity::Error && newer.contains(&finding.part);
        let mut statement = connection.prepare(IS_LOCKED)?;
        let mut locked = HashMap::<String, bool>::new();
        for path in self.findings.iter().filter(|finding| may_go(finding)).flat_map(Finding::files) {
            if !locked.contains_key(path) {
                locked.insert(path.to_owned(), statement.query_row([path], |row| row.get(0))?);
            }
        }
        let before = self.findings.len();
        self.findings.retain(|finding| !may_go(finding) || !finding.files().all(|path| locked[path]));
        self.in_locked_code = before - self.findings.len();
        Ok(())
    }

    /// Keeps the findings that lie in what has changed, or are about it.
    pub fn keep_changed(&mut self, changes: &Changes) {
        let errors = self.count(Severity::Error);
        let before = self.findings.len();
        self.findings.retain(|finding| changes.touch(finding));
        self.undecided.retain(|finding| changes.touch(finding));
        self.unchanged = before - self.findings.len();
        let hidden = errors - self.count(Severity::Error);
        if hidden > 0 {
            self.caveats.push(format!(
                "Errors in unchanged code: {hidden}. A change can cause one far away; a baseline would tell which are new."
            ));
        }
    }
}

/// What differs between the working tree and an earlier commit. Names are folded.
#[derive(Default)]
pub struct Changes {
    files: HashSet<String>,
    /// The files whose methods could not be compared.
    whole_files: HashSet<String>,
    /// The full names of the methods that were added, changed or removed.
    methods: HashSet<String>,
    /// The top-level objects whose descriptions have changed.
    objects: HashSet<String>,
}

impl Changes {
    /// Compares with the last commit that `HEAD` shares with a ref.
    pub fn since(reference: &str, project: &Project, snapshot: &Snapshot, connection: &Connection) -> Result<Self> {
        let repository = Repository::open(&project.source)?;
        let base = repository.base("--changed-since", reference)?;
        let tree = TreeChanges::compare(snapshot, &repository, &base.commit)?;
        let methods = tree.methods.iter().filter_map(|changed| changed.method.as_deref()).map(fold).collect();
        let mut changes = Self { methods, ..Self::default() };
        let mut owner = connection.prepare("SELECT object FROM owner_of(?1)")?;
        for file in tree.files {
            if [".xml", ".mdo", ".form"].iter().any(|end| file.path.ends_with(end)) {
                let object: Option<String> = owner.query_row([&file.path], |row| row.get(0))?;
                changes.objects.extend(object.as_deref().map(fold));
            }
            if file.gap.is_some() {
                changes.whole_files.insert(file.path.clone());
            }
            changes.files.insert(file.path);
        }
        Ok(changes)
    }

    fn touch(&self, finding: &Finding) -> bool {
        let is_changed = |name: &str| {
            let common_module = format!("CommonModule.{}", name.split('.').next().unwrap_or_default());
            self.methods.contains(&fold(name))
                || [top_level(name), &common_module].iter().any(|object| self.objects.contains(&fold(object)))
        };
        let is_whole = |path: &String| {
            finding.rel_path.strip_prefix(path).is_some_and(|rest| rest.starts_with('/') || rest.is_empty())
        };
        (finding.method.is_none() || !finding.steps.is_empty()) && finding.files().any(|path| self.files.contains(path))
            || self.whole_files.iter().any(is_whole)
            || [&finding.method, &finding.target].into_iter().flatten().any(|name| is_changed(name))
    }
}
