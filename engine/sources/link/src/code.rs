//! What a module tells other files.

use serde::{Deserialize, Serialize};

use crate::{Declaration, Lookup};

/// A module, under its name. It carries the id of its `modules` row.
#[derive(Serialize, Deserialize)]
pub struct Module {
    /// False for a protected or unreadable module, whose methods are not known.
    pub has_source: bool,
}

impl Declaration for Module {
    const SPACE: &str = "module";
}

impl Lookup<'_> {
    /// False if a module may have methods that the index does not know: it is protected, unreadable or excluded.
    pub fn has_source(&self, module: &str) -> bool {
        let full_name = if module.contains('.') { module } else { &format!("CommonModule.{module}") };
        self.all::<Module>(&[module]).iter().all(|found| found.value.has_source) && !self.is_excluded(full_name)
    }
}

/// A method, under its module's name and its own. It carries the id of its `methods` row.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Method {
    /// Whether other modules may call it.
    pub is_export: bool,
    /// False for a procedure.
    pub is_function: bool,
    /// The least and the most arguments; `None` if a syntax error may have hidden parameters.
    pub arity: Option<(u16, u16)>,
    /// Where its directive says that it runs.
    pub side: Side,
    /// The environments that the `#Если` lines around it leave, as the resolver's bits.
    pub condition: u8,
    /// Known for exports only.
    pub returns: ReturnType,
}

impl Declaration for Method {
    const SPACE: &str = "method";
}

/// What a compilation directive says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    /// The method has no directive.
    Unstated,
    /// `&НаКлиенте`.
    Client,
    /// `&НаСервере`.
    Server,
    /// `&НаСервереБезКонтекста`.
    ServerNoContext,
    /// `&НаКлиентеНаСервере`.
    Both,
    /// `&НаКлиентеНаСервереБезКонтекста`.
    BothNoContext,
}

impl Side {
    /// Whether such a method of a form sees the form.
    pub fn has_context(self) -> bool {
        !matches!(self, Self::ServerNoContext | Self::BothNoContext)
    }
}

/// What an expression gives, as far as its own module tells.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReturnType {
    /// The module alone does not tell.
    Unknown,
    /// Only `Неопределено`.
    Nothing,
    /// A value made with `Новый`.
    Platform,
    /// Whatever this chain gives: `Справочники.X.СоздатьЭлемент()`.
    Chain(Vec<Step>),
}

/// One name of a chain: `Справочники`, `X` or `СоздатьЭлемент()`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// The name, without dots or brackets.
    pub name: String,
    /// Whether brackets follow it.
    pub is_call: bool,
    /// The first argument, where it is a string that decides the result.
    pub literal: Option<String>,
}

/// A variable that a module declares with `Перем`, under the module's name and its own.
#[derive(Serialize, Deserialize)]
pub struct Variable {
    /// Whether other modules may use it.
    pub is_export: bool,
}

impl Declaration for Variable {
    const SPACE: &str = "variable";
}

/// The name of a variable that an application module exports, under no name.
#[derive(Serialize, Deserialize)]
pub struct GlobalVariable(pub String);

impl Declaration for GlobalVariable {
    const SPACE: &str = "global variable";
}

// The name under which it was first released.
#[doc(hidden)]
pub use ReturnType as Outcome;
