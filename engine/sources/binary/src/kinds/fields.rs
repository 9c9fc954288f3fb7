//! Tabular sections and fields. A field's type follows its header, and so needs no position.

use super::model::Reading::{Choice, Flag, Object, Objects};
use super::model::{Kind, Property, Reading, Record};

const INDEXING: Reading = Choice(&[(0, "DontIndex"), (1, "Index"), (2, "IndexWithAdditionalOrder")]);

const fn field(name: &'static str, versions: &'static [usize], properties: &'static [Property]) -> Kind {
    Kind { versions, properties, ..Kind::named(name) }
}

pub(super) static SECTION: Kind = Kind {
    record: Record::Inner,
    versions: &[11],
    types: &[(1, "TabularSection"), (3, "TabularSectionRow")],
    standard_at: Some(7),
    // The code differs between stored sections, those of processors and reports, and data paths.
    standard: &[("-10", "LineNumber"), ("-3", "LineNumber"), ("-2", "LineNumber")],
    ..Kind::named("TabularSection")
};

pub(super) static ATTRIBUTE: Kind = Kind::named("Attribute");
pub(super) static DIMENSION: Kind = Kind::named("Dimension");
pub(super) static RESOURCE: Kind = Kind::named("Resource");

pub(super) static OBJECT_ATTRIBUTE: Kind = field("Attribute", &[3, 5], &[("Indexing", 2, INDEXING)]);
pub(super) static SECTION_ATTRIBUTE: Kind = field("Attribute", &[6, 8], &[("Indexing", 2, INDEXING)]);
pub(super) static REGISTER_ATTRIBUTE: Kind = field("Attribute", &[2, 4], &[("Indexing", 2, INDEXING)]);
pub(super) static INFORMATION_RESOURCE: Kind = field("Resource", &[5, 7], &[("Indexing", 2, INDEXING)]);
pub(super) static INFORMATION_DIMENSION: Kind =
    field("Dimension", &[6, 9], &[("Master", 2, Flag), ("Indexing", 4, INDEXING)]);
pub(super) static ACCUMULATION_DIMENSION: Kind = field("Dimension", &[6, 8], &[("Indexing", 3, INDEXING)]);
pub(super) static ACCOUNTING_DIMENSION: Kind =
    field("Dimension", &[6], &[("Balance", 2, Flag), ("AccountingFlag", 3, Object)]);
pub(super) static ACCOUNTING_RESOURCE: Kind = field(
    "Resource",
    &[2],
    &[("Balance", 2, Flag), ("AccountingFlag", 3, Object), ("ExtDimensionAccountingFlag", 4, Object)],
);
pub(super) static COLUMN: Kind = field("Column", &[4], &[("References", 2, Objects)]);
