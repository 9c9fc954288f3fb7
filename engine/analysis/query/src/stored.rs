//! The tables that metadata gives to queries: which of them an object has, and their fields.

use gyrfalcon_dump::{Kind, top_level};
use gyrfalcon_link::{Lookup, Member, object_of_type};
use gyrfalcon_text::equal;

use crate::registers::{self, Register};
use crate::tokens::{VALUE, Word, is};
use crate::value::{Field, Value};
use crate::views::View;

#[rustfmt::skip]
const TABLE_KINDS: [&str; 18] = [
    "Catalog", "Document", "InformationRegister", "Enum", "AccumulationRegister", "AccountingRegister",
    "CalculationRegister", "BusinessProcess", "Task", "ChartOfAccounts", "ChartOfCalculationTypes",
    "ChartOfCharacteristicTypes", "Constant", "DocumentJournal", "ExchangePlan", "Sequence", "FilterCriterion",
    "ExternalDataSource",
];

pub(crate) const REF: Word = ["Ссылка", "Ref"];
const PRESENTATION: Word = ["Представление", "Presentation"];
const POINT_IN_TIME: Word = ["МоментВремени", "PointInTime"];

/// The kind that a table's name starts with.
pub(crate) fn table_kind(word: &str) -> Option<&'static Kind> {
    Kind::find(word).filter(|kind| is_table_kind(kind.name) && is(word, [kind.russian, kind.name]))
}

fn is_table_kind(english: &str) -> bool {
    TABLE_KINDS.contains(&english)
}

/// A table of the database.
#[derive(Debug, Clone)]
pub(crate) struct Stored {
    /// The full name of an object or a tabular section.
    pub owner: String,
    pub view: View,
    /// False for turnovers that are given no periodicity, and so have neither a period nor a recorder.
    pub has_periods: bool,
}

impl Stored {
    /// An object's or a tabular section's own table.
    pub fn of(owner: String) -> Self {
        Self { owner, view: View::Own, has_periods: true }
    }

    pub fn kind(&self) -> &str {
        self.owner.split('.').next().unwrap_or_default()
    }

    /// The virtual table of a name, if the object has it.
    pub fn virtual_table(lookup: &Lookup, object: &str, name: &str) -> Option<Self> {
        Some(Self { view: View::find(lookup, object, name)?, ..Self::of(object.to_owned()) })
    }

    pub fn field(&self, lookup: &Lookup, name: &str) -> Field {
        let register = Register { lookup, owner: &self.owner, view: &self.view, has_periods: self.has_periods };
        let found = match (&self.view, self.kind()) {
            (View::Changes, _) => self.of_changes(lookup, name),
            (View::Points, _) => self.of_points(name),
            (View::Own, _) if self.owner.contains(".Recalculation.") => self.of_recalculation(lookup, name),
            (_, "AccountingRegister") => register.of_accounting(name),
            (view, "AccumulationRegister") if view.is_totals() => register.of_accumulation(name),
            (View::ScheduleData, _) => self.own(lookup, name).or_else(|| register.of_schedule(name)),
            (View::Base(base), _) => self.own(lookup, name).or_else(|| registers::of_base(base, lookup, name)),
            _ => self.own(lookup, name),
        };
        found.unwrap_or(Field::Absent)
    }

    /// A field of the object's own table.
    fn own(&self, lookup: &Lookup, name: &str) -> Option<Field> {
        let object = top_level(&self.owner);
        let is_section = self.owner.contains("TabularSection.");
        if is_section && is(name, REF) {
            return Some(Field::Derived(Value::reference_to(object)));
        }
        if self.owner.ends_with(".StandardTabularSection.ExtDimensionTypes")
            && let Some(field) = registers::of_ext_dimension_types(object, lookup, name)
        {
            return Some(field);
        }
        if self.kind() == "Constant" && is(name, VALUE) {
            return Some(Field::Derived(Value::of_types(lookup.value_types(&self.owner))));
        }
        let inherited = || lookup.field(object, name).filter(|member| member.kind == "CommonAttribute");
        let member = lookup.field(&self.owner, name).or_else(|| is_section.then(inherited)?);
        member.map(Field::Member).or_else(|| self.unlisted(name))
    }

    /// The fields that tables have in queries only, so that metadata does not list them.
    fn unlisted(&self, name: &str) -> Option<Field> {
        match self.kind() {
            "Enum" | "ExternalDataSource" | "FilterCriterion" if is(name, PRESENTATION) => {
                Some(Field::of_type("String"))
            }
            "DocumentJournal" | "BusinessProcess" | "Task" if is(name, POINT_IN_TIME) => {
                Some(Field::of_type("PointInTime"))
            }
            "FilterCriterion" if is(name, REF) => Some(Field::Derived(Value::unknown())),
            "ExternalDataSource" if is(name, REF) || is(name, ["Родитель", "Parent"]) => {
                let parts: Vec<&str> = self.owner.split('.').collect();
                let kinds: String = parts.iter().step_by(2).copied().collect();
                let names: Vec<&str> = parts.iter().skip(1).step_by(2).copied().collect();
                Some(Field::of_type(&format!("{kinds}Ref.{}", names.join("."))))
            }
            _ => None,
        }
    }

    /// The changes that are registered for exchange: the node, the message, and the key of what changed.
    fn of_changes(&self, lookup: &Lookup, name: &str) -> Option<Field> {
        if is(name, ["Узел", "Node"]) {
            return Some(Field::Derived(Value::unknown()));
        }
        if is(name, ["НомерСообщения", "MessageNo"]) {
            return Some(Field::of_type("Number"));
        }
        let is_key = |kind: &str| matches!(kind, "StandardAttribute" | "Dimension" | "CommonAttribute");
        lookup.field(&self.owner, name).filter(|member| is_key(&member.kind)).map(Field::Member)
    }

    fn of_points(&self, name: &str) -> Option<Field> {
        let point = || self.owner.replacen('.', "RoutePointRef.", 1);
        (is(name, REF).then(|| Field::of_type(&point())))
            .or_else(|| is(name, ["Порядок", "Order"]).then(|| Field::of_type("Number")))
            .or_else(|| is(name, PRESENTATION).then(|| Field::of_type("String")))
    }

    fn of_recalculation(&self, lookup: &Lookup, name: &str) -> Option<Field> {
        let register = top_level(&self.owner);
        if is(name, ["ОбъектПерерасчета", "RecalculationObject"]) {
            return Some(Field::Derived(Value::of_types(lookup.recorder_types(register))));
        }
        let shared = || lookup.field(register, name).filter(|member| member.kind.ends_with("Attribute"));
        lookup.field(&self.owner, name).or_else(shared).map(Field::Member)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.view == other.view && equal(&self.owner, &other.owner)
    }
}

/// The field that a column of a dynamic list shows, given the list's main table: `AccumulationRegister.X.Turnovers`.
pub fn column_of_table(lookup: &Lookup, table: &str, name: &str) -> Option<Member> {
    let stored = match table.rsplit_once('.') {
        Some((object, view)) if table.matches('.').count() == 2 => Stored::virtual_table(lookup, object, view)?,
        _ => Stored::of(table.to_owned()),
    };
    match stored.field(lookup, name) {
        Field::Member(member) => Some(member),
        Field::Derived(value) => Some(Member { kind: String::new(), full_name: String::new(), types: value.types }),
        Field::Absent | Field::Unknown => None,
    }
}

impl Value {
    /// The tables whose fields may follow a dot, and whether there may be others.
    pub fn tables(&self, lookup: &Lookup) -> (Vec<Stored>, bool) {
        let mut owners = Vec::new();
        let mut is_open = self.is_open;
        let is_set = |name: &&String| name.starts_with("DefinedType.") || name.starts_with("Characteristic.");
        is_open |= self.types.iter().filter(is_set).any(|set| lookup.plain_types(std::slice::from_ref(set)).is_empty());
        for name in lookup.plain_types(&self.types) {
            match name.split_once('.') {
                Some((_, own)) if own.contains("TabularSection.") => owners.push(name),
                Some((kind, own)) => match kind.strip_suffix("Ref") {
                    Some(kind) if is_table_kind(kind) => owners.push(format!("{kind}.{own}")),
                    Some(kind) if kind.starts_with("ExternalDataSource") => owners.extend(object_of_type(&name)),
                    _ => is_open = true,
                },
                None => is_open |= name.ends_with("Ref"),
            }
        }
        (owners.into_iter().map(Stored::of).collect(), is_open)
    }
}
