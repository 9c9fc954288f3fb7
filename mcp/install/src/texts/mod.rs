//! The skill, the roles and Kilo's plugin, in each harness's format.

use anyhow::{Context, Result};
use gyrfalcon_runtime::tools::{self, Profile};
use serde_json::json;

use crate::harness::{Harness, SERVER};
use crate::launch::Launch;
use crate::stamp::Comment;

pub struct Role {
    pub name: &'static str,
    description: &'static str,
    /// It gets the tools of this profile that only read.
    profile: Profile,
    instructions: &'static str,
}

pub static ROLES: [Role; 3] = [
    Role {
        name: "gyrfalcon-scout",
        description: "Quickly finds where something is in a 1C:Enterprise configuration. Reports finds, never absence.",
        profile: Profile::Scout,
        instructions: include_str!("scout.md"),
    },
    Role {
        name: "gyrfalcon-verify",
        description: "Tests a claim about 1C:Enterprise code or metadata, and backs each conclusion with a quotation.",
        profile: Profile::Analysis,
        instructions: include_str!("verify.md"),
    },
    Role {
        name: "gyrfalcon-auditor",
        description: "Lists every case of something in a 1C:Enterprise configuration, within bounds that it states.",
        profile: Profile::All,
        instructions: include_str!("auditor.md"),
    },
];

#[derive(Clone, Copy)]
pub enum Text {
    Skill,
    Role(&'static Role),
    Plugin,
}

impl Text {
    pub fn label(self) -> &'static str {
        match self {
            Self::Skill => "skill",
            Self::Role(_) => "role",
            Self::Plugin => "hooks",
        }
    }

    pub fn comment(self, harness: Harness) -> Comment {
        match (self, harness) {
            (Self::Plugin, _) => ("//", ""),
            (Self::Role(_), Harness::Codex) => ("#", ""),
            _ => ("<!--", " -->"),
        }
    }

    pub fn render(self, harness: Harness, launch: Option<&Launch>) -> Result<String> {
        match self {
            Self::Skill => Ok(include_str!("skill.md").to_owned()),
            Self::Role(role) => role.render(harness),
            Self::Plugin => {
                let words = json!(launch.context("the plugin needs the program's path")?.hook_words());
                Ok(include_str!("plugin.js").replacen(r#"["gyrfalcon", "hook"]"#, &words.to_string(), 1))
            }
        }
    }
}

impl Role {
    fn render(&self, harness: Harness) -> Result<String> {
        let Self { name, description, .. } = self;
        let instructions = format!("{}\n{}", self.instructions, include_str!("every_role.md"));
        let tools = tools::all(self.profile)?.filter(|tool| tool.is_read_only()).map(|tool| tool.name);
        Ok(match harness {
            Harness::Codex => {
                let mut document = toml_edit::DocumentMut::new();
                document["name"] = toml_edit::value(*name);
                document["description"] = toml_edit::value(*description);
                document["sandbox_mode"] = toml_edit::value("read-only");
                document["developer_instructions"] = toml_edit::value(instructions);
                document.to_string()
            }
            Harness::Kilo => {
                let allowed =
                    tools.map(|tool| format!("{SERVER}_{tool}")).chain(["read", "grep", "glob"].map(String::from));
                let allowed: String = allowed.map(|tool| format!("  {tool}: allow\n")).collect();
                let permission = format!("permission:\n  \"*\": deny\n{allowed}");
                format!("---\ndescription: \"{description}\"\nmode: subagent\n{permission}---\n\n{instructions}")
            }
            _ => {
                let tools: String = tools.map(|tool| format!("mcp__{SERVER}__{tool}, ")).collect();
                format!(
                    "---\nname: {name}\ndescription: \"{description}\"\ntools: {tools}Read, Grep, Glob\n---\n\n{instructions}"
                )
            }
        })
    }
}
