//! The methods that the platform enters by their names alone, and those that intercept others.

use gyrfalcon_link::Linker;
use gyrfalcon_schema::{EntryKind, Issue, entry_points, extension_overrides};
use gyrfalcon_text::Lines;

use crate::platform::key;
use crate::scope::Scope;
use crate::source::interceptions;

/// Events as `Russian/English`, with the modules that have them and, unless that is all, the kinds of object.
struct Events {
    kind: EntryKind,
    modules: &'static [&'static str],
    objects: &'static [&'static str],
    names: &'static str,
}

const STORED: &[&str] = &[
    "Catalog",
    "Document",
    "ChartOfAccounts",
    "ChartOfCalculationTypes",
    "ChartOfCharacteristicTypes",
    "ExchangePlan",
    "BusinessProcess",
    "Task",
    "ExternalDataSource",
];

const fn of_objects(objects: &'static [&'static str], names: &'static str) -> Events {
    Events { kind: EntryKind::ObjectEvent, modules: &["ObjectModule"], objects, names }
}

const fn of_modules(kind: EntryKind, modules: &'static [&'static str], names: &'static str) -> Events {
    Events { kind, modules, objects: &[], names }
}

static EVENTS: &[Events] = &[
    of_objects(&[], "ОбработкаПроверкиЗаполнения/FillCheckProcessing"),
    of_objects(
        STORED,
        "ПередЗаписью/BeforeWrite ПриЗаписи/OnWrite ПередУдалением/BeforeDelete ПриКопировании/OnCopy
         ОбработкаЗаполнения/Filling ПриУстановкеНовогоКода/OnSetNewCode ПриУстановкеНовогоНомера/OnSetNewNumber
         ОбработкаФормированияПоВерсииИсторииДанных/GenerateFromDataHistoryVersionProcessing",
    ),
    of_objects(&["Document"], "ОбработкаПроведения/Posting ОбработкаУдаленияПроведения/UndoPosting"),
    of_objects(&["Report", "ExternalReport"], "ПриКомпоновкеРезультата/OnComposeResult"),
    of_objects(
        &["Task", "BusinessProcess"],
        "ПередВыполнением/BeforeExecute ПриВыполнении/OnExecute ПередИнтерактивнымВыполнением/BeforeExecuteInteractively
         ОбработкаИнтерактивнойАктивации/InteractiveActivationProcessing ОбработкаПроверкиВыполнения/CheckExecutionProcessing",
    ),
    of_objects(
        &["ExchangePlan"],
        "ПриОтправкеДанныхГлавному/OnSendDataToMaster ПриОтправкеДанныхПодчиненному/OnSendDataToSlave
         ПриПолученииДанныхОтГлавного/OnReceiveDataFromMaster ПриПолученииДанныхОтПодчиненного/OnReceiveDataFromSlave
         ПриОтправкеДанныхУзлаПодчиненному/OnSendNodeDataToSlave ПриПолученииДанныхУзлаОтГлавного/OnReceiveNodeDataFromMaster
         ПередСозданиемНачальногоОбраза/BeforeCreateInitialImage ПриАвтоСозданииНовогоУзла/OnAutoCreateNewNode
         ПередНачаломОтправкиДанныхГлавному/BeforeBeginSendDataToMaster
         ПередНачаломОтправкиДанныхПодчиненному/BeforeBeginSendDataToSlave",
    ),
    of_modules(
        EntryKind::ObjectEvent,
        &["RecordSetModule", "ValueManagerModule"],
        "ПередЗаписью/BeforeWrite ПриЗаписи/OnWrite ОбработкаПроверкиЗаполнения/FillCheckProcessing ОбработкаЗаполнения/Filling
         ОбработкаФормированияПоВерсииИсторииДанных/GenerateFromDataHistoryVersionProcessing",
    ),
    of_modules(
        EntryKind::ManagerEvent,
        &["ManagerModule"],
        "ОбработкаПолученияФормы/FormGetProcessing ОбработкаПолученияПредставления/PresentationGetProcessing
         ОбработкаПолученияДанныхВыбора/ChoiceDataGetProcessing ОбработкаПолученияПолейПредставления/PresentationFieldsGetProcessing
         ОбработкаПослеЗаписиВерсийИсторииДанных/AfterWriteDataHistoryVersionsProcessing",
    ),
    Events {
        kind: EntryKind::ManagerEvent,
        modules: &["ManagerModule"],
        objects: &["SettingsStorage"],
        names: "ОбработкаЗагрузки/LoadProcessing ОбработкаСохранения/SaveProcessing
                ОбработкаПолученияОписания/GetDescriptionProcessing ОбработкаУстановкиОписания/SetDescriptionProcessing",
    },
    of_modules(EntryKind::Command, &["CommandModule"], "ОбработкаКоманды/CommandProcessing"),
    of_modules(EntryKind::SessionEvent, &["SessionModule"], "УстановкаПараметровСеанса/SessionParametersSetting"),
    of_modules(
        EntryKind::ApplicationEvent,
        &["ManagedApplicationModule", "OrdinaryApplicationModule", "ApplicationModule", "ExternalConnectionModule"],
        "ПередНачаломРаботыСистемы/BeforeStart ПриНачалеРаботыСистемы/OnStart ПередЗавершениемРаботыСистемы/BeforeExit
         ПриЗавершенииРаботыСистемы/OnExit ОбработкаВнешнегоСобытия/ExternEventProcessing ПриГлобальномПоиске/OnGlobalSearch
         ПриИзмененииПараметровЭкрана/OnChangeDisplaySettings ОбработкаОтображенияОшибки/ErrorDisplayProcessing
         ПриВыбореРезультатаГлобальногоПоиска/OnGlobalSearchResultChoice ОбработкаПереходаПоНавигационнойСсылке/NavigationByURLProcessing
         ПриВыбореДействияРезультатаГлобальногоПоиска/OnGlobalSearchResultActionChoice
         ОбработкаПолученияФормыВыбораПользователейСистемыВзаимодействия/CollaborationSystemUsersChoiceFormGetProcessing
         АвтоПодборПользователейСистемыВзаимодействия/CollaborationSystemUsersAutoComplete
         ПриЗасыпанииКлиентскогоПриложения/OnClientApplicationSuspend ПриПробужденииКлиентскогоПриложения/OnClientApplicationResume
         ПриИзмененииДоступностиОсновногоСервера/OnMainServerAvailabilityChange ПриВставкеИзБуфераОбмена/OnPasteFromClipboard
         ОбработкаОтключенияВнешнейКомпонентыПриОшибке/AddInDetachmentOnError",
    ),
    of_modules(
        EntryKind::ObjectEvent,
        &["BotModule"],
        "ОбработкаСообщенияСистемыВзаимодействия/CollaborationSystemMessageProcessing
         ПриДобавленииВОбсуждениеСистемыВзаимодействия/OnAddToCollaborationSystemConversation",
    ),
    of_modules(
        EntryKind::ObjectEvent,
        &["WebSocketClientModule"],
        "ПередПодключением/BeforeConnect ПриОткрытииСоединения/OnOpenConnection ПриПолученииСообщения/OnMessage
         ПриОшибке/OnError ПриЗакрытииСоединения/OnCloseConnection",
    ),
];

pub(crate) fn write(scope: &Scope, lines: &Lines, linker: &mut Linker) {
    let source = scope.source;
    let place = scope.source.place;
    let bound_by = place.owner.as_deref().unwrap_or(&place.name);
    let object_kind = bound_by.split('.').next().unwrap_or_default();
    let applies = |events: &&Events| {
        events.modules.contains(&place.module_type.as_str())
            && (events.objects.is_empty() || events.objects.contains(&object_kind))
    };
    for events in EVENTS.iter().filter(applies) {
        for (russian, event) in events.names.split_whitespace().filter_map(|pair| pair.split_once('/')) {
            for &at in [russian, event].iter().flat_map(|name| source.methods_named(key(name))) {
                let line = lines.line(source.outline.methods[at].keyword.span().start);
                linker.push(entry_points::Row {
                    method_id: scope.method_ids[at],
                    kind: events.kind,
                    event,
                    bound_by,
                    line,
                });
            }
        }
    }
    crate::yaxunit::write(scope, lines, linker);
    for (method, &id) in source.outline.methods.iter().zip(scope.method_ids) {
        for (annotation, name, offset) in interceptions(method) {
            let target = &format!("{}.{name}", place.name);
            let line = lines.line(offset);
            let target_id = scope.intercepted(name).map(|callee| callee.id);
            if target_id.is_none() && !scope.lookup.has_source(&place.name) {
                let detail = "the source of the module that this intercepts is not in the index";
                linker.admit(Issue::UnresolvedReference, Some(line), Some(target), detail);
            }
            linker.push(extension_overrides::Row {
                annotation,
                object: place.object().unwrap_or(&place.name),
                event: None,
                target_id,
                target_method: Some(target),
                ext_id: id,
                line,
            });
            let kind = EntryKind::Interceptor;
            let event = annotation.as_str();
            linker.push(entry_points::Row { method_id: id, kind, event, bound_by: target, line });
        }
    }
}
