//! How a built-in takes its arguments and gives its result.

use std::rc::Rc;

use crate::vex::builtin::Class;
use crate::vex::bytecode::Operand;
use crate::vex::machine::heap::Strings;
use crate::vex::machine::mesh::Mesh;
use crate::vex::machine::state::Machine;
use crate::vex::machine::stop::{Result, Stop};
use crate::vex::types::{Word, as_float};

/// What making a string takes from the budget, before its bytes.
const STRING_SURCHARGE: usize = 40;

impl Machine<'_> {
    /// Splits off the class that a call names, unless its function has one.
    pub(super) fn class(
        &mut self,
        fixed: Option<Class>,
        arguments: &mut &[Operand],
    ) -> Result<Class> {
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

    /// The input that `number` names. Only input 0 is ever connected.
    pub(super) fn connected(&self, number: Operand) -> Option<Rc<Mesh>> {
        (self.word(number) == 0 && self.input.is_connected).then(|| Rc::clone(&self.input.mesh))
    }

    pub(super) fn lacks(&self, what: &str, name: Word) -> Stop {
        Stop::Lacks(format!("{what} `{}`", self.strings.text(name)).into())
    }

    /// An int, or any other scalar as it is held.
    pub(super) fn word(&self, operand: Operand) -> Word {
        self.registers[usize::from(operand.at)]
    }

    /// The components of a float or a vector. A float fills them all.
    pub(super) fn floats(&self, operand: Operand) -> [f64; 4] {
        let item = self.item::<4>(operand).map(as_float);
        if operand.ty.is_vector() {
            item
        } else {
            [item[0]; 4]
        }
    }

    /// A value that is no array, padded with zeros.
    pub(super) fn item<const WORDS: usize>(&self, operand: Operand) -> [Word; WORDS] {
        let words = self.words(operand);
        std::array::from_fn(|position| words.get(position).copied().unwrap_or(0))
    }

    pub(super) fn words(&self, operand: Operand) -> &[Word] {
        words(&self.registers[..], &self.arrays, operand)
    }

    /// A string that is about to be read through.
    pub(super) fn bytes(&mut self, operand: Operand) -> Result<Rc<[u8]>> {
        let bytes = self.strings.bytes(self.word(operand)).clone();
        self.surcharge(bytes.len())?;
        Ok(bytes)
    }

    pub(super) fn intern(&mut self, bytes: &[u8]) -> Result<Word> {
        self.surcharge(STRING_SURCHARGE + bytes.len() / 4)?;
        let count = self.strings.count();
        let word = self.strings.intern(bytes);
        if self.strings.count() > count {
            self.surcharge(STRING_SURCHARGE)?;
            self.memory.claim(bytes.len() + Strings::OVERHEAD)?;
        }
        Ok(word)
    }

    pub(super) fn give(&mut self, result: Operand, word: Word) -> Result {
        self.registers[usize::from(result.at)] = word;
        Ok(())
    }

    pub(super) fn give_item<const WORDS: usize>(
        &mut self,
        result: Operand,
        words: [Word; WORDS],
    ) -> Result {
        for (position, word) in words.into_iter().enumerate().take(result.ty.width()) {
            self.registers[usize::from(result.at) + position] = word;
        }
        Ok(())
    }

    /// Gives the components of a float, a vector or a matrix.
    pub(super) fn give_floats<const WORDS: usize>(
        &mut self,
        result: Operand,
        floats: [f64; WORDS],
    ) -> Result {
        self.give_item(result, floats.map(|float| self.precision.float(float)))
    }

    pub(super) fn give_text(&mut self, result: Operand, bytes: &[u8]) -> Result {
        let word = self.intern(bytes)?;
        self.give(result, word)
    }

    /// Fills an array, which counts by its length.
    pub(super) fn give_array(&mut self, result: Operand, words: &[Word]) -> Result {
        self.charge(words.len() / result.ty.width())?;
        let array = &mut self.arrays[usize::from(result.at)];
        array.clear();
        self.memory.reserve(array, words.len())?;
        array.extend_from_slice(words);
        Ok(())
    }
}

pub(super) fn words<'m>(
    registers: &'m [Word],
    arrays: &'m [Vec<Word>],
    operand: Operand,
) -> &'m [Word] {
    let at = usize::from(operand.at);
    if operand.ty.is_array {
        &arrays[at]
    } else {
        &registers[at..at + operand.ty.width()]
    }
}
