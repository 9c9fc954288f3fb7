//! A tool's SQL file: a TOML header in a comment, then steps that each begin with `-- @`.

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::parameter::{PROJECT, Parameter, ProjectRule};

/// Each profile has the tools of those before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Profile {
    Scout,
    Analysis,
    #[default]
    All,
}

pub struct Tool {
    pub name: &'static str,
    pub header: Header,
    pub parameters: Vec<(String, Parameter)>,
    pub steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    pub description: String,
    pub profile: Profile,
    /// Its place in `tools/list`.
    pub position: u32,
    /// The bytes that an answer may take when the caller has not asked for more rows.
    pub budget: Option<usize>,
    /// How long a call may run, if not for the usual time.
    pub seconds: Option<u64>,
    pub input: Option<Input>,
    #[serde(default)]
    pub project: ProjectRule,
    pub manages: Option<Management>,
    #[serde(default)]
    parameters: toml::Table,
}

/// A tool that acts on the server's projects, and so is written in Rust.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Management {
    List,
    Delete,
    Rebuild,
    Upgrade,
}

/// Something from outside the index that is fetched into variables before the steps run.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    GitDiff,
    Practices,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// The first row's columns become variables of later steps.
    Let,
    /// Any row ends the call as an error: the first column is the message, and the others list candidates.
    Refuse,
    /// The first row's columns become fields of the answer, NULLs aside.
    Fields,
    /// The rows become a table of the answer.
    Table,
}

pub struct Step {
    pub action: Action,
    /// A table's name. A table without one is the answer itself.
    pub name: Option<&'static str>,
    /// Variables that must be set, or with a leading `!`, must not be.
    pub conditions: Vec<&'static str>,
    /// Numbers, or variables that hold them.
    pub limit: Option<&'static str>,
    pub offset: Option<&'static str>,
    /// The variable that holds the statement, when that comes from the caller.
    pub statement: Option<&'static str>,
    /// Whether a table with no rows is left out.
    pub is_optional: bool,
    /// The table's part of the budget, against that of the others.
    pub(super) share: usize,
    /// The table of which this one is a shorter form. The step runs only if that table cannot be shown whole.
    pub(super) compacts: Option<&'static str>,
    pub sql: &'static str,
}

impl Tool {
    pub fn parse(name: &'static str, text: &'static str) -> Result<Self> {
        let (header, body) =
            text.strip_prefix("/*").and_then(|text| text.split_once("\n*/")).context("it has no header")?;
        let mut header: Header = toml::from_str(header)?;
        let declared = std::mem::take(&mut header.parameters).into_iter();
        let declared = declared.filter(|(name, _)| name != PROJECT).map(|(name, value)| Ok((name, value.try_into()?)));
        let project = (PROJECT.to_owned(), Parameter::project(header.project));
        let parameters = declared.chain([Ok(project)]).collect::<Result<_>>()?;
        let steps = body.split("\n-- @").skip(1).map(Step::parse).collect::<Result<_>>()?;
        Ok(Self { name, header, parameters, steps })
    }

    pub fn is_read_only(&self) -> bool {
        !matches!(self.header.manages, Some(Management::Delete | Management::Rebuild))
    }

    /// Whether it runs SQL that the caller wrote.
    pub fn is_open_ended(&self) -> bool {
        self.steps.iter().any(|step| step.statement.is_some())
    }
}

impl Step {
    fn parse(text: &'static str) -> Result<Self> {
        let (line, sql) = text.split_once('\n').unwrap_or((text, ""));
        let mut words = line.split_whitespace();
        let action = match words.next() {
            Some("let") => Action::Let,
            Some("refuse") => Action::Refuse,
            Some("fields") => Action::Fields,
            Some("table") => Action::Table,
            _ => bail!("`@{line}` is not a step"),
        };
        let mut step = Self {
            action,
            name: None,
            conditions: Vec::new(),
            limit: None,
            offset: None,
            statement: None,
            is_optional: false,
            share: 1,
            compacts: None,
            sql,
        };
        for word in words {
            match word.split_once('=') {
                Some(("if", names)) => step.conditions = names.split(',').collect(),
                Some(("limit", value)) => step.limit = Some(value),
                Some(("offset", value)) => step.offset = Some(value),
                Some(("statement", name)) => step.statement = Some(name),
                Some(("share", number)) => step.share = number.parse()?,
                Some(("compacts", name)) => step.compacts = Some(name),
                None if word == "optional" => step.is_optional = true,
                None if step.name.is_none() => step.name = Some(word),
                _ => bail!("`{word}` in `@{line}` is not an option"),
            }
        }
        Ok(step)
    }
}
