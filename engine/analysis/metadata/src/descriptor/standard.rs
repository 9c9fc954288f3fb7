//! The standard attributes that an object has. A dump lists only those with changed settings, and lists some that are off.

use gyrfalcon_dump::xml::Element;
use gyrfalcon_link::reference_type;

use super::Node;
use crate::texts::localised;
use crate::types::{NumberQualifiers, StringQualifiers, Types};

#[rustfmt::skip]
fn candidates(kind: &str) -> &'static [&'static str] {
    match kind {
        "AccountingRegister" => &["Period", "Recorder", "LineNumber", "Active", "RecordType", "Account", "AccountDr", "AccountCr", "PeriodAdjustment"],
        "AccumulationRegister" => &["Period", "Recorder", "LineNumber", "Active", "RecordType"],
        "BusinessProcess" => &["Ref", "Number", "Date", "DeletionMark", "Started", "Completed", "HeadTask"],
        "CalculationRegister" => &[
            "RegistrationPeriod", "Recorder", "LineNumber", "Active", "CalculationType", "ReversingEntry", "ActionPeriod",
            "BegOfActionPeriod", "EndOfActionPeriod", "BegOfBasePeriod", "EndOfBasePeriod",
        ],
        "Catalog" => &["Ref", "Code", "Description", "Owner", "Parent", "IsFolder", "DeletionMark", "Predefined", "PredefinedDataName"],
        "ChartOfAccounts" => &["Ref", "Code", "Description", "Parent", "Order", "Type", "OffBalance", "DeletionMark", "Predefined", "PredefinedDataName"],
        "ChartOfCalculationTypes" => &["Ref", "Code", "Description", "ActionPeriodIsBasic", "DeletionMark", "Predefined", "PredefinedDataName"],
        "ChartOfCharacteristicTypes" => &["Ref", "Code", "Description", "Parent", "IsFolder", "ValueType", "DeletionMark", "Predefined", "PredefinedDataName"],
        "Document" => &["Ref", "Number", "Date", "Posted", "DeletionMark"],
        "DocumentJournal" => &["Ref", "Type", "Number", "Date", "Posted", "DeletionMark"],
        "Enum" => &["Ref", "Order"],
        "ExchangePlan" => &["Ref", "Code", "Description", "ThisNode", "SentNo", "ReceivedNo", "ExchangeDate", "DeletionMark"],
        "InformationRegister" => &["Period", "Recorder", "LineNumber", "Active"],
        "Sequence" => &["Period", "Recorder"],
        "TabularSection" => &["LineNumber"],
        "Task" => &["Ref", "Number", "Date", "Description", "Executed", "BusinessProcess", "RoutePoint", "DeletionMark"],
        _ => &[],
    }
}

/// Whether an object's settings give it an attribute that its kind may have.
fn applies(name: &str, node: &Node) -> bool {
    let is_sized = |property| node.get(property) != Some("0");
    match (name, node.kind()) {
        ("Code", _) => is_sized("CodeLength"),
        ("Description", _) => is_sized("DescriptionLength"),
        ("Number", _) => is_sized("NumberLength"),
        ("Owner", _) => node.get("Owners").is_some(),
        ("Parent", kind) => kind == "ChartOfAccounts" || node.is("Hierarchical"),
        ("IsFolder", _) => node.is("Hierarchical") && node.get("HierarchyType") != Some("HierarchyOfItems"),
        ("Period", "InformationRegister") => node.get("InformationRegisterPeriodicity") != Some("Nonperiodical"),
        (_, "InformationRegister") => node.get("WriteMode") == Some("RecorderSubordinate"),
        ("RecordType", "AccumulationRegister") => node.get("RegisterType") != Some("Turnovers"),
        ("RecordType" | "Account", _) => !node.is("Correspondence"),
        ("AccountDr" | "AccountCr", _) => node.is("Correspondence"),
        ("PeriodAdjustment", _) => node.get("PeriodAdjustmentLength").is_some(),
        ("ActionPeriod" | "BegOfActionPeriod" | "EndOfActionPeriod", _) => node.is("ActionPeriod"),
        ("BegOfBasePeriod" | "EndOfBasePeriod", _) => node.is("BasePeriod"),
        _ => true,
    }
}

/// The types of one of an object's standard attributes. None where they depend on other objects.
fn types(name: &str, node: &Node) -> Types {
    let one = |name: &str| Types::of([name], node.line);
    let references = |property| Types::of(node.all(property).map(|object| reference_type(&object.value)), node.line);
    match (name, node.kind()) {
        ("Ref", "DocumentJournal") => references("RegisteredDocuments"),
        ("Ref" | "Parent", _) => one(&reference_type(&node.full_name)),
        ("Owner", _) => references("Owners"),
        ("HeadTask", _) => references("Task"),
        ("Account" | "AccountDr" | "AccountCr", _) => references("ChartOfAccounts"),
        ("CalculationType", _) => references("ChartOfCalculationTypes"),
        ("Recorder", "Sequence") => references("Documents"),
        ("Recorder", _) => Types::default(),
        ("Code" | "Description" | "Number", _) | ("Order", "ChartOfAccounts") => sized(name, node),
        ("BusinessProcess", _) => one("BusinessProcessRef"),
        ("RoutePoint", _) => one("BusinessProcessRoutePointRef"),
        ("RecordType", kind) => one(&kind.replace("Register", "RecordType")),
        ("Type", "ChartOfAccounts") => one("AccountType"),
        ("Type", _) => one("Type"),
        ("ValueType", _) => one("TypeDescription"),
        ("PredefinedDataName", _) => Types { string: None, ..one("String") },
        ("LineNumber" | "Order" | "SentNo" | "ReceivedNo" | "PeriodAdjustment", _) => {
            Types { number: None, ..one("Number") }
        }
        _ if name.ends_with("Period") || name.ends_with("Date") => one("Date"),
        _ => one("Boolean"),
    }
}

/// A code, number or description, whose type and length are properties of the object.
fn sized(name: &str, node: &Node) -> Types {
    let property = |suffix| node.get(&format!("{name}{suffix}"));
    let length = property("Length").and_then(|text| text.parse().ok());
    if property("Type") == Some("Number") {
        let number = length.map(|precision| NumberQualifiers { precision, scale: 0, is_non_negative: true });
        return Types { number, ..Types::of(["Number"], node.line) };
    }
    let is_fixed = name != "Description" && property("AllowedLength").is_none();
    Types { string: length.map(|length| StringQualifiers { length, is_fixed }), ..Types::of(["String"], node.line) }
}

/// Every standard attribute that an object of the node's kind may have, with its types.
pub fn possible(node: &Node) -> impl Iterator<Item = (&'static str, Vec<String>)> {
    candidates(node.kind()).iter().map(|&name| (name, types(name, node).names()))
}

/// The nodes of the standard attributes of the node at a place. Those of an adopted object are its base's.
pub fn attributes(node: &Node, at: usize, holder: Element) -> Vec<Node> {
    let described = |name: &str| {
        let designer = holder
            .all("StandardAttributes")
            .flat_map(Element::children)
            .find(|each| each.attribute("name").as_deref() == Some(name));
        designer.or_else(|| holder.all("standardAttributes").find(|each| each.child_text("name") == Some(name)))
    };
    let attribute = |name: &&str| {
        let description = described(name);
        Node {
            full_name: [&node.full_name, "StandardAttribute", name].join("."),
            parent: Some(at),
            synonym: description.and_then(|description| localised(description, "Synonym")),
            line: description.map_or(node.line, Element::line),
            types: types(name, node),
            ..Node::default()
        }
    };
    candidates(node.kind()).iter().filter(|name| !node.is_adopted && applies(name, node)).map(attribute).collect()
}
