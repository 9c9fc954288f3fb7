//! What one method does with its parameters.

use gyrfalcon_store::{FromArgument, Value as SqlValue};

use crate::taint::{Origin, Value};

/// What a text is run as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SinkKind {
    /// `Выполнить` or `Вычислить`.
    Code,
    /// The text of a query.
    Query,
    /// A command line.
    Command,
}

impl SinkKind {
    pub(crate) const ALL: [Self; 3] = [Self::Code, Self::Query, Self::Command];

    /// Its word in SQL.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Code => "code",
            Self::Query => "query",
            Self::Command => "command",
        }
    }
}

impl FromArgument for SinkKind {
    fn from_argument(value: &SqlValue) -> Result<Self, &'static str> {
        let word = value.as_text().unwrap_or_default().trim_end_matches("-injection");
        Self::ALL.into_iter().find(|kind| kind.as_str().eq_ignore_ascii_case(word)).ok_or("code, query or command")
    }
}

/// A place where a parameter's text is run.
pub(crate) struct Sink {
    pub kind: SinkKind,
    /// As written: `Вычислить`, `Запрос.Текст`.
    pub name: String,
    pub line: u32,
    pub origin: Origin,
}

/// A call that hands something of a parameter to another method.
pub(crate) struct Handover {
    /// As `calls.args_start`.
    pub offset: u32,
    pub arguments: Vec<Value>,
    /// What has been checked by then.
    pub checked: Vec<Origin>,
}

#[derive(Default)]
pub(crate) struct Facts {
    pub parameters: Vec<String>,
    pub result: Value,
    /// What it looks up in a list, and so checks for its callers too.
    pub checked: Vec<Origin>,
    pub sinks: Vec<Sink>,
    pub handovers: Vec<Handover>,
}

impl Facts {
    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let handover = |each: &Handover| {
            size_of_val(each) + size_of_val(&*each.checked) + each.arguments.iter().map(Value::bytes).sum::<usize>()
        };
        size_of::<Self>()
            + self.result.bytes()
            + size_of_val(&*self.checked)
            + size_of_val(&*self.sinks)
            + self.handovers.iter().map(handover).sum::<usize>()
    }
}
