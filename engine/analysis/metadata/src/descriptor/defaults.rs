//! Default values. Designer writes them and EDT leaves them out, so we keep those of main properties and drop the rest.

use super::{Node, Property};

/// The properties that a kind's own objects always have, each with the value that its absence means.
#[rustfmt::skip]
fn main_properties(kind: &str) -> &'static [(&'static str, &'static str)] {
    const NO: &str = "false";
    match kind {
        "AccountingRegister" => &[("Correspondence", NO)],
        "AccumulationRegister" => &[("RegisterType", "Balance")],
        "BusinessProcess" => &[("NumberType", "Number"), ("NumberLength", "0"), ("NumberPeriodicity", "Nonperiodical")],
        "CalculationRegister" => &[("ActionPeriod", NO), ("BasePeriod", NO)],
        "Catalog" => &[
            ("Hierarchical", NO), ("HierarchyType", "HierarchyFoldersAndItems"), ("CodeLength", "0"), ("CodeType", "Number"),
            ("DescriptionLength", "0"), ("CheckUnique", NO), ("Autonumbering", NO),
        ],
        "ChartOfAccounts" => &[("CodeLength", "0"), ("DescriptionLength", "0")],
        "ChartOfCalculationTypes" => &[("CodeLength", "0"), ("CodeType", "Number"), ("DescriptionLength", "0")],
        "ChartOfCharacteristicTypes" => &[("Hierarchical", NO), ("CodeLength", "0"), ("DescriptionLength", "0")],
        "CommonAttribute" => &[("AutoUse", "Use"), ("DataSeparation", "Separate")],
        "CommonForm" | "Form" => &[("FormType", "Managed")],
        "CommonModule" => &[
            ("Global", NO), ("ClientManagedApplication", NO), ("ClientOrdinaryApplication", NO), ("Server", NO),
            ("ExternalConnection", NO), ("ServerCall", NO), ("Privileged", NO), ("ReturnValuesReuse", "DontUse"),
        ],
        "CommonTemplate" | "Template" => &[("TemplateType", "SpreadsheetDocument")],
        "Configuration" => &[("ScriptVariant", "English"), ("DataLockControlMode", "Automatic")],
        "Document" => &[
            ("Posting", "Allow"), ("RealTimePosting", "Allow"), ("RegisterRecordsDeletion", "AutoDeleteOnUnpost"),
            ("NumberType", "Number"), ("NumberLength", "0"), ("NumberPeriodicity", "Nonperiodical"), ("CheckUnique", NO),
            ("Autonumbering", NO), ("PostInPrivilegedMode", NO), ("UnpostInPrivilegedMode", NO),
        ],
        "ExchangePlan" => &[("DistributedInfoBase", NO), ("CodeLength", "0"), ("DescriptionLength", "0")],
        "InformationRegister" => &[("InformationRegisterPeriodicity", "Nonperiodical"), ("WriteMode", "Independent")],
        "Method" => &[("HTTPMethod", "GET")],
        "ScheduledJob" => &[("Use", NO), ("Predefined", NO)],
        "Subsystem" => &[("IncludeInCommandInterface", NO)],
        "Task" => &[("NumberType", "Number"), ("NumberLength", "0"), ("DescriptionLength", "0")],
        _ => &[],
    }
}

/// Whether EDT leaves a value out.
#[rustfmt::skip]
fn is_default(name: &str, value: &str) -> bool {
    match value {
        "false" | "0" | "0001-01-01T00:00:00" => true,
        "Auto" => name != "Representation",
        "DontUse" => !matches!(name, "FullTextSearchOnInputByString" | "ModalityUseMode" | "SynchronousPlatformExtensionAndAddInCallUseMode"
            | "AuthenticationSeparation" | "ConfigurationExtensionsSeparation" | "UsersSeparation" | "TaskNumberAutoPrefix"),
        _ => matches!((name, value),
            ("FillChecking", "DontCheck") | ("ChoiceFoldersAndItems", "Items") | ("Indexing", "DontIndex") | ("Use", "ForItem")
            | ("CodeAllowedLength" | "NumberAllowedLength", "Fixed") | ("SubordinationUse", "ToItems")
            | ("NumberType", "Number") | ("NumberPeriodicity", "Nonperiodical")
            | ("CodeSeries", "WholeCatalog" | "WholeCharacteristicKind" | "WholeChartOfAccounts")
            | ("DefaultPresentation", "AsCode" | "AsNumber") | ("EditType", "InList") | ("ChoiceMode", "FromForm")
            | ("DataLockControlMode", "Automatic") | ("SearchStringModeOnInputByString", "Begin")
            | ("FullTextSearchOnInputByString" | "ModalityUseMode" | "SynchronousPlatformExtensionAndAddInCallUseMode", "Use")
            | ("ChoiceDataGetModeOnInputByString", "Directly") | ("RegisterRecordsWritingOnPost", "WriteSelected")
            | ("SequenceFilling", "AutoFill") | ("ParameterUseMode", "Single") | ("Representation", "Text")
            | ("TypeReductionMode", "TransformValues") | ("TransferDirection", "In") | ("MessageDirection", "Send")
            | ("Category", "NavigationPanel") | ("SeparatedDataUse", "Independently") | ("MoveBoundaryOnPosting", "Move")
            | ("AuthenticationSeparation" | "ConfigurationExtensionsSeparation" | "UsersSeparation", "Separate")
            | ("TableType", "Table") | ("TableDataType", "ObjectData") | ("ObjectAutonumerationMode", "AutoFree")
            | ("MainClientApplicationWindowMode", "Normal") | ("InterfaceCompatibilityMode", "Taxi") | ("Type", "Color") | ("LineNumberLength", "5")
        ),
    }
}

/// An adopted object lists only what its extension controls, so nothing is added to it.
pub fn settle(node: &mut Node, is_edt: bool) {
    let main = main_properties(node.kind());
    if node.is_adopted {
        let is_usual = |name: &str, value: &str| is_default(name, value) || main.contains(&(name, value));
        return node.properties.retain(|property| !is_usual(&property.name, &property.value));
    }
    let is_main = |name: &str| main.iter().any(|(each, _)| *each == name);
    node.properties.retain(|property| is_main(&property.name) || !is_default(&property.name, &property.value));
    for &(name, value) in main {
        // Designer leaves out only what its format's version does not have, and a length is then not known.
        if node.get(name).is_none()
            && (is_edt || !name.ends_with("Length") && !name.ends_with("rType") && name != "CodeType")
        {
            node.properties.push(Property { name: name.to_owned(), value: value.to_owned(), line: node.line });
        }
    }
}
