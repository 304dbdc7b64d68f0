//! Reads the attributes of one class.

use std::mem::take;

use rayon::prelude::*;

use super::block;
use crate::geo::error::{Result, quote};
use crate::geo::json::{Node, Scalar};
use crate::geo::limits::Budget;
use crate::geo::{Attributes, TypeInfo, Values};

/// Reads `entries`, each with a value for `elements` elements.
pub fn read<'a>(
    entries: impl IntoIterator<Item = &'a Node<'a>>,
    elements: usize,
    budget: &Budget,
) -> Result<Attributes> {
    let entries: Vec<_> = entries.into_iter().collect();
    let attribute = |entry: &Node| {
        let (header, body) = entry.header_and_body()?;
        let name = budget.string(&header.field("name")?.text()?, header.offset)?;
        let reader = Reader {
            body,
            elements,
            budget,
        };
        match reader.values(&header.field("type")?.text()?) {
            Ok(values) => Ok((name, values)),
            Err(error) => Err(error.about(&format!("attribute {}", quote(&name)))),
        }
    };
    // Collected first, so that the error reported is the first in the file.
    let attributes: Vec<_> = entries.into_par_iter().map(attribute).collect();
    attributes.into_iter().collect()
}

/// The name and the type info of an attribute that has one.
pub fn type_info(entry: &Node) -> Option<(String, TypeInfo)> {
    let (header, _) = entry.header_and_body().ok()?;
    let info = header
        .get("options")?
        .get("type")?
        .get("value")?
        .text()
        .ok()?;
    let name = header.get("name")?.text().ok()?;
    Some((name.into_owned(), TypeInfo::from_file_name(&info)?))
}

/// The body of the attribute called `name`.
pub fn find<'a>(entries: &'a [Node<'a>], name: &str) -> Option<&'a Node<'a>> {
    let entry = entries.iter().find(|entry| is_named(entry, name))?;
    Some(entry.header_and_body().ok()?.1)
}

pub fn is_named(entry: &Node, name: &str) -> bool {
    let header = entry.header_and_body().map(|(header, _)| header);
    let found = header.and_then(|header| header.field("name")?.text());
    found.is_ok_and(|found| found == name)
}

struct Reader<'a> {
    body: &'a Node<'a>,
    elements: usize,
    budget: &'a Budget,
}

impl Reader<'_> {
    fn values(&self, kind: &str) -> Result<Values> {
        match kind {
            "numeric" => self.numeric(),
            "string" => self.strings(),
            "arraydata" => self.numeric_arrays(),
            "stringarray" => self.string_arrays(),
            _ => Ok(Values::Skipped),
        }
    }

    fn numeric(&self) -> Result<Values> {
        let block = self.body.field("values")?;
        let storage = self.body.field("storage")?.text()?;
        if !storage.starts_with("fpreal") {
            let (width, data) = block::read(block, self.elements, self.budget)?;
            return Ok(Values::Int { width, data });
        }
        let (width, mut data) = block::read(block, self.elements, self.budget)?;
        if !block.get("rawpagedata").is_some_and(Node::is_packed) {
            round_to_storage(&mut data, &storage);
        }
        Ok(Values::Float { width, data })
    }

    fn numeric_arrays(&self) -> Result<Values> {
        let storage = self.body.field("storage")?.text()?;
        if !storage.starts_with("fpreal") {
            return Ok(Values::IntArrays(self.arrays("values")?));
        }
        let width = self.body.field("size")?.count()?;
        let mut data = self.arrays("values")?;
        for array in &mut data {
            if width == 0 || array.len() % width != 0 {
                let cause = format!("an array is not made of tuples of {width}");
                return Err(self.body.error(cause));
            }
            round_to_storage(array, &storage);
        }
        Ok(Values::FloatArrays { width, data })
    }

    fn strings(&self) -> Result<Values> {
        let block = self.body.field("indices")?;
        let (1, mut indices) = block::read(block, self.elements, self.budget)? else {
            return Ok(Values::Skipped);
        };
        let mut table = self.table()?;
        let empty = self.resolve(&mut indices, table.len())?;
        if empty {
            table.push(String::new());
        }
        Ok(Values::Text { table, indices })
    }

    fn string_arrays(&self) -> Result<Values> {
        let table = self.table()?;
        let strings = |mut indices: Vec<u32>| {
            self.resolve(&mut indices, table.len())?;
            let texts = indices.iter().map(|&index| table.get(index as usize));
            texts
                .map(|text| {
                    self.budget
                        .string(text.map_or("", |text| text), self.body.offset)
                })
                .collect()
        };
        let arrays = self.arrays("indices")?.into_iter().map(strings);
        Ok(Values::TextArrays(arrays.collect::<Result<_>>()?))
    }

    fn table(&self) -> Result<Vec<String>> {
        let strings = self.body.field("strings")?.items()?.iter();
        strings
            .map(|string| self.budget.string(&string.text()?, string.offset))
            .collect()
    }

    /// Checks indices into a table of `strings`, and points those that mean no string just past
    /// its end. Says whether there were any.
    fn resolve(&self, indices: &mut [u32], strings: usize) -> Result<bool> {
        let mut any_empty = false;
        for index in indices {
            if *index == u32::MAX {
                *index = strings as u32;
                any_empty = true;
            } else if *index as usize >= strings {
                let cause = format!("an index is outside the table of {strings} strings");
                return Err(self.body.error(cause));
            }
        }
        Ok(any_empty)
    }

    fn arrays<T: Scalar>(&self, key: &str) -> Result<Vec<Vec<T>>> {
        let node = self.body.field(key)?;
        let arrays = node.items()?;
        if arrays.len() != self.elements {
            return Err(node.error(format!(
                "expected {} arrays, found {}",
                self.elements,
                arrays.len()
            )));
        }
        arrays.iter().map(Node::to_vec).collect()
    }
}

/// Text files give decimals that are only near the stored floats.
fn round_to_storage(data: &mut [f64], storage: &str) {
    if storage != "fpreal64" {
        for value in data {
            *value = f64::from(*value as f32);
        }
    }
}

/// Keeps the elements that `order` lists, in that order.
pub fn reorder(values: &mut Values, order: &[u32]) {
    fn gather<T: Default>(data: &mut Vec<T>, width: usize, order: &[u32]) {
        let starts = order.iter().map(|&element| element as usize * width);
        let places = starts.flat_map(|start| start..start + width);
        *data = places.map(|place| take(&mut data[place])).collect();
    }
    match values {
        Values::Int { width, data } => gather(data, *width, order),
        Values::Float { width, data } => gather(data, *width, order),
        Values::Text { indices, .. } => gather(indices, 1, order),
        Values::IntArrays(data) => gather(data, 1, order),
        Values::FloatArrays { data, .. } => gather(data, 1, order),
        Values::TextArrays(data) => gather(data, 1, order),
        Values::Skipped => {}
    }
}
