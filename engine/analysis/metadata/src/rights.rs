//! A role's rights. Both formats write the same XML.

use gyrfalcon_dump::xml::Element;
use gyrfalcon_link::Linker;
use gyrfalcon_query::Site;
use gyrfalcon_schema::{ReferenceKind, restriction_templates, role_rights};
use serde::{Deserialize, Serialize};

use crate::descriptor::{Property, link_properties_of};
use crate::mentions::{Mention, Use};
use crate::texts::{Passage, capitalised, trimmed};

#[derive(Serialize, Deserialize)]
pub struct Rights {
    properties: Vec<Property>,
    objects: Vec<Protected>,
    /// The name and line of each template of restrictions.
    templates: Vec<(String, u32)>,
}

#[derive(Serialize, Deserialize)]
struct Protected {
    name: String,
    line: u32,
    rights: Vec<Right>,
}

#[derive(Serialize, Deserialize)]
struct Right {
    name: String,
    is_granted: bool,
    line: u32,
    conditions: Vec<Passage>,
    fields: Vec<Passage>,
}

pub fn read(top: Element) -> Rights {
    let name_of =
        |element: Element| element.child("name").and_then(|name| Some((trimmed(name)?.to_owned(), name.line())));
    let right = |element: Element| {
        let restriction = |name| {
            element.all("restrictionByCondition").flat_map(|each| each.all(name)).filter_map(Passage::read).collect()
        };
        let ((name, line), is_granted) = (name_of(element)?, element.child_text("value") == Some("true"));
        Some(Right { name, is_granted, line, conditions: restriction("condition"), fields: restriction("field") })
    };
    let protected = |element: Element| {
        name_of(element).map(|(name, line)| Protected {
            name,
            line,
            rights: element.all("right").filter_map(right).collect(),
        })
    };
    let property = |flag: Element| {
        Some(Property { value: trimmed(flag)?.to_owned(), name: capitalised(flag.name()), line: flag.line() })
    };
    Rights {
        properties: top.children().filter_map(property).collect(),
        objects: top.all("object").filter_map(protected).collect(),
        templates: top.all("restrictionTemplate").filter_map(name_of).collect(),
    }
}

pub fn link(rights: &Rights, role: &str, linker: &mut Linker) {
    link_properties_of(role, &rights.properties, linker);
    for (name, line) in &rights.templates {
        linker.push(restriction_templates::Row { role, name, line: *line });
    }
    for object in &rights.objects {
        Mention::of(&object.name, object.line).link(role, ReferenceKind::Right, linker);
        for right in &object.rights {
            link_right(right, role, &object.name, linker);
        }
    }
}

fn link_right(right: &Right, role: &str, object: &str, linker: &mut Linker) {
    let joined = |passages: &[Passage], between| {
        (!passages.is_empty())
            .then(|| passages.iter().map(|passage| passage.text.trim()).collect::<Vec<_>>().join(between))
    };
    linker.push(role_rights::Row {
        role,
        object,
        right_name: &right.name,
        granted: right.is_granted,
        condition: joined(&right.conditions, "\n\n").as_deref(),
        restricted_fields_text: joined(&right.fields, ", ").as_deref(),
        line: right.line,
    });
    let kind = ReferenceKind::RowRestriction;
    for condition in &right.conditions {
        let site = Site { owner: role, method_id: None, loop_depth: 0, kind };
        gyrfalcon_query::link_restriction(linker, &condition.text, object, &site, &condition.lines());
    }
    for field in &right.fields {
        if let Some(member) = linker.lookup.field(object, field.text.trim()) {
            Use {
                target: &member.full_name,
                referrer: role,
                kind,
                is_certain: true,
                is_missing: false,
                line: field.line,
            }
            .push(linker);
        }
    }
}
