//! The names that posting is recognised by: the platform's, then those of 1C's libraries and applications.
//!
//! To support another library, add its spellings here.

use gyrfalcon_text::{equal, starts_with};

/// The spellings of one thing.
#[derive(Clone, Copy)]
pub struct Names(pub &'static [&'static str]);

impl Names {
    /// Whether a name is one of them, in any case.
    pub fn has(self, name: &str) -> bool {
        self.0.iter().any(|known| known.len() == name.len() && equal(known, name))
    }

    /// What follows one of them at the start of a name.
    pub fn after(self, name: &str) -> Option<&str> {
        self.0.iter().find(|known| starts_with(name, known)).and_then(|known| name.get(known.len()..))
    }
}

/// The kinds of register that a document can declare.
pub const REGISTER_KINDS: [&str; 4] =
    ["AccumulationRegister", "InformationRegister", "AccountingRegister", "CalculationRegister"];

/// The handler in a document's object module.
pub const POSTING_HANDLER: Names = Names(&["ОбработкаПроведения", "Posting"]);
/// The managers of all documents.
pub const DOCUMENTS: Names = Names(&["Документы", "Documents"]);
/// The global property that describes the configuration.
pub const METADATA: Names = Names(&["Метаданные", "Metadata"]);
/// The name of a metadata object.
pub const NAME: Names = Names(&["Имя", "Name"]);
/// The parts of an item of a structure, a map or a list.
pub const ITEM_PARTS: Names = Names(&["Ключ", "Key", "Значение", "Value"]);
/// Adds a value, and then its label, to a list.
pub const ADD: Names = Names(&["Добавить", "Add"]);
/// Adds a key, and then its value, to a structure or a map.
pub const INSERT: Names = Names(&["Вставить", "Insert"]);
/// The methods that put records into a record set.
pub const FILLS: Names = Names(&["Загрузить", "Load", "Добавить", "Add", "Вставить", "Insert"]);
/// The method of a register's manager that makes a record set.
pub const CREATE_RECORD_SET: Names = Names(&["СоздатьНаборЗаписей", "CreateRecordSet"]);
/// The members of a record set that put no records into it.
pub const FLUSHES: Names = Names(&["Записывать", "Записать", "Write", "Очистить", "Clear"]);
/// The functions that give their first argument's text, or its parts.
pub const KEEPS_TEXT: Names = Names(&[
    "СокрЛП",
    "TrimAll",
    "Строка",
    "String",
    "СтрРазделить",
    "StrSplit",
    "РазложитьСтрокуВМассивПодстрок",
    "SplitStringIntoSubstringsArray",
]);
/// The functions that make a text from those of their arguments.
pub const JOINS_TEXT: Names =
    Names(&["СтрЗаменить", "StrReplace", "СтрСоединить", "StrConcat", "СтрШаблон", "StrTemplate"]);

/// A document's record sets: its property, and what helpers call the parameter that takes it.
pub const MOVEMENTS: Names = Names(&["Движения", "RegisterRecords", "ДвиженияДокумента", "DocumentRegisterRecords"]);
/// The function that gives a common module or a manager by its name.
pub const MODULE_BY_NAME: Names = Names(&["ОбщийМодуль", "CommonModule"]);
/// The functions that give an object's manager.
pub const MANAGER_OF: Names = Names(&[
    "МенеджерОбъектаПоСсылке",
    "ObjectManagerByRef",
    "МенеджерОбъектаПоПолномуИмени",
    "ObjectManagerByFullName",
]);
/// The functions that read the attributes which their second argument names.
pub const ATTRIBUTE_READERS: Names =
    Names(&["ЗначениеРеквизитаОбъекта", "ObjectAttributeValue", "ЗначенияРеквизитовОбъекта", "ObjectAttributesValues"]);
/// The method of a document's manager that lists the keys of its accounting mechanisms.
pub const LISTS_MECHANISMS: Names = Names(&["ЗарегистрироватьУчетныеМеханизмы", "RegisterAccountingMechanisms"]);
/// The method that puts a common module in the place of some documents' managers, with a branch for each.
pub const REPLACES_MANAGER: Names = Names(&["ПереназначитьМодульПолученияДанныхДокумента"]);
/// The list that a posting collects its queries in.
pub const QUERY_LIST: Names = Names(&["ТекстыЗапроса", "ТекстыЗапросов", "QueryTexts"]);
/// The variable by which a method says which register its query is for.
pub const REGISTER_NAME: Names = Names(&["ИмяРегистра", "RegisterName"]);
/// The function that says whether a posting needs a register's rows.
pub const NEEDS_TABLE: Names = Names(&["ТребуетсяТаблицаДляДвижений"]);
/// What may stand before a register's name in the label of its query.
pub const TABLE_PREFIX: Names = Names(&["Таблица", "Table"]);
/// What stands before a register's name in the function of its manager that gives the query for all documents.
pub const SHARED_QUERY_PREFIX: Names = Names(&["ТекстЗапросаТаблица"]);
/// How the names of the methods that update an infobase begin.
pub const UPDATE_METHODS: Names =
    Names(&["ОбработатьДанныеДляПереходаНаНовуюВерсию", "ProcessDataForMigrationToNewVersion"]);
/// How the names of the modules and regions that hold such methods begin.
pub const UPDATE_PLACES: Names =
    Names(&["ОбновлениеИнформационнойБазы", "ОбработчикиОбновления", "InfobaseUpdate", "UpdateHandlers"]);
