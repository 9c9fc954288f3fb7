//! What the platform's functions do with text. One that is not listed gives a value that is taken as harmless.

use std::sync::LazyLock;

use foldhash::HashMap;
use gyrfalcon_platform::api::key;

use crate::facts::SinkKind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Global {
    Runs(SinkKind),
    /// Gives text from its first argument.
    Cuts,
    /// Gives text from all its arguments.
    Fills,
    Replaces,
    Splits,
    Joins,
    /// Gives a value that was read from its first argument.
    Parses,
    /// Fails unless its argument is a number, a date or a known name.
    Checks,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    Inserts,
    Adds,
    /// Looks its first argument up in its receiver.
    Finds,
    /// The same, and gives what it found.
    Gets,
    /// The same, and puts what it found into its second argument.
    GetsInto,
    Copies,
    /// Gives text from its receiver.
    Reads,
    /// Makes its receiver a reader of its argument.
    Loads,
    /// Only a reference or an object has it, so its receiver's fields are the database's.
    OfStoredData,
    /// Finds metadata by a type. After `ТипЗнч(X)` that says the same of `X`.
    FindsByType,
    RunsQuery,
    RunsCommand,
}

pub(crate) const COMMAND_FUNCTIONS: &str = "ЗапуститьПриложение RunApp КомандаСистемы System";
/// Those of `WScript.Shell`.
pub(crate) const COMMAND_METHODS: &str = "Run Exec";

const GLOBALS: [(Global, &str); 9] = [
    (Global::Runs(SinkKind::Code), "Выполнить Execute Вычислить Eval"),
    (Global::Runs(SinkKind::Command), COMMAND_FUNCTIONS),
    (
        Global::Cuts,
        "Строка String СокрЛ TrimL СокрП TrimR СокрЛП TrimAll Лев Left Прав Right Сред Mid ВРег Upper НРег Lower
         ТРег Title СтрПолучитьСтроку StrGetLine РаскодироватьСтроку DecodeString
         ПолучитьСтрокуИзДвоичныхДанных GetStringFromBinaryData",
    ),
    (Global::Fills, "СтрШаблон StrTemplate"),
    (Global::Replaces, "СтрЗаменить StrReplace"),
    (Global::Splits, "СтрРазделить StrSplit"),
    (Global::Joins, "СтрСоединить StrConcat"),
    (Global::Parses, "ПрочитатьJSON ReadJSON ПрочитатьЗначениеJSON ReadJSONValue"),
    (Global::Checks, "Число Number Дата Date Тип Type ПредопределенноеЗначение PredefinedValue"),
];

const METHODS: [(Method, &str); 12] = [
    (Method::Inserts, "Вставить Insert"),
    (Method::Adds, "Добавить Add"),
    (Method::Finds, "Найти Find НайтиПоЗначению FindByValue НайтиПоПолномуИмени FindByFullName Содержит Contains"),
    (Method::Gets, "Получить Get"),
    (Method::GetsInto, "Свойство Property"),
    (Method::Copies, "Скопировать Copy"),
    (Method::Reads, "ПолучитьТелоКакСтроку GetBodyAsString ПолучитьТелоКакДвоичныеДанные GetBodyAsBinaryData"),
    (Method::Loads, "УстановитьСтроку SetString"),
    (Method::OfStoredData, "Метаданные Metadata ПолучитьОбъект GetObject Пустая IsEmpty"),
    (Method::FindsByType, "НайтиПоТипу FindByType"),
    (Method::RunsQuery, "Выполнить Execute ВыполнитьПакет ExecuteBatch"),
    (Method::RunsCommand, COMMAND_METHODS),
];

fn by_key<T: Copy>(table: &[(T, &str)]) -> HashMap<u64, T> {
    table.iter().flat_map(|&(role, names)| names.split_whitespace().map(move |name| (key(name), role))).collect()
}

pub(crate) fn global(name: &str) -> Option<Global> {
    static BY_KEY: LazyLock<HashMap<u64, Global>> = LazyLock::new(|| by_key(&GLOBALS));
    BY_KEY.get(&key(name)).copied()
}

pub(crate) fn method(name: &str) -> Option<Method> {
    static BY_KEY: LazyLock<HashMap<u64, Method>> = LazyLock::new(|| by_key(&METHODS));
    BY_KEY.get(&key(name)).copied()
}
