//! What a binary holds and its members do not show.

use serde::{Deserialize, Serialize};

/// Something that was not read. It becomes a row of `coverage`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Omission {
    /// A topic of the whole root, such as `rights`, or the full name of an object.
    pub subject: String,
    pub detail: String,
    /// Whether the object may have members that the index lacks, so that not finding one proves nothing.
    pub hides_members: bool,
    /// Whether the cause is damage to the file, and not a limit of the reader.
    pub is_damage: bool,
}

/// Each topic, the kinds that make it apply (none if it always does), and what it covers.
#[rustfmt::skip]
const TOPICS: &[(&str, &[&str], &str)] = &[
    ("command_interface", &["Configuration"], "command interfaces and the home page"),
    ("form_details", &["Form", "CommonForm"], "forms' conditional appearance, list settings, roles, options and buttons' commands"),
    ("help", &[], "help pages"),
    ("properties", &[], "minor properties, such as presentations, tooltips, formats and choice parameters,"),
    ("rights", &["Role"], "roles' rights and their restrictions"),
    ("routes", &["BusinessProcess"], "business processes' route points and their handlers"),
    ("schedules", &["ScheduledJob"], "scheduled jobs' schedules"),
    ("support", &["Configuration"], "vendors' support rules"),
    ("templates", &["Template", "CommonTemplate"], "templates' contents, but for the data sets of report schemas,"),
    ("xdto_packages", &["XDTOPackage"], "XDTO packages' types"),
];

impl Omission {
    pub(crate) fn new(subject: &str, detail: String) -> Self {
        Self { subject: subject.to_owned(), detail, hides_members: false, is_damage: false }
    }

    /// What is never read from a binary that has objects of some kinds.
    pub(crate) fn of_root(has_kind: impl Fn(&str) -> bool) -> Vec<Self> {
        let topics = TOPICS.iter().filter(|(_, kinds, _)| kinds.is_empty() || kinds.iter().any(|kind| has_kind(kind)));
        let omission = |(topic, _, what): &(&str, _, &str)| {
            Self::new(topic, format!("{what} are not read from a binary file; index its dump to have them"))
        };
        topics.map(omission).collect()
    }
}
