//! The rows that only some kinds have.

use gyrfalcon_dump::{Kind, top_level};
use gyrfalcon_link::{CommonModuleFlags, Linker, object_of_type};
use gyrfalcon_schema::{
    EntryKind, MovementOrigin, ReferenceKind, common_modules, event_subscriptions, exchange_plan_content,
    functional_option_content, functional_options, http_services, register_movements, scheduled_jobs,
    subscription_sources, subsystem_content, web_services,
};

use super::declare::module_flags;
use super::{Listed, Node};
use crate::handlers::Handler;
use crate::mentions::{Mention, Use};

/// Writes the rows of the node at a place.
pub fn link(nodes: &[Node], at: usize, metadata_id: u32, linker: &mut Linker) {
    let node = &nodes[at];
    link_content(node, linker);
    match node.kind() {
        "CommonModule" => link_module(node, metadata_id, linker),
        "Document" => {
            for register in node.all("RegisterRecords") {
                let document = Some(node.full_name.as_str());
                let origin = MovementOrigin::Declared;
                linker.push(register_movements::Row {
                    document,
                    register: &register.value,
                    origin,
                    is_posting: true,
                    method_id: None,
                    line: register.line,
                });
            }
        }
        "EventSubscription" => link_subscription(node, metadata_id, linker),
        "FunctionalOption" => {
            linker.push(functional_options::Row {
                metadata_id,
                location: node.get("Location"),
                is_privileged: node.is("PrivilegedGetMode"),
            });
        }
        "ScheduledJob" => {
            let method_id = bind(node, "MethodName", EntryKind::ScheduledJob, "Schedule", linker);
            let is_used = node.is("Use");
            let is_predefined = node.is("Predefined");
            linker.push(scheduled_jobs::Row {
                metadata_id,
                handler: node.get("MethodName"),
                method_id,
                is_used,
                is_predefined,
            });
        }
        "Method" => link_http_method(nodes, node, metadata_id, linker),
        "Operation" => link_operation(nodes, at, metadata_id, linker),
        "IntegrationServiceChannel" => {
            bind(node, "ReceiveMessageProcessing", EntryKind::IntegrationService, "ReceiveMessageProcessing", linker);
        }
        _ => {}
    }
}

fn link_content(node: &Node, linker: &mut Linker) {
    let owner = node.full_name.as_str();
    if node.kind() == "ExchangePlan" {
        return link_exchange_content(owner, &node.content, linker);
    }
    for &Listed { ref object, line, .. } in &node.content {
        match node.kind() {
            "Subsystem" => linker.push(subsystem_content::Row { subsystem: owner, object, line }),
            "FunctionalOption" => linker.push(functional_option_content::Row { option: owner, object, line }),
            // Designer writes the bare id of a deleted object. The other kinds keep it in their tables of content.
            "CommonAttribute" if !object.contains('.') => {
                let kind = ReferenceKind::Property;
                Use { target: object, referrer: owner, kind, is_certain: false, is_missing: true, line }.push(linker);
            }
            _ => {}
        }
        let kind = if node.kind() == "Subsystem" { ReferenceKind::Subsystem } else { ReferenceKind::Property };
        Mention::of(object, line).link(owner, kind, linker);
    }
}

pub fn link_exchange_content(exchange_plan: &str, content: &[Listed], linker: &mut Linker) {
    for Listed { object, setting, line } in content {
        linker.push(exchange_plan_content::Row {
            exchange_plan,
            object,
            auto_record: setting.as_deref() == Some("Allow"),
            line: *line,
        });
        Mention::of(object, *line).link(exchange_plan, ReferenceKind::Property, linker);
    }
}

fn link_module(node: &Node, metadata_id: u32, linker: &mut Linker) {
    // An extension's copy lists only the flags that it controls.
    let in_base = || {
        linker
            .lookup
            .all::<CommonModuleFlags>(&[node.name()])
            .into_iter()
            .find(|found| found.root != linker.lookup.root())
    };
    let flags = node.is_adopted.then(in_base).flatten().map_or_else(|| module_flags(node), |found| found.value);
    linker.push(common_modules::Row {
        metadata_id,
        is_global: flags.is_global,
        client: flags.client,
        ordinary_client: flags.ordinary_client,
        server: flags.server,
        external_connection: flags.external_connection,
        server_call: flags.server_call,
        is_privileged: flags.is_privileged,
        return_values_reuse: node.get("ReturnValuesReuse").unwrap_or("DontUse"),
    });
}

/// Binds the method that a property names: in a common module for an object, in the service's own for its element.
fn bind(node: &Node, property: &str, kind: EntryKind, event: &str, linker: &mut Linker) -> Option<u32> {
    let property = node.all(property).next()?;
    let handler = Handler::new(kind, event, &property.value, property.line);
    match node.parent {
        Some(_) => handler.link(&node.full_name, &format!("{}.Module", top_level(&node.full_name)), linker),
        None => handler.link_common(&node.full_name, linker),
    }
}

fn link_subscription(node: &Node, metadata_id: u32, linker: &mut Linker) {
    let event = node.get("Event");
    let method_id = bind(node, "Handler", EntryKind::Subscription, event.unwrap_or_default(), linker);
    linker.push(event_subscriptions::Row { metadata_id, event, handler: node.get("Handler"), method_id });
    for (written, line) in node.types.with_lines() {
        let defined_type = Some(written).filter(|name| name.starts_with("DefinedType."));
        // The documents that an extension adds to a defined type are sources too.
        let expanded = defined_type
            .map(|name| linker.lookup.all_in_family::<gyrfalcon_link::ValueTypes>(&[name]))
            .unwrap_or_default();
        let mut sources: Vec<&str> = expanded.iter().flat_map(|found| &found.value.0).map(String::as_str).collect();
        sources.sort_unstable();
        sources.dedup();
        sources.extend(sources.is_empty().then_some(written));
        for source in sources {
            let object = object_of_type(source);
            let whole = object.clone().or_else(|| object_of_type(&format!("{source}.*"))).unwrap_or_default();
            let kind = whole.split('.').next().and_then(Kind::named).map(|kind| kind.name);
            linker.push(subscription_sources::Row {
                metadata_id,
                r#type: source,
                kind,
                object: object.as_deref(),
                defined_type,
                line,
            });
        }
    }
}

fn link_http_method(nodes: &[Node], node: &Node, metadata_id: u32, linker: &mut Linker) {
    let http_method = node.get("HTTPMethod").unwrap_or("GET");
    let method_id = bind(node, "Handler", EntryKind::HttpService, http_method, linker);
    linker.push(http_services::Row {
        metadata_id,
        service: top_level(&node.full_name),
        root_url: nodes[0].get("RootURL"),
        template: node.parent.and_then(|parent| nodes[parent].get("Template")),
        http_method,
        handler: node.get("Handler"),
        method_id,
    });
}

fn link_operation(nodes: &[Node], at: usize, metadata_id: u32, linker: &mut Linker) {
    let node = &nodes[at];
    let parameters: Vec<&str> =
        nodes[at + 1..].iter().take_while(|each| each.parent == Some(at)).map(Node::name).collect();
    let method_id = bind(node, "ProcedureName", EntryKind::WebService, node.name(), linker);
    linker.push(web_services::Row {
        metadata_id,
        service: top_level(&node.full_name),
        namespace: nodes[0].get("Namespace"),
        parameters_text: (!parameters.is_empty()).then(|| parameters.join(", ")).as_deref(),
        returns: node.get("XDTOReturningValueType"),
        handler: node.get("ProcedureName"),
        method_id,
    });
}
