//! Modules that make record sets by computed names, as month-end closing does to write for other documents.

use foldhash::HashMap;
use gyrfalcon_posting::names::CREATE_RECORD_SET;
use gyrfalcon_schema::{CallKind, ReferenceKind, Resolution, calls, metadata_references};
use gyrfalcon_store::Result;

use super::body::Code;
use super::loaders::Spot;

/// The methods that call `СоздатьНаборЗаписей` on a manager which they do not name, by their files.
#[derive(Default)]
pub(super) struct Makers(HashMap<String, Vec<u32>>);

/// A line that names a register, in a module that may make a record set of any register.
pub(super) struct Naming<'m> {
    pub spot: Spot,
    /// The object whose module it is.
    pub referrer: String,
    /// The module's methods that make such a set.
    pub makers: &'m [u32],
}

impl Makers {
    pub fn read(code: &Code) -> Result<Self> {
        let view = code.calls;
        let mut makers = Self::default();
        for &name in CREATE_RECORD_SET.0 {
            for row in view.find(calls::callee_name, name)? {
                let row = row?;
                let is_named = view.text(row, calls::receiver)?.is_some_and(|receiver| receiver.contains('.'));
                let is_on_value = view.text(row, calls::kind)?.as_deref() == Some(CallKind::Inferred.as_str())
                    || view.text(row, calls::resolution)?.as_deref() == Some(Resolution::PlatformVar.as_str());
                if let Some(method) = view.number(row, calls::caller_id)?.filter(|_| is_on_value && !is_named) {
                    makers.0.entry(view.text(row, calls::rel_path)?.unwrap_or_default()).or_default().push(method);
                }
            }
        }
        Ok(makers)
    }

    /// The lines of code in those modules that name a register, in the order of the dump.
    pub fn namings(&self, code: &Code, register: &str) -> Result<Vec<Naming<'_>>> {
        let view = code.calls.snapshot().table(&metadata_references::TABLE)?;
        let mut found = Vec::new();
        for row in view.find(metadata_references::target, register)? {
            let row = row?;
            let kind = view.text(row, metadata_references::kind)?.and_then(|word| ReferenceKind::parse(&word));
            let is_in_code = matches!(kind, Some(ReferenceKind::Code | ReferenceKind::String));
            let Some(method) = view.number(row, metadata_references::method_id)?.filter(|_| is_in_code) else {
                continue;
            };
            let rel_path = view.text(row, metadata_references::rel_path)?.unwrap_or_default();
            let Some(makers) = self.0.get(&rel_path) else { continue };
            let line = view.number(row, metadata_references::line)?.unwrap_or_default();
            let referrer = view.text(row, metadata_references::referrer)?.unwrap_or_default();
            found.push(((rel_path, line), Naming { spot: Spot { method, line }, referrer, makers }));
        }
        found.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(found.into_iter().map(|(_, naming)| naming).collect())
    }
}
