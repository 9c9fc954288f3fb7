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

    Query = "Запрос Query",
    Callback = "ОписаниеОповещения NotifyDescription CallbackDescription",
    TypeDescription = "ОписаниеТипов TypeDescription",
    /// Types that the thin client cannot create.
    ServerType = "ТаблицаЗначений ValueTable ДеревоЗначений ValueTree БлокировкаДанных DataLock СхемаЗапроса QuerySchema
        МенеджерВременныхТаблиц TempTablesManager ПостроительЗапроса QueryBuilder ПостроительОтчета ReportBuilder",

    Execute = "Выполнить Execute",
    Eval = "Вычислить Eval",
    ExecuteBatch = "ВыполнитьПакет ExecuteBatch ВыполнитьПакетСПромежуточнымиДанными ExecuteBatchWithIntermediateData",
    Proceed = "ПродолжитьВызов ProceedWithCall",
    SetPrivilegedMode = "УстановитьПривилегированныйРежим SetPrivilegedMode",
    CreateObject = "Создать Create СоздатьЭлемент CreateItem СоздатьГруппу CreateFolder СоздатьДокумент CreateDocument
        СоздатьУзел CreateNode СоздатьСчет CreateAccount СоздатьВидРасчета CreateCalculationType СоздатьЗадачу CreateTask
        СоздатьБизнесПроцесс CreateBusinessProcess СоздатьМенеджерЗначения CreateValueManager
        СоздатьОбъект CreateObject",
    CreateRecordSet = "СоздатьНаборЗаписей CreateRecordSet",
    CreateRecord = "СоздатьМенеджерЗаписи CreateRecordManager",
    FindRef = "НайтиПоКоду FindByCode НайтиПоНаименованию FindByDescription НайтиПоРеквизиту FindByAttribute
        НайтиПоНомеру FindByNumber ПолучитьСсылку GetRef ЭтотУзел ThisNode",
    EmptyRef = "ПустаяСсылка EmptyRef",
    GetObject = "ПолучитьОбъект GetObject",
    Copy = "Скопировать Copy",
    Add = "Добавить Add Вставить Insert ДобавитьПриход AddReceipt ДобавитьРасход AddExpense ДобавитьДебет AddDebit
        ДобавитьКредит AddCredit",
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
