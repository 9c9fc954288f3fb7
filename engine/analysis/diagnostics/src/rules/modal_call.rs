//! `modal-call`

use crate::configuration::Sides;
use crate::module::Body;
use crate::nodes::Spellings;
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "modal-call",
    severity: Severity::Warning,
    standard: Some(703),
    peers: &["UsingModalWindows", "UsingSynchronousCalls"],
    means: Text {
        en: "Client code makes a blocking call that the configuration's mode forbids. The modes are «Режим \
             использования модальности» and that of synchronous calls.",
        ru: "Клиентский код делает блокирующий вызов, который запрещён режимом конфигурации. Это режим \
             использования модальности и режим использования синхронных вызовов.",
    },
    fix: Text {
        en: "Call the form that takes an ОписаниеОповещения, or the one whose name ends in Асинх.",
        ru: "Вызовите вариант с ОписаниеОповещения или вариант, имя которого оканчивается на Асинх.",
    },
    example: Example { place: Place::Form, code: EXAMPLE },
    draft_kind: Some("modal_call"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r#"
&НаКлиенте
Процедура Убрать(Файл)
    Ответ = Вопрос("Удалить?", РежимДиалогаВопрос.ДаНет);
          //^^^^^^ modal-call
    DeleteFiles(Файл);
  //^^^^^^^^^^^ modal-call
    #Если ТолстыйКлиентОбычноеПриложение Тогда
    Предупреждение("Готово");
    #КонецЕсли
КонецПроцедуры

&НаСервере
Процедура УбратьНаСервере(Файл)
    УдалитьФайлы(Файл);
КонецПроцедуры
"#;

const MODAL: &[Spellings] = &[
    ["Вопрос", "DoQueryBox"],
    ["Предупреждение", "DoMessageBox"],
    ["ОткрытьФормуМодально", "OpenFormModal"],
    ["ОткрытьЗначение", "OpenValue"],
    ["ВвестиДату", "InputDate"],
    ["ВвестиЗначение", "InputValue"],
    ["ВвестиСтроку", "InputString"],
    ["ВвестиЧисло", "InputNumber"],
    ["УстановитьВнешнююКомпоненту", "InstallAddIn"],
    ["УстановитьРасширениеРаботыСФайлами", "InstallFileSystemExtension"],
    ["УстановитьРасширениеРаботыСКриптографией", "InstallCryptoExtension"],
];

const SYNCHRONOUS: &[Spellings] = &[
    ["ПодключитьВнешнююКомпоненту", "AttachAddIn"],
    ["ПодключитьРасширениеРаботыСФайлами", "AttachFileSystemExtension"],
    ["ПодключитьРасширениеРаботыСКриптографией", "AttachCryptoExtension"],
    ["КопироватьФайл", "FileCopy"],
    ["ПереместитьФайл", "MoveFile"],
    ["НайтиФайлы", "FindFiles"],
    ["УдалитьФайлы", "DeleteFiles"],
    ["СоздатьКаталог", "CreateDirectory"],
    ["КаталогВременныхФайлов", "TempFilesDir"],
    ["КаталогДокументов", "DocumentsDir"],
    ["РабочийКаталогДанныхПользователя", "UserDataWorkDir"],
    ["ПолучитьФайлы", "GetFiles"],
    ["ПоместитьФайлы", "PutFiles"],
    ["ЗапроситьРазрешениеПользователя", "RequestUserPermission"],
    ["ЗапуститьПриложение", "RunApp"],
];

fn check(body: &Body, report: &mut Report) {
    if body.sides() != Sides::CLIENT {
        return;
    }
    let configuration = &body.module.setting.configuration;
    let kinds = [
        (configuration.forbids_modal_calls, MODAL, "modal"),
        (configuration.forbids_synchronous_calls, SYNCHRONOUS, "synchronous"),
    ];
    for (_, names, kind) in kinds.into_iter().filter(|(is_forbidden, ..)| *is_forbidden) {
        let calls = names.iter().flat_map(|name| body.global_calls(*name));
        // Under an `#Если` the call is meant for a client that allows it.
        for call in calls.filter(|call| !body.module.is_conditional(call.name)) {
            let name = call.name.text();
            report.about(call.name, name, format!("`{name}` is a {kind} call, which the configuration forbids."));
        }
    }
}
