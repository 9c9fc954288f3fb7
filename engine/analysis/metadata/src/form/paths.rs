//! Follows a form's data paths to the fields that they name.

use foldhash::HashMap;
use gyrfalcon_dump::top_level;
use gyrfalcon_link::{FormAttribute, Linker, Lookup, Member, Object, object_of_type, standard_attribute_in_english};
use gyrfalcon_query::{Column, Site, column_of_table};
use gyrfalcon_schema::{FormElementKind, ReferenceKind};
use gyrfalcon_text::{equal, fold};

use super::{DataPath, DynamicList, Form, FormElement};
use crate::mentions::{Use, is_extension, is_surely_missing};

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
    form.paths.iter().for_each(|path| paths.link(path, linker));
}

impl Paths<'_> {
    fn link(&self, path: &DataPath, linker: &mut Linker) {
        // Designer writes `~` before a path that it could not resolve, and may add its other spelling after another.
        let unresolved = path.text.strip_prefix('~').and_then(|marked| marked.split('~').next());
        let lacked = self.follow(unresolved.unwrap_or(&path.text), path.line, linker);
        let lacked = lacked.or_else(|| Some(format!("{}.Attribute.{}", self.name, unresolved?)));
        // The base's form may add attributes and columns that an extension's copy does not show.
        if let Some(target) = &lacked.filter(|_| path.is_binding && !is_extension(self.lookup)) {
            let kind = ReferenceKind::Form;
            Use { target, referrer: self.name, kind, is_certain: true, is_missing: true, line: path.line }.push(linker);
        }
    }

    /// Writes the fields that a path uses, and gives the full name of what it surely lacks.
    fn follow(&self, path: &str, line: u32, linker: &mut Linker) -> Option<String> {
        let text = self.without_items(path)?;
        let mut segments = text.split('.').map(|segment| segment.split('[').next().unwrap_or_default());
        let mut walked = segments.next().unwrap_or_default().to_owned();
        if self.lacks_attribute(&walked) {
            return Some(format!("{}.Attribute.{walked}", self.name));
        }
        let mut data = self.attribute(&walked);
        for segment in segments {
            let holder = walked.clone();
            walked.extend([".", segment]);
            let own_column = |name: &str| self.typed.get(&fold(&format!("{holder}.{name}")));
            if let Some(column) = own_column(segment).or_else(|| own_column(totalled(segment)?)) {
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
            if members.is_empty() {
                return self.missing_column(&holder, segment).or_else(|| self.missing(&data, segment));
            }
            for Member { full_name: target, .. } in members.iter().filter(|member| !member.full_name.is_empty()) {
                let kind = ReferenceKind::Form;
                Use { target, referrer: self.name, kind, is_certain, is_missing: false, line }.push(linker);
            }
            data = self.after(members);
        }
        None
    }

    fn lacks_attribute(&self, name: &str) -> bool {
        is_name(name)
            && !matches!(name, "Items" | "Элементы")
            && !self.typed.contains_key(&fold(name))
            && self.lookup.first::<FormAttribute>(&[self.name, name]).is_none()
    }

    /// The full name of a column that one of the form's own tables or trees lacks.
    fn missing_column(&self, table: &str, name: &str) -> Option<String> {
        let is_table =
            matches!(&self.typed.get(&fold(table))?.types[..], [only] if only == "ValueTable" || only == "ValueTree");
        (is_table && can_only_be_field(name)).then(|| format!("{}.Attribute.{table}.{name}", self.name))
    }

    /// The path with `Items.X.CurrentData` replaced by what the item shows.
    fn without_items(&self, path: &str) -> Option<String> {
        let mut path = path.to_owned();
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
        let target = match data {
            Data::Named(["Constant"]) => format!("Constant.{name}"),
            Data::Owners(owners)
                if owners.len() == 1
                    && can_only_be_field(name)
                    && CLOSED_KINDS.contains(&owners[0].split('.').next()?) =>
            {
                self.lookup.first::<Object>(&[&owners[0]])?;
                let total_of = name.strip_prefix("Total").filter(|_| owners[0].contains(".TabularSection."));
                format!("{}.Attribute.{}", owners[0], total_of.unwrap_or(name))
            }
            _ => return None,
        };
        (is_name(name) && is_surely_missing(&target, self.lookup)).then_some(target)
    }
}

/// False for the numbers and ids that Designer writes where it has no name.
fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit()) && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// Whether a name is none that the platform gives to data in a form, nor the total of one.
fn can_only_be_field(name: &str) -> bool {
    let is_platforms = |name: &str| PLATFORM_MEMBERS.contains(&name) || standard_attribute_in_english(name).is_some();
    is_name(name) && !is_platforms(name) && !totalled(name).is_some_and(is_platforms)
}

/// The column whose total a name stands for.
fn totalled(name: &str) -> Option<&str> {
    name.strip_prefix("Total").or_else(|| name.strip_prefix("Итог"))
}

/// The object or tabular section of a main table, which may be a virtual one: `InformationRegister.X.SliceLast`.
fn main_owner(table: &str) -> String {
    if table.matches('.').count() % 2 == 1 { table } else { top_level(table) }.to_owned()
}
