//! Type names, and the objects that they stand for.

use gyrfalcon_dump::Kind;

/// What follows a kind in the name of a type that its objects produce.
const SUFFIXES: [&str; 14] = [
    "Ref",
    "Object",
    "RecordSet",
    "Manager",
    "ValueManager",
    "RecordManager",
    "RecordKey",
    "Record",
    "List",
    "Selection",
    "RoutePointRef",
    "TabularSection",
    "TabularSectionRow",
    "",
];

/// The full name of what a type comes from: `CatalogRef.Валюты` gives `Catalog.Валюты`, and `DefinedType.X` itself.
pub fn object_of_type(name: &str) -> Option<String> {
    let (family, rest) = name.split_once('.')?;
    let nested = |steps: &[&str]| {
        Some(
            steps
                .iter()
                .zip(rest.split('.'))
                .map(|(kind, name)| format!("{kind}.{name}"))
                .collect::<Vec<_>>()
                .join("."),
        )
    };
    SUFFIXES.iter().find_map(|suffix| match family.strip_suffix(suffix)? {
        "Characteristic" => nested(&["ChartOfCharacteristicTypes"]),
        "Recalculation" => nested(&["CalculationRegister", "Recalculation"]),
        "ExternalDataSourceTable" => nested(&["ExternalDataSource", "Table"]),
        "ExternalDataSourceCube" => nested(&["ExternalDataSource", "Cube"]),
        "ExternalDataSourceCubeDimensionTable" => nested(&["ExternalDataSource", "Cube", "DimensionTable"]),
        kind if Kind::named(kind).is_none_or(|kind| kind.is_element) => None,
        kind if suffix.starts_with("TabularSection") => nested(&[kind, "TabularSection"]),
        kind => Some(format!("{kind}.{rest}")),
    })
}

/// The type of references to an object: `Catalog.Валюты` gives `CatalogRef.Валюты`.
pub fn reference_type(object: &str) -> String {
    object.replacen('.', "Ref.", 1)
}
