//! Parses binary JSON.

use rustc_hash::FxHashMap;

use super::numbers::{Numbers, Scalar};
use super::tag;
use super::tree::{Census, Node, Value};
use crate::geo::error::{ParseError, Result};

/// The first value in `bytes`, which start with the magic.
pub fn parse(bytes: &[u8]) -> Result<Node<'_>> {
    let mut parser = Parser {
        bytes,
        at: 0,
        big_endian: bytes.starts_with(tag::BIG_ENDIAN_MAGIC),
        tokens: FxHashMap::default(),
        census: Census::default(),
    };
    if parser.take(tag::MAGIC.len())? != tag::MAGIC && !parser.big_endian {
        return Err(ParseError::at(0, "the magic number of .bgeo is corrupt"));
    }
    let tag = parser.next_tag()?;
    parser.node(tag, 0)
}

struct Parser<'a> {
    bytes: &'a [u8],
    at: usize,
    big_endian: bool,
    tokens: FxHashMap<usize, &'a [u8]>,
    census: Census,
}

impl<'a> Parser<'a> {
    /// The value that the `tag` just read begins.
    fn node(&mut self, tag: u8, depth: usize) -> Result<Node<'a>> {
        let offset = self.at - 1;
        self.census.admit(offset, depth)?;
        let value = match tag {
            b'[' => self.list(b']', depth)?,
            b'{' => self.list(b'}', depth)?,
            tag::NULL => Value::Null,
            tag::FALSE => Value::Int(0),
            tag::TRUE => Value::Int(1),
            tag::BOOL => Value::Int((self.byte()? != 0).into()),
            tag::STRING => Value::Text(self.string()?.into()),
            tag::USE_TOKEN => {
                let id = self.length()?;
                let undefined = || ParseError::at(offset, format!("string {id} was never defined"));
                Value::Text((*self.tokens.get(&id).ok_or_else(undefined)?).into())
            }
            tag::UNIFORM => self.uniform(depth)?,
            _ => match self.packed(tag, 1, offset)? {
                number if number.holds_floats() => Value::Float(first(&number)),
                number => Value::Int(first(&number)),
            },
        };
        Ok(Node { offset, value })
    }

    fn list(&mut self, end: u8, depth: usize) -> Result<Value<'a>> {
        let mut items = Vec::new();
        loop {
            match self.next_tag()? {
                tag if tag == end => return Ok(Value::List(items)),
                tag => items.push(self.node(tag, depth + 1)?),
            }
        }
    }

    fn uniform(&mut self, depth: usize) -> Result<Value<'a>> {
        let offset = self.at;
        let tag = self.byte()?;
        let length = self.length()?;
        if matches!(tag, tag::STRING | tag::USE_TOKEN) {
            let strings = (0..length).map(|_| self.node(tag, depth + 1));
            return Ok(Value::List(strings.collect::<Result<_>>()?));
        }
        Ok(Value::Numbers(self.packed(tag, length, offset)?))
    }

    /// `length` numbers of the type that the `tag` at `offset` names.
    fn packed(&mut self, tag: u8, length: usize, offset: usize) -> Result<Numbers<'a>> {
        let size = match tag {
            tag::BOOL => length.div_ceil(32) * 4,
            tag::I8 | tag::U8 => length,
            tag::I16 | tag::U16 | tag::F16 => length.saturating_mul(2),
            tag::I32 | tag::F32 => length.saturating_mul(4),
            tag::I64 | tag::F64 => length.saturating_mul(8),
            _ => {
                let cause = format!("byte {tag:#04x} starts no value, so the file is corrupt");
                return Err(ParseError::at(offset, cause));
            }
        };
        Ok(Numbers::Packed {
            tag,
            big_endian: self.big_endian,
            length,
            bytes: self.take(size)?,
        })
    }

    /// The next tag that starts a value or ends a list.
    fn next_tag(&mut self) -> Result<u8> {
        loop {
            match self.byte()? {
                tag::DEFINE_TOKEN => {
                    let (id, text) = (self.length()?, self.string()?);
                    self.census.admit(self.at, 0)?;
                    self.tokens.insert(id, text);
                }
                tag::FORGET_TOKEN => {
                    let id = self.length()?;
                    self.tokens.remove(&id);
                }
                b',' | b':' => {}
                tag => return Ok(tag),
            }
        }
    }

    fn string(&mut self) -> Result<&'a [u8]> {
        let length = self.length()?;
        self.take(length)
    }

    /// A length, a count or a string's id.
    fn length(&mut self) -> Result<usize> {
        let size = match self.byte()? {
            small @ ..=0xf0 => return Ok(small.into()),
            prefix @ (0xf2 | 0xf4 | 0xf8) => usize::from(prefix & 0xf),
            other => {
                let cause = format!("byte {other:#04x} starts no length, so the file is corrupt");
                return Err(ParseError::at(self.at - 1, cause));
            }
        };
        let digits = self.take(size)?.iter();
        let append = |length: u64, &digit: &u8| length << 8 | u64::from(digit);
        let length = if self.big_endian {
            digits.fold(0, append)
        } else {
            digits.rfold(0, append)
        };
        Ok(length.try_into().unwrap_or(usize::MAX))
    }

    fn byte(&mut self) -> Result<u8> {
        Ok(self.take(1)?[0])
    }

    fn take(&mut self, size: usize) -> Result<&'a [u8]> {
        let rest = &self.bytes[self.at..];
        let taken = rest.get(..size).ok_or_else(|| match size {
            1 => ParseError::cut_short(self.at, "a list"),
            _ => ParseError::cut_short(self.at, &format!("a value of {size} bytes")),
        })?;
        self.at += size;
        Ok(taken)
    }
}

fn first<T: Scalar>(numbers: &Numbers) -> T {
    let mut one = Vec::with_capacity(1);
    numbers.append_to(&mut one, 0..1);
    one[0]
}
