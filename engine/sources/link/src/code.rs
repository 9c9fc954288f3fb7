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
    /// What an index of the first release knows of the result. Later ones declare a [`MethodResult`].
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

/// How to work out a type, as far as one module tells. Linking follows it into other files.
///
/// Indexes store the number of each variant, so new ones go last.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReturnType {
    /// The module alone does not tell.
    #[default]
    Unknown,
    /// Only `Неопределено`.
    Nothing,
    /// A value made with `Новый`, in an index of the first release.
    Platform,
    /// Whatever this chain gives: `Справочники.X.СоздатьЭлемент()`.
    Chain(Vec<Step>),
    /// A type by its name in either language: `Array`, `СправочникСсылка.Валюты`.
    Named(String),
    /// One of several.
    Any(Vec<ReturnType>),
    /// What `см. Модуль.Функция` points to.
    Link(String),
    /// The steps of a chain, taken from another value.
    After(Box<ReturnType>, Vec<Step>),
    /// A collection with more keys, columns or elements.
    Filled(Box<Filled>),
    /// What the code shows, and what a comment adds.
    Commented(Box<[ReturnType; 2]>),
    /// A structure, and a value that `ЗаполнитьЗначенияСвойств` fills it from.
    FilledFrom(Box<[ReturnType; 2]>),
}

/// What is added to a collection.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filled {
    /// The collection.
    pub base: ReturnType,
    /// Its keys or columns.
    pub fields: Vec<(String, ReturnType)>,
    /// The elements of an array, or the values of a map.
    pub element: Option<ReturnType>,
    /// Whether code that is not seen may add more.
    pub is_open: bool,
}

/// What a function returns, under its module's name and its own. It is apart from [`Method`], so that a change to it
/// links again only the files that use the result.
#[derive(Serialize, Deserialize)]
pub struct MethodResult(pub ReturnType);

impl Declaration for MethodResult {
    const SPACE: &str = "method result";
}

/// The parameters that a method's comment gives types, under its module's name and its own.
#[derive(Serialize, Deserialize)]
pub struct ParameterTypes(pub Vec<(String, ReturnType)>);

impl Declaration for ParameterTypes {
    const SPACE: &str = "parameter types";
}

/// What a method does to its first 32 arguments, a bit for each, under its module's name and its own.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArgumentUse {
    /// Those that it adds nothing to, and hands to no other code.
    pub left_alone: u32,
    /// Those that it takes by reference and assigns.
    pub assigned: u32,
}

impl Declaration for ArgumentUse {
    const SPACE: &str = "argument use";
}

/// The event subscription that a method handles, under its module's name and its own.
#[derive(Serialize, Deserialize)]
pub struct Subscribed {
    /// In English.
    pub event: String,
    /// The types of its sources, as in `attribute_types`.
    pub sources: Vec<String>,
}

impl Declaration for Subscribed {
    const SPACE: &str = "subscribed";
}

/// One name of a chain: `Справочники`, `X` or `СоздатьЭлемент()`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// The name, without dots or brackets. Empty for what a loop gives, and `[]` for what an index gives.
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
