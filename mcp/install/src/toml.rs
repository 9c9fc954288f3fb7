//! The server's entry in Codex's `config.toml`, with every other key and comment kept.

use anyhow::{Context, Result, anyhow};
use gyrfalcon_runtime::tools::JsonObject;
use serde_json::Value;
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike};

use crate::change::Edit;
use crate::harness::SERVER;

const SECTION: &str = "mcp_servers";
/// Codex refuses its whole configuration if an entry has a key of the other transport.
const LOCAL_KEYS: &[&str] = &["command", "args", "env", "env_vars", "cwd"];
const REMOTE_KEYS: &[&str] = &["url", "bearer_token_env_var", "http_headers", "env_http_headers"];

/// Sets the entry, or with none, removes it.
pub fn set_server(old: Option<&str>, entry: Option<JsonObject>) -> Result<Edit> {
    let old = old.unwrap_or_default();
    let mut document: DocumentMut = old.parse().map_err(|error: toml_edit::TomlError| {
        let line =
            error.span().map_or(1, |span| old.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1);
        anyhow!("it is not valid TOML: {} on line {line}", error.message().trim())
    })?;
    let before = document.to_string();
    match entry {
        Some(entry) => set(&mut document, &entry)?,
        None => remove(&mut document),
    }
    let text = document.to_string();
    Ok(if text == before { Edit::Keep } else { Edit::Write { text, backs_up: true } })
}

fn set(document: &mut DocumentMut, entry: &JsonObject) -> Result<()> {
    let mut implicit = Table::new();
    implicit.set_implicit(true);
    let section = document.entry(SECTION).or_insert(implicit.into());
    let empty = if section.is_inline_table() { toml_edit::value(InlineTable::new()) } else { toml_edit::table() };
    let servers = section.as_table_like_mut().with_context(|| format!("its `{SECTION}` is not a table"))?;
    let ours = servers.entry(SERVER).or_insert(empty).as_table_like_mut();
    let ours: &mut dyn TableLike = ours.with_context(|| format!("its `{SECTION}.{SERVER}` is not a table"))?;
    for key in if entry.contains_key("url") { LOCAL_KEYS } else { REMOTE_KEYS } {
        ours.remove(key);
    }
    for (key, value) in entry {
        let mut value: toml_edit::Value = match value {
            Value::Array(items) => items.iter().filter_map(Value::as_str).collect(),
            other => other.as_str().unwrap_or_default().into(),
        };
        match ours.get_mut(key).and_then(Item::as_value_mut) {
            // The user may pass on other variables too.
            Some(toml_edit::Value::Array(names)) if key == "env_vars" => {
                for ours in value.as_array().into_iter().flatten().filter_map(toml_edit::Value::as_str) {
                    if names.iter().all(|name| name.as_str() != Some(ours)) {
                        names.push(ours);
                    }
                }
            }
            Some(old) => {
                value.decor_mut().clone_from(old.decor());
                *old = value;
            }
            None => _ = ours.insert(key, Item::Value(value)),
        }
    }
    Ok(())
}

fn remove(document: &mut DocumentMut) {
    let removed =
        document.get_mut(SECTION).and_then(Item::as_table_like_mut).and_then(|servers| servers.remove(SERVER));
    // The comments above a table's header are stored with it, and may be about something else.
    let above = removed.as_ref().and_then(Item::as_table).and_then(|table| table.decor().prefix()?.as_str());
    if let Some(comments) = above.filter(|above| above.contains('#')) {
        let trailing = format!("{comments}{}", document.trailing().as_str().unwrap_or_default());
        document.set_trailing(trailing);
    }
}
