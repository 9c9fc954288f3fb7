//! All the parameters of a tool: their JSON Schema, and binding a call's arguments to them.

use anyhow::{Result, bail};
use rusqlite::types::Value as SqlValue;
use serde_json::json;

use super::parameter::{JsonObject, PROJECT, Parameter, Variables};
use super::template::Tool;
use crate::spelling::did_you_mean;

impl Tool {
    pub fn input_schema(&self) -> JsonObject {
        let properties: JsonObject =
            self.parameters.iter().map(|(name, parameter)| (name.clone(), json!(parameter))).collect();
        let required: Vec<_> =
            self.parameters.iter().filter(|(_, parameter)| parameter.required).map(|(name, _)| name).collect();
        let mut schema =
            JsonObject::from_iter([("type".into(), "object".into()), ("properties".into(), properties.into())]);
        schema.extend((!required.is_empty()).then(|| ("required".into(), json!(required))));
        schema
    }

    /// Every parameter's value. Null and the empty string stand for "not given".
    pub fn bind(&self, arguments: &JsonObject) -> Result<Variables> {
        if let Some(unknown) = arguments.keys().find(|given| self.parameters.iter().all(|(name, _)| name != *given)) {
            let known: Vec<_> = self.parameters.iter().map(|(name, _)| name.as_str()).collect();
            let guess = did_you_mean(unknown, known.iter().copied());
            bail!("`{}` has no parameter `{unknown}`.{guess} It takes: {}", self.name, known.join(", "));
        }
        let bind = |(name, parameter): &(String, Parameter)| {
            let given = arguments.get(name).filter(|value| !value.is_null() && value.as_str() != Some(""));
            match given.or(parameter.default.as_ref()) {
                Some(value) => Ok((name.clone(), parameter.read(name, value)?)),
                None if parameter.required && name != PROJECT => {
                    bail!("`{}` needs `{name}`, and it must not be empty", self.name)
                }
                None => Ok((name.clone(), SqlValue::Null)),
            }
        };
        self.parameters.iter().map(bind).collect()
    }
}
