//! The built-in functions.

mod array;
mod attribute;
mod channel;
mod format;
mod input;
mod math;
mod operands;
mod output;
mod text;

use super::state::Machine;
use super::stop::Result;
use crate::vex::builtin::Library;
use crate::vex::bytecode::Operand;

impl Machine<'_> {
    pub(super) fn call(
        &mut self,
        function: Library,
        arguments: &[Operand],
        result: Operand,
    ) -> Result {
        match function {
            Library::Math(function) => self.math(function, arguments, result),
            Library::Array(function) => self.array(function, arguments, result),
            Library::Text(function) => self.string(function, arguments, result),
            Library::Channel => self.channel(arguments[0], result),
            Library::Read(question) => self.read(question, arguments, result),
            Library::Write(change) => {
                let status = self.write(change, arguments)?;
                self.give(result, status.unwrap_or(-1))
            }
        }
    }
}
