//! The roots, and the kinds that hold code, settings and presentation.

use super::data::{LOCK_MODE, MANAGER, OBJECT};
use super::model::Part::{Form, Module, Schema};
use super::model::Reading::{Choice, Event, Flag, Method, Object, Objects, Plain, Types, Uses, Version, XdtoType};
use super::model::{Kind, Reading, Record};

const USE_MODE: Reading = Choice(&[(0, "Use"), (1, "UseWithWarnings"), (2, "DontUse")]);
#[rustfmt::skip]
const TEMPLATE_TYPE: Reading = Choice(&[
    (0, "SpreadsheetDocument"), (1, "BinaryData"), (2, "ActiveDocument"), (3, "HTMLDocument"), (4, "TextDocument"),
    (5, "GeographicalSchema"), (6, "DataCompositionSchema"), (7, "DataCompositionAppearanceTemplate"), (8, "GraphicalSchema"),
    (9, "AddIn"),
]);

#[rustfmt::skip]
pub(crate) static CONFIGURATION: Kind = Kind {
    versions: &[50, 52, 53, 59, 63, 66, 67, 68],
    properties: &[
        ("NamePrefix", 42, Plain), ("ConfigurationExtensionCompatibilityMode", 43, Version),
        ("ConfigurationExtensionPurpose", 44, Choice(&[(0, "Patch"), (1, "Customization"), (2, "AddOn")])),
        ("DefaultRunMode", 21, Choice(&[(0, "OrdinaryApplication"), (1, "ManagedApplication")])),
        ("ScriptVariant", 3, Choice(&[(0, "English"), (1, "Russian")])), ("DefaultRoles", 39, Objects), ("Vendor", 14, Plain),
        ("Version", 15, Plain), ("DefaultLanguage", 10, Object), ("DataLockControlMode", 17, LOCK_MODE),
        ("ModalityUseMode", 36, USE_MODE), ("SynchronousPlatformExtensionAndAddInCallUseMode", 41, USE_MODE),
        ("CompatibilityMode", 26, Version),
    ],
    parts: &[
        ("0", Module("OrdinaryApplicationModule")), ("5", Module("ExternalConnectionModule")),
        ("6", Module("ManagedApplicationModule")), ("7", Module("SessionModule")),
    ],
    ..Kind::named("Configuration")
};

pub(crate) static EXTERNAL_PROCESSOR: Kind = Kind {
    versions: &[4],
    types: &[(1, "Object")],
    properties: &[("DefaultForm", 4, Object)],
    parts: &[("0", OBJECT)],
    ..Kind::named("ExternalDataProcessor")
};

pub(crate) static EXTERNAL_REPORT: Kind = Kind {
    properties: &[("DefaultForm", 4, Object), ("MainDataCompositionSchema", 5, Object)],
    name: "ExternalReport",
    ..EXTERNAL_PROCESSOR
};

pub(super) static DATA_PROCESSOR: Kind = Kind {
    versions: &[16, 17],
    types: &[(1, "Object"), (7, "Manager")],
    properties: &[("DefaultForm", 4, Object)],
    parts: &[("0", OBJECT), ("2", MANAGER)],
    ..Kind::named("DataProcessor")
};

pub(super) static REPORT: Kind = Kind {
    versions: &[19],
    types: &[(1, "Object"), (12, "Manager")],
    properties: &[("DefaultForm", 4, Object), ("MainDataCompositionSchema", 5, Object)],
    parts: &[("0", OBJECT), ("2", MANAGER)],
    ..Kind::named("Report")
};

#[rustfmt::skip]
pub(super) static COMMON_MODULE: Kind = Kind {
    versions: &[12],
    properties: &[
        ("Global", 6, Flag), ("ClientManagedApplication", 7, Flag), ("Server", 3, Flag), ("ExternalConnection", 4, Flag),
        ("ClientOrdinaryApplication", 2, Flag), ("ServerCall", 9, Flag), ("Privileged", 5, Flag),
        ("ReturnValuesReuse", 8, Choice(&[(0, "DontUse"), (1, "DuringRequest"), (2, "DuringSession")])),
    ],
    parts: &[("0", Module("Module"))],
    ..Kind::named("CommonModule")
};

pub(super) static SUBSYSTEM: Kind = Kind {
    versions: &[20, 21, 22],
    properties: &[("IncludeInCommandInterface", 4, Flag), ("Content", 7, Objects)],
    ..Kind::named("Subsystem")
};

pub(super) static SUBSCRIPTION: Kind = Kind {
    versions: &[1],
    properties: &[("Event", 3, Event), ("Handler", 4, Method)],
    ..Kind::named("EventSubscription")
};

#[rustfmt::skip]
pub(super) static SCHEDULED_JOB: Kind = Kind {
    versions: &[2],
    properties: &[
        ("MethodName", 6, Method), ("Use", 4, Flag), ("Predefined", 5, Flag), ("RestartCountOnFailure", 8, Plain),
        ("RestartIntervalOnFailure", 9, Plain),
    ],
    ..Kind::named("ScheduledJob")
};

pub(super) static COMMON_ATTRIBUTE: Kind = Kind {
    versions: &[5],
    properties: &[
        ("Content", 2, Uses),
        ("AutoUse", 6, Choice(&[(0, "Use"), (1, "DontUse")])),
        ("DataSeparation", 5, Choice(&[(0, "Separate"), (1, "DontUse")])),
    ],
    ..Kind::named("CommonAttribute")
};

pub(super) static OPTION: Kind = Kind {
    versions: &[2],
    properties: &[("Location", 2, Object), ("PrivilegedGetMode", 4, Flag), ("Content", 3, Objects)],
    ..Kind::named("FunctionalOption")
};

pub(super) static OPTIONS_PARAMETER: Kind =
    Kind { versions: &[0], properties: &[("Use", 2, Objects)], ..Kind::named("FunctionalOptionsParameter") };

pub(super) static FILTER_CRITERION: Kind = Kind {
    versions: &[14],
    types: &[(1, "Manager"), (3, "List")],
    properties: &[("Content", 6, Objects)],
    parts: &[("0", MANAGER)],
    ..Kind::named("FilterCriterion")
};

pub(super) static DEFINED_TYPE: Kind = Kind { versions: &[0], types: &[(1, "")], ..Kind::named("DefinedType") };
pub(super) static SETTINGS_STORAGE: Kind = Kind { parts: &[("8", MANAGER)], ..Kind::named("SettingsStorage") };
pub(super) static BOT: Kind = Kind { parts: &[("1", Module("Module"))], ..Kind::named("Bot") };
pub(super) static LANGUAGE: Kind =
    Kind { versions: &[0], properties: &[("LanguageCode", 2, Plain)], ..Kind::named("Language") };

pub(super) static HTTP_SERVICE: Kind = Kind {
    versions: &[1, 2],
    properties: &[("RootURL", 1, Plain)],
    parts: &[("0", Module("Module"))],
    ..Kind::named("HTTPService")
};

pub(super) static URL_TEMPLATE: Kind =
    Kind { versions: &[0], properties: &[("Template", 1, Plain)], ..Kind::named("URLTemplate") };

/// The codes number the methods in the order of the alphabet.
#[rustfmt::skip]
pub(super) static HTTP_METHOD: Kind = Kind {
    versions: &[0],
    properties: &[
        ("HTTPMethod", 2, Choice(&[
            (0, "CONNECT"), (1, "COPY"), (2, "DELETE"), (3, "GET"), (4, "HEAD"), (5, "LOCK"), (6, "MERGE"), (7, "MKCOL"), (8, "MOVE"),
            (9, "OPTIONS"), (10, "PATCH"), (11, "POST"), (12, "PROPFIND"), (13, "PROPPATCH"), (14, "PUT"), (15, "TRACE"), (16, "UNLOCK"),
            (1000, "Any"),
        ])),
        ("Handler", 1, Plain),
    ],
    ..Kind::named("Method")
};

pub(super) static WEB_SERVICE: Kind = Kind {
    versions: &[4],
    properties: &[("Namespace", 1, Plain), ("DescriptorFileName", 4, Plain)],
    parts: &[("0", Module("Module"))],
    ..Kind::named("WebService")
};

pub(super) static OPERATION: Kind = Kind {
    versions: &[1],
    properties: &[("XDTOReturningValueType", 2, XdtoType), ("ProcedureName", 5, Plain)],
    ..Kind::named("Operation")
};

pub(super) static PARAMETER: Kind =
    Kind { versions: &[0], properties: &[("XDTOValueType", 2, XdtoType)], ..Kind::named("Parameter") };

pub(super) static INTEGRATION_SERVICE: Kind =
    Kind { parts: &[("0", Module("Module"))], ..Kind::named("IntegrationService") };

pub(super) static FORM: Kind = Kind {
    record: Record::Holder,
    versions: &[9, 12, 13],
    properties: &[("FormType", 3, Choice(&[(0, "Ordinary"), (1, "Managed")]))],
    parts: &[("0", Form)],
    ..Kind::named("Form")
};

pub(super) static COMMON_FORM: Kind = Kind { name: "CommonForm", ..FORM };

pub(super) static COMMAND: Kind = Kind {
    record: Record::Holder,
    versions: &[7, 8, 9],
    properties: &[("CommandParameterType", 8, Types)],
    parts: &[("2", Module("CommandModule"))],
    ..Kind::named("Command")
};

pub(super) static COMMON_COMMAND: Kind = Kind { name: "CommonCommand", ..COMMAND };

pub(super) static TEMPLATE: Kind = Kind {
    versions: &[2],
    properties: &[("TemplateType", 1, TEMPLATE_TYPE)],
    parts: &[("0", Schema)],
    ..Kind::named("Template")
};

pub(super) static COMMON_TEMPLATE: Kind =
    Kind { name: "CommonTemplate", versions: &[4], properties: &[("TemplateType", 2, TEMPLATE_TYPE)], ..TEMPLATE };
