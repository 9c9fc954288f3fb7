//! Rules of conversion and of registration, which Data Conversion 2 writes as XML into text templates.

use std::collections::BTreeSet;

use gyrfalcon_dump::xml::{Document, Element};
use gyrfalcon_dump::{Gap, Kind};
use gyrfalcon_link::{Linker, Lookup};
use gyrfalcon_schema::ReferenceKind;
use gyrfalcon_text::{equal, fold};
use serde::{Deserialize, Serialize};

use crate::mentions::Use;
use crate::texts::Passage;

/// A tag or an attribute, in each of its spellings.
type Word = &'static [&'static str];

const CONVERSION: Word = &["ПравилаОбмена", "ExchangeRules"];
const REGISTRATION: Word = &["ПравилаРегистрации", "RecordRules"];
const RULE: Word = &["Правило", "Rule"];
const GROUP: Word = &["Группа", "Group"];
const PROPERTIES: Word = &["Свойства", "Properties"];
const VALUES: Word = &["Значения", "Values"];
const NAME: Word = &["Имя", "Name"];
const SOURCE: Word = &["Источник", "Source"];
const RECEIVER: Word = &["Приемник", "Receiver", "Destination"];
const OBJECT: Word = &["Объект", "Object"];
const EXPORTED: Word = &["ОбъектВыборки", "SelectionObject", "SelectionObject1"];
const PLAN: Word = &["ПланОбмена", "ExchangePlan"];
const REGISTERED: Word = &["ОбъектМетаданныхИмя", "MetadataObjectName", "MetadataObjectName3"];
const OBJECT_PATH: Word = &["СвойствоОбъекта", "ObjectProperty", "ObjectProperty1"];
const PLAN_PATH: Word =
    &["СвойствоПланаОбмена", "ExchangePlanProperty", "РеквизитРежимаВыгрузки", "ExportModeAttribute"];

/// What may follow a kind in the name of a type, folded.
const TYPE_SUFFIXES: [&str; 9] =
    ["", "ссылка", "ref", "объект", "object", "запись", "record", "наборзаписей", "recordset"];

/// The share of a side's names that the dump must have for that side to be surely its own.
const SURE_SHARE: f64 = 0.8;

/// What the rules name in each configuration: the two of a conversion, or the one of a registration.
#[derive(Serialize, Deserialize)]
pub struct Rules(Vec<Vec<Subject>>);

/// An object, and what one rule names in it.
#[derive(Serialize, Deserialize)]
struct Subject {
    /// Its full name.
    object: Passage,
    /// Fields, values and dotted paths.
    paths: Vec<Passage>,
    /// The paths after the variable that holds it in the rule's handlers.
    in_code: Vec<Passage>,
}

fn is(element: Element, word: Word) -> bool {
    word.contains(&element.name())
}

fn child<'d>(element: Element<'d>, word: Word) -> Option<Element<'d>> {
    element.children().find(|child| is(*child, word))
}

/// `None` for a text of any other kind.
pub fn read(text: &str) -> Result<Option<Rules>, Gap> {
    let mut tags = text.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!']));
    let first = tags.next().and_then(|tag| tag.split(|c: char| !c.is_alphanumeric()).next()).unwrap_or_default();
    if !CONVERSION.contains(&first) && !REGISTRATION.contains(&first) {
        return Ok(None);
    }
    let document = Document::parse(text)?;
    let top = document.root();
    let rules = || top.descendants().filter(|element| is(*element, RULE));
    if is(top, CONVERSION) {
        let exported = rules().filter_map(|rule| Subject::named(child(rule, EXPORTED)?, rule, OBJECT));
        let sources = rules().filter_map(|rule| converted(rule, SOURCE, SOURCE)).chain(exported).collect();
        return Ok(Some(Rules(vec![sources, rules().filter_map(|rule| converted(rule, RECEIVER, OBJECT)).collect()])));
    }
    let plan = child(top, PLAN).and_then(|plan| Subject::named(plan, plan, &[]));
    let plan = plan.map(|plan| Subject { paths: filter_paths(top, PLAN_PATH), ..plan });
    let registered = |rule| {
        let subject = Subject::named(child(rule, REGISTERED)?, rule, OBJECT)?;
        Some(Subject { paths: filter_paths(rule, OBJECT_PATH), ..subject })
    };
    Ok(Some(Rules(vec![plan.into_iter().chain(rules().filter_map(registered)).collect()])))
}

impl Subject {
    /// The object that an element names by its type or full name, with the uses of a variable in a rule's handlers.
    fn named(element: Element, rule: Element, variable: Word) -> Option<Self> {
        let (family, name) = element.text().trim().split_once('.')?;
        let family = fold(family);
        let kind = TYPE_SUFFIXES.iter().find_map(|suffix| Kind::find(family.strip_suffix(suffix)?))?;
        let object = Passage { text: format!("{}.{name}", kind.name), line: element.line() };
        let in_code = rule.descendants().flat_map(|handler| paths_after(variable, handler)).collect();
        Some(Self { object, paths: Vec::new(), in_code })
    }
}

/// One side of a rule of conversion.
fn converted(rule: Element, side: Word, variable: Word) -> Option<Subject> {
    let mut subject = Subject::named(child(rule, side)?, rule, variable)?;
    let field = |property: Element| {
        let end = child(property, side)?;
        let name = NAME.iter().find_map(|name| end.attribute(name)).filter(|name| !name.is_empty())?;
        Some(Passage { text: name.into_owned(), line: end.line() })
    };
    for property in child(rule, PROPERTIES).into_iter().flat_map(Element::children) {
        let section = field(property);
        // A group is a tabular section. With no name on this side, its properties are the object's own.
        let prefix = section.as_ref().map(|section| format!("{}.", section.text)).unwrap_or_default();
        let columns = property.descendants().filter(|_| is(property, GROUP)).filter_map(field);
        subject.paths.extend(columns.map(|column| Passage { text: format!("{prefix}{}", column.text), ..column }));
        subject.paths.extend(section);
    }
    let values = child(rule, VALUES).into_iter().flat_map(Element::descendants).filter(|value| is(*value, side));
    subject.paths.extend(values.map(|value| Passage { text: value.text().trim().to_owned(), line: value.line() }));
    Some(subject)
}

/// The paths in filters. A tabular section stands in brackets there: `[Товары].Склад`.
fn filter_paths(top: Element, tag: Word) -> Vec<Passage> {
    let path = |element: Element| Passage { text: element.text().trim().replace(['[', ']'], ""), line: element.line() };
    top.descendants().filter(|element| is(*element, tag) && !element.text().trim().is_empty()).map(path).collect()
}

/// The dotted names that follow a variable in an element's code.
fn paths_after(variable: Word, handler: Element) -> Vec<Passage> {
    let mut paths = Vec::new();
    for (text, line) in handler.text().lines().zip(handler.line()..).filter(|(text, _)| text.contains('.')) {
        let code = text.split("//").next().unwrap_or_default();
        let words = code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
        let chains = words.filter_map(|word| word.split_once('.'));
        let own = chains.filter(|(head, _)| variable.iter().any(|name| equal(name, head)));
        paths.extend(own.map(|(_, path)| Passage { text: path.to_owned(), line }));
    }
    paths
}

/// What the dump has of one side's names.
#[derive(Default)]
struct Matched {
    /// The line, the target, and whether it is only possible.
    uses: BTreeSet<(u32, String, bool)>,
    found: usize,
    total: usize,
}

impl Matched {
    fn of(subjects: &[Subject], lookup: &Lookup) -> Self {
        let mut matched = Self::default();
        for Subject { object, paths, in_code } in subjects {
            matched.total += 1 + paths.len();
            let Some(owner) = lookup.spelled(&object.text) else { continue };
            matched.found += 1;
            for Passage { text, line } in paths {
                let fields = lookup.follow_path(vec![owner.clone()], text);
                let value = fields.is_empty().then(|| lookup.value(&owner, text)).flatten();
                matched.found += usize::from(value.is_some() || fields.len() > text.matches('.').count());
                matched.uses.extend(fields.into_iter().map(|field| (*line, field.full_name, !field.is_certain)));
                matched.uses.extend(value.map(|value| (*line, value.full_name, false)));
            }
            for Passage { text, line } in in_code {
                let fields = lookup.follow_path(vec![owner.clone()], text);
                matched.uses.extend(fields.into_iter().map(|field| (*line, field.full_name, true)));
            }
            matched.uses.insert((object.line, owner, false));
        }
        matched
    }

    fn share(&self) -> f64 {
        self.found as f64 / self.total.max(1) as f64
    }
}

/// The names that rules give their configurations are often stale, so the side that fits the dump better is its own.
/// A name that the dump lacks gives no row: it may be the other configuration's.
pub fn link(rules: &Rules, template: &str, linker: &mut Linker) {
    let sides: Vec<Matched> = rules.0.iter().map(|subjects| Matched::of(subjects, linker.lookup)).collect();
    let best = sides.iter().map(Matched::share).fold(0.0, f64::max);
    for side in sides.iter().filter(|side| side.share() >= best.min(SURE_SHARE)) {
        let is_own = sides.len() == 1 || side.share() >= best.max(SURE_SHARE);
        for (line, target, is_possible) in &side.uses {
            let kind = ReferenceKind::ExchangeRules;
            let is_certain = is_own && !is_possible;
            Use { target, referrer: template, kind, is_certain, is_missing: false, line: *line }.push(linker);
        }
    }
}
