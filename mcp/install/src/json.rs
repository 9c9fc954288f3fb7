//! Edits of JSON files that keep every other key, comment and space.

use anyhow::{Context, Result, anyhow};
use gyrfalcon_runtime::tools::JsonObject;
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::{Value, json};

use crate::change::Edit;
use crate::harness::{Harness, SERVER};
use crate::hint::Event;
use crate::hook_command::HookCommand;
use crate::launch::{Launch, TRANSPORT_KEYS};

const HOOK_SECONDS: u32 = 5;
/// What earlier versions matched. Any other matcher is the user's choice, and stays.
const OLD_MATCHER: &str = "Grep|Glob|Bash";

/// Agents take comments and trailing commas at most. Anything looser is a broken file.
const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Sets the server's entry, or with none, removes it.
pub fn set_server(old: Option<&str>, section: &str, entry: Option<JsonObject>) -> Result<Edit> {
    edit(old, entry.is_some(), |top| {
        let Some(entry) = entry else {
            if let Some(servers) = top.object_value(section) {
                remove(&servers, SERVER, || drop_key(top, section));
            }
            return Ok(());
        };
        let ours = object(&object(top, section)?, SERVER)?;
        TRANSPORT_KEYS.iter().filter(|key| !entry.contains_key(**key)).for_each(|key| drop_key(&ours, key));
        merge(&ours, &entry);
        Ok(())
    })
}

/// Sets our hooks, or with no launch, removes them. Other hooks stay, even in a group with ours.
pub fn set_hooks(old: Option<&str>, harness: Harness, matcher: &str, launch: Option<&Launch>) -> Result<Edit> {
    edit(old, launch.is_some(), |top| {
        for event in Event::ALL {
            let groups = top.object_value("hooks").and_then(|events| events.array_value(event.name()));
            let ours = groups.iter().flat_map(|groups| groups.elements()).flat_map(our_hooks).collect::<Vec<_>>();
            match launch.map(|launch| launch.hook_command(harness, event)) {
                Some(command) if ours.is_empty() => add_hook(top, event, matcher, &command)?,
                Some(command) => ours.iter().for_each(|(group, hook)| upgrade_hook(group, hook, matcher, &command)),
                None => ours.into_iter().for_each(|(group, hook)| remove_hook(top, event, group, hook)),
            }
        }
        Ok(())
    })
}

fn edit(old: Option<&str>, adds: bool, change: impl FnOnce(&CstObject) -> Result<()>) -> Result<Edit> {
    let text = old.filter(|text| !text.trim().is_empty());
    if text.is_none() && !adds {
        return Ok(Edit::Keep);
    }
    let root = CstRootNode::parse(text.unwrap_or("{}\n"), &SYNTAX)
        .map_err(|error| anyhow!("it is not valid JSON: {error}"))?;
    let before = root.to_serde_value();
    change(&root.object_value_or_create().context("it does not hold a JSON object")?)?;
    Ok(if root.to_serde_value() == before {
        Edit::Keep
    } else {
        Edit::Write { text: root.to_string(), backs_up: true }
    })
}

fn object(parent: &CstObject, key: &str) -> Result<CstObject> {
    let namesakes = parent.properties().iter().filter(|each| each.decoded_name().as_deref() == Some(key)).count();
    anyhow::ensure!(namesakes < 2, "it has the key `{key}` twice");
    parent.object_value_or_create(key).with_context(|| format!("its `{key}` is not an object"))
}

fn drop_key(object: &CstObject, key: &str) {
    if let Some(property) = object.get(key) {
        property.remove();
    }
}

/// Removes a key, and calls `emptied` if that leaves nothing in the object, not even a comment.
fn remove(object: &CstObject, key: &str, emptied: impl FnOnce()) {
    let Some(property) = object.get(key) else { return };
    property.remove();
    if object.properties().is_empty() && !object.children().iter().any(CstNode::is_comment) {
        emptied();
    }
}

fn merge(object: &CstObject, values: &JsonObject) {
    for (key, value) in values {
        match (object.object_value(key), value) {
            (Some(inner), Value::Object(values)) => merge(&inner, values),
            _ => set(object, key, value),
        }
    }
}

fn set(object: &CstObject, key: &str, value: &Value) {
    match object.get(key) {
        Some(property) if property.value().and_then(|old| old.to_serde_value()).as_ref() == Some(value) => {}
        Some(property) => property.set_value(input(value)),
        None => _ = object.append(key, input(value)),
    }
}

/// Our hooks in a group, each with that group.
fn our_hooks(group: CstNode) -> Vec<(CstObject, CstObject)> {
    let Some(group) = group.as_object() else { return Vec::new() };
    let is_ours = |hook: &CstObject| {
        let hook = hook.to_serde_value().unwrap_or_default();
        let command = hook["command"].as_str().unwrap_or_default().to_owned();
        HookCommand { command, args: serde_json::from_value(hook["args"].clone()).ok() }.is_ours()
    };
    let hooks = group.array_value("hooks").map(|hooks| hooks.elements()).unwrap_or_default();
    hooks.iter().filter_map(CstNode::as_object).filter(is_ours).map(|hook| (group.clone(), hook)).collect()
}

fn upgrade_hook(group: &CstObject, hook: &CstObject, matcher: &str, new: &HookCommand) {
    set(hook, "command", &new.command.as_str().into());
    match &new.args {
        Some(args) => set(hook, "args", &json!(args)),
        None => drop_key(hook, "args"),
    }
    // A matcher that other hooks share is theirs too.
    let old = group.to_serde_value().unwrap_or_default();
    if old["matcher"] == OLD_MATCHER && old["hooks"][1].is_null() {
        set(group, "matcher", &matcher.into());
    }
}

fn add_hook(top: &CstObject, event: Event, matcher: &str, new: &HookCommand) -> Result<()> {
    let mut hooks = json!([{"type": "command", "command": new.command, "timeout": HOOK_SECONDS}]);
    if let Some(args) = &new.args {
        hooks[0]["args"] = json!(args);
    }
    let group =
        if event == Event::PreToolUse { json!({"matcher": matcher, "hooks": hooks}) } else { json!({"hooks": hooks}) };
    let groups = object(top, "hooks")?.array_value_or_create(event.name());
    groups.with_context(|| format!("its `hooks.{}` is not a list", event.name()))?.append(input(&group));
    Ok(())
}

/// Also removes what only that hook was in.
fn remove_hook(top: &CstObject, event: Event, group: CstObject, hook: CstObject) {
    let is_empty = |object: &CstObject, key| object.array_value(key).is_some_and(|list| list.elements().is_empty());
    hook.remove();
    if is_empty(&group, "hooks") {
        group.remove();
    }
    if let Some(events) = top.object_value("hooks").filter(|events| is_empty(events, event.name())) {
        remove(&events, event.name(), || drop_key(top, "hooks"));
    }
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(object) => {
            CstInputValue::Object(object.iter().map(|(key, value)| (key.clone(), input(value))).collect())
        }
    }
}
