//! The formats of `printf` and its kin.

use std::slice::Iter;

use crate::vex::bytecode::Operand;
use crate::vex::machine::state::Machine;
use crate::vex::machine::stop::{Result, Stop};
use crate::vex::types::{Item, Type, Word, as_float};

/// More decimals than any float has.
const MAX_DECIMALS: usize = 1100;

/// `%[flags][width][.precision]letter`
struct Field<'f> {
    flags: &'f [u8],
    width: usize,
    precision: Option<usize>,
    letter: u8,
}

impl Machine<'_> {
    pub(super) fn format(&mut self, format: Operand, arguments: &[Operand]) -> Result<Vec<u8>> {
        let format = self.bytes(format)?;
        let (mut rest, mut arguments, mut text) = (&format[..], arguments.iter(), Vec::new());
        loop {
            text.extend(take_while(&mut rest, |byte| byte != b'%'));
            if rest.split_off_first().is_none() {
                break;
            }
            let field = self.field(&mut rest, &mut arguments)?;
            if field.letter == b'%' {
                text.push(b'%');
                continue;
            }
            let is_known = b"gpcfeEsdixXo".contains(&field.letter);
            match arguments.next() {
                Some(&argument) if is_known => self.format_value(&field, argument, &mut text)?,
                Some(_) => self.unknown("a `%` that starts no documented format"),
                None => self.unknown("a format with more fields than arguments"),
            }
        }
        if arguments.next().is_some() {
            self.unknown("a format with fewer fields than arguments");
        }
        self.surcharge(40 + text.len())?;
        Ok(text)
    }

    fn field<'f>(
        &self,
        rest: &mut &'f [u8],
        arguments: &mut Iter<'_, Operand>,
    ) -> Result<Field<'f>> {
        let mut number = |rest: &mut &[u8]| {
            if take_byte(rest, b'*') {
                let given = arguments.next().filter(|argument| argument.ty == Type::INT);
                let size = given.and_then(|&given| usize::try_from(self.word(given)).ok());
                return size.ok_or_else(|| Stop::Lacks("a `*` without an int of 0 or more".into()));
            }
            let digits = take_while(rest, |byte| byte.is_ascii_digit()).iter();
            Ok(digits.fold(0, |size: usize, digit| {
                size.saturating_mul(10)
                    .saturating_add((digit - b'0').into())
            }))
        };
        Ok(Field {
            flags: take_while(rest, |byte| b"-+0".contains(&byte)),
            width: number(rest)?,
            precision: take_byte(rest, b'.').then(|| number(rest)).transpose()?,
            letter: rest.split_off_first().copied().unwrap_or(0),
        })
    }

    fn format_value(&mut self, field: &Field<'_>, value: Operand, text: &mut Vec<u8>) -> Result {
        let (ty, words) = (value.ty, self.words(value).to_vec());
        if ty.element().rows().is_some() {
            return Err(Stop::Lacks("formatting a matrix".into()));
        }
        if ty.is_array {
            self.charge(words.len() / ty.width())?;
            text.push(b'{');
        }
        let is_vector = ty.width() > 1;
        for (number, element) in words.chunks(ty.width()).enumerate() {
            text.extend(if number > 0 { &b", "[..] } else { b"" });
            text.extend(is_vector.then_some(b'{'));
            for (component, &word) in element.iter().enumerate() {
                text.extend((component > 0).then_some(b','));
                let scalar = self.format_scalar(field, ty.item, word);
                self.surcharge(100)?;
                self.memory.allow(
                    field
                        .width
                        .saturating_add(text.len() + scalar.len())
                        .saturating_mul(3),
                )?;
                field.pad(&scalar, ty.item != Item::Text, text);
            }
            text.extend(is_vector.then_some(b'}'));
        }
        text.extend(ty.is_array.then_some(b'}'));
        Ok(())
    }

    fn format_scalar(&mut self, field: &Field<'_>, item: Item, word: Word) -> Vec<u8> {
        let has_plus = field.flags.contains(&b'+');
        if item == Item::Text {
            let (bytes, quote) = (
                self.strings.bytes(word),
                if has_plus { &b"\""[..] } else { b"" },
            );
            let shown = field.precision.unwrap_or(usize::MAX).min(bytes.len());
            return [quote, &bytes[..shown], quote].concat();
        }
        let float = if item == Item::Int {
            word as f64
        } else {
            as_float(word)
        };
        let decimals = field.precision.unwrap_or(6).min(MAX_DECIMALS);
        let unsigned = word as u64 & u64::MAX >> (64 - self.precision.bits());
        let number = match (item, field.letter) {
            _ if !float.is_finite() => float.to_string().to_lowercase(),
            (_, b'f') => format!("{float:.decimals$}"),
            (_, b'e') => scientific(float, decimals, str::to_owned),
            (_, b'E') => scientific(float, decimals, str::to_owned).to_uppercase(),
            (Item::Int, b'x') => format!("0x{unsigned:x}"),
            (Item::Int, b'X') => format!("0x{unsigned:X}"),
            (Item::Int, b'o') => format!("{unsigned:o}"),
            (Item::Int, _) => word.to_string(),
            (_, letter) => {
                if !b"gpcs".contains(&letter) {
                    self.unknown("a float in a field for an int");
                }
                general(float, decimals.max(1))
            }
        };
        let sign = if has_plus && !number.starts_with('-') {
            "+"
        } else {
            ""
        };
        format!("{sign}{number}").into_bytes()
    }
}

impl Field<'_> {
    fn pad(&self, mut value: &[u8], is_number: bool, text: &mut Vec<u8>) {
        let padding = |byte| std::iter::repeat_n(byte, self.width.saturating_sub(value.len()));
        let (spaces, zeros) = (padding(b' '), padding(b'0'));
        if self.flags.contains(&b'-') {
            text.extend(value.iter().copied().chain(spaces));
        } else if self.flags.contains(&b'0') && is_number {
            text.extend(take_while(&mut value, |byte| b"+-".contains(&byte)));
            text.extend(zeros.chain(value.iter().copied()));
        } else {
            text.extend(spaces.chain(value.iter().copied()));
        }
    }
}

/// C's `%g`.
fn general(value: f64, digits: usize) -> String {
    let trim = |number: &str| match number.contains('.') {
        true => number
            .trim_end_matches('0')
            .trim_end_matches('.')
            .to_owned(),
        false => number.to_owned(),
    };
    match split_exponent(value, digits - 1).1 {
        exponent if (-4..digits as i32).contains(&exponent) => {
            let decimals = (digits as i32 - 1 - exponent) as usize;
            trim(&format!("{value:.decimals$}"))
        }
        _ => scientific(value, digits - 1, trim),
    }
}

/// C's `%e`, with `tidy` applied to the mantissa.
fn scientific(value: f64, decimals: usize, tidy: impl Fn(&str) -> String) -> String {
    let (mantissa, exponent) = split_exponent(value, decimals);
    format!("{}e{exponent:+03}", tidy(&mantissa))
}

fn split_exponent(value: f64, decimals: usize) -> (String, i32) {
    let text = format!("{value:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
    (mantissa.to_owned(), exponent.parse().unwrap_or(0))
}

fn take_while<'f>(rest: &mut &'f [u8], is_wanted: impl Fn(u8) -> bool) -> &'f [u8] {
    let taken;
    (taken, *rest) = rest.split_at(rest.iter().take_while(|&&byte| is_wanted(byte)).count());
    taken
}

fn take_byte(rest: &mut &[u8], byte: u8) -> bool {
    rest.first() == Some(&byte) && rest.split_off_first().is_some()
}
