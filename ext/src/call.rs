//! How a statement calls a table function.

use gyrfalcon_store::{Error, Function, Result};

/// Which arguments a statement gives to a function, and which outputs it reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Call {
    /// Bit `n` stands for argument `n`.
    given_arguments: u32,
    /// Bit `n` stands for output `n`.
    pub used_outputs: u64,
}

impl Call {
    pub fn new(used_outputs: u64) -> Self {
        Self { given_arguments: 0, used_outputs }
    }

    pub fn give(&mut self, argument: usize) {
        self.given_arguments |= 1 << argument;
    }

    pub fn gives(self, argument: usize) -> bool {
        self.given_arguments >> argument & 1 == 1
    }

    /// Refuses a call that leaves out a required argument.
    pub fn check_arguments(self, function: &Function) -> Result<()> {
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
