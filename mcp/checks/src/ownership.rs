//! Which objects are the team's own, and not the vendor's.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Result, ensure};
use gyrfalcon_dump::top_level;
use gyrfalcon_text::{fold, starts_with};
use rusqlite::Connection;

use crate::config::OwnershipConfig;
use crate::finding::Finding;

const BY_SUPPORT: &str = "SELECT full_name FROM metadata \
    WHERE parent_id IS NULL AND coalesce(support, 'none') IN (SELECT value FROM json_each(?1))";
const SUBSYSTEMS: &str = "SELECT full_name FROM metadata WHERE kind = 'Subsystem' \
    AND (name = ?1 OR full_name IN (SELECT full_name FROM resolve(?1, 'object')))";
const CONTENT: &str = "SELECT object FROM subsystem_content WHERE subsystem >= ?1 AND subsystem < ?1 || '/'";
const ADDED_FILES: &str = "SELECT f.rel_path FROM roots r JOIN files f ON f.root = r.name WHERE r.kind != 'configuration' AND r.base NOT NULL";

pub struct Ownership {
    /// The full names of top-level objects.
    pub objects: BTreeSet<String>,
    /// The same, and the names that common modules have in code, folded.
    folded: HashSet<String>,
    prefixes: Vec<String>,
    /// The files of extensions and external processors.
    added_files: HashSet<String>,
}

impl Ownership {
    /// `None` if the settings do not divide the configuration.
    pub fn find(connection: &Connection, config: &OwnershipConfig) -> Result<Option<Self>> {
        let OwnershipConfig { prefixes, subsystems, support } = config;
        if prefixes.is_empty() && subsystems.is_empty() && support.is_empty() {
            return Ok(None);
        }
        let texts = |sql: &str, argument: Option<&str>| -> rusqlite::Result<Vec<String>> {
            connection.prepare_cached(sql)?.query_map(rusqlite::params_from_iter(argument), |row| row.get(0))?.collect()
        };
        let mut objects = texts("SELECT full_name FROM metadata WHERE parent_id IS NULL", None)?;
        objects.retain(|object| has_prefix(object, prefixes));
        objects.extend(texts(BY_SUPPORT, Some(&serde_json::to_string(support)?))?);
        for name in subsystems {
            let found = texts(SUBSYSTEMS, Some(name))?;
            ensure!(!found.is_empty(), "[ours] names the subsystem `{name}`, which is not in the index");
            for subsystem in found {
                objects.extend(texts(CONTENT, Some(&subsystem))?);
            }
        }
        let added_files: HashSet<_> = texts(ADDED_FILES, None)?.into_iter().collect();
        ensure!(
            !objects.is_empty() || !added_files.is_empty(),
            "[ours] matches no object, so nothing would be checked"
        );
        let in_code = objects.iter().filter_map(|object| object.strip_prefix("CommonModule."));
        let folded = objects.iter().map(String::as_str).chain(in_code).map(fold).collect();
        Ok(Some(Self { objects: objects.into_iter().collect(), folded, prefixes: prefixes.clone(), added_files }))
    }

    /// Whether a finding is in something of ours, or about something of ours. One that has no object concerns everyone.
    pub fn concerns(&self, finding: &Finding) -> bool {
        let is_ours = |name: &String| {
            let heads = [top_level(name), name.split('.').next().unwrap_or_default()];
            heads.iter().any(|head| self.folded.contains(&fold(head))) || has_prefix(name, &self.prefixes)
        };
        finding.object.is_none()
            || self.added_files.contains(&finding.rel_path)
            || [&finding.object, &finding.method, &finding.target].into_iter().flatten().any(is_ours)
    }
}

/// Whether any part of a dotted name has one of the prefixes: ours may be a form or a method in the vendor's object.
/// A prefix that differs in case must end where a word does: `уз` matches `УзТовары`, but not `УзлыОбмена`.
fn has_prefix(name: &str, prefixes: &[String]) -> bool {
    let begins = |part: &str, prefix: &String| {
        let runs_on = prefix.ends_with(char::is_alphabetic)
            && part.chars().nth(prefix.chars().count()).is_some_and(char::is_lowercase)
            && !part.starts_with(prefix.as_str());
        starts_with(part, prefix) && !runs_on
    };
    name.split('.').any(|part| prefixes.iter().any(|prefix| begins(part, prefix)))
}
