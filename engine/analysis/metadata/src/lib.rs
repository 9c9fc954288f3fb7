//! Turns a dump's XML into metadata rows.
//!
//! Each reader takes Designer's and EDT's spelling of a file into one model, so no link step knows which it was.

mod descriptor;
mod exchange_rules;
mod form;
mod handlers;
mod mentions;
pub mod omissions;
mod package;
mod parts;
mod report_schema;
mod rights;
mod support;
mod texts;
mod types;

use gyrfalcon_dump::xml::{Document, Element};
use gyrfalcon_dump::{Gap, Kind, LeftOut, Part, Role};
use gyrfalcon_link::code::Module;
use gyrfalcon_link::{Declarations, Excluded, GlobalModule, Linker, Unread};
use gyrfalcon_schema::Issue;
use serde::{Deserialize, Serialize};

/// What one file says.
#[derive(Serialize, Deserialize)]
pub struct Facts(Result<Content, Gap>);

#[derive(Serialize, Deserialize)]
enum Content {
    Nothing,
    Objects(Vec<descriptor::Node>),
    Form(form::Form),
    Rights(rights::Rights),
    Exchanged(Vec<descriptor::Listed>),
    Schedule(Vec<descriptor::Property>),
    Route(Vec<handlers::Handler>),
    Mentions(Vec<mentions::Mention>),
    ReportSchema(report_schema::Schema),
    OtherTemplate,
    Package(package::Package),
    ExchangeRules(exchange_rules::Rules),
}

/// Reads a file alone.
pub fn read(role: &Role, bytes: Result<&[u8], Gap>, declarations: &mut Declarations) -> Facts {
    let content = bytes.and_then(|bytes| content(role, bytes, declarations));
    if let (Err(_), Role::Descriptor(owner) | Role::Part { owner, part: Part::Predefined }) = (&content, role) {
        declarations.declare(&[owner], &Unread);
    }
    Facts(content)
}

fn content(role: &Role, bytes: &[u8], declarations: &mut Declarations) -> Result<Content, Gap> {
    let text = || gyrfalcon_text::decode(bytes).map_err(|cause| Gap::new(Issue::Unreadable, cause));
    match role {
        Role::Descriptor(path_name) => {
            let text = text();
            let nodes = text.and_then(|text| descriptor::read(Document::parse(&text)?.root(), path_name, declarations));
            match nodes {
                // A folder that only looks like that of a new kind may hold any XML.
                Err(_) if is_foreign(path_name, bytes) => Ok(Content::Nothing),
                nodes => nodes.map(Content::Objects),
            }
        }
        Role::LeftOut(LeftOut::Under(name)) => {
            declarations.declare(&[name], &Excluded);
            // Its flags may not be read, but by 1C's standards a global module says so in its name.
            let is_global = |module: &&str| module.contains("Глобальн") || module.contains("Global");
            if let Some(module) = name.strip_prefix("CommonModule.").filter(is_global) {
                declarations.declare(&[], &GlobalModule(module.to_owned()));
            }
            Ok(Content::Nothing)
        }
        Role::LeftOut(LeftOut::Module(name)) => {
            declarations.declare(&[name], &Module { has_source: false });
            Ok(Content::Nothing)
        }
        Role::Part { part: Part::Support, .. } => support::read(&text()?, declarations).map(|()| Content::Nothing),
        Role::Part { part: Part::Template, .. } if bytes.is_empty() => Ok(Content::OtherTemplate),
        Role::Part { part: Part::Text, .. } => {
            Ok(exchange_rules::read(&text()?)?.map_or(Content::Nothing, Content::ExchangeRules))
        }
        Role::Part { owner, part } => read_part(owner, *part, Document::parse(&text()?)?.root(), declarations),
        _ => Ok(Content::Nothing),
    }
}

fn is_foreign(path_name: &str, bytes: &[u8]) -> bool {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(512)]);
    path_name.split('.').next().and_then(Kind::named).is_none()
        && !head.contains("MetaDataObject")
        && !head.contains("mdclass")
}

fn read_part(owner: &str, part: Part, top: Element, declarations: &mut Declarations) -> Result<Content, Gap> {
    Ok(match (part, top.name()) {
        (Part::Form, "Form") => Content::Form(form::read(top, owner, declarations)),
        (Part::FormAppearance, _) => Content::Form(form::read_appearance(top, owner)),
        (Part::Rights, "Rights") => Content::Rights(rights::read(top)),
        (Part::Predefined, "PredefinedData") => Content::Objects(descriptor::read_predefined(top, owner, declarations)),
        (Part::Content, "ExchangePlanContent") => {
            Content::Exchanged(top.children().filter_map(descriptor::Listed::read).collect())
        }
        (Part::Schedule, _) => Content::Schedule(parts::schedule(top)),
        (Part::Flowchart, _) => Content::Route(parts::route(top)),
        (Part::Interface, _) => Content::Mentions(parts::interface(top)),
        (Part::Template, "DataCompositionSchema") => Content::ReportSchema(report_schema::read(top)),
        (Part::Template, _) => Content::OtherTemplate,
        (Part::Package, _) => Content::Package(package::read(top)),
        (_, other) => {
            let detail = format!("the XML's top element is `{other}`, which is not what a file of this name holds");
            return Err(Gap::new(Issue::ParseError, detail));
        }
    })
}

/// Writes a file's rows.
pub fn link(role: &Role, facts: &Facts, linker: &mut Linker) {
    let owner = match role {
        Role::Descriptor(owner) | Role::Part { owner, .. } => Some(owner.as_str()),
        _ => None,
    };
    let content = match &facts.0 {
        Ok(content) => content,
        Err(gap) => return linker.admit_gap(gap, owner),
    };
    let owner = owner.unwrap_or_default();
    match content {
        Content::Nothing => {}
        Content::Objects(nodes) => descriptor::link(nodes, linker),
        Content::Form(form) => form::link(form, owner, linker),
        Content::Rights(rights) => rights::link(rights, owner, linker),
        Content::Exchanged(content) => descriptor::link_exchange_content(owner, content, linker),
        Content::Schedule(properties) => descriptor::link_properties_of(owner, properties, linker),
        Content::Route(handlers) => parts::link_route(handlers, owner, linker),
        Content::Mentions(found) => mentions::link_all(found, owner, gyrfalcon_schema::ReferenceKind::Property, linker),
        Content::ReportSchema(schema) => report_schema::link(schema, owner, linker),
        Content::OtherTemplate => report_schema::link_other(owner, linker),
        Content::ExchangeRules(rules) => exchange_rules::link(rules, owner, linker),
        Content::Package(package) => package::link(package, owner, linker),
    }
}
