//! The built-in functions.

mod array;
mod attribute;
mod binding;
mod channel;
mod format;
mod group;
mod input;
mod math;
mod matrix;
mod operands;
mod output;
mod search;
mod text;
mod topology;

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
            Library::Ramp => self.ramp(arguments[0], self.floats(arguments[1])[0], result),
            Library::Matrix(function) => self.matrix(function, arguments, result),
            Library::Binding => self.load_binding(
                self.word(arguments[0]),
                self.word(arguments[1]) != 0,
                result,
            ),
            Library::Context(name) => self.context(name, result),
            Library::Topology(question) => self.topology(question, arguments, result),
            Library::Search(question) => self.search(question, arguments, result),
            Library::Group(class, question) => self.group(class, question, arguments, result),
            Library::Read(question) => self.read(question, arguments, result),
            Library::Write(change) => {
                let status = self.write(change, arguments)?;
                self.give(result, status.unwrap_or(-1))
            }
        }
    }
}
