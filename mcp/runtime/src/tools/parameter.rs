//! One parameter of a tool: its declaration, and reading what a caller sent, however loosely.

use std::collections::HashMap;

use anyhow::{Result, anyhow, bail};
use rusqlite::types::Value as SqlValue;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The parameter that every tool has. The server reads it, and steps see the chosen project's name.
pub const PROJECT: &str = "project";

pub type JsonObject = serde_json::Map<String, Value>;
pub type Variables = HashMap<String, SqlValue>;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Type {
    String,
    Integer,
    Boolean,
}

/// Read from a template's header, and written as a JSON Schema property.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    r#type: Type,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(default, skip_serializing)]
    pub(super) required: bool,
    #[serde(default, rename(serialize = "enum"), skip_serializing_if = "Vec::is_empty")]
    choices: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) default: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minimum: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    maximum: Option<i64>,
}

impl Parameter {
    /// It is declared as a string, since some clients cannot take a union of types. An array is read all the same.
    pub(super) fn project(rule: ProjectRule) -> Self {
        let description =
            if rule == ProjectRule::Any { "A name, names with commas, or *" } else { "One name from `list_projects`" };
        let description = Some(description.to_owned());
        let required = rule == ProjectRule::One;
        let choices = Vec::new();
        Self { r#type: Type::String, description, required, choices, default: None, minimum: None, maximum: None }
    }

    /// What it takes and what it means, in a line for people.
    pub fn help(&self) -> String {
        let mut facts = vec![match self.r#type {
            Type::String if self.choices.is_empty() => "text".to_owned(),
            Type::String => self.choices.join(" | "),
            Type::Boolean => "true | false".to_owned(),
            Type::Integer => "number".to_owned(),
        }];
        facts.extend(self.minimum.map(|least| format!("from {least}")));
        facts.extend(self.maximum.map(|most| format!("up to {most}")));
        facts.extend(self.default.as_ref().map(|value| format!("default {}", value.to_string().trim_matches('"'))));
        facts.extend(self.required.then(|| "required".to_owned()));
        let meaning = self.description.as_deref().unwrap_or_default();
        format!("{meaning} [{}]", facts.join(", ")).trim_start().to_owned()
    }

    pub(super) fn read(&self, name: &str, value: &Value) -> Result<SqlValue> {
        let text = match value {
            Value::String(text) => text.clone(),
            Value::Array(items) => items
                .iter()
                .map(|item| item.as_str().map_or_else(|| item.to_string(), str::to_owned))
                .collect::<Vec<_>>()
                .join(","),
            Value::Object(_) => bail!("`{name}` cannot be an object"),
            other => other.to_string(),
        };
        let word = text.trim().to_ascii_lowercase();
        match self.r#type {
            Type::String if self.choices.is_empty() => Ok(text.into()),
            Type::String if self.choices.contains(&word) => Ok(word.into()),
            Type::String => bail!("`{name}` must be one of {}, not `{text}`", self.choices.join(", ")),
            Type::Boolean => match word.as_str() {
                "true" | "1" | "yes" => Ok(true.into()),
                "false" | "0" | "no" => Ok(false.into()),
                _ => bail!("`{name}` must be true or false, not `{text}`"),
            },
            Type::Integer => {
                let number: i64 = word
                    .trim_end_matches(".0")
                    .parse()
                    .map_err(|_| anyhow!("`{name}` must be a whole number, not `{text}`"))?;
                match (self.minimum, self.maximum) {
                    (Some(least), _) if number < least => bail!("`{name}` must be at least {least}, not {number}"),
                    (_, Some(most)) if number > most => bail!("`{name}` must be at most {most}, not {number}"),
                    _ => Ok(number.into()),
                }
            }
        }
    }
}

/// What a tool takes as `project`. Templates do not declare that parameter.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ProjectRule {
    /// A name, a list or `*`.
    #[default]
    Any,
    /// One name, which the schema requires.
    One,
    /// One name, which may be left out.
    Optional,
}
