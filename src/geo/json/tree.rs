//! A parsed document, which borrows its strings and packed numbers from the file.

use std::borrow::Cow;

use super::numbers::{Numbers, Scalar};
use crate::geo::error::{ParseError, Result};
use crate::geo::limits::{MAX_DEPTH, MAX_JSON_VALUES};

/// A value and where it starts.
pub struct Node<'a> {
    pub offset: usize,
    pub(super) value: Value<'a>,
}

pub(super) enum Value<'a> {
    Null,
    /// Booleans too, as 0 and 1.
    Int(i64),
    Float(f64),
    Text(Cow<'a, [u8]>),
    /// An object too, as alternating keys and values, which is how most records come anyway.
    List(Vec<Node<'a>>),
    Numbers(Numbers<'a>),
    /// Lists of this many numbers, joined.
    Rows(u32, Numbers<'a>),
}

impl Value<'_> {
    /// Appends this to `numbers` if it is a number, and says whether it was.
    pub fn append_to(&self, numbers: &mut Numbers) -> bool {
        match *self {
            Self::Int(int) => numbers.push_int(int),
            Self::Float(float) => numbers.push_float(float),
            _ => return false,
        }
        true
    }
}

impl<'a> Node<'a> {
    pub fn error(&self, cause: impl Into<String>) -> ParseError {
        ParseError::at(self.offset, cause)
    }

    /// The value of `key`, if this is a record that has it.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let pairs = self.items().ok()?.as_chunks().0;
        let [_, value] = pairs.iter().find(
            |[name, _]| matches!(&name.value, Value::Text(name) if **name == *key.as_bytes()),
        )?;
        Some(value)
    }

    /// The value of `key`, which this record must have.
    pub fn field(&self, key: &str) -> Result<&Self> {
        self.get(key)
            .ok_or_else(|| self.error(format!("`{key}` is missing")))
    }

    pub fn items(&self) -> Result<&[Self]> {
        match &self.value {
            Value::List(items) => Ok(items),
            Value::Numbers(numbers) if numbers.len() == 0 => Ok(&[]),
            Value::Numbers(_) | Value::Rows(..) => Err(self.error("unexpected list of numbers")),
            _ => Err(self.error("expected a list")),
        }
    }

    /// The header and body of an attribute or a primitive.
    pub fn header_and_body(&self) -> Result<(&Self, &Self)> {
        match self.items()? {
            [header, body, ..] => Ok((header, body)),
            _ => Err(self.error("expected a header and a body")),
        }
    }

    pub fn text(&self) -> Result<Cow<'_, str>> {
        match &self.value {
            Value::Text(bytes) => Ok(String::from_utf8_lossy(bytes)),
            _ => Err(self.error("expected a string")),
        }
    }

    pub fn count(&self) -> Result<usize> {
        match self.value {
            Value::Int(count) if count >= 0 => Ok(count as usize),
            Value::Float(count) if count >= 0.0 && count.fract() == 0.0 => Ok(count as usize),
            _ => Err(self.error("expected a whole number, zero or more")),
        }
    }

    /// This list of numbers, however it was stored.
    pub fn numbers(&self) -> Result<Cow<'_, Numbers<'a>>> {
        if let Value::Numbers(numbers) = &self.value {
            return Ok(Cow::Borrowed(numbers));
        }
        let mut numbers = Numbers::default();
        for item in self.items()? {
            if !item.value.append_to(&mut numbers) {
                return Err(item.error("expected a number"));
            }
        }
        Ok(Cow::Owned(numbers))
    }

    /// Whether this is a list of numbers in binary, and so exact.
    pub fn is_packed(&self) -> bool {
        matches!(self.value, Value::Numbers(Numbers::Packed { .. }))
    }

    pub fn to_vec<T: Scalar>(&self) -> Result<Vec<T>> {
        let numbers = self.numbers()?;
        let mut vector = Vec::new();
        numbers.append_to(&mut vector, 0..numbers.len());
        Ok(vector)
    }

    /// This list of lists, each of `width` numbers, joined.
    pub fn rows(&self, width: usize) -> Result<Cow<'_, Numbers<'a>>> {
        let wrong_width = |node: &Self| node.error(format!("expected tuples of {width} numbers"));
        match &self.value {
            Value::Rows(found, rows) if *found as usize == width => Ok(Cow::Borrowed(rows)),
            Value::Rows(..) => Err(wrong_width(self)),
            _ => {
                let mut rows = Numbers::default();
                for row in self.items()? {
                    let numbers = row.numbers()?;
                    if numbers.len() != width {
                        return Err(wrong_width(row));
                    }
                    rows.join(&numbers);
                }
                Ok(Cow::Owned(rows))
            }
        }
    }

    /// Appends this number, or the numbers in this list at any depth.
    pub fn flatten_into(&self, out: &mut Vec<i64>) -> Result<()> {
        match &self.value {
            Value::Numbers(numbers) | Value::Rows(_, numbers) => {
                numbers.append_to(out, 0..numbers.len());
            }
            Value::List(items) => items.iter().try_for_each(|item| item.flatten_into(out))?,
            _ => out.push(self.count()? as i64),
        }
        Ok(())
    }
}

/// Holds a parser to the limits on nesting and on the number of values.
#[derive(Default)]
pub(super) struct Census {
    values: usize,
}

impl Census {
    /// Counts a value that starts at `offset`, inside `depth` lists.
    pub fn admit(&mut self, offset: usize, depth: usize) -> Result<()> {
        self.values += 1;
        let cause = if depth > MAX_DEPTH {
            format!("lists are nested past the limit of {MAX_DEPTH} deep")
        } else if self.values > MAX_JSON_VALUES {
            format!("the file is past the limit of {MAX_JSON_VALUES} JSON values")
        } else {
            return Ok(());
        };
        Err(ParseError::at(offset, cause))
    }
}
