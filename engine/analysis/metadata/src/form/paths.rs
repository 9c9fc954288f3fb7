//! Follows a form's data paths to the fields that they name.

use foldhash::HashMap;
use gyrfalcon_dump::top_level;
use gyrfalcon_link::{FormAttribute, Linker, Lookup, Member, Object, object_of_type, standard_attribute_in_english};
use gyrfalcon_query::{Column, Site, column_of_table};
use gyrfalcon_schema::{FormElementKind, ReferenceKind, RootKind};
use gyrfalcon_text::{equal, fold};

use super::{DataPath, DynamicList, Form, FormElement};
use crate::mentions::{Use, is_surely_missing};

/// How many times a path may go through an item's current data.
const MAX_ITEM_HOPS: usize = 8;

/// The kinds whose data in a form has no members but their fields and [`PLATFORM_MEMBERS`].
#[rustfmt::skip]
const CLOSED_KINDS: &[&str] = &[
    "AccumulationRegister", "BusinessProcess", "Catalog", "ChartOfCharacteristicTypes", "DataProcessor", "Document", "ExchangePlan",
    "ExternalDataProcessor", "InformationRegister", "Task",
];
const PLATFORM_MEMBERS: &[&str] =
    &["RowsCount", "КоличествоСтрок", "SourceRecordKey", "ИсходныйКлючЗаписи", "Filter", "Отбор"];

/// What the start of a path stands for.
enum Data<'a> {
    /// The full names of the objects or tabular sections whose fields may come next.
    Owners(Vec<String>),
    /// A dynamic list's main table, whose fields come next among those of the list itself.
    Table(String),
    Columns(&'a [Column]),
    /// Objects of a kind by name, as in a set of constants.
    Named(&'static [&'static str]),
}

struct Paths<'a> {
    form: &'a Form,
    name: &'a str,
    lookup: &'a Lookup<'a>,
    /// Each list, with the columns of its query.
    lists: Vec<(&'a DynamicList, Option<Vec<Column>>)>,
    /// Attributes and columns, by their folded paths.
    typed: HashMap<String, &'a FormElement>,
}

/// `settings_of` names a list that another file describes.
pub fn link(form: &Form, name: &str, settings_of: Option<&str>, linker: &mut Linker) {
    let lookup = linker.lookup;
    let site = Site { owner: name, method_id: None, loop_depth: 0, kind: ReferenceKind::Form };
    let elsewhere = settings_of.and_then(|list| lookup.first::<DynamicList>(&[name, list]));
    let mut lists = Vec::new();
    for list in &form.lists {
        lists.push((
            list,
            list.query.as_ref().map(|query| gyrfalcon_query::link(linker, &query.text, &site, &query.lines()).columns),
        ));
    }
    if let Some(list) = elsewhere.as_ref().map(|found| &found.value) {
        lists.push((list, list.query.as_ref().map(|query| gyrfalcon_query::analyse(&query.text, lookup).columns)));
    }
    let typed = form.elements.iter().filter_map(|element| match (element.kind, &element.parent) {
        (FormElementKind::Attribute, _) => Some((fold(&element.name), element)),
        (FormElementKind::Column, Some(table)) => Some((fold(&format!("{table}.{}", element.name)), element)),
        _ => None,
    });
    let paths = Paths { form, name, lookup, lists, typed: typed.collect() };
    form.paths.iter().for_each(|path| paths.follow(path, linker));
}

impl Paths<'_> {
    fn follow(&self, path: &DataPath, linker: &mut Linker) {
        let Some(text) = self.without_items(&path.text) else { return };
        let mut segments = text.split('.').map(|segment| segment.split('[').next().unwrap_or_default());
        let mut walked = segments.next().unwrap_or_default().to_owned();
        let mut data = self.attribute(&walked);
        for segment in segments {
            walked.extend([".", segment]);
            if let Some(column) = self.typed.get(&fold(&walked)) {
                data = self.of_types(&column.types);
                continue;
            }
            if matches!(data, Data::Owners(_)) && matches!(segment, "RegisterRecords" | "Движения") {
                data = Data::Named(&[
                    "AccumulationRegister",
                    "InformationRegister",
                    "AccountingRegister",
                    "CalculationRegister",
                ]);
                continue;
            }
            let (members, is_certain) = self.members(&data, segment);
            let mut push = |target: &str, is_missing| {
                Use { target, referrer: self.name, kind: ReferenceKind::Form, is_certain, is_missing, line: path.line }
                    .push(linker);
            };
            members
                .iter()
                .filter(|member| !member.full_name.is_empty())
                .for_each(|member| push(&member.full_name, false));
            if members.is_empty() {
                return self
                    .missing(&data, segment)
                    .filter(|_| path.is_binding)
                    .into_iter()
                    .for_each(|target| push(&target, true));
            }
            data = self.after(members);
        }
    }

    /// The path with `Items.X.CurrentData` replaced by what the item shows.
    fn without_items(&self, path: &str) -> Option<String> {
        let mut path = path.trim_start_matches('~').to_owned();
        for _ in 0..MAX_ITEM_HOPS {
            let ["Items" | "Элементы", item, "CurrentData" | "ТекущиеДанные", rest] =
                path.splitn(4, '.').collect::<Vec<_>>()[..]
            else {
                return Some(path);
            };
            let item =
                self.form.elements.iter().find(|each| each.kind == FormElementKind::Item && each.name == item)?;
            path = format!("{}.{rest}", item.data_path.as_deref()?);
        }
        None
    }

    fn attribute(&self, name: &str) -> Data<'_> {
        match self.lists.iter().find(|(list, _)| equal(&list.attribute, name)) {
            Some((_, Some(columns))) => Data::Columns(columns),
            Some((list, None)) => Data::Table(list.main_table.clone().unwrap_or_default()),
            None => match self.typed.get(&fold(name)).filter(|own| !own.types.is_empty()) {
                Some(own) => self.of_types(&own.types),
                // An extension's form shows the attributes of the base's.
                None => {
                    let copies = self.lookup.all::<FormAttribute>(&[self.name, name]);
                    self.of_types(&copies.into_iter().flat_map(|found| found.value.types).collect::<Vec<_>>())
                }
            },
        }
    }

    fn of_types(&self, types: &[String]) -> Data<'_> {
        if types.iter().any(|name| name == "ConstantsSet") {
            return Data::Named(&["Constant"]);
        }
        // A type that names no object stays, as an owner that has nothing, so that the others are not taken as certain.
        Data::Owners(
            self.lookup.plain_types(types).into_iter().map(|name| object_of_type(&name).unwrap_or(name)).collect(),
        )
    }

    fn after(&self, members: Vec<Member>) -> Data<'_> {
        match &members[..] {
            [one] if one.kind == "TabularSection" || one.kind.ends_with("Register") => {
                Data::Owners(vec![one.full_name.clone()])
            }
            _ => self.of_types(&members.into_iter().flat_map(|member| member.types).collect::<Vec<_>>()),
        }
    }

    /// What a name after some data may mean, and whether it can mean nothing else.
    fn members(&self, data: &Data, name: &str) -> (Vec<Member>, bool) {
        let field =
            |owner: &String| self.lookup.field(owner, name).or_else(|| self.lookup.field(owner, totalled(name)?));
        match data {
            Data::Owners(owners) => (owners.iter().filter_map(field).collect(), owners.len() == 1),
            Data::Table(table) => {
                let column = column_of_table(self.lookup, table, name).or_else(|| field(&main_owner(table)));
                (column.into_iter().collect(), true)
            }
            Data::Columns(columns) => {
                let is_twin = |other: &str| standard_attribute_in_english(other).is_some_and(|english| english == name);
                let column = columns
                    .iter()
                    .find(|column| equal(&column.name, name))
                    .or_else(|| columns.iter().find(|column| is_twin(&column.name)));
                let member = |column: &Column| Member {
                    kind: String::new(),
                    full_name: column.target.clone().unwrap_or_default(),
                    types: column.types.clone(),
                };
                (column.map(member).into_iter().collect(), true)
            }
            Data::Named(kinds) => {
                let named = |kind: &&str| {
                    let full_name = format!("{kind}.{}", self.lookup.first::<Object>(&[kind, name])?.value.name);
                    Some(Member { kind: (*kind).to_owned(), types: self.lookup.value_types(&full_name), full_name })
                };
                (kinds.iter().find_map(named).into_iter().collect(), true)
            }
        }
    }

    /// The full name of what a path lacks, if the name can be nothing else.
    fn missing(&self, data: &Data, name: &str) -> Option<String> {
        // The base's form may add columns that an extension's copy does not show.
        let is_extension = self.lookup.own_root()?.kind == RootKind::Extension;
        let is_platforms = PLATFORM_MEMBERS.contains(&name)
            || totalled(name).is_some()
            || standard_attribute_in_english(name).is_some();
        let target = match data {
            Data::Named(["Constant"]) => format!("Constant.{name}"),
            Data::Owners(owners)
                if owners.len() == 1 && !is_platforms && CLOSED_KINDS.contains(&owners[0].split('.').next()?) =>
            {
                self.lookup.first::<Object>(&[&owners[0]])?;
                format!("{}.Attribute.{name}", owners[0])
            }
            _ => return None,
        };
        let is_name = name.chars().all(|c| c.is_alphanumeric() || c == '_');
        (is_name && !is_extension && is_surely_missing(&target, self.lookup)).then_some(target)
    }
}

/// The column whose total a name stands for.
fn totalled(name: &str) -> Option<&str> {
    name.strip_prefix("Total").or_else(|| name.strip_prefix("Итог"))
}

/// The object or tabular section of a main table, which may be a virtual one: `InformationRegister.X.SliceLast`.
fn main_owner(table: &str) -> String {
    if table.matches('.').count() % 2 == 1 { table } else { top_level(table) }.to_owned()
}
