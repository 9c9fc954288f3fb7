//! The columns of the virtual tables of accumulation, accounting and calculation registers.

use gyrfalcon_link::{Lookup, Member, Object, object_of_type, reference_type, standard_attribute_in_english};

use crate::settings::setting;
use crate::tokens::{VALUE, Word, after_prefix, before_suffix, is};
use crate::value::{Field, Value};
use crate::views::View;

const DEBIT: Word = ["Дт", "Dr"];
const CREDIT: Word = ["Кт", "Cr"];
const BALANCED: Word = ["Кор", "Balanced"];
const BALANCE: Word = ["Остаток", "Balance"];
const OPENING: Word = ["НачальныйОстаток", "OpeningBalance"];
const CLOSING: Word = ["КонечныйОстаток", "ClosingBalance"];
const TURNOVER: Word = ["Оборот", "Turnover"];
const RECEIPT: Word = ["Приход", "Receipt"];
const EXPENSE: Word = ["Расход", "Expense"];
const BALANCED_TURNOVER: Word = ["КорОборот", "BalancedTurnover"];

/// These stand only before `Дт` or `Кт`.
const SPLIT: Word = ["РазвернутыйОстаток", "SplittedBalance"];
const OPENING_SPLIT: Word = ["НачальныйРазвернутыйОстаток", "OpeningSplittedBalance"];
const CLOSING_SPLIT: Word = ["КонечныйРазвернутыйОстаток", "ClosingSplittedBalance"];

/// The periods of a calculation record for which `ДанныеГрафика` sums the schedule's resources.
const SCHEDULE_PERIODS: [Word; 4] = [
    ["ПериодДействия", "ActionPeriod"],
    ["ФактическийПериодДействия", "ActualActionPeriod"],
    ["БазовыйПериод", "BasePeriod"],
    ["ПериодРегистрации", "RegistrationPeriod"],
];

pub(crate) const UNITS: [Word; 10] = [
    ["Секунда", "Second"],
    ["Минута", "Minute"],
    ["Час", "Hour"],
    ["День", "Day"],
    ["Неделя", "Week"],
    ["Месяц", "Month"],
    ["Квартал", "Quarter"],
    ["Год", "Year"],
    ["Декада", "TenDays"],
    ["Полугодие", "HalfYear"],
];

/// The name without `Дт` or `Кт`.
fn before_side(name: &str) -> Option<&str> {
    before_suffix(name, DEBIT).or_else(|| before_suffix(name, CREDIT))
}

fn of_kind(lookup: &Lookup, owner: &str, name: &str, kinds: &[&str]) -> Option<Member> {
    lookup.field(owner, name).filter(|member| kinds.contains(&member.kind.as_str()))
}

/// The resource that a name with one of the suffixes stands for.
fn resource(lookup: &Lookup, owner: &str, name: &str, suffixes: &[Word]) -> Option<Member> {
    suffixes.iter().find_map(|suffix| of_kind(lookup, owner, before_suffix(name, *suffix)?, &["Resource"]))
}

fn dimension(lookup: &Lookup, owner: &str, name: &str) -> Option<Member> {
    of_kind(lookup, owner, name, &["Dimension", "CommonAttribute"])
}

/// One of a register's tables.
pub(crate) struct Register<'a> {
    pub lookup: &'a Lookup<'a>,
    pub owner: &'a str,
    pub view: &'a View,
    pub has_periods: bool,
}

impl Register<'_> {
    /// What a periodicity adds to turnovers: `Период`, `Регистратор`, `ПериодМесяц` and the like.
    fn period(&self, name: &str) -> Option<Field> {
        const PERIOD: Word = ["Период", "Period"];
        if !self.view.is_periodic() || !self.has_periods {
            return None;
        }
        if let Some("Period" | "Recorder" | "LineNumber" | "PointInTime" | "PeriodAdjustment") =
            standard_attribute_in_english(name)
        {
            return self.lookup.field(self.owner, name).map(Field::Member);
        }
        let unit = after_prefix(name, PERIOD).or_else(|| before_suffix(name, PERIOD))?;
        UNITS.iter().any(|each| is(unit, *each)).then(|| Field::of_type("Date"))
    }

    pub fn of_accumulation(&self, name: &str) -> Option<Field> {
        let find = |suffixes| resource(self.lookup, self.owner, name, suffixes);
        let total = || match self.view {
            View::Balance => find(&[BALANCE]),
            // Only a register of balances tells receipts from expenses.
            View::Turnovers => find(&[TURNOVER]).or_else(|| {
                find(&[RECEIPT, EXPENSE]).filter(|_| self.lookup.field(self.owner, "RecordType").is_some())
            }),
            _ => find(&[OPENING, CLOSING, TURNOVER, RECEIPT, EXPENSE]),
        };
        dimension(self.lookup, self.owner, name).or_else(total).map(Field::Member).or_else(|| self.period(name))
    }

    /// `ДанныеГрафика` sums each resource of the schedule: `ЗначениеПериодДействия`.
    pub fn of_schedule(&self, name: &str) -> Option<Field> {
        match setting(self.lookup, self.owner, "Schedule") {
            Some(schedule) => resource(self.lookup, &schedule, name, &SCHEDULE_PERIODS).map(Field::Member),
            None => Some(Field::Unknown),
        }
    }

    pub fn of_accounting(&self, name: &str) -> Option<Field> {
        match self.view {
            View::ExtDimensions => self.of_ext_dimensions(name),
            View::Conditions => (self.lookup.field(self.owner, name).or_else(|| self.sided(name)).map(Field::Member))
                .or_else(|| self.balanced(name))
                .or_else(|| self.account(name))
                .or_else(|| self.ext_dimension(name, None, true)),
            View::RecordsWithExtDimensions => {
                let has_sides = self.lookup.field(self.owner, "Account").is_none().then_some(true);
                self.of_records(name).or_else(|| self.ext_dimension(name, has_sides, true))
            }
            View::DrCrTurnovers => self.of_both_sides(name).or_else(|| self.period(name)),
            view if view.is_totals() => self.of_totals(name).or_else(|| self.period(name)),
            _ => self.of_records(name),
        }
    }

    /// Whether a dimension or a resource is one for both sides of an entry. `None` if it is not known.
    fn is_shared(&self, member: &Member) -> Option<bool> {
        setting(self.lookup, &member.full_name, "Balance").map(|value| value == "true")
    }

    /// Whether a field goes by its own name in the entries, and not by two with `Дт` and `Кт`.
    fn is_single(&self, member: &Member) -> bool {
        self.is_shared(member) != Some(false) || self.lookup.field(self.owner, "AccountDr").is_none()
    }

    /// `ВалютаДт`, `КоличествоКт`.
    fn sided(&self, name: &str) -> Option<Member> {
        let member = of_kind(self.lookup, self.owner, before_side(name)?, &["Dimension", "Resource"])?;
        (self.is_shared(&member) != Some(true)).then_some(member)
    }

    fn of_records(&self, name: &str) -> Option<Field> {
        let single = self.lookup.field(self.owner, name).filter(|member| self.is_single(member));
        single.or_else(|| self.sided(name)).map(Field::Member)
    }

    fn of_totals(&self, name: &str) -> Option<Field> {
        let (whole, split): (&[Word], &[Word]) = match self.view {
            View::Balance => (&[BALANCE], &[SPLIT]),
            View::Turnovers => (&[TURNOVER, BALANCED_TURNOVER], &[]),
            _ => (&[OPENING, CLOSING, TURNOVER], &[OPENING_SPLIT, CLOSING_SPLIT]),
        };
        let find = |name, suffixes| resource(self.lookup, self.owner, name, suffixes);
        let member = dimension(self.lookup, self.owner, name)
            .or_else(|| find(name, whole))
            .or_else(|| before_side(name).and_then(|name| find(name, whole).or_else(|| find(name, split))));
        (member.map(Field::Member))
            .or_else(|| self.account(name))
            .or_else(|| self.ext_dimension(name, Some(false), false))
            .or_else(|| self.balanced(name).filter(|_| *self.view == View::Turnovers))
    }

    /// `ОборотыДтКт`.
    fn of_both_sides(&self, name: &str) -> Option<Field> {
        let turnover = |name| resource(self.lookup, self.owner, name, &[TURNOVER]);
        let is_account = matches!(standard_attribute_in_english(name), Some("AccountDr" | "AccountCr"));
        let member = (dimension(self.lookup, self.owner, name).or_else(|| turnover(name)))
            .filter(|member| self.is_single(member))
            .or_else(|| self.sided(name).filter(|member| member.kind == "Dimension"))
            .or_else(|| turnover(before_side(name)?).filter(|member| self.is_shared(member) != Some(true)))
            .or_else(|| self.lookup.field(self.owner, name).filter(|_| is_account));
        member.map(Field::Member).or_else(|| self.ext_dimension(name, Some(true), false))
    }

    /// The other side of a turnover: `КорСчет`, `КорСубконто1`, `ВалютаКор`.
    fn balanced(&self, name: &str) -> Option<Field> {
        let own = after_prefix(name, BALANCED).or_else(|| before_suffix(name, BALANCED))?;
        (self.account(own))
            .or_else(|| self.ext_dimension(own, Some(false), true))
            .or_else(|| of_kind(self.lookup, self.owner, own, &["Dimension"]).map(Field::Member))
    }

    fn any_account(&self) -> Option<Member> {
        self.lookup.field(self.owner, "Account").or_else(|| self.lookup.field(self.owner, "AccountDr"))
    }

    fn account(&self, name: &str) -> Option<Field> {
        let of_chart =
            || Field::Derived(self.any_account().map_or_else(Value::unknown, |it| Value::of_types(it.types)));
        is(name, ["Счет", "Account"]).then(|| self.lookup.field(self.owner, name).map_or_else(of_chart, Field::Member))
    }

    fn chart_setting(&self, property: &str) -> Option<String> {
        setting(self.lookup, &object_of_type(self.any_account()?.types.first()?)?, property)
    }

    fn ext_dimension_value(&self) -> Field {
        let kinds = self.chart_setting("ExtDimensionTypes");
        let name = kinds.as_ref().and_then(|kinds| kinds.split_once('.'));
        Field::Derived(name.map_or_else(Value::unknown, |(_, name)| Value::of_type(&format!("Characteristic.{name}"))))
    }

    fn ext_dimension_type(&self) -> Field {
        Field::Derived(reference_or_unknown(self.chart_setting("ExtDimensionTypes")))
    }

    /// `Субконто1`; with a side, `СубконтоДт1`; and where the table `has_types`, `ВидСубконто1`.
    fn ext_dimension(&self, name: &str, has_side: Option<bool>, has_types: bool) -> Option<Field> {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let number: u32 = name[stem.len()..].parse().ok()?;
        let bare = before_side(stem);
        if has_side.is_some_and(|has_side| has_side != bare.is_some()) {
            return None;
        }
        let field = match bare.unwrap_or(stem) {
            bare if is(bare, ["Субконто", "ExtDimension"]) => self.ext_dimension_value(),
            bare if has_types && is(bare, ["ВидСубконто", "ExtDimensionType"]) => self.ext_dimension_type(),
            _ => return None,
        };
        let most = self.chart_setting("MaxExtDimensionCount").map(|count| count.parse().unwrap_or(0));
        (1..=most.unwrap_or(u32::MAX)).contains(&number).then_some(field)
    }

    /// The table `Субконто`, with a row for each value.
    fn of_ext_dimensions(&self, name: &str) -> Option<Field> {
        match standard_attribute_in_english(name) {
            _ if is(name, VALUE) => Some(self.ext_dimension_value()),
            Some("Type") => Some(self.ext_dimension_type()),
            Some("RecordType") => Some(Field::of_type("AccountingRecordType")),
            _ => of_kind(self.lookup, self.owner, name, &["StandardAttribute", "CommonAttribute"]).map(Field::Member),
        }
    }
}

/// What a chart of accounts' table `ВидыСубконто` takes from the chart.
pub(crate) fn of_ext_dimension_types(chart: &str, lookup: &Lookup, name: &str) -> Option<Field> {
    if is(name, ["ВидСубконто", "ExtDimensionType"]) {
        return Some(Field::Derived(reference_or_unknown(setting(lookup, chart, "ExtDimensionTypes"))));
    }
    let flag = lookup.first::<Object>(&[chart, "ExtDimensionAccountingFlag", name])?.value.name;
    Some(Field::Member(Member {
        kind: "ExtDimensionAccountingFlag".to_owned(),
        full_name: format!("{chart}.ExtDimensionAccountingFlag.{flag}"),
        types: vec!["Boolean".to_owned()],
    }))
}

/// `База…` sums each resource of the base register, and splits the sums by its other fields.
pub(crate) fn of_base(base: &str, lookup: &Lookup, name: &str) -> Option<Field> {
    let section = || lookup.field(base, before_suffix(name, ["Разрез", "Section"])?);
    resource(lookup, base, name, &[["База", "Base"]]).or_else(section).map(Field::Member)
}

/// The type of references to the object that a setting names.
fn reference_or_unknown(object: Option<String>) -> Value {
    Value::of_types(object.iter().filter(|name| !name.is_empty()).map(|name| reference_type(name)).collect())
}
