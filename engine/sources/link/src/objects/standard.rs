//! The names of standard attributes, and the members that the platform gives without describing them in a dump.

use std::sync::LazyLock;

use foldhash::HashMap;
use gyrfalcon_dump::top_level;
use gyrfalcon_text::fold;

use super::{Member, reference_type};

#[rustfmt::skip]
const NAMES: &[(&str, &str)] = &[
    ("Account", "Счет"), ("AccountCr", "СчетКт"), ("AccountDr", "СчетДт"), ("ActionPeriod", "ПериодДействия"),
    ("ActionPeriodIsBasic", "ПериодДействияБазовый"), ("Active", "Активность"), ("BaseCalculationTypes", "БазовыеВидыРасчета"),
    ("BegOfActionPeriod", "ПериодДействияНачало"), ("BegOfBasePeriod", "БазовыйПериодНачало"), ("BusinessProcess", "БизнесПроцесс"),
    ("CalculationType", "ВидРасчета"), ("Code", "Код"), ("Completed", "Завершен"), ("DataVersion", "ВерсияДанных"), ("Date", "Дата"),
    ("DeletionMark", "ПометкаУдаления"), ("Description", "Наименование"), ("DisplacingCalculationTypes", "ВытесняющиеВидыРасчета"),
    ("EndOfActionPeriod", "ПериодДействияКонец"), ("EndOfBasePeriod", "БазовыйПериодКонец"), ("ExchangeDate", "ДатаОбмена"),
    ("Executed", "Выполнена"), ("ExtDimensionType", "ВидСубконто"), ("ExtDimensionTypes", "ВидыСубконто"),
    ("HeadTask", "ВедущаяЗадача"), ("IsFolder", "ЭтоГруппа"), ("LeadingCalculationTypes", "ВедущиеВидыРасчета"),
    ("LineNumber", "НомерСтроки"), ("Number", "Номер"), ("OffBalance", "Забалансовый"), ("Order", "Порядок"), ("Owner", "Владелец"),
    ("Parent", "Родитель"), ("Period", "Период"), ("PeriodAdjustment", "УточнениеПериода"), ("PointInTime", "МоментВремени"),
    ("Posted", "Проведен"), ("Predefined", "Предопределенный"), ("PredefinedDataName", "ИмяПредопределенныхДанных"),
    ("Presentation", "Представление"), ("ReceivedNo", "НомерПринятого"), ("RecordType", "ВидДвижения"), ("Recorder", "Регистратор"),
    ("Ref", "Ссылка"), ("RegistrationPeriod", "ПериодРегистрации"), ("ReversingEntry", "Сторно"), ("RoutePoint", "ТочкаМаршрута"),
    ("SentNo", "НомерОтправленного"), ("Started", "Стартован"), ("ThisNode", "ЭтотУзел"), ("TurnoversOnly", "ТолькоОбороты"),
    ("Type", "Тип"), ("Type", "Вид"), ("ValueType", "ТипЗначения"),
];

static BY_SPELLING: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    NAMES.iter().flat_map(|&(english, russian)| [(fold(english), english), (fold(russian), english)]).collect()
});

/// The English name of the standard attribute that a word of either language may name.
pub fn standard_attribute_in_english(name: &str) -> Option<&'static str> {
    BY_SPELLING.get(&fold(name)).copied()
}

/// The Russian name of a standard attribute of a kind of object.
pub fn standard_attribute_in_russian(kind: &str, english: &str) -> Option<&'static str> {
    let mut names = NAMES.iter().filter(|(each, _)| *each == english).map(|(_, russian)| *russian);
    if kind == "ChartOfAccounts" { names.next_back() } else { names.next() }
}

/// Whether a kind's objects are stored under references.
pub(super) fn has_references(kind: &str) -> bool {
    matches!(kind, "Catalog" | "Document" | "BusinessProcess" | "Task" | "ExchangePlan") || kind.starts_with("ChartOf")
}

/// A standard member that has no `metadata` row.
pub(super) fn implied(owner: &str, english: &str) -> Option<Member> {
    let mut kinds = owner.split('.').step_by(2);
    let kind = kinds.next()?;
    let section = kinds.next();
    let own_reference = || reference_type(top_level(owner));
    let in_standard_section = section == Some("StandardTabularSection");
    let types = match (english, section) {
        ("ExtDimensionTypes", None) if kind == "ChartOfAccounts" => return Some(standard_section(owner, english)),
        (_, None) if kind == "ChartOfCalculationTypes" && english.ends_with("CalculationTypes") => {
            return Some(standard_section(owner, english));
        }
        ("DataVersion" | "Presentation", None) if has_references(kind) => vec!["String".to_owned()],
        ("PointInTime", None) if kind == "Document" || kind == "Sequence" || kind.ends_with("Register") => Vec::new(),
        ("Ref", Some(_)) if has_references(kind) => vec![own_reference()],
        ("LineNumber", _) if in_standard_section => vec!["Number".to_owned()],
        ("Predefined" | "TurnoversOnly", _) if in_standard_section => vec!["Boolean".to_owned()],
        ("ExtDimensionType" | "CalculationType", _) if in_standard_section => Vec::new(),
        _ => return None,
    };
    Some(Member {
        kind: "StandardAttribute".to_owned(),
        full_name: format!("{owner}.StandardAttribute.{english}"),
        types,
    })
}

fn standard_section(owner: &str, name: &str) -> Member {
    Member {
        kind: "TabularSection".to_owned(),
        full_name: format!("{owner}.StandardTabularSection.{name}"),
        types: Vec::new(),
    }
}
