//! A field, tabular section or value of an object.

use serde::{Deserialize, Serialize};

/// What code or a query may write after an object and a dot: see [`crate::Lookup::member`].
///
/// The owner is an object or a tabular section.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Member {
    /// The platform's English kind: `Attribute`, `Dimension`, `Resource`, `TabularSection`, `StandardAttribute`,
    /// `CommonAttribute`, `EnumValue`, `Predefined`…
    pub kind: String,
    /// What a reference to it has as its target: `Catalog.Валюты.Attribute.Наценка`.
    pub full_name: String,
    /// As in `attribute_types`: `String`, `CatalogRef.Валюты`, `DefinedType.X`.
    pub types: Vec<String>,
}
