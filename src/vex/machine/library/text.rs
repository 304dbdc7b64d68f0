//! Strings and messages.

use std::rc::Rc;

use crate::vex::builtin::Text;
use crate::vex::bytecode::Operand;
use crate::vex::machine::heap::Strings;
use crate::vex::machine::state::Machine;
use crate::vex::machine::stop::Result;
use crate::vex::types::{Type, Word};

impl Machine<'_> {
    pub(super) fn string(
        &mut self,
        function: Text,
        arguments: &[Operand],
        result: Operand,
    ) -> Result {
        let (first, rest) = (arguments[0], &arguments[1..]);
        match function {
            Text::FromInt => self.give_text(result, self.word(first).to_string().as_bytes()),
            Text::Chr => {
                let character = u32::try_from(self.word(first))
                    .ok()
                    .and_then(char::from_u32);
                if character == Some('\0') {
                    self.unknown("a string that holds chr(0)");
                }
                self.give_text(result, String::from_iter(character).as_bytes())
            }
            Text::Concat | Text::Append => {
                let parts: Vec<_> = arguments.iter().map(|&part| self.word(part)).collect();
                self.join(
                    &parts,
                    b"",
                    if function == Text::Append {
                        first
                    } else {
                        result
                    },
                )
            }
            Text::Join => {
                let (parts, spacer) = (self.words(first).to_vec(), self.bytes(rest[0])?);
                self.charge(parts.len())?;
                self.join(&parts, &spacer, result)
            }
            Text::Format => {
                let text = self.format(first, rest)?;
                self.give_text(result, &text)
            }
            Text::Print | Text::Warning | Text::Error => {
                let text = String::from_utf8_lossy(&self.format(first, rest)?).into_owned();
                self.memory.claim(2 * text.len() + Strings::OVERHEAD)?;
                match function {
                    Text::Print => self.cooked.printed += &text,
                    Text::Warning => self.cooked.warnings.push(text),
                    _ => self.cooked.errors.push(text),
                }
                Ok(())
            }
            Text::Length | Text::Get | Text::Ord | Text::Slice => {
                self.peek(function, first, rest, result)
            }
            _ => self.scan(function, first, rest, result),
        }
    }

    /// The functions whose time does not grow with the string.
    fn peek(
        &mut self,
        function: Text,
        string: Operand,
        rest: &[Operand],
        result: Operand,
    ) -> Result {
        let bytes = Rc::clone(self.strings.bytes(self.word(string)));
        match function {
            Text::Length => self.give(result, bytes.len() as Word),
            Text::Ord => self.give(
                result,
                first_character(&bytes).map_or(-1, |first| u32::from(first).into()),
            ),
            Text::Get => {
                let at = self.position(string, self.word(rest[0]), bytes.len());
                let character = at.and_then(|at| first_character(&bytes[at..]));
                self.give_text(result, String::from_iter(character).as_bytes())
            }
            _ => {
                let part: Vec<_> = self
                    .slice_positions(rest, bytes.len())
                    .map(|at| bytes[at])
                    .collect();
                self.surcharge(part.len())?;
                self.give_text(result, &part)
            }
        }
    }

    /// The functions that read a string through.
    fn scan(
        &mut self,
        function: Text,
        string: Operand,
        rest: &[Operand],
        result: Operand,
    ) -> Result {
        let bytes = self.bytes(string)?;
        let other = rest
            .first()
            .map_or(Ok(Rc::from(&b" \t\n"[..])), |&other| self.bytes(other))?;
        if matches!(function, Text::Upper | Text::Lower | Text::Reverse) && !bytes.is_ascii() {
            self.unknown("this function on text that is not ASCII");
        }
        match function {
            Text::Order => self.give(result, bytes.cmp(&other) as Word),
            Text::StartsWith => self.give(result, bytes.starts_with(&other).into()),
            Text::EndsWith => self.give(result, bytes.ends_with(&other).into()),
            Text::Upper => self.give_text(result, &bytes.to_ascii_uppercase()),
            Text::Lower => self.give_text(result, &bytes.to_ascii_lowercase()),
            Text::Reverse => {
                self.give_text(result, &bytes.iter().rev().copied().collect::<Vec<_>>())
            }
            Text::Find => {
                self.surcharge(bytes.len() * (other.len() / 32))?;
                let starts = self.search_range(&rest[1..], bytes.len());
                let found =
                    starts.filter(|&at| !other.is_empty() && bytes[at..].starts_with(&other));
                let found: Vec<_> = found
                    .take(if result.ty.is_array { usize::MAX } else { 1 })
                    .collect();
                if found.windows(2).any(|pair| pair[1] - pair[0] < other.len()) {
                    self.unknown("whether `find` lists matches that overlap");
                }
                self.give_found(result, &found, bytes.len())
            }
            Text::Split => {
                self.surcharge(bytes.len() * (other.len() / 32))?;
                let parts = bytes
                    .split(|byte| other.contains(byte))
                    .filter(|part| !part.is_empty());
                let parts = parts
                    .map(|part| self.intern(part))
                    .collect::<Result<Vec<_>>>()?;
                self.give_array(result, &parts)
            }
            _ => self.number(String::from_utf8_lossy(&bytes).trim(), result),
        }
    }

    /// `atoi` and `atof`.
    fn number(&mut self, text: &str, result: Operand) -> Result {
        let parsed = match result.ty {
            Type::INT => text.parse::<i64>().ok().map(|int| self.narrow(int.into())),
            _ => text
                .parse()
                .ok()
                .filter(|float: &f64| float.is_finite())
                .map(|float| self.precision.float(float)),
        };
        if parsed.is_none() && text.contains(|character: char| character.is_ascii_digit()) {
            self.unknown("reading a number from text that holds more");
        }
        self.give(result, parsed.unwrap_or(0))
    }

    fn join(&mut self, parts: &[Word], spacer: &[u8], result: Operand) -> Result {
        let parts: Vec<&[u8]> = parts
            .iter()
            .map(|&part| &**self.strings.bytes(part))
            .collect();
        self.memory.allow(
            2 * parts
                .iter()
                .map(|part| part.len() + spacer.len())
                .sum::<usize>(),
        )?;
        let joined = parts.join(spacer);
        self.give_text(result, &joined)
    }
}

fn first_character(bytes: &[u8]) -> Option<char> {
    bytes[..bytes.len().min(4)]
        .utf8_chunks()
        .next()?
        .valid()
        .chars()
        .next()
}
