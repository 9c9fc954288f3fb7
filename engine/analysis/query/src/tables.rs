//! The tables that metadata gives to queries, and their fields.

use std::rc::Rc;

use foldhash::HashMap;
use gyrfalcon_dump::{Kind, top_level};
use gyrfalcon_link::{Lookup, Member, Object};
use gyrfalcon_text::{equal, fold, starts_with};

use crate::tokens::{VALUE, Word, is};

#[rustfmt::skip]
const TABLE_KINDS: [&str; 18] = [
    "Catalog", "Document", "InformationRegister", "Enum", "AccumulationRegister", "AccountingRegister",
    "CalculationRegister", "BusinessProcess", "Task", "ChartOfAccounts", "ChartOfCalculationTypes",
    "ChartOfCharacteristicTypes", "Constant", "DocumentJournal", "ExchangePlan", "Sequence", "FilterCriterion",
    "ExternalDataSource",
];

const REF: Word = ["Ссылка", "Ref"];

/// Fields that tables have in queries only, so that metadata does not list them.
const QUERY_ONLY_FIELDS: [Word; 4] = [
    ["Представление", "Presentation"],
    ["МоментВремени", "PointInTime"],
    ["ВерсияДанных", "DataVersion"],
    ["НомерСтроки", "LineNumber"],
];

/// What a register's virtual tables add to the name of a resource or a dimension. They combine: `СуммаКорОборотДт`.
const SUFFIXES: [Word; 11] = [
    ["Дт", "Dr"],
    ["Кт", "Cr"],
    ["Остаток", "Balance"],
    ["Оборот", "Turnover"],
    ["Приход", "Receipt"],
    ["Расход", "Expense"],
    ["Развернутый", "Splitted"],
    ["Начальный", "Opening"],
    ["Конечный", "Closing"],
    ["Кор", "Balanced"],
    ["База", "Base"],
];

const PERIODIC: [Word; 3] =
    [["Обороты", "Turnovers"], ["ОстаткиИОбороты", "BalanceAndTurnovers"], ["ОборотыДтКт", "DrCrTurnovers"]];

/// Virtual tables with the same fields as their object's own.
const SAME_FIELDS: [Word; 3] =
    [["СрезПоследних", "SliceLast"], ["СрезПервых", "SliceFirst"], ["ЗадачиПоИсполнителю", "TasksByExecutive"]];

/// Tables under an object that are not its tabular sections, and have fields of the platform's only.
const PLATFORM_TABLES: [Word; 7] = [
    ["Изменения", "Changes"],
    ["Точки", "Points"],
    ["ВидыСубконто", "ExtDimensionTypes"],
    ["БазовыеВидыРасчета", "BaseCalculationTypes"],
    ["ВедущиеВидыРасчета", "LeadingCalculationTypes"],
    ["ВытесняющиеВидыРасчета", "DisplacingCalculationTypes"],
    ["Субконто", "ExtDimensions"],
];

/// The kind that a table's name starts with.
pub(crate) fn table_kind(word: &str) -> Option<&'static Kind> {
    Kind::find(word).filter(|kind| TABLE_KINDS.contains(&kind.name) && is(word, [kind.russian, kind.name]))
}

/// What is known of an expression.
#[derive(Debug, Clone, Default)]
pub(crate) struct Value {
    /// As in `attribute_types`, or the full name of a tabular section.
    pub types: Vec<String>,
    /// Whether it may have other types too.
    pub is_open: bool,
    /// The attribute that it is, if it is just one.
    pub target: Option<String>,
}

impl Value {
    pub fn unknown() -> Self {
        Self { is_open: true, ..Self::default() }
    }

    pub fn of_types(types: Vec<String>) -> Self {
        Self { is_open: types.is_empty(), types, target: None }
    }

    pub fn reference_to(object: &str) -> Self {
        Self::of_types(vec![object.replacen('.', "Ref.", 1)])
    }

    pub fn of_member(member: Member) -> Self {
        let types = if member.kind == "TabularSection" { vec![member.full_name.clone()] } else { member.types };
        Self { target: Some(member.full_name), ..Self::of_types(types) }
    }

    /// Widens this to what may be either value.
    pub fn merge(&mut self, other: Self) {
        self.types.extend(other.types);
        self.types.sort_unstable();
        self.types.dedup();
        self.is_open |= other.is_open;
        self.target = None;
    }

    /// The tables whose fields may follow a dot, and whether there may be others.
    pub fn tables(&self, lookup: &Lookup) -> (Vec<Stored>, bool) {
        let mut owners = Vec::new();
        let mut is_open = self.is_open;
        let is_set = |name: &&String| name.starts_with("DefinedType.") || name.starts_with("Characteristic.");
        is_open |= self.types.iter().filter(is_set).any(|set| lookup.plain_types(std::slice::from_ref(set)).is_empty());
        for name in lookup.plain_types(&self.types) {
            match name.split_once('.') {
                Some((_, own)) if own.contains(".TabularSection.") => owners.push(name),
                Some((kind, own)) => match kind.strip_suffix("Ref").filter(|kind| TABLE_KINDS.contains(kind)) {
                    Some(kind) => owners.push(format!("{kind}.{own}")),
                    None => is_open = true,
                },
                None => is_open |= name.ends_with("Ref"),
            }
        }
        (owners.into_iter().map(Stored::of).collect(), is_open)
    }
}

/// What a name is in a table.
pub(crate) enum Field {
    Member(Member),
    /// A field that is no element of metadata.
    Derived(Value),
    Absent,
    Unknown,
}

/// A table of the database.
#[derive(Debug, Clone)]
pub(crate) struct Stored {
    /// The full name of an object or a tabular section.
    pub owner: String,
    /// Whether the platform gives it fields that we do not list.
    pub is_open: bool,
    pub has_suffixes: bool,
    /// Whether its parameters may be words such as `Месяц` and `Регистратор`.
    pub is_periodic: bool,
}

impl Stored {
    /// An object's or a tabular section's own table.
    pub fn of(owner: String) -> Self {
        let kind = owner.split('.').next().unwrap_or_default();
        let is_open = !matches!(
            kind,
            "Catalog"
                | "Document"
                | "Enum"
                | "InformationRegister"
                | "AccumulationRegister"
                | "ExchangePlan"
                | "BusinessProcess"
                | "Task"
                | "ChartOfCharacteristicTypes"
        );
        Self { has_suffixes: kind == "AccountingRegister", is_open, is_periodic: false, owner }
    }

    /// The virtual table that a third name gives, if the name cannot be a tabular section's.
    pub fn virtual_table(object: &str, name: &str) -> Option<Self> {
        let (own, is_any) = (Self::of(object.to_owned()), |words: &[Word]| words.iter().any(|word| is(name, *word)));
        let kind = object.split('.').next().unwrap_or_default();
        if is_any(&SAME_FIELDS) {
            Some(own)
        } else if is_any(&PLATFORM_TABLES) {
            Some(Self { is_open: true, ..own })
        } else if kind.ends_with("Register") || kind == "Sequence" {
            let is_known = is_any(&PERIODIC) || is(name, ["Остатки", "Balance"]);
            Some(Self { has_suffixes: true, is_periodic: is_any(&PERIODIC), is_open: own.is_open || !is_known, ..own })
        } else {
            None
        }
    }

    pub fn field(&self, lookup: &Lookup, name: &str) -> Field {
        let object = top_level(&self.owner);
        let is_section = object.len() < self.owner.len();
        if is(name, REF) && self.owner.contains(".TabularSection.") {
            return Field::Derived(Value::reference_to(object));
        }
        if self.owner.starts_with("Constant.") && is(name, VALUE) {
            return Field::Derived(Value::of_types(lookup.value_types(&self.owner)));
        }
        let inherited = || lookup.field(object, name).filter(|member| member.kind == "CommonAttribute");
        let found = lookup
            .field(&self.owner, name)
            .or_else(|| self.suffixed(lookup, name))
            .or_else(|| is_section.then(inherited)?);
        match found {
            Some(member) => Field::Member(member),
            None if QUERY_ONLY_FIELDS.iter().any(|word| is(name, *word)) => Field::Derived(Value::default()),
            None if self.is_periodic && is_period(name) => Field::Derived(Value::default()),
            None if self.is_open => Field::Unknown,
            None => Field::Absent,
        }
    }

    fn suffixed(&self, lookup: &Lookup, mut name: &str) -> Option<Member> {
        let strip = |name: &str, suffix: &str| {
            let at = name.len().checked_sub(suffix.len()).filter(|at| *at > 0)?;
            equal(name.get(at..)?, suffix).then_some(at)
        };
        if !self.has_suffixes {
            return None;
        }
        // English puts one of them first: `BalancedCurrency`.
        if starts_with(name, "Balanced")
            && let Some(member) = name.get(8..).and_then(|rest| lookup.field(&self.owner, rest))
        {
            return Some(member);
        }
        for _ in 0..4 {
            name = &name[..SUFFIXES.as_flattened().iter().find_map(|suffix| strip(name, suffix))?];
            if let Some(member) = lookup.field(&self.owner, name) {
                return Some(member);
            }
        }
        None
    }
}

/// `ПериодМесяц`, `MonthPeriod` and the like.
fn is_period(name: &str) -> bool {
    starts_with(name, "Период")
        || name.len().checked_sub(6).and_then(|at| name.get(at..)).is_some_and(|end| equal(end, "Period"))
}

/// The result of a query.
#[derive(Debug, Clone, Default)]
pub(crate) struct Output {
    pub columns: Vec<(String, Value)>,
    /// The tables whose fields it takes with `*`.
    pub starred: Vec<Stored>,
    /// Whether `*` took fields that are not known.
    pub is_open: bool,
    /// The places of the columns after the first [`Output::SCANNED`], by their folded names.
    later: HashMap<String, usize>,
}

impl Output {
    const SCANNED: usize = 64;

    pub fn push(&mut self, name: String, value: Value) {
        if self.columns.len() >= Self::SCANNED {
            self.later.entry(fold(&name)).or_insert(self.columns.len());
        }
        self.columns.push((name, value));
    }

    pub fn column(&self, name: &str) -> Option<&Value> {
        let early = self.columns.iter().take(Self::SCANNED).find(|(each, _)| equal(each, name));
        early.or_else(|| self.columns.get(*self.later.get(&fold(name))?)).map(|(_, value)| value)
    }

    /// Takes every field of a table.
    pub fn take_all(&mut self, table: &Table) {
        let (columns, starred) = match table {
            Table::Stored(stored) => (&[][..], std::slice::from_ref(stored)),
            Table::Result(output) => (&output.columns[..], &output.starred[..]),
            Table::Constants | Table::Unknown => return self.is_open = true,
        };
        self.is_open |= matches!(table, Table::Result(output) if output.is_open);
        let columns: Vec<_> = columns.iter().filter(|(name, _)| self.column(name).is_none()).cloned().collect();
        let is_new = |stored: &&Stored| self.starred.iter().all(|each| each.owner != stored.owner);
        let starred: Vec<_> = starred.iter().filter(is_new).cloned().collect();
        columns.into_iter().for_each(|(name, value)| self.push(name, value));
        self.starred.extend(starred);
    }
}

/// What a query reads from.
#[derive(Debug, Clone)]
pub(crate) enum Table {
    Stored(Stored),
    /// The table that has every constant as a field.
    Constants,
    Result(Rc<Output>),
    Unknown,
}

impl Table {
    /// Whether it surely has no field of a name.
    pub fn lacks(&self, lookup: &Lookup, name: &str) -> bool {
        let is_absent = |stored: &Stored| {
            matches!(stored.field(lookup, name), Field::Absent)
                && lookup.first::<Object>(&[&stored.owner]).is_some_and(|it| !it.value.is_adopted)
        };
        match self {
            Self::Stored(stored) => is_absent(stored),
            Self::Result(output) => {
                !output.is_open && output.column(name).is_none() && output.starred.iter().all(is_absent)
            }
            Self::Constants | Self::Unknown => false,
        }
    }

    pub fn field(&self, lookup: &Lookup, name: &str) -> Field {
        match self {
            Self::Stored(stored) => stored.field(lookup, name),
            Self::Constants => lookup.first::<Object>(&["Constant", name]).map_or(Field::Unknown, |found| {
                let full_name = format!("Constant.{}", found.value.name);
                Field::Member(Member { kind: "Constant".to_owned(), types: lookup.value_types(&full_name), full_name })
            }),
            Self::Result(output) => output.column(name).cloned().map(Field::Derived).unwrap_or_else(|| {
                let mut fields = output.starred.iter().map(|stored| stored.field(lookup, name));
                fields.find(Field::is_found).unwrap_or(Field::Unknown)
            }),
            Self::Unknown => Field::Unknown,
        }
    }
}

impl Field {
    pub fn is_found(&self) -> bool {
        matches!(self, Self::Member(_) | Self::Derived(_))
    }
}
