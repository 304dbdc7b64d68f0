//! The artist's own point attributes: a value for each tile, all of one type.

use std::collections::BTreeMap;

use super::draft::check_name;
use super::error::{Checked, Span, problem, quote};
use super::file::{AttrValue, Attrs, Key};
use super::tiles::Entry;
use super::value::At;
use crate::diagnostic::Diagnostic;
use crate::model::{Attribute, AttributeValues, Tile};

const MAX_ATTRIBUTES: usize = 256;
/// The most text in all attributes of all tiles, once `{name}` is filled in.
const MAX_TEXT_BYTES: usize = 16 << 20;

const RESERVED: [&str; 11] = [
    "P",
    "Cd",
    "name",
    "orient",
    "scale",
    "variant",
    "turn",
    "cell",
    "step",
    "transform",
    "rot",
];
/// Floats that would hide a point at 0, each with the value that Houdini takes where it is missing.
const VISIBLE: [(&str, f32); 3] = [("pscale", 1.0), ("Alpha", 1.0), ("width", 0.05)];

type Written = At<AttrValue>;

/// The attributes in order of name. `entries` has one for each tile, or none in a sample.
pub fn read(shared: &Key<Attrs>, entries: &[Entry<'_>], tiles: &[Tile]) -> Checked<Vec<Attribute>> {
    let mut columns: BTreeMap<&At<String>, Vec<Option<&Written>>> = BTreeMap::new();
    let own = (entries.iter().enumerate()).map(|(tile, entry)| (tile..tile + 1, &entry.keys.attrs));
    for (owners, attrs) in [(0..tiles.len(), shared)].into_iter().chain(own) {
        for (name, value) in attrs.as_deref().into_iter().flatten() {
            check_attribute_name(name)?;
            let column = columns
                .entry(name)
                .or_insert_with(|| vec![None; tiles.len()]);
            column[owners.clone()].fill(Some(value));
            if columns.len() > MAX_ATTRIBUTES {
                return Err(past_limit(
                    &format!("{MAX_ATTRIBUTES} attributes"),
                    &name.span,
                ));
            }
        }
    }
    let mut text_bytes = 0;
    let attributes = columns.into_iter().map(|(name, column)| {
        let values = values(name, &column, tiles, &mut text_bytes)?;
        let name = name.value.clone();
        Ok(Attribute { name, values })
    });
    attributes.collect()
}

fn check_attribute_name(name: &At<String>) -> Checked {
    check_name("an attribute", name, &name.span)?;
    let is_valid = !name.starts_with(|first: char| first.is_ascii_digit())
        && (name.chars()).all(|character| character.is_ascii_alphanumeric() || character == '_');
    let help = match name.as_str() {
        _ if !is_valid => "Houdini takes A to Z, a to z, digits and `_`, with no digit first",
        "Cd" => "give each tile a `color` instead",
        "transform" | "rot" => "in Copy to Points it would override `orient`",
        _ if name.starts_with("weight_") => "`weight_` attributes of the input paint weights",
        own if RESERVED.contains(&own) || own.starts_with("wfc_") => "the wrangle writes it itself",
        _ => return Ok(()),
    };
    Err(problem(
        &name.span,
        format!("an attribute cannot be called {}", quote(name)),
        help,
    ))
}

fn values(
    name: &str,
    column: &[Option<&Written>],
    tiles: &[Tile],
    text_bytes: &mut usize,
) -> Checked<AttributeValues> {
    let mut given = column.iter().flatten();
    let first = given
        .next()
        .expect("an attribute is named only with a value");
    if let Some(odd) = given.find(|value| sort(value) != sort(first)) {
        let message = format!(
            "{} is {} here, and {} on another tile",
            quote(name),
            sort(odd),
            sort(first)
        );
        return Err(problem(
            &odd.span,
            message,
            "an attribute has one type on all points",
        ));
    }
    let is_float = |value: &&Written| matches!(value.value, AttrValue::Float(_));
    let visible = VISIBLE.iter().find(|(own, _)| *own == name);
    Ok(match &first.value {
        AttrValue::Vector(_) => {
            AttributeValues::Vector(each(column, [0.0; 3], |_, value| vector(value))?)
        }
        AttrValue::Text(_) => AttributeValues::Text(each(column, String::new(), |tile, value| {
            text(value, &tiles[tile].name, text_bytes)
        })?),
        _ if visible.is_some() || column.iter().flatten().any(is_float) => {
            let unset = visible.map_or(0.0, |&(_, value)| value);
            AttributeValues::Float(each(column, unset, |_, value| {
                float(number(value), &value.span)
            })?)
        }
        _ => AttributeValues::Int(each(column, 0, |_, value| int(number(value), &value.span))?),
    })
}

/// Converts each tile's value. A tile that has none gets `unset`.
fn each<T: Clone>(
    column: &[Option<&Written>],
    unset: T,
    mut convert: impl FnMut(usize, &Written) -> Checked<T>,
) -> Checked<Vec<T>> {
    (column.iter().enumerate())
        .map(|(tile, value)| value.map_or_else(|| Ok(unset.clone()), |value| convert(tile, value)))
        .collect()
}

fn sort(value: &Written) -> &'static str {
    match value.value {
        AttrValue::Vector(_) => "a vector",
        AttrValue::Text(_) => "a string",
        _ => "a number",
    }
}

fn number(value: &Written) -> f64 {
    match value.value {
        AttrValue::Bool(is_on) => is_on.into(),
        AttrValue::Int(number) => number as f64,
        AttrValue::Float(number) => number,
        _ => unreachable!("the column holds only numbers"),
    }
}

/// The lowest `i32` is left out, since VEX cannot write it as a literal.
fn int(number: f64, span: &Span) -> Checked<i32> {
    if number.abs() > i32::MAX.into() {
        return Err(problem(
            span,
            "this does not fit a 32-bit integer",
            "write it as a float or a string",
        ));
    }
    Ok(number as i32)
}

fn float(number: f64, span: &Span) -> Checked<f32> {
    Some(number as f32)
        .filter(|number| number.is_finite())
        .ok_or_else(|| Diagnostic::error("this is not a finite 32-bit float", span.clone()))
}

fn vector(value: &Written) -> Checked<[f32; 3]> {
    let span = &value.span;
    match &value.value {
        AttrValue::Vector(parts) if parts.len() == 3 => Ok([
            float(parts[0], span)?,
            float(parts[1], span)?,
            float(parts[2], span)?,
        ]),
        _ => Err(Diagnostic::error(
            "a vector has three numbers",
            span.clone(),
        )),
    }
}

fn text(value: &Written, tile: &str, text_bytes: &mut usize) -> Checked<String> {
    let AttrValue::Text(text) = &value.value else {
        unreachable!("the column holds only strings");
    };
    if text.contains('\0') {
        return Err(Diagnostic::error(
            "a string cannot hold a NUL character",
            value.span.clone(),
        ));
    }
    *text_bytes += text.len() + text.matches("{name}").count() * tile.len();
    if *text_bytes > MAX_TEXT_BYTES {
        return Err(past_limit(
            &format!("{} MiB of attribute text", MAX_TEXT_BYTES >> 20),
            &value.span,
        ));
    }
    Ok(text.replace("{name}", tile))
}

fn past_limit(limit: &str, span: &Span) -> Diagnostic {
    Diagnostic::error(
        format!("the set passes the limit of {limit} here"),
        span.clone(),
    )
}
