//! The two steps of indexing a module: reading it alone, and linking it.

use gyrfalcon_bsl::{Syntax, parse};
use gyrfalcon_dump::container::Container;
use gyrfalcon_dump::ordinary::Layout;
use gyrfalcon_dump::{Gap, ModulePlace};
use gyrfalcon_link::{Declarations, Entity, Linker, Object, code as declared};
use gyrfalcon_schema::{Issue, modules};
use gyrfalcon_store::Compressed;
use gyrfalcon_text::{Lines, decode};
use serde::{Deserialize, Serialize};

use crate::scope::{APPLICATION_MODULES, Scope};
use crate::source::Source;
use crate::summary::Summaries;
use crate::{entries, index, ordinary, rows};

/// How 1C's binary containers begin.
const CONTAINER_MAGIC: &[u8] = b"\xff\xff\xff\x7f";

/// A module as it was read.
#[derive(Serialize, Deserialize)]
pub struct Facts {
    code: Result<(Compressed, Syntax, Summaries), Gap>,
    layout: Option<Layout>,
}

/// Reads a module alone. One that cannot be read is still declared, so that calls into it are not called broken.
pub fn read(place: &ModulePlace, bytes: Result<&[u8], Gap>, declarations: &mut Declarations) -> Facts {
    let text = bytes.and_then(source_text);
    declarations.declare_entity(Entity::Module, &[&place.name], &declared::Module { has_source: text.is_ok() });
    let code = text.map(|text| {
        let syntax = parse(&text);
        let source = Source::new(place, &text, &syntax);
        let summaries = Summaries::of(&source);
        declare(&source, declarations);
        summaries.declare(&source, declarations);
        (Compressed::new(&text), syntax, summaries)
    });
    Facts { code, layout: None }
}

/// Reads the container that holds an ordinary form's module and layout.
pub fn read_ordinary_form(place: &ModulePlace, bytes: Result<&[u8], Gap>, declarations: &mut Declarations) -> Facts {
    let entries = bytes.and_then(|bytes| {
        let entries = Container::parse(bytes).and_then(|it| Ok((it.entry("module")?, it.entry("form")?)));
        entries
            .map_err(|cause| Gap::new(Issue::Unreadable, format!("the ordinary form's module cannot be read: {cause}")))
    });
    let (module, layout) = match entries {
        Ok((module, layout)) => (module.unwrap_or_default(), Layout::read(&layout.unwrap_or_default())),
        Err(gap) => return read(place, Err(gap), declarations),
    };
    ordinary::declare(&layout, place.owner.as_deref().unwrap_or_default(), declarations);
    Facts { layout: Some(layout), ..read(place, Ok(&module), declarations) }
}

fn declare(source: &Source, declarations: &mut Declarations) {
    let module = &source.place.name;
    for (at, method) in source.outline.methods.iter().enumerate() {
        declarations.declare_entity(Entity::Method, &[module, method.name], &source.signature(at));
    }
    for (name, is_export) in source.variables() {
        declarations.declare(&[module, name], &declared::Variable { is_export });
        if is_export && APPLICATION_MODULES.contains(&module.as_str()) {
            declarations.declare(&[], &declared::GlobalVariable(name.to_owned()));
        }
    }
}

fn source_text(bytes: &[u8]) -> Result<String, Gap> {
    if bytes.starts_with(CONTAINER_MAGIC) {
        return Err(Gap::new(
            Issue::ProtectedModule,
            "the module is shipped without its source, so its methods are not known",
        ));
    }
    decode(bytes).map_err(|cause| Gap::new(Issue::Unreadable, cause))
}

/// Writes a module's rows.
pub fn link(place: &ModulePlace, facts: &Facts, linker: &mut Linker) {
    let id = linker.ids(Entity::Module).first().copied().unwrap_or_default();
    let mut lines = None;
    match &facts.code {
        Ok((compressed, syntax, summaries)) => {
            let text = &compressed.text().unwrap_or_default();
            let source = Source::new(place, text, syntax);
            let method_ids = linker.ids(Entity::Method);
            let scope = Scope::new(&source, summaries, linker.lookup, &method_ids);
            let breaks = Lines::new(text);
            lines = Some(breaks.count());
            rows::write_regions_and_errors(&source, &breaks, id, linker);
            entries::write(&scope, &breaks, linker);
            if let Some(layout) = &facts.layout {
                ordinary::write(layout, &scope, &breaks, linker);
            }
            gyrfalcon_posting::link(place, &source.outline, &breaks, linker);
            let parameter_types = index::write(&scope, &breaks, id, linker);
            rows::write_methods(&scope, &breaks, id, &parameter_types, linker);
        }
        Err(gap) => linker.admit_gap(gap, Some(&place.name)),
    }
    if place.object().is_none_or(|object| linker.lookup.first::<Object>(&[object]).is_none()) {
        let detail = "no metadata object owns this module, so its context is not known";
        linker.admit(Issue::NoOwner, None, Some(&place.name), detail);
    }
    linker.push(modules::Row {
        id,
        name: &place.name,
        object: place.object(),
        owner: place.owner.as_deref(),
        module_type: &place.module_type,
        lines,
        text: facts.code.as_ref().ok().map(|(text, ..)| text),
    });
}
