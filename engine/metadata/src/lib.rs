//! Turns a dump's XML into metadata rows.

use gyrfalcon_dump::xml::{Document, Element};
use gyrfalcon_dump::{Gap, Role, russian_name};
use gyrfalcon_link::{Declarations, Entity, Linker, Object};
use gyrfalcon_schema::{Belonging, Issue, metadata};
use serde::{Deserialize, Serialize};

/// What one XML file says.
#[derive(Serialize, Deserialize)]
pub struct Facts(Option<Described>);

#[derive(Serialize, Deserialize)]
struct Described {
    kind: String,
    name: String,
    synonym: Option<String>,
    uuid: Option<String>,
    line: u32,
    belonging: Belonging,
}

/// Reads a file alone.
pub fn read(role: &Role, bytes: &[u8], declarations: &mut Declarations) -> Result<Facts, Gap> {
    if !matches!(role, Role::Descriptor(name) if name.matches('.').count() == 1) {
        return Ok(Facts(None));
    }
    let text = gyrfalcon_text::decode(bytes).map_err(|cause| Gap::new(Issue::Unreadable, cause))?;
    let document = Document::parse(&text)?;
    let facts = document.root().children().next().and_then(object);
    let facts = facts.ok_or_else(|| Gap::new(Issue::ParseError, "the XML describes no named metadata object"))?;
    let is_adopted = facts.belonging == Belonging::Adopted;
    declarations.declare_entity(
        Entity::Metadata,
        &[&facts.kind, &facts.name],
        &Object { name: facts.name.clone(), is_adopted },
    );
    Ok(Facts(Some(facts)))
}

fn object(element: Element) -> Option<Described> {
    let properties = element.child("Properties")?;
    let synonyms = properties.child("Synonym").into_iter().flat_map(Element::children);
    let synonym =
        synonyms.min_by_key(|item| item.child_text("lang") != Some("ru")).and_then(|item| item.child_text("content"));
    let is_adopted = properties.child_text("ObjectBelonging") == Some("Adopted");
    Some(Described {
        kind: element.name().to_owned(),
        name: properties.child_text("Name")?.to_owned(),
        synonym: synonym.map(str::to_owned),
        uuid: element.attribute("uuid").map(Into::into),
        line: element.line(),
        belonging: if is_adopted { Belonging::Adopted } else { Belonging::Own },
    })
}

/// Writes a file's rows.
pub fn link(_role: &Role, facts: &Facts, linker: &mut Linker) {
    let Some(facts) = &facts.0 else { return };
    let full_name = format!("{}.{}", facts.kind, facts.name);
    for id in linker.ids(Entity::Metadata) {
        linker.push(metadata::Row {
            id,
            parent_id: None,
            kind: &facts.kind,
            name: &facts.name,
            full_name: &full_name,
            full_name_ru: &russian_name(&full_name),
            synonym: facts.synonym.as_deref(),
            uuid: facts.uuid.as_deref(),
            line: facts.line,
            belonging: facts.belonging,
            support: None,
        });
    }
}
