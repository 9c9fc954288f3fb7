//! What a rule's file declares.

use crate::module::{Body, Module};
use crate::report::Report;

/// A check that needs a module's syntax tree.
pub struct Rule {
    /// Its name in reports, settings and baselines.
    pub id: &'static str,
    /// How grave its findings are, unless a project says otherwise.
    pub severity: Severity,
    /// The number of the 1C standard that it enforces.
    pub standard: Option<u32>,
    /// The rules of BSL Language Server (in CamelCase) and of EDT whose comments silence it.
    pub peers: &'static [&'static str],
    /// What a finding means. The first sentence is the rule's title.
    pub means: Text,
    /// What to do about one.
    pub fix: Text,
    /// Its fixture, which `check --explain` also shows.
    pub example: Example,
    /// The `kind` of its findings in `check_bsl`; `None` if they are usual in code that is not finished.
    pub draft_kind: Option<&'static str>,
    pub(crate) run: Run,
}

/// How grave a finding is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    /// The code cannot compile, or fails whenever the line runs.
    Error,
    /// The code runs, and is probably not what was meant.
    Warning,
    /// Too many of its findings are harmless, so it runs only where it is asked for.
    Off,
}

/// A text for the user, in both languages.
pub struct Text {
    /// In English.
    pub en: &'static str,
    /// In Russian.
    pub ru: &'static str,
}

/// Code with a comment such as `//^^^ empty-except` under each place that the rule reports, and under no other.
pub struct Example {
    /// Where the code is taken to be.
    pub place: Place,
    /// A module's text.
    pub code: &'static str,
}

/// The module that an example stands in. Its configuration forbids blocking calls, and has a server module `Склад`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// A common module on the server.
    Server,
    /// A managed form's module. The form has the attribute `Итог`, and each export handles one of its events.
    Form,
    /// A common module whose exports handle subscriptions to a document's `ПередЗаписью`.
    Subscriptions,
}

pub(crate) enum Run {
    /// Once for each method that has no syntax error, and for the statements outside methods.
    Body(fn(&Body, &mut Report)),
    /// The first once for the module, even one with syntax errors, and the second as above.
    Both(fn(&Module, &mut Report), fn(&Body, &mut Report)),
}
