//! The virtual tables, and which objects have them.

use gyrfalcon_link::{Lookup, Object};

use crate::tokens::{Word, after_prefix, is};

/// Which of an object's tables is read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum View {
    Own,
    SliceLast,
    SliceFirst,
    Balance,
    Turnovers,
    BalanceAndTurnovers,
    DrCrTurnovers,
    RecordsWithExtDimensions,
    ExtDimensions,
    ActualActionPeriod,
    ScheduleData,
    /// With the full name of the base register.
    Base(String),
    Boundaries,
    TasksByExecutive,
    Points,
    Changes,
    /// What the conditions among a virtual table's parameters see.
    Conditions,
}

/// Each virtual table: its name, the kinds that have it, and the standard attribute that shows whether an object does.
#[rustfmt::skip]
const VIEWS: [(Word, View, &str, Option<&str>); 17] = [
    (["СрезПоследних", "SliceLast"], View::SliceLast, "InformationRegister", Some("Period")),
    (["СрезПервых", "SliceFirst"], View::SliceFirst, "InformationRegister", Some("Period")),
    (["Остатки", "Balance"], View::Balance, "AccumulationRegister", Some("RecordType")),
    (["Обороты", "Turnovers"], View::Turnovers, "AccumulationRegister", None),
    (["ОстаткиИОбороты", "BalanceAndTurnovers"], View::BalanceAndTurnovers, "AccumulationRegister", Some("RecordType")),
    (["Остатки", "Balance"], View::Balance, "AccountingRegister", None),
    (["Обороты", "Turnovers"], View::Turnovers, "AccountingRegister", None),
    (["ОстаткиИОбороты", "BalanceAndTurnovers"], View::BalanceAndTurnovers, "AccountingRegister", None),
    (["ОборотыДтКт", "DrCrTurnovers"], View::DrCrTurnovers, "AccountingRegister", Some("AccountDr")),
    (["ДвиженияССубконто", "RecordsWithExtDimensions"], View::RecordsWithExtDimensions, "AccountingRegister", None),
    (["Субконто", "ExtDimensions"], View::ExtDimensions, "AccountingRegister", None),
    (["ФактическийПериодДействия", "ActualActionPeriod"], View::ActualActionPeriod, "CalculationRegister", Some("ActionPeriod")),
    (["ДанныеГрафика", "ScheduleData"], View::ScheduleData, "CalculationRegister", Some("ActionPeriod")),
    (["Границы", "Boundaries"], View::Boundaries, "Sequence", None),
    (["ЗадачиПоИсполнителю", "TasksByExecutive"], View::TasksByExecutive, "Task", None),
    (["ЗадачиПоИсполнителю", "TasksByPerformer"], View::TasksByExecutive, "Task", None),
    (["Точки", "Points"], View::Points, "BusinessProcess", None),
];

impl View {
    /// The virtual table of a name, if the object has it.
    pub fn find(lookup: &Lookup, object: &str, name: &str) -> Option<Self> {
        let own_kind = object.split('.').next()?;
        let has = |attribute: &str| lookup.field(object, attribute).is_some();
        match VIEWS.iter().find(|(word, _, kind, _)| *kind == own_kind && is(name, *word)) {
            Some((_, view, _, needs)) => needs.is_none_or(has).then(|| view.clone()),
            None if is(name, ["Изменения", "Changes"]) => Some(Self::Changes),
            None if own_kind == "CalculationRegister" && has("BegOfBasePeriod") => {
                let base = lookup.first::<Object>(&[own_kind, after_prefix(name, ["База", "Base"])?])?.value.name;
                Some(Self::Base(format!("{own_kind}.{base}")))
            }
            None => None,
        }
    }

    /// The English name of a virtual table.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Self::Base(_) => Some("Base"),
            Self::Changes => Some("Changes"),
            _ => VIEWS.iter().find(|(_, view, ..)| view == self).map(|(word, ..)| word[1]),
        }
    }

    /// Whether its parameters may be words such as `Месяц` and `Регистратор`.
    pub fn is_periodic(&self) -> bool {
        matches!(self, Self::Turnovers | Self::BalanceAndTurnovers | Self::DrCrTurnovers)
    }

    pub fn is_slice(&self) -> bool {
        matches!(self, Self::SliceLast | Self::SliceFirst)
    }

    /// Whether it sums a register's records up.
    pub fn is_totals(&self) -> bool {
        self.is_periodic() || *self == Self::Balance
    }
}
