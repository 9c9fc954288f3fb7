//! Methods that XML names as handlers.

use gyrfalcon_link::Linker;
use gyrfalcon_link::code::Method;
use gyrfalcon_schema::{EntryKind, Interception, entry_points, handler_bindings};
use serde::{Deserialize, Serialize};

use crate::mentions::{is_extension, sees_configuration};

#[derive(Debug, Serialize, Deserialize)]
pub struct Handler {
    pub kind: EntryKind,
    /// The form's item or command, or the route point.
    pub item: Option<String>,
    pub event: String,
    /// A method's name, after `CommonModule.M.` or `M.` if it is in a common module.
    pub written: String,
    pub call_type: Option<Interception>,
    pub line: u32,
}

impl Handler {
    pub fn new(kind: EntryKind, event: &str, written: &str, line: u32) -> Self {
        Self { kind, item: None, event: event.to_owned(), written: written.to_owned(), call_type: None, line }
    }

    /// Binds a method of a common module, and gives its id.
    pub fn link_common(&self, owner: &str, linker: &mut Linker) -> Option<u32> {
        let path = self.written.strip_prefix("CommonModule.").unwrap_or(&self.written);
        let (module, method) = path.rsplit_once('.').unwrap_or_default();
        self.link_method(owner, module, method, sees_configuration(linker.lookup), linker)
    }

    /// Binds a method of the owner's own module, and gives its id.
    pub fn link(&self, owner: &str, module: &str, linker: &mut Linker) -> Option<u32> {
        let sees_module = !is_extension(linker.lookup) || self.call_type.is_some() || sees_configuration(linker.lookup);
        self.link_method(owner, module, &self.written, sees_module, linker)
    }

    /// A form keeps the events of a main attribute that it once had, under their ids. They never fire.
    fn is_left_over(&self) -> bool {
        self.kind != EntryKind::FormCommand && self.call_type.is_none() && self.event.matches('-').count() == 4
    }

    fn link_method(
        &self,
        owner: &str,
        module: &str,
        method: &str,
        sees_module: bool,
        linker: &mut Linker,
    ) -> Option<u32> {
        let lookup = linker.lookup;
        // What intercepts must be the extension's own method, not a namesake in the base.
        let found = lookup
            .first::<Method>(&[module, method])
            .filter(|found| self.call_type.is_none() || found.root == lookup.root());
        let method_id = found.map(|found| found.id);
        let kind = self.kind;
        let event = self.event.as_str();
        let line = self.line;
        linker.push(handler_bindings::Row {
            owner,
            kind,
            item: self.item.as_deref(),
            event,
            handler: &self.written,
            method_id,
            is_missing: method_id.is_none() && !self.is_left_over() && sees_module && lookup.has_source(module),
            call_type: self.call_type,
            line,
        });
        linker.push(entry_points::Row { method_id: method_id?, kind, event, bound_by: owner, line });
        method_id
    }
}
