//! The built-in functions. This file passes their arguments and results, and reads channels.

mod array;
mod attribute;
mod format;
mod input;
mod math;
mod output;
mod text;

use std::rc::Rc;

pub(super) use input::Input;
pub(super) use output::Output;

use super::heap::Strings;
use super::{Machine, Result, Stop};
use crate::vex::ChannelValue;
use crate::vex::builtin::{Class, Library};
use crate::vex::bytecode::Operand;
use crate::vex::types::{Type, Word, as_float};

/// What making a string takes from the budget, before its bytes.
const STRING_SURCHARGE: usize = 40;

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

    fn channel(&mut self, name: Operand, result: Operand) -> Result {
        let name = self.bytes(name)?;
        let value = self.channels.get(&*String::from_utf8_lossy(&name));
        let mut words = [0; 4];
        match (value, result.ty) {
            (None, _) => {}
            (Some(ChannelValue::Text(text)), Type::TEXT) => {
                return self.give_text(result, text.as_bytes());
            }
            (Some(ChannelValue::Number(number)), Type::TEXT) => {
                return self.give_text(result, number.to_string().as_bytes());
            }
            (Some(ChannelValue::Number(number)), Type::INT) => words[0] = self.truncate(*number),
            (Some(ChannelValue::Number(number)), _) => words.fill(self.precision.float(*number)),
            (Some(ChannelValue::Vector(numbers)), ty) if ty.is_vector() => {
                for (word, &number) in words.iter_mut().zip(numbers) {
                    *word = self.precision.float(number);
                }
            }
            (Some(_), ty) => {
                self.unknown(format_args!("reading a channel of another type as {ty}"))
            }
        }
        self.give_item(result, words)
    }

    /// Splits off the class that a call names, unless its function has one.
    fn class(&mut self, fixed: Option<Class>, arguments: &mut &[Operand]) -> Result<Class> {
        if let Some(class) = fixed {
            return Ok(class);
        }
        let name = self.word(arguments[0]);
        *arguments = &arguments[1..];
        Ok(match &**self.strings.bytes(name) {
            b"point" => Class::Point,
            b"vertex" => Class::Vertex,
            b"prim" | b"primitive" => Class::Primitive,
            b"detail" | b"global" => Class::Detail,
            _ => return Err(self.lacks("the attribute class", name)),
        })
    }

    fn lacks(&self, what: &str, name: Word) -> Stop {
        Stop::Lacks(format!("{what} `{}`", self.strings.text(name)).into())
    }

    /// An int, or any other scalar as it is held.
    fn word(&self, operand: Operand) -> Word {
        self.registers[usize::from(operand.at)]
    }

    /// The components of a float or a vector. A float fills them all.
    fn floats(&self, operand: Operand) -> [f64; 4] {
        let item = self.item(operand).map(as_float);
        if operand.ty.is_vector() {
            item
        } else {
            [item[0]; 4]
        }
    }

    /// A scalar or a vector, padded with zeros.
    fn item(&self, operand: Operand) -> [Word; 4] {
        let words = self.words(operand);
        std::array::from_fn(|position| words.get(position).copied().unwrap_or(0))
    }

    fn words(&self, operand: Operand) -> &[Word] {
        words(&self.registers[..], &self.arrays, operand)
    }

    /// A string that is about to be read through.
    fn bytes(&mut self, operand: Operand) -> Result<Rc<[u8]>> {
        let bytes = self.strings.bytes(self.word(operand)).clone();
        self.surcharge(bytes.len())?;
        Ok(bytes)
    }

    fn intern(&mut self, bytes: &[u8]) -> Result<Word> {
        self.surcharge(STRING_SURCHARGE + bytes.len() / 4)?;
        let count = self.strings.count();
        let word = self.strings.intern(bytes);
        if self.strings.count() > count {
            self.surcharge(STRING_SURCHARGE)?;
            self.memory.claim(bytes.len() + Strings::OVERHEAD)?;
        }
        Ok(word)
    }

    fn give(&mut self, result: Operand, word: Word) -> Result {
        self.registers[usize::from(result.at)] = word;
        Ok(())
    }

    fn give_item(&mut self, result: Operand, words: [Word; 4]) -> Result {
        for (position, word) in words.into_iter().enumerate().take(result.ty.width()) {
            self.registers[usize::from(result.at) + position] = word;
        }
        Ok(())
    }

    fn give_text(&mut self, result: Operand, bytes: &[u8]) -> Result {
        let word = self.intern(bytes)?;
        self.give(result, word)
    }

    /// Fills an array, which counts by its length.
    fn give_array(&mut self, result: Operand, words: &[Word]) -> Result {
        self.charge(words.len() / result.ty.width())?;
        let array = &mut self.arrays[usize::from(result.at)];
        array.clear();
        self.memory.reserve(array, words.len())?;
        array.extend_from_slice(words);
        Ok(())
    }
}

fn words<'m>(registers: &'m [Word], arrays: &'m [Vec<Word>], operand: Operand) -> &'m [Word] {
    let at = usize::from(operand.at);
    if operand.ty.is_array {
        &arrays[at]
    } else {
        &registers[at..at + operand.ty.width()]
    }
}
