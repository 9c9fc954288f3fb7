//! The properties of metadata that decide which columns a table has.

use gyrfalcon_link::{Declaration, Lookup};
use serde::{Deserialize, Serialize};

/// A property's value, under the full name of its object or field and its own name. It is empty if it is not set.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TableSetting(pub String);

impl Declaration for TableSetting {
    const SPACE: &str = "table setting";
}

impl TableSetting {
    /// The properties to declare for an object or a field.
    pub fn names_for(full_name: &str) -> &'static [&'static str] {
        let mut kinds = full_name.split('.').step_by(2);
        match (kinds.next().unwrap_or_default(), kinds.next()) {
            ("AccountingRegister", Some("Dimension" | "Resource")) => &["Balance"],
            ("ChartOfAccounts", None) => &["ExtDimensionTypes", "MaxExtDimensionCount"],
            ("CalculationRegister", None) => &["Schedule"],
            _ => &[],
        }
    }
}

/// `None` where it is not known: in an older index, or in an extension without its configuration.
pub(crate) fn setting(lookup: &Lookup, full_name: &str, property: &str) -> Option<String> {
    Some(lookup.first::<TableSetting>(&[full_name, property])?.value.0)
}
