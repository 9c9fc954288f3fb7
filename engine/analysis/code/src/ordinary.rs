//! The layout of an ordinary form, as declarations and as rows.

use std::collections::BTreeSet;

use gyrfalcon_dump::ordinary::{Attribute, Binding, Layout};
use gyrfalcon_dump::top_level;
use gyrfalcon_link::{Declarations, GeneratedType, Linker, MemberNames, OrdinaryAttribute, OrdinaryForm};
use gyrfalcon_schema::{
    EntryKind, FormElementKind, Issue, ReferenceAccess, ReferenceKind, entry_points, form_elements, handler_bindings,
    metadata_references,
};
use gyrfalcon_text::Lines;

use crate::platform::key;
use crate::scope::Scope;

/// The layout has no lines, so its rows stand at the start of the module.
const LINE: u32 = 1;
const FIRST_FORM_EVENT: u32 = 70_000;
#[rustfmt::skip]
const FORM_EVENTS: [&str; 11] = [
    "BeforeOpen", "OnOpen", "BeforeClose", "OnClose", "ChoiceProcessing", "ObjectActivationProcessing",
    "NewObjectWriteProcessing", "NotificationProcessing", "OnReopen", "RefreshDisplay", "ExternalEvent",
];
const ON_CHANGE: u32 = i32::MAX as u32;

pub(crate) fn declare(layout: &Layout, form: &str, declarations: &mut Declarations) {
    let attributes = || layout.attributes.iter().flatten();
    let main_attribute = attributes().find(|attribute| attribute.is_main).map(|main| main.name.clone());
    declarations.declare(&[form], &OrdinaryForm { has_attributes: layout.attributes.is_some(), main_attribute });
    for attribute in attributes() {
        declarations.declare(&[form, &attribute.name], &OrdinaryAttribute { type_id: attribute.type_id.clone() });
    }
}

pub(crate) fn write(layout: &Layout, scope: &Scope, lines: &Lines, linker: &mut Linker) {
    let source = scope.source;
    let form = source.place.owner.as_deref().unwrap_or_default();
    let attributes = layout.attributes.iter().flatten().map(|it| (FormElementKind::Attribute, &it.name, it.is_main));
    for (kind, name, is_main) in attributes.chain(layout.controls.iter().map(|it| (FormElementKind::Item, it, false))) {
        let parent = None;
        let type_text = None;
        let data_path = None;
        let title = None;
        linker.push(form_elements::Row { form, kind, name, parent, type_text, data_path, title, is_main, line: LINE });
    }
    write_shown(layout, form, scope, linker);
    for binding in &layout.bindings {
        let (kind, event) = describe(binding);
        let found = source.methods_named(key(&binding.handler));
        let control = binding.control.and_then(|at| layout.controls.get(at));
        let line_of = |at: usize| lines.line(source.outline.methods[at].keyword.span().start);
        linker.push(handler_bindings::Row {
            owner: form,
            kind,
            item: control.filter(|_| kind != EntryKind::FormEvent).map(String::as_str),
            event: &event,
            handler: &binding.handler,
            method_id: found.first().map(|&at| scope.method_ids[at]),
            is_missing: found.is_empty() && source.syntax.errors.is_empty(),
            call_type: None,
            line: found.first().map_or(LINE, |&at| line_of(at)),
        });
        for &at in found {
            let method_id = scope.method_ids[at];
            let line = line_of(at);
            linker.push(entry_points::Row { method_id, kind, event: &event, bound_by: form, line });
        }
    }
}

/// Finds the fields that controls and columns show among those of the form's own object and of its attributes.
fn write_shown(layout: &Layout, form: &str, scope: &Scope, linker: &mut Linker) {
    use GeneratedType::{List, Object, RecordManager, RecordSet};
    let held = |attribute: &Attribute| {
        let (Object(owner) | RecordSet(owner) | RecordManager(owner) | List(owner)) =
            scope.lookup.first::<GeneratedType>(&[attribute.type_id.as_deref()?])?.value;
        Some(owner)
    };
    let mut owners: BTreeSet<_> = layout.attributes.iter().flatten().filter_map(held).collect();
    owners.extend((!layout.columns.is_empty()).then(|| top_level(form).to_owned()));
    let wanted: BTreeSet<_> = layout.shown.iter().chain(&layout.columns).collect();
    let mut unplaced = BTreeSet::from_iter(&layout.columns);
    let mut targets = BTreeSet::new();
    while let Some(owner) = owners.pop_first() {
        for found in scope.lookup.all::<MemberNames>(&[&owner]) {
            let shown = found.value.fields.iter().zip(&found.value.short_ids).filter(|(_, id)| wanted.contains(id));
            for (field, id) in shown.filter_map(|(name, id)| Some((scope.lookup.field(&owner, name)?, id))) {
                unplaced.remove(id);
                owners.extend((field.kind == "TabularSection").then(|| field.full_name.clone()));
                targets.insert(field.full_name);
            }
        }
    }
    for target in &targets {
        linker.push(metadata_references::Row {
            target,
            referrer: form,
            kind: ReferenceKind::Form,
            access: ReferenceAccess::Read,
            is_certain: true,
            is_missing: false,
            method_id: None,
            line: LINE,
        });
    }
    if !unplaced.is_empty() {
        let detail = format!(
            "the fields of {} table columns are not among those of the form's attributes, so they count as no use",
            unplaced.len()
        );
        linker.admit(Issue::UnresolvedReference, Some(LINE), Some(form), &detail);
    }
}

/// Most numbers mean different events in different controls, and so stay numbers.
fn describe(binding: &Binding) -> (EntryKind, String) {
    match binding.event {
        None => (EntryKind::FormCommand, "Action".to_owned()),
        Some(ON_CHANGE) => (EntryKind::ItemEvent, "OnChange".to_owned()),
        Some(number @ FIRST_FORM_EVENT..) => {
            let name = FORM_EVENTS.get((number - FIRST_FORM_EVENT) as usize);
            (EntryKind::FormEvent, name.map_or_else(|| format!("Event{number}"), |&name| name.to_owned()))
        }
        Some(number) => (EntryKind::ItemEvent, format!("Event{number}")),
    }
}
