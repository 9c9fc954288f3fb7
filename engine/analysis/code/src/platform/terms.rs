//! The names that mean something to the resolver: the platform's, and those of 1C's standard library.

macro_rules! terms {
    ($($(#[$doc:meta])* $term:ident = $spellings:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Term {
            Other,
            $($(#[$doc])* $term,)*
        }

        impl Term {
            pub(super) const SPELLINGS: &[(Term, &str)] = &[$((Term::$term, $spellings)),*];
        }
    };
}

terms! {
    This = "ЭтотОбъект ThisObject ЭтаФорма ThisForm",
    Undefined = "Неопределено Undefined",
    False = "Ложь False",
    Await = "Ждать Await",
    MainAttribute = "Объект Object",
    Items = "Элементы Items",
    Movements = "Движения RegisterRecords ДвиженияДокумента DocumentRegisterRecords",
    Metadata = "Метаданные Metadata",
    SessionParameters = "ПараметрыСеанса SessionParameters",
    Pictures = "БиблиотекаКартинок PictureLib",
    PaletteColors = "ЦветаПалитры PaletteColors",
    StyleItems =  "ЦветаСтиля StyleColors ШрифтыСтиля StyleFonts РамкиСтиля StyleBorders",
    BackgroundJobs = "ФоновыеЗадания BackgroundJobs",
    Ref = "Ссылка Ref",
    Filter = "Отбор Filter",

    Columns = "Колонки Columns",
    Value = "Значение Value",
    CurrentData = "ТекущиеДанные CurrentData ДанныеСтроки RowData",
    /// What a comment writes for any type.
    Arbitrary = "Произвольный Arbitrary",

    Callback = "ОписаниеОповещения NotifyDescription CallbackDescription",
    TypeDescription = "ОписаниеТипов TypeDescription",

    Execute = "Выполнить Execute",
    Eval = "Вычислить Eval",
    ExecuteBatch = "ВыполнитьПакет ExecuteBatch ВыполнитьПакетСПромежуточнымиДанными ExecuteBatchWithIntermediateData",
    Proceed = "ПродолжитьВызов ProceedWithCall",
    SetPrivilegedMode = "УстановитьПривилегированныйРежим SetPrivilegedMode",
    CreateObject = "СоздатьОбъект CreateObject",
    CreateRecordSet = "СоздатьНаборЗаписей CreateRecordSet",
    CreateRecord = "СоздатьМенеджерЗаписи CreateRecordManager",
    EmptyRef = "ПустаяСсылка EmptyRef",
    Copy = "Скопировать Copy",
    Add = "Добавить Add ДобавитьПриход AddReceipt ДобавитьРасход AddExpense ДобавитьДебет AddDebit
        ДобавитьКредит AddCredit",
    Insert = "Вставить Insert",
    Property = "Свойство Property",
    Unload = "Выгрузить Unload ВыгрузитьКолонки UnloadColumns",
    UnloadColumn = "ВыгрузитьКолонку UnloadColumn",
    Total = "Итог Total",
    /// Methods that only read the structure that they are given.
    FindRows = "НайтиСтроки FindRows НайтиСледующий FindNext",
    FillProperties = "ЗаполнитьЗначенияСвойств FillPropertyValues",
    TypeOf = "ТипЗнч TypeOf",
    /// Global functions that add to an argument, or hand it to code of the configuration.
    ChangesArguments = "ВыполнитьОбработкуОповещения ExecuteNotifyProcessing RunCallback ВыгрузитьЖурналРегистрации
        UnloadEventLog",
    Find = "Найти Find",
    Get = "Получить Get",
    Set = "Установить Set",
    Write = "Записать Write",
    WriteFlag = "Записывать",
    Delete = "Удалить Delete",
    Refill = "Загрузить Load ЗагрузитьКолонку LoadColumn Очистить Clear УстановитьАктивность SetActive",
    AttributeToValue = "РеквизитФормыВЗначение FormAttributeToValue",
    DataToValue = "ДанныеФормыВЗначение FormDataToValue",

    Type = "Тип Type",
    PredefinedValue = "ПредопределенноеЗначение PredefinedValue",
    OpenForm = "ОткрытьФорму OpenForm ОткрытьФормуМодально OpenFormModal",
    GetForm = "ПолучитьФорму GetForm",
    GetCommonForm = "ПолучитьОбщуюФорму GetCommonForm",
    GetTemplate = "ПолучитьМакет GetTemplate",
    GetCommonTemplate = "ПолучитьОбщийМакет GetCommonTemplate",
    IsInRole = "РольДоступна IsInRole РолиДоступны RolesAvailable",
    GetOption = "ПолучитьФункциональнуюОпцию GetFunctionalOption ПолучитьФункциональнуюОпциюИнтерфейса
        GetInterfaceFunctionalOption ПолучитьФункциональнуюОпциюФормы GetFormFunctionalOption",
    Localise = "НСтр NStr",

    AttachIdleHandler = "ПодключитьОбработчикОжидания AttachIdleHandler",
    AttachGlobalHandler = "ПодключитьОбработчикОповещения AttachNotificationHandler",
    AttachChangeHandler = "ПодключитьОбработчикИзмененияДанных AttachDataChangeHandler",
    SetAction = "УстановитьДействие SetAction",
    /// A property of a command, and the type that ordinary forms bind handlers with.
    Action = "Действие Action",

    CommonModule = "ОбщийМодуль CommonModule",
    ManagerByName = "МенеджерОбъектаПоПолномуИмени ObjectManagerByFullName",
    ManagerByRef = "МенеджерОбъектаПоСсылке ObjectManagerByRef",
    /// These take a reference, or with `Each` an array of them, and the name of a field or a list of names.
    AttributeValue = "ЗначениеРеквизитаОбъекта ObjectAttributeValue",
    AttributeValues = "ЗначенияРеквизитовОбъекта ObjectAttributesValues ПолучитьЗначенияРеквизитов",
    AttributeValueOfEach = "ЗначениеРеквизитаОбъектов ObjectsAttributeValue",
    AttributeValuesOfEach = "ЗначенияРеквизитовОбъектов ObjectsAttributesValues",
    /// These give a structure with the fields of their first argument.
    AsStructure = "СтруктураПоМенеджеруЗаписи StructureByRecordManager СтрокаТаблицыЗначенийВСтруктуру
        ValueTableRowToStructure",
    /// This selects references to the object whose full name is its second argument.
    RefsToProcess = "ВыбратьСсылкиДляОбработки SelectRefsToProcess",
    /// The library calls these in a manager's module, with a table of the object's fields and with one new object.
    FillItems = "ПриНачальномЗаполненииЭлементов OnInitialItemsFilling",
    FillItem = "ПриНачальномЗаполненииЭлемента OnInitialItemFilling",
    /// These write their first argument.
    Writer = "ЗаписатьОбъект WriteObject ЗаписатьДанные WriteData ЗаписатьНаборЗаписей WriteRecordSet",
    /// These give a value of their first argument's type.
    CopyOf = "СкопироватьРекурсивно CopyRecursive СкопироватьСтруктуру CopyStructure СкопироватьМассив CopyArray
        СкопироватьСоответствие CopyMap",
    /// These ask whether a value has the member that a string names.
    HasMember = "ЕстьРеквизитИлиСвойствоОбъекта HasAttributeOrObjectProperty ЕстьРеквизитОбъекта HasObjectAttribute
        ЕстьРеквизитДокумента ЕстьРеквизитТабЧастиДокумента ЕстьТабЧастьДокумента СвойствоСтруктуры StructureProperty",
    SubsystemExists = "ПодсистемаСуществует SubsystemExists",
    FindByFullName = "НайтиПоПолномуИмени FindByFullName ОбъектМетаданныхПоПолномуИмени MetadataObjectByFullName",
    /// Methods that run the method whose path is their first or second argument.
    Run = "ВыполнитьВФоне ExecuteInBackground ВыполнитьФункцию ExecuteFunction ВыполнитьПроцедуру ExecuteProcedure
        ВыполнитьФункциюВНесколькоПотоков ExecuteFunctionInMultipleThreads ВыполнитьПроцедуруВНесколькоПотоков
        ExecuteProcedureInMultipleThreads ЗапуститьВыполнениеВФоне StartBackgroundExecution ВыполнитьМетодКонфигурации
        ExecuteConfigurationMethod ВызватьФункциюКонфигурации CallConfigurationFunction ВыполнитьБезопасно ExecuteSafely
        ВыполнитьФоновоеЗаданиеСРасширениямиБазыДанных ExecuteBackgroundJobWithDatabaseExtensions
        ВыполнитьФоновоеЗаданиеБезРасширений ExecuteBackgroundJobWithoutExtensions",
    RunOnObject = "ВыполнитьМетодОбъекта ExecuteObjectMethod ВызватьФункциюОбъекта CallObjectFunction",
    /// The rows of this table name other update handlers without running them.
    Priorities = "ПриоритетыВыполнения ExecutionPriorities",
    UpdateHandler =  "Процедура Procedure ПроцедураПроверки CheckProcedure ПроцедураЗаполненияДанныхОбновления
        UpdateDataFillingProcedure",
    /// Methods whose strings are read by people, or compared.
    Message = "СтрШаблон StrTemplate ПодставитьПараметрыВСтроку SubstituteParametersToString Сообщить Message
        СообщитьПользователю MessageToUser ЗаписьЖурналаРегистрации WriteLogEvent Проверить Validate ПроверитьПараметр
        CheckParameter СтрНайти StrFind СтрНачинаетсяС StrStartsWith ОтключитьОбработчикОжидания DetachIdleHandler",
}

impl Term {
    /// Whether it is a function of the library whose result depends on its first two arguments.
    pub fn is_helper(self) -> bool {
        matches!(
            self,
            Self::AttributeValue
                | Self::AttributeValues
                | Self::AttributeValueOfEach
                | Self::AttributeValuesOfEach
                | Self::AsStructure
                | Self::RefsToProcess
                | Self::CopyOf
        )
    }
}
