//! The names that build texts and run queries.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::platform::key;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Query,
    Array,
    Text,
    SetParameter,
    Parameters,
    Manager,
    Execute,
    ExecuteBatch,
    /// A batch whose results hold the temporary tables too.
    ExecuteWithTables,
    Select,
    Unload,
    Evaluate,
    Add,
    Insert,
    /// What only reads a collection.
    Read,
    Count,
    UpperBound,
    Replace,
    Template,
    Join,
    Trim,
    /// A property or a function that always gives one text.
    Fixed(&'static str),
    Other,
}

#[rustfmt::skip]
const PLATFORM: &[(&str, Verb)] = &[
    ("Запрос Query", Verb::Query), ("Массив Array", Verb::Array), ("Текст Text", Verb::Text),
    ("УстановитьПараметр SetParameter", Verb::SetParameter), ("Параметры Parameters", Verb::Parameters),
    ("МенеджерВременныхТаблиц TempTablesManager", Verb::Manager), ("Выполнить Execute", Verb::Execute),
    ("ВыполнитьПакет ExecuteBatch", Verb::ExecuteBatch),
    ("ВыполнитьПакетСПромежуточнымиДанными ExecuteBatchWithIntermediateData", Verb::ExecuteWithTables),
    ("Выбрать Select Choose", Verb::Select), ("Выгрузить Unload", Verb::Unload),
    ("Вычислить Eval", Verb::Evaluate), ("Добавить Add", Verb::Add), ("Вставить Insert", Verb::Insert),
    ("Количество Count", Verb::Count), ("ВГраница UBound", Verb::UpperBound), ("Свойство Property Найти Find", Verb::Read),
    ("СтрЗаменить StrReplace", Verb::Replace), ("СтрШаблон StrTemplate", Verb::Template),
    ("СтрСоединить StrConcat", Verb::Join), ("СокрЛП TrimAll СокрЛ TrimL СокрП TrimR", Verb::Trim),
    ("ПС LF", Verb::Fixed("\n")), ("Таб Tab", Verb::Fixed("\t")),
];

/// Functions of the Standard Subsystems Library.
const LIBRARY: &[(&str, Verb)] = &[
    ("ПодставитьПараметрыВСтроку SubstituteParametersToString", Verb::Template),
    ("РазделительПакетаЗапросов QueryBatchSeparator", Verb::Fixed("\n;\n")),
    ("ТекстОбъединитьВсе UnionAllText", Verb::Fixed("\nОБЪЕДИНИТЬ ВСЕ\n")),
];

static VERBS: LazyLock<HashMap<u64, Verb>> = LazyLock::new(|| {
    let spellings = |&(names, verb): &(&'static str, Verb)| names.split(' ').map(move |name| (key(name), verb));
    PLATFORM.iter().chain(LIBRARY).flat_map(spellings).collect()
});

impl Verb {
    pub fn of(name: &str) -> Self {
        Self::of_key(key(name))
    }

    pub fn of_key(key: u64) -> Self {
        VERBS.get(&key).copied().unwrap_or(Self::Other)
    }

    pub fn runs(self) -> bool {
        matches!(self, Self::Execute | Self::ExecuteBatch | Self::ExecuteWithTables)
    }
}
