//! The words for a call or a name that cannot work. Drafts get them from here, and the checks from `fault_message`.

use gyrfalcon_dump::russian_name;
use gyrfalcon_schema::CallFault;
use gyrfalcon_store::{Error, Result, Snapshot, outputs, table_function};

/// What a message may say about a call.
pub struct FaultyCall<'a> {
    /// The callee's name, as it is written.
    pub name: &'a str,
    /// The module in which it was not found.
    pub module: Option<&'a str>,
    /// The fewest and the most arguments that it takes.
    pub arity: (u16, u16),
    /// The arguments that it gets.
    pub given: u32,
}

impl FaultyCall<'_> {
    /// One sentence.
    pub fn message(&self, fault: CallFault) -> String {
        let name = self.name;
        match fault {
            CallFault::MissingMethod => match self.module {
                Some(module) => format!("`{module}` has no method `{name}`."),
                None => format!("There is no method `{name}` in this module or globally."),
            },
            CallFault::NotExported => format!("`{name}` exists, but is not marked `Экспорт`."),
            CallFault::TooFewArguments | CallFault::TooManyArguments => wrong_count(name, self.arity, self.given),
            CallFault::ProcedureAsValue => format!("`{name}` is a procedure, so it has no value to use."),
            CallFault::NotOnClient => not_on_client(name),
            CallFault::NotOnServer => format!("`{name}` is not available on the server, where this code runs."),
            _ => {
                format!("`{name}` needs the form, which a method without context does not have.")
            }
        }
    }
}

/// For a call with too few or too many arguments.
pub fn wrong_count(name: &str, (least, most): (u16, u16), given: u32) -> String {
    let wanted = match most {
        u16::MAX => format!("{least} or more"),
        _ if least == most => least.to_string(),
        _ => format!("{least} to {most}"),
    };
    format!("`{name}` takes {wanted} argument{}, but is given {given}.", if wanted == "1" { "" } else { "s" })
}

/// For a name that only the server has.
pub fn not_on_client(name: &str) -> String {
    format!("`{name}` is not available on the client, where this code runs.")
}

/// For a full name of metadata that the configuration lacks. The kinds are in the language of the name.
pub fn missing_metadata(full_name: &str) -> String {
    let is_english = full_name.rsplit('.').next().is_some_and(str::is_ascii);
    let shown = if is_english { full_name.to_owned() } else { russian_name(full_name) };
    format!("The configuration has no `{shown}`.")
}

table_function! {
    /// The words that `check_bsl` has for a fault, so that a check can say the same.
    #[name = "fault_message"]
    #[example = "SELECT message FROM fault_message('too_many_arguments', 'Полить', NULL, 1, 2, 3)"]
    pub struct FaultMessage -> Wording {
        /// A value of `calls.fault`, or missing_object.
        fault: String,
        /// The callee's name, or the full name of the missing metadata.
        name: String,
        /// The module in which a method was not found.
        module: Option<String>,
        /// The fewest arguments that the callee takes.
        least: Option<i64>,
        /// The most that it takes.
        most: Option<i64>,
        /// The arguments that it gets.
        given: Option<i64>,
    }
}

outputs! {
    /// The row of [`FaultMessage`].
    pub struct Wording {
        /// One sentence.
        message: String,
    }
}

impl FaultMessage {
    /// Reads nothing from the index.
    pub fn run(self, _: &Snapshot) -> Result<Vec<Wording>> {
        if self.fault == "missing_object" {
            return Ok(vec![Wording { message: missing_metadata(&self.name) }]);
        }
        let unknown =
            || Error::refused("fault_message(): the fault must be a value of `calls.fault`, or missing_object");
        let fault = CallFault::parse(&self.fault).ok_or_else(unknown)?;
        let parameters = |count: Option<i64>| count.unwrap_or(0).clamp(0, u16::MAX.into()) as u16;
        let call = FaultyCall {
            name: &self.name,
            module: self.module.as_deref(),
            arity: (parameters(self.least), parameters(self.most)),
            given: self.given.unwrap_or(0).clamp(0, u32::MAX.into()) as u32,
        };
        Ok(vec![Wording { message: call.message(fault) }])
    }
}
