//! The kinds of metadata, in the platform's four spellings.

use std::sync::LazyLock;

use foldhash::HashMap;
use gyrfalcon_text::{equal, fold};

#[derive(Debug, PartialEq, Eq)]
pub struct Kind {
    /// As in full names: `Catalog`.
    pub name: &'static str,
    /// The dump's folder, and the collection in English code: `Catalogs`.
    pub plural: &'static str,
    pub russian: &'static str,
    pub russian_plural: &'static str,
    /// Whether code reaches its objects' managers through the plural: `Справочники.X`.
    pub has_manager: bool,
    /// Whether it occurs only under an object.
    pub is_element: bool,
}

const fn object(name: &'static str, plural: &'static str, russian: &'static str, russian_plural: &'static str) -> Kind {
    Kind { name, plural, russian, russian_plural, has_manager: false, is_element: false }
}

const fn managed(name: &'static str, plural: &'static str, ru: &'static str, ru_plural: &'static str) -> Kind {
    Kind { has_manager: true, ..object(name, plural, ru, ru_plural) }
}

const fn element(name: &'static str, plural: &'static str, ru: &'static str, ru_plural: &'static str) -> Kind {
    Kind { is_element: true, ..object(name, plural, ru, ru_plural) }
}

#[rustfmt::skip]
pub static KINDS: &[Kind] = &[
    managed("AccountingRegister", "AccountingRegisters", "РегистрБухгалтерии", "РегистрыБухгалтерии"),
    managed("AccumulationRegister", "AccumulationRegisters", "РегистрНакопления", "РегистрыНакопления"),
    object("Bot", "Bots", "Бот", "Боты"),
    managed("BusinessProcess", "BusinessProcesses", "БизнесПроцесс", "БизнесПроцессы"),
    managed("CalculationRegister", "CalculationRegisters", "РегистрРасчета", "РегистрыРасчета"),
    managed("Catalog", "Catalogs", "Справочник", "Справочники"),
    managed("ChartOfAccounts", "ChartsOfAccounts", "ПланСчетов", "ПланыСчетов"),
    managed("ChartOfCalculationTypes", "ChartsOfCalculationTypes", "ПланВидовРасчета", "ПланыВидовРасчета"),
    managed("ChartOfCharacteristicTypes", "ChartsOfCharacteristicTypes", "ПланВидовХарактеристик", "ПланыВидовХарактеристик"),
    object("CommandGroup", "CommandGroups", "ГруппаКоманд", "ГруппыКоманд"),
    object("CommonAttribute", "CommonAttributes", "ОбщийРеквизит", "ОбщиеРеквизиты"),
    object("CommonCommand", "CommonCommands", "ОбщаяКоманда", "ОбщиеКоманды"),
    object("CommonForm", "CommonForms", "ОбщаяФорма", "ОбщиеФормы"),
    object("CommonModule", "CommonModules", "ОбщийМодуль", "ОбщиеМодули"),
    object("CommonPicture", "CommonPictures", "ОбщаяКартинка", "ОбщиеКартинки"),
    object("CommonTemplate", "CommonTemplates", "ОбщийМакет", "ОбщиеМакеты"),
    object("Configuration", "Configurations", "Конфигурация", "Конфигурации"),
    managed("Constant", "Constants", "Константа", "Константы"),
    managed("DataProcessor", "DataProcessors", "Обработка", "Обработки"),
    object("DefinedType", "DefinedTypes", "ОпределяемыйТип", "ОпределяемыеТипы"),
    managed("Document", "Documents", "Документ", "Документы"),
    managed("DocumentJournal", "DocumentJournals", "ЖурналДокументов", "ЖурналыДокументов"),
    object("DocumentNumerator", "DocumentNumerators", "НумераторДокументов", "НумераторыДокументов"),
    managed("Enum", "Enums", "Перечисление", "Перечисления"),
    object("EventSubscription", "EventSubscriptions", "ПодпискаНаСобытие", "ПодпискиНаСобытия"),
    managed("ExchangePlan", "ExchangePlans", "ПланОбмена", "ПланыОбмена"),
    object("ExternalDataProcessor", "ExternalDataProcessors", "ВнешняяОбработка", "ВнешниеОбработки"),
    managed("ExternalDataSource", "ExternalDataSources", "ВнешнийИсточникДанных", "ВнешниеИсточникиДанных"),
    object("ExternalReport", "ExternalReports", "ВнешнийОтчет", "ВнешниеОтчеты"),
    managed("FilterCriterion", "FilterCriteria", "КритерийОтбора", "КритерииОтбора"),
    object("FunctionalOption", "FunctionalOptions", "ФункциональнаяОпция", "ФункциональныеОпции"),
    object("FunctionalOptionsParameter", "FunctionalOptionsParameters", "ПараметрФункциональныхОпций", "ПараметрыФункциональныхОпций"),
    object("HTTPService", "HTTPServices", "HTTPСервис", "HTTPСервисы"),
    managed("InformationRegister", "InformationRegisters", "РегистрСведений", "РегистрыСведений"),
    managed("IntegrationService", "IntegrationServices", "СервисИнтеграции", "СервисыИнтеграции"),
    object("Interface", "Interfaces", "Интерфейс", "Интерфейсы"),
    object("Language", "Languages", "Язык", "Языки"),
    object("PaletteColor", "PaletteColors", "ЦветПалитры", "ЦветаПалитры"),
    managed("Report", "Reports", "Отчет", "Отчеты"),
    object("Role", "Roles", "Роль", "Роли"),
    object("ScheduledJob", "ScheduledJobs", "РегламентноеЗадание", "РегламентныеЗадания"),
    managed("Sequence", "Sequences", "Последовательность", "Последовательности"),
    object("SessionParameter", "SessionParameters", "ПараметрСеанса", "ПараметрыСеанса"),
    managed("SettingsStorage", "SettingsStorages", "ХранилищеНастроек", "ХранилищаНастроек"),
    object("Style", "Styles", "Стиль", "Стили"),
    object("StyleItem", "StyleItems", "ЭлементСтиля", "ЭлементыСтиля"),
    object("Subsystem", "Subsystems", "Подсистема", "Подсистемы"),
    managed("Task", "Tasks", "Задача", "Задачи"),
    object("WebService", "WebServices", "WebСервис", "WebСервисы"),
    object("WebSocketClient", "WebSocketClients", "WebSocketКлиент", "WebSocketКлиенты"),
    managed("WSReference", "WSReferences", "WSСсылка", "WSСсылки"),
    object("XDTOPackage", "XDTOPackages", "ПакетXDTO", "ПакетыXDTO"),
    element("AccountingFlag", "AccountingFlags", "ПризнакУчета", "ПризнакиУчета"),
    element("AddressingAttribute", "AddressingAttributes", "РеквизитАдресации", "РеквизитыАдресации"),
    element("Attribute", "Attributes", "Реквизит", "Реквизиты"),
    element("Column", "Columns", "Графа", "Графы"),
    element("Command", "Commands", "Команда", "Команды"),
    element("Cube", "Cubes", "Куб", "Кубы"),
    element("Dimension", "Dimensions", "Измерение", "Измерения"),
    element("DimensionTable", "DimensionTables", "ТаблицаИзмерения", "ТаблицыИзмерений"),
    element("EnumValue", "EnumValues", "ЗначениеПеречисления", "ЗначенияПеречисления"),
    element("ExtDimensionAccountingFlag", "ExtDimensionAccountingFlags", "ПризнакУчетаСубконто", "ПризнакиУчетаСубконто"),
    element("Field", "Fields", "Поле", "Поля"),
    element("Form", "Forms", "Форма", "Формы"),
    element("Function", "Functions", "Функция", "Функции"),
    element("IntegrationServiceChannel", "IntegrationServiceChannels", "КаналСервисаИнтеграции", "КаналыСервисаИнтеграции"),
    element("Method", "Methods", "Метод", "Методы"),
    element("Operation", "Operations", "Операция", "Операции"),
    element("Parameter", "Parameters", "Параметр", "Параметры"),
    element("Predefined", "PredefinedItems", "Предопределенный", "Предопределенные"),
    element("Recalculation", "Recalculations", "Перерасчет", "Перерасчеты"),
    element("Resource", "Resources", "Ресурс", "Ресурсы"),
    element("StandardAttribute", "StandardAttributes", "СтандартныйРеквизит", "СтандартныеРеквизиты"),
    element("Table", "Tables", "Таблица", "Таблицы"),
    element("TabularSection", "TabularSections", "ТабличнаяЧасть", "ТабличныеЧасти"),
    element("Template", "Templates", "Макет", "Макеты"),
    element("URLTemplate", "URLTemplates", "ШаблонURL", "ШаблоныURL"),
];

static BY_SPELLING: LazyLock<HashMap<String, &Kind>> = LazyLock::new(|| {
    let spellings =
        |kind: &'static Kind| [kind.name, kind.plural, kind.russian, kind.russian_plural].map(|s| (fold(s), kind));
    KINDS.iter().flat_map(spellings).collect()
});

static BY_ENGLISH: LazyLock<HashMap<&str, &Kind>> =
    LazyLock::new(|| KINDS.iter().flat_map(|kind| [(kind.name, kind), (kind.plural, kind)]).collect());

impl Kind {
    /// The kind with this English name, spelled exactly as the platform writes it in a dump.
    pub fn named(name: &str) -> Option<&'static Self> {
        BY_ENGLISH.get(name).copied().filter(|kind| kind.name == name)
    }

    /// The kind that a word names, in any spelling and case.
    pub fn find(word: &str) -> Option<&'static Self> {
        BY_ENGLISH.get(word).or_else(|| BY_SPELLING.get(&fold(word))).copied()
    }

    /// The kind whose plural a word is, in either language.
    pub fn of_collection(word: &str) -> Option<&'static Self> {
        Self::find(word).filter(|kind| equal(word, kind.plural) || equal(word, kind.russian_plural))
    }
}

/// A full name with its kinds in Russian. A kind that we do not know stays as it is.
pub fn russian_name(full_name: &str) -> String {
    let translate = |(at, part)| if at % 2 == 0 { Kind::find(part).map_or(part, |kind| kind.russian) } else { part };
    full_name.split('.').enumerate().map(translate).collect::<Vec<_>>().join(".")
}

/// The top-level object in a full name: its first two parts.
pub fn top_level(full_name: &str) -> &str {
    full_name.match_indices('.').nth(1).map_or(full_name, |(end, _)| &full_name[..end])
}
