//! Which methods handle a managed form's events, in a configuration and in its extensions.

use serde::{Deserialize, Serialize};

use crate::{Declaration, Lookup};

/// The name of the method that handles an event, under the form's full name, the item's name and the event's.
#[derive(Serialize, Deserialize)]
pub struct FormHandler(pub String);

impl Declaration for FormHandler {
    const SPACE: &str = "form handler";
}

/// An event that an extension handles in place of the base, under the form's full name and the handler's name.
#[derive(Serialize, Deserialize)]
pub struct OverriddenEvent {
    /// The item or command; empty for the form itself.
    pub item: String,
    /// The event's name.
    pub event: String,
}

impl Declaration for OverriddenEvent {
    const SPACE: &str = "overridden event";
}

impl Lookup<'_> {
    /// The name of the method that handles an event in the base's form.
    pub fn base_handler(&self, form: &str, item: &str, event: &str) -> Option<String> {
        let base = self.own_root()?.base?;
        let all = self.all::<FormHandler>(&[form, item, event]);
        all.into_iter().find(|found| found.root == base).map(|found| found.value.0)
    }

    /// The names of the base's handlers that a method of this extension's form runs in place of.
    pub fn overridden_handlers(&self, form: &str, method: &str) -> Vec<String> {
        let events = self.all::<OverriddenEvent>(&[form, method]).into_iter().filter(|found| found.root == self.root());
        let mut names: Vec<_> =
            events.filter_map(|found| self.base_handler(form, &found.value.item, &found.value.event)).collect();
        names.sort();
        names.dedup();
        names
    }
}
