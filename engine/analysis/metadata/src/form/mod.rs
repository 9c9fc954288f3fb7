//! Managed forms: their elements, their handlers and the data that they show.

mod buttons;
mod paths;
mod read;

use gyrfalcon_dump::top_level;
use gyrfalcon_dump::xml::Element;
use gyrfalcon_link::code::Method;
use gyrfalcon_link::{
    Declaration, Declarations, FormAttribute, FormColumns, FormEvent, FormEvents, FormHandler, FormItemKind, Linker,
    OverriddenEvent,
};
use gyrfalcon_schema::{
    EntryKind, FormElementKind, Interception, Issue, ReferenceKind, extension_overrides, form_elements,
};
use serde::{Deserialize, Serialize};

use crate::handlers::Handler;
use crate::mentions::{self, Mention};
use crate::texts::Passage;

#[derive(Default, Serialize, Deserialize)]
pub struct Form {
    elements: Vec<FormElement>,
    lists: Vec<DynamicList>,
    paths: Vec<DataPath>,
    handlers: Vec<Handler>,
    mentions: Vec<Mention>,
}

#[derive(Serialize, Deserialize)]
struct FormElement {
    kind: FormElementKind,
    name: String,
    /// The item that it lies in, or the path of a column's table.
    parent: Option<String>,
    /// An item's kind, or the types of anything else.
    types: Vec<String>,
    data_path: Option<String>,
    title: Option<String>,
    is_main: bool,
    line: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct DynamicList {
    attribute: String,
    main_table: Option<String>,
    query: Option<Passage>,
}

/// Declared under the form's full name and the attribute's, for the file in which EDT keeps the list's settings.
impl Declaration for DynamicList {
    const SPACE: &str = "dynamic list";
}

#[derive(Serialize, Deserialize)]
struct DataPath {
    text: String,
    line: u32,
    /// Whether an item shows it. Settings may keep the name of a field that is gone, and come to no harm.
    is_binding: bool,
}

pub fn read(top: Element, name: &str, declarations: &mut Declarations) -> Form {
    let mut form = Form::default();
    form.visit(top, None);
    let main = form.elements.iter().find(|element| element.is_main);
    declarations.declare(&[name], &gyrfalcon_link::Form { main_attribute: main.map(|main| main.name.clone()) });
    for element in &form.elements {
        match element.kind {
            FormElementKind::Attribute => {
                declarations.declare(&[name, &element.name], &FormAttribute { types: element.types.clone() })
            }
            FormElementKind::Item => {
                let kind = element.types.first().cloned().unwrap_or_default();
                let data_path = element.data_path.clone().filter(|_| kind == "Table");
                declarations.declare(&[name, &element.name], &FormItemKind { kind, data_path });
            }
            _ => {}
        }
    }
    declare_for_types(&form, name, declarations);
    for list in form.lists.iter().filter(|_| top.child("attributes").is_some()) {
        let query = list.query.as_ref().map(|query| Passage { text: query.text.clone(), line: 0 });
        declarations.declare(&[name, &list.attribute], &DynamicList { query, ..list.clone() });
    }
    for Handler { item, event, written, call_type, .. } in &form.handlers {
        let item = item.as_deref().unwrap_or_default();
        match call_type {
            None => declarations.declare(&[name, item, event], &FormHandler(written.clone())),
            Some(Interception::Around) => {
                declarations.declare(&[name, written], &OverriddenEvent { item: item.to_owned(), event: event.clone() })
            }
            Some(_) => {}
        }
    }
    form
}

/// Declares the columns and the events that give the form's code its types.
fn declare_for_types(form: &Form, name: &str, declarations: &mut Declarations) {
    let columns: Vec<_> = form.elements.iter().filter(|element| element.kind == FormElementKind::Column).collect();
    for table in columns.chunk_by(|a, b| a.parent == b.parent) {
        let typed = table.iter().map(|column| (column.name.clone(), column.types.clone()));
        declarations.declare(&[name, table[0].parent.as_deref().unwrap_or_default()], &FormColumns(typed.collect()));
    }
    let event = |handler: &Handler| FormEvent {
        method: handler.written.clone(),
        event: (handler.kind != EntryKind::FormCommand).then(|| handler.event.clone()),
        item: handler.item.clone().filter(|_| handler.kind == EntryKind::ItemEvent),
    };
    declarations.declare(&[name], &FormEvents(form.handlers.iter().map(event).collect()));
}

/// Reads what EDT keeps beside a form: its conditional appearance, or the settings of the list that is the owner.
pub fn read_appearance(top: Element, owner: &str) -> Form {
    let mut form = Form::default();
    form.read_settings(top, owner.split_once(".Attribute.").map(|(_, list)| list));
    form
}

pub fn link(form: &Form, owner: &str, linker: &mut Linker) {
    let (name, list) = owner.split_once(".Attribute.").map_or((owner, None), |(form, list)| (form, Some(list)));
    for element in &form.elements {
        let joined = (element.types.len() > 1).then(|| element.types.join(", "));
        linker.push(form_elements::Row {
            form: name,
            kind: element.kind,
            name: &element.name,
            parent: element.parent.as_deref(),
            type_text: joined.as_ref().or(element.types.first()).map(String::as_str),
            data_path: element.data_path.as_deref(),
            title: element.title.as_deref(),
            is_main: element.is_main,
            line: element.line,
        });
    }
    for handler in &form.handlers {
        match handler.link(name, name, linker) {
            Some(ext_id) => link_interception(handler, ext_id, name, linker),
            None if handler.call_type.is_some() => {
                let detail = format!(
                    "the form intercepts {} with {}, but the index has no such method",
                    handler.event, handler.written
                );
                linker.admit(Issue::UnresolvedReference, Some(handler.line), Some(name), &detail);
            }
            None => {}
        }
    }
    mentions::link_all(&form.mentions, name, ReferenceKind::Form, linker);
    buttons::link(form, name, linker);
    paths::link(form, name, list, linker);
}

fn link_interception(handler: &Handler, ext_id: u32, form: &str, linker: &mut Linker) {
    let Some(annotation) = handler.call_type else { return };
    let lookup = linker.lookup;
    let base = lookup.own_root().and_then(|root| root.base);
    let bound = lookup.base_handler(form, handler.item.as_deref().unwrap_or_default(), &handler.event);
    let method = |name: &str| lookup.all::<Method>(&[form, name]).into_iter().find(|found| Some(found.root) == base);
    let event = match &handler.item {
        Some(item) if handler.kind == EntryKind::ItemEvent => format!("{item}.{}", handler.event),
        _ => handler.event.clone(),
    };
    linker.push(extension_overrides::Row {
        annotation,
        object: top_level(form),
        event: Some(&event),
        target_id: bound.as_deref().and_then(method).map(|found| found.id),
        target_method: bound.map(|bound| format!("{form}.{bound}")).as_deref(),
        ext_id,
        line: handler.line,
    });
}
