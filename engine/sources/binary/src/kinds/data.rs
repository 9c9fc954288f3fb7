//! The kinds that hold data.

use super::model::Part::{Content, Module, Predefined};
use super::model::Reading::{Choice, Flag, IfAllSet, Object, Objects, Plain, Types};
use super::model::{Kind, Part, Reading};

pub(super) const OBJECT: Part = Module("ObjectModule");
pub(super) const MANAGER: Part = Module("ManagerModule");
const RECORD_SET: Part = Module("RecordSetModule");

pub(super) const LOCK_MODE: Reading = Choice(&[(0, "Automatic"), (1, "Managed"), (2, "AutomaticAndManaged")]);
const CODE_TYPE: Reading = Choice(&[(0, "Number"), (1, "String")]);
const LENGTH_KIND: Reading = Choice(&[(0, "Fixed"), (1, "Variable")]);
const ALLOWED: Reading = Choice(&[(0, "Allow"), (1, "Deny")]);
const PERIOD: Reading = Choice(&[
    (0, "Nonperiodical"),
    (1, "Year"),
    (2, "Quarter"),
    (3, "Month"),
    (4, "Day"),
    (5, "Second"),
    (6, "RecorderPosition"),
]);

const REGISTER_STANDARD: &[(&str, &str)] =
    &[("-2", "Period"), ("-3", "Recorder"), ("-4", "LineNumber"), ("-5", "Active"), ("-9", "RecordType")];

#[rustfmt::skip]
pub(super) static CATALOG: Kind = Kind {
    versions: &[47, 53, 55, 56, 57],
    types: &[(1, "Object"), (3, "Ref"), (5, "Selection"), (7, "List"), (34, "Manager")],
    properties: &[
        ("Hierarchical", 37, Flag), ("HierarchyType", 36, Choice(&[(0, "HierarchyFoldersAndItems"), (1, "HierarchyOfItems")])),
        ("Owners", 12, Objects), ("CodeLength", 17, Plain), ("DescriptionLength", 19, Plain), ("CodeType", 18, CODE_TYPE),
        ("CodeAllowedLength", 51, LENGTH_KIND), ("CheckUnique", 14, Flag), ("Autonumbering", 15, Flag),
        ("DefaultObjectForm", 21, Object), ("DefaultFolderForm", 22, Object), ("DefaultListForm", 23, Object),
        ("DefaultChoiceForm", 24, Object), ("DefaultFolderChoiceForm", 25, Object), ("BasedOn", 32, Objects),
        ("DataLockControlMode", 43, LOCK_MODE),
    ],
    parts: &[("0", OBJECT), ("3", MANAGER), ("1c", Predefined)],
    standard_at: Some(45),
    standard: &[
        ("-2", "Code"), ("-3", "Description"), ("-4", "Parent"), ("-5", "Owner"), ("-6", "IsFolder"), ("-7", "DeletionMark"),
        ("-8", "Ref"), ("-10", "Predefined"), ("-13", "PredefinedDataName"),
    ],
    ..Kind::named("Catalog")
};

#[rustfmt::skip]
pub(super) static DOCUMENT: Kind = Kind {
    versions: &[37, 39, 40],
    types: &[(1, "Object"), (3, "Ref"), (5, "Selection"), (7, "List"), (26, "Manager")],
    properties: &[
        ("Numerator", 10, Object), ("NumberType", 11, CODE_TYPE), ("NumberLength", 12, Plain), ("NumberAllowedLength", 44, LENGTH_KIND),
        ("NumberPeriodicity", 13, PERIOD), ("CheckUnique", 14, Flag), ("Autonumbering", 15, Flag), ("BasedOn", 22, Objects),
        ("DefaultObjectForm", 16, Object), ("DefaultListForm", 17, Object), ("DefaultChoiceForm", 18, Object),
        ("Posting", 19, ALLOWED), ("RealTimePosting", 21, ALLOWED),
        ("RegisterRecordsDeletion", 20, Choice(&[(0, "AutoDelete"), (1, "AutoDeleteOff"), (2, "AutoDeleteOnUnpost")])),
        ("RegisterRecordsWritingOnPost", 43, Choice(&[(0, "WriteSelected"), (1, "WriteModified")])),
        ("RegisterRecords", 24, Objects), ("PostInPrivilegedMode", 33, Flag), ("UnpostInPrivilegedMode", 34, Flag),
        ("DataLockControlMode", 30, LOCK_MODE),
    ],
    parts: &[("0", OBJECT), ("2", MANAGER)],
    standard_at: Some(32),
    standard: &[("-2", "Number"), ("-3", "Date"), ("-4", "DeletionMark"), ("-5", "Ref"), ("-7", "Posted")],
    ..Kind::named("Document")
};

pub(super) static DOCUMENT_JOURNAL: Kind = Kind {
    versions: &[26],
    types: &[(10, "Selection"), (1, "List"), (8, "Manager")],
    properties: &[("DefaultForm", 4, Object), ("RegisteredDocuments", 6, Objects)],
    parts: &[("1", MANAGER)],
    ..Kind::named("DocumentJournal")
};

pub(super) static ENUM: Kind = Kind {
    versions: &[19, 20],
    types: &[(1, "Ref"), (3, "Manager"), (7, "List")],
    parts: &[("0", MANAGER)],
    standard_at: Some(18),
    standard: &[("-2", "Ref"), ("-3", "Order")],
    ..Kind::named("Enum")
};

pub(super) static CONSTANT: Kind = Kind {
    versions: &[14, 15, 16],
    types: &[(2, "Manager"), (4, "ValueManager"), (13, "ValueKey")],
    properties: &[("DefaultForm", 10, Object)],
    parts: &[("0", Module("ValueManagerModule")), ("1", MANAGER)],
    ..Kind::named("Constant")
};

#[rustfmt::skip]
pub(super) static CHARACTERISTIC_TYPES: Kind = Kind {
    versions: &[33, 34],
    types: &[(1, "Object"), (3, "Ref"), (5, "Selection"), (7, "List"), (9, "Characteristic"), (11, "Manager")],
    properties: &[
        ("CharacteristicExtValues", 17, Object), ("Type", 18, Types), ("Hierarchical", 19, Flag), ("CodeLength", 21, Plain),
        ("CodeAllowedLength", 49, LENGTH_KIND), ("DescriptionLength", 23, Plain), ("DefaultObjectForm", 26, Object),
        ("DefaultFolderForm", 27, Object), ("DefaultListForm", 28, Object), ("DefaultChoiceForm", 29, Object),
    ],
    parts: &[("15", OBJECT), ("16", MANAGER), ("7", Predefined)],
    standard_at: Some(38),
    standard: &[
        ("-2", "Ref"), ("-4", "DeletionMark"), ("-5", "Predefined"), ("-6", "Parent"), ("-7", "IsFolder"), ("-8", "Code"),
        ("-9", "Description"), ("-11", "ValueType"), ("-14", "PredefinedDataName"),
    ],
    ..Kind::named("ChartOfCharacteristicTypes")
};

#[rustfmt::skip]
pub(super) static ACCOUNTS: Kind = Kind {
    versions: &[31, 32],
    types: &[(1, "Object"), (3, "Ref"), (5, "Selection"), (7, "List"), (9, "Manager")],
    properties: &[
        ("ExtDimensionTypes", 19, Object), ("MaxExtDimensionCount", 20, Plain), ("CodeMask", 21, Plain), ("CodeLength", 22, Plain),
        ("DescriptionLength", 23, Plain), ("OrderLength", 25, Plain), ("DefaultObjectForm", 28, Object),
        ("DefaultListForm", 29, Object), ("DefaultChoiceForm", 30, Object),
    ],
    parts: &[("14", OBJECT), ("15", MANAGER), ("9", Predefined)],
    standard_at: Some(38),
    standard: &[
        ("-2", "Ref"), ("-4", "DeletionMark"), ("-5", "Predefined"), ("-6", "Parent"), ("-7", "Code"), ("-8", "Description"),
        ("-10", "Type"), ("-11", "OffBalance"), ("-17", "Order"), ("-28", "PredefinedDataName"),
    ],
    ..Kind::named("ChartOfAccounts")
};

#[rustfmt::skip]
pub(super) static CALCULATION_TYPES: Kind = Kind {
    versions: &[34, 35],
    types: &[(2, "Object"), (4, "Ref"), (6, "Selection"), (8, "List"), (10, "Manager")],
    properties: &[
        ("CodeLength", 25, Plain), ("DescriptionLength", 30, Plain), ("CodeType", 26, CODE_TYPE),
        ("CodeAllowedLength", 53, IfAllSet(&[55], "Variable")), ("BaseCalculationTypes", 28, Objects), ("ActionPeriodUse", 29, Flag),
        ("DefaultObjectForm", 32, Object), ("DefaultListForm", 33, Object), ("DefaultChoiceForm", 34, Object),
    ],
    parts: &[("0", OBJECT), ("3", MANAGER), ("2", Predefined)],
    standard_at: Some(43),
    standard: &[("-2", "Code"), ("-3", "Description")],
    ..Kind::named("ChartOfCalculationTypes")
};

#[rustfmt::skip]
pub(super) static EXCHANGE_PLAN: Kind = Kind {
    versions: &[32, 35, 36, 37],
    types: &[(1, "Object"), (3, "Ref"), (5, "Selection"), (7, "List"), (9, "Manager")],
    properties: &[
        ("CodeLength", 15, Plain), ("CodeAllowedLength", 39, LENGTH_KIND), ("DescriptionLength", 17, Plain),
        ("DefaultObjectForm", 14, Object), ("DefaultListForm", 19, Object), ("DefaultChoiceForm", 20, Object),
        ("BasedOn", 24, Objects), ("DistributedInfoBase", 26, Flag),
    ],
    parts: &[("2", OBJECT), ("3", MANAGER), ("1", Content)],
    standard_at: Some(30),
    standard: &[
        ("-2", "Code"), ("-3", "Description"), ("-4", "DeletionMark"), ("-6", "Ref"), ("-9", "SentNo"), ("-10", "ReceivedNo"),
        ("-13", "ThisNode"),
    ],
    ..Kind::named("ExchangePlan")
};

#[rustfmt::skip]
pub(super) static BUSINESS_PROCESS: Kind = Kind {
    versions: &[30],
    types: &[(3, "Object"), (5, "Ref"), (7, "Selection"), (9, "List"), (11, "Manager"), (13, "RoutePointRef")],
    properties: &[
        ("NumberType", 16, Choice(&[(1, "String")])), ("NumberPeriodicity", 17, Choice(&[(0, "Nonperiodical")])),
        ("NumberLength", 18, Plain), ("NumberAllowedLength", 28, IfAllSet(&[40], "Variable")), ("BasedOn", 15, Objects),
        ("DefaultObjectForm", 22, Object), ("DefaultListForm", 23, Object), ("DefaultChoiceForm", 24, Object), ("Task", 25, Object),
    ],
    parts: &[("6", OBJECT), ("8", MANAGER)],
    standard_at: Some(30),
    standard: &[
        ("-2", "Number"), ("-3", "Date"), ("-4", "DeletionMark"), ("-5", "Ref"), ("-7", "Completed"), ("-8", "HeadTask"),
        ("-9", "Started"),
    ],
    ..Kind::named("BusinessProcess")
};

#[rustfmt::skip]
pub(super) static TASK: Kind = Kind {
    versions: &[33],
    types: &[(3, "Object"), (5, "Ref"), (7, "Selection"), (9, "List"), (11, "Manager")],
    properties: &[
        ("NumberType", 18, CODE_TYPE), ("NumberLength", 19, Plain), ("NumberAllowedLength", 20, IfAllSet(&[31, 43], "Variable")),
        ("DescriptionLength", 22, Plain), ("Addressing", 25, Object), ("MainAddressingAttribute", 26, Object),
        ("CurrentPerformer", 29, Object), ("BasedOn", 30, Objects), ("DefaultObjectForm", 15, Object),
        ("DefaultListForm", 16, Object), ("DefaultChoiceForm", 17, Object),
    ],
    parts: &[("6", OBJECT), ("7", MANAGER)],
    standard_at: Some(34),
    standard: &[
        ("-2", "Number"), ("-3", "Date"), ("-4", "DeletionMark"), ("-5", "Ref"), ("-7", "BusinessProcess"), ("-8", "RoutePoint"),
        ("-9", "Description"), ("-10", "Executed"),
    ],
    ..Kind::named("Task")
};

#[rustfmt::skip]
pub(super) static INFORMATION_REGISTER: Kind = Kind {
    versions: &[27, 29, 32, 33],
    types: &[(1, "Record"), (3, "Manager"), (5, "Selection"), (7, "List"), (9, "RecordSet"), (11, "RecordKey"), (13, "RecordManager")],
    properties: &[
        ("DefaultRecordForm", 16, Object), ("DefaultListForm", 17, Object), ("InformationRegisterPeriodicity", 18, PERIOD),
        ("WriteMode", 19, Choice(&[(0, "Independent"), (1, "RecorderSubordinate")])), ("DataLockControlMode", 24, LOCK_MODE),
    ],
    parts: &[("1", RECORD_SET), ("2", MANAGER)],
    standard_at: Some(26),
    standard: REGISTER_STANDARD,
    ..Kind::named("InformationRegister")
};

#[rustfmt::skip]
pub(super) static ACCUMULATION_REGISTER: Kind = Kind {
    versions: &[26, 28],
    types: &[(1, "Record"), (3, "Manager"), (5, "Selection"), (7, "List"), (9, "RecordSet"), (11, "RecordKey")],
    properties: &[("DefaultListForm", 14, Object), ("RegisterType", 15, Choice(&[(0, "Balance"), (1, "Turnovers")]))],
    parts: &[("1", RECORD_SET), ("2", MANAGER)],
    standard_at: Some(21),
    standard: REGISTER_STANDARD,
    ..Kind::named("AccumulationRegister")
};

#[rustfmt::skip]
pub(super) static ACCOUNTING_REGISTER: Kind = Kind {
    versions: &[21],
    types: &[(1, "Record"), (3, "ExtDimensions"), (5, "RecordSet"), (7, "RecordKey"), (9, "Selection"), (11, "List"), (13, "Manager")],
    properties: &[
        ("ChartOfAccounts", 18, Object), ("DefaultListForm", 19, Object), ("Correspondence", 20, Flag),
        ("PeriodAdjustmentLength", 29, Plain),
    ],
    parts: &[("6", RECORD_SET), ("7", MANAGER)],
    ..Kind::named("AccountingRegister")
};

#[rustfmt::skip]
pub(super) static CALCULATION_REGISTER: Kind = Kind {
    versions: &[21],
    types: &[(1, "Record"), (3, "Manager"), (5, "Selection"), (7, "List"), (9, "RecordSet"), (11, "RecordKey")],
    properties: &[
        ("ActionPeriod", 17, Flag), ("BasePeriod", 18, Flag), ("Schedule", 19, Object), ("ScheduleValue", 20, Object),
        ("ScheduleDate", 21, Object), ("ChartOfCalculationTypes", 22, Object), ("DefaultListForm", 23, Object),
    ],
    parts: &[("1", RECORD_SET), ("2", MANAGER)],
    ..Kind::named("CalculationRegister")
};

pub(super) static SEQUENCE: Kind = Kind { parts: &[("0", RECORD_SET)], ..Kind::named("Sequence") };
pub(super) static RECALCULATION: Kind = Kind { parts: &[("0", RECORD_SET)], ..Kind::named("Recalculation") };
