//! Parses text JSON. Unlike a general parser it keeps offsets, makes no node for each number, and
//! accepts `nan` and `inf`.

use std::borrow::Cow;

use super::numbers::Numbers;
use super::tree::{Census, Node, Value};
use crate::geo::error::{ParseError, Result, quote};

/// The value that `bytes` hold.
pub fn parse(bytes: &[u8]) -> Result<Node<'_>> {
    let mut parser = Parser {
        bytes,
        at: 0,
        census: Census::default(),
    };
    let root = parser.node(0, false)?;
    match parser.peek() {
        None => Ok(root),
        Some(_) => Err(ParseError::at(parser.at, "text follows the geometry")),
    }
}

struct Parser<'a> {
    bytes: &'a [u8],
    at: usize,
    census: Census,
}

impl<'a> Parser<'a> {
    fn node(&mut self, depth: usize, is_tuples: bool) -> Result<Node<'a>> {
        let first = self.peek();
        let offset = self.at;
        self.census.admit(offset, depth)?;
        let value = match first {
            Some(b'[') => match self.flat_list(is_tuples) {
                Some(flat) => flat,
                None => {
                    self.at = offset;
                    self.list(b']', depth)?
                }
            },
            Some(b'{') => self.list(b'}', depth)?,
            Some(b'"') => Value::Text(self.string()?),
            _ => self.scalar().ok_or_else(|| self.expected("a value"))?,
        };
        Ok(Node { offset, value })
    }

    fn list(&mut self, end: u8, depth: usize) -> Result<Value<'a>> {
        self.at += 1;
        let mut items: Vec<Node> = Vec::new();
        while !self.eat(end) {
            let after_key = end == b'}' && items.len() % 2 == 1;
            let separator = if after_key { b':' } else { b',' };
            if !items.is_empty() && !self.eat(separator) {
                return Err(self.expected(&format!("`{}` or `{}`", separator as char, end as char)));
            }
            let before = items.last().map(|item| &item.value);
            let is_tuples = matches!(before, Some(Value::Text(key)) if **key == *b"tuples");
            items.push(self.node(depth + 1, is_tuples)?);
        }
        Ok(Value::List(items))
    }

    /// A list of numbers, or of equally long tuples. `None` leaves any other list, and any fault,
    /// to the general path.
    fn flat_list(&mut self, is_tuples: bool) -> Option<Value<'a>> {
        let mut numbers = Numbers::default();
        if !is_tuples {
            self.numbers(&mut numbers)?;
            return Some(Value::Numbers(numbers));
        }
        self.at += 1;
        let width = self.numbers(&mut numbers)?;
        while self.eat(b',') {
            (self.numbers(&mut numbers)? == width).then_some(())?;
        }
        self.eat(b']').then_some(Value::Rows(width, numbers))
    }

    /// Appends a list of one number or more, and returns how many.
    fn numbers(&mut self, numbers: &mut Numbers) -> Option<u32> {
        self.eat(b'[').then_some(())?;
        let mut count = 0;
        loop {
            self.scalar()?.append_to(numbers).then_some(())?;
            count += 1;
            if !self.eat(b',') {
                return self.eat(b']').then_some(count);
            }
        }
    }

    fn scalar(&mut self) -> Option<Value<'a>> {
        self.peek()?;
        let word = self.word();
        let value = match word {
            "true" => Value::Int(1),
            "false" => Value::Int(0),
            "null" => Value::Null,
            "-0" => Value::Float(-0.0),
            _ => match word.parse() {
                Ok(int) => Value::Int(int),
                Err(_) => Value::Float(word.parse().ok()?),
            },
        };
        self.at += word.len();
        Some(value)
    }

    /// The number or keyword that starts here.
    fn word(&self) -> &'a str {
        let rest = &self.bytes[self.at..];
        let in_word =
            |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.');
        let length = rest.iter().position(|byte| !in_word(byte));
        str::from_utf8(&rest[..length.unwrap_or(rest.len())]).unwrap_or_default()
    }

    fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        let start = self.at;
        let mut escaped = false;
        self.at += 1;
        loop {
            match self.bytes.get(self.at) {
                None => return Err(ParseError::cut_short(start, "a string")),
                Some(b'"') => break,
                Some(b'\\') => {
                    escaped = true;
                    self.at += 2;
                }
                Some(_) => self.at += 1,
            }
        }
        self.at += 1;
        if !escaped {
            return Ok(self.bytes[start + 1..self.at - 1].into());
        }
        let mut literal = serde_json::Deserializer::from_slice(&self.bytes[start..self.at]);
        serde::Deserializer::deserialize_bytes(&mut literal, Unescaped)
            .map(Cow::Owned)
            .map_err(|_| ParseError::at(start, "a string has an invalid escape"))
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    /// Skips white space and returns the byte after it.
    fn peek(&mut self) -> Option<u8> {
        while self.bytes.get(self.at)?.is_ascii_whitespace() {
            self.at += 1;
        }
        Some(self.bytes[self.at])
    }

    fn expected(&self, what: &str) -> ParseError {
        let found = match self.word() {
            word if self.at + word.len() == self.bytes.len() => {
                return ParseError::cut_short(self.bytes.len(), "a list");
            }
            "" => quote(&self.bytes[self.at].escape_ascii().to_string()),
            word => quote(word),
        };
        ParseError::at(self.at, format!("expected {what}, found {found}"))
    }
}

/// Takes a string as bytes, since a path or a login name in an old file need not be UTF-8.
struct Unescaped;

impl serde::de::Visitor<'_> for Unescaped {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> std::result::Result<Vec<u8>, E> {
        Ok(bytes.to_vec())
    }
}
