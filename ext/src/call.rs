//! How a statement calls a table function.

use gyrfalcon_store::{Error, Function, Result};

/// Which arguments a statement gives to a function, and which outputs it reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Call {
    /// Bit `n` stands for argument `n`.
    given_arguments: u32,
    /// Bit `n` stands for column `n`: the outputs, and then the arguments.
    pub used_outputs: u64,
    /// An argument that the call leaves out and a branch of the statement's `OR` gives.
    given_in_a_branch: Option<u32>,
}

impl Call {
    pub fn new(used_outputs: u64) -> Self {
        Self { given_arguments: 0, used_outputs, given_in_a_branch: None }
    }

    pub fn give(&mut self, argument: usize) {
        self.given_arguments |= 1 << argument;
    }

    pub fn gives(self, argument: usize) -> bool {
        self.given_arguments >> argument & 1 == 1
    }

    /// Whether the statement reads the hidden column of an argument that the call leaves out.
    pub fn reads_ungiven(self, function: &Function) -> bool {
        let is_read = |argument: usize| self.used_outputs >> (function.outputs.len() + argument).min(63) & 1 == 1;
        (0..function.arguments.len()).any(|argument| is_read(argument) && !self.gives(argument))
    }

    /// Whether another call reads the same columns and gives an argument more, as a branch of this one's `OR` would.
    /// This one is then refused.
    pub fn note_branch(&mut self, other: Self) -> bool {
        let added = other.given_arguments & !self.given_arguments;
        let is_branch = added != 0 && other.used_outputs == self.used_outputs;
        if is_branch {
            self.given_in_a_branch = Some(added.trailing_zeros());
        }
        is_branch
    }

    /// Refuses a call that leaves out a required argument, or one that a branch gives.
    pub fn check_arguments(self, function: &Function) -> Result<()> {
        if let Some(argument) = self.given_in_a_branch.and_then(|position| function.arguments.get(position as usize)) {
            return Err(Error::refused(format!(
                "{}() gets `{}` in only a part of this statement, which would lose rows. \
                 Give it in every branch of the OR, and in every call whose `arg_{1}` is read",
                function.name, argument.name
            )));
        }
        let mut numbered = function.arguments.iter().enumerate();
        match numbered.find(|(position, argument)| argument.is_required && !self.gives(*position)) {
            Some((_, missing)) => Err(Error::refused(format!(
                "{}() needs its `{}` argument. For example: {}",
                function.name, missing.name, function.example
            ))),
            None => Ok(()),
        }
    }
}
