//! Values as VEX source. Every piece of the artist's text passes through here.

use std::fmt::Write;

use crate::model::AttributeValues;

/// No limit on a literal's size is documented, so none is longer than this.
const MAX_LITERAL_VALUES: usize = 512;
const LINE_WIDTH: usize = 100;

/// A float that VEX cannot take for an int.
pub(super) fn float(value: f32) -> String {
    let digits = value.to_string();
    if digits.contains('.') {
        digits
    } else {
        digits + ".0"
    }
}

pub(super) fn floats(values: &[f32]) -> String {
    values
        .iter()
        .copied()
        .map(float)
        .collect::<Vec<_>>()
        .join(", ")
}

pub(super) fn tuple(values: &[f32]) -> String {
    format!("{{{}}}", floats(values))
}

pub(super) fn flags(values: &[bool]) -> String {
    values
        .iter()
        .map(|&value| if value { "1" } else { "0" })
        .collect::<Vec<_>>()
        .join(", ")
}

/// The default of an attribute of this type.
pub(super) fn zero(values: &AttributeValues) -> &'static str {
    match values {
        AttributeValues::Int(_) => "0",
        AttributeValues::Float(_) => "0.0",
        AttributeValues::Vector(_) => "no_vector",
        AttributeValues::Text(_) => "\"\"",
    }
}

/// An expression for `text` that neither Houdini's expansion of the snippet nor its compiler can
/// take for code. It is a plain literal where that is safe.
pub(super) fn text(text: &str) -> String {
    let (mut parts, mut plain) = (Vec::new(), String::new());
    for character in text.chars() {
        // Houdini's search for channels and bindings need not know a comment or a quote in a string.
        let starts_comment = plain.ends_with('/') && matches!(character, '/' | '*');
        if (' '..='~').contains(&character) && !"\"'$`\\@".contains(character) && !starts_comment {
            plain.push(character);
            continue;
        }
        if !plain.is_empty() {
            parts.push(format!("\"{}\"", std::mem::take(&mut plain)));
        }
        parts.push(format!("chr({})", character as u32));
    }
    if parts.is_empty() {
        return format!("\"{plain}\"");
    }
    if !plain.is_empty() || parts.len() == 1 {
        parts.push(format!("\"{plain}\""));
    }
    format!("concat({})", parts.join(", "))
}

/// Declares an integer array.
pub(super) fn int_array(name: &str, values: impl IntoIterator<Item = impl Into<i64>>) -> String {
    // The lowest int has no literal, as its digits alone would not fit.
    let (constants, computed) = split(
        values.into_iter().map(|value| match value.into() {
            value if value == i64::from(i32::MIN) => Err("-2147483647 - 1".to_owned()),
            value => Ok(value.to_string()),
        }),
        "0",
    );
    array("int", name, &constants) + &assignments(name, &computed)
}

/// Declares a string array.
pub(super) fn text_array(name: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let (constants, computed) = split(
        texts.into_iter().map(|item| match text(item.as_ref()) {
            literal if literal.starts_with('"') => Ok(literal),
            expression => Err(expression),
        }),
        "\"\"",
    );
    array("string", name, &constants) + &assignments(name, &computed)
}

/// Declares an array of `constants`.
pub(super) fn array(element: &str, name: &str, constants: &[String]) -> String {
    if constants.len() > 32
        && constants.iter().all(|value| *value == constants[0])
        && element == "int"
    {
        let (count, value) = (constants.len(), &constants[0]);
        return format!(
            "int {name}[] = {{}};\nfor (int at = 0; at < {count}; at++) push({name}, {value});"
        );
    }
    let per_value = constants
        .first()
        .filter(|first| first.starts_with('{'))
        .map_or(1, |_| 4);
    let mut chunks = constants.chunks(MAX_LITERAL_VALUES / per_value);
    let mut code = declaration(element, name, chunks.next().unwrap_or_default());
    for (index, chunk) in chunks.enumerate() {
        let part = format!("part{}_{name}", index + 2);
        write!(
            code,
            "\n{}\nappend({name}, {part});",
            declaration(element, &part, chunk)
        )
        .expect("a string takes any text");
    }
    code
}

/// Braces take constants only, so a value that needs an expression is assigned afterwards.
fn split(
    values: impl Iterator<Item = Result<String, String>>,
    placeholder: &str,
) -> (Vec<String>, Vec<(usize, String)>) {
    let mut computed = Vec::new();
    let constants = values.enumerate().map(|(index, value)| {
        value.unwrap_or_else(|expression| {
            computed.push((index, expression));
            placeholder.to_owned()
        })
    });
    (constants.collect(), computed)
}

fn assignments(name: &str, computed: &[(usize, String)]) -> String {
    computed
        .iter()
        .map(|(index, value)| format!("\n{name}[{index}] = {value};"))
        .collect()
}

fn declaration(element: &str, name: &str, constants: &[String]) -> String {
    let line = format!("{element} {name}[] = {{{}}};", constants.join(", "));
    if line.len() <= LINE_WIDTH {
        return line;
    }
    let separator = if element == "int" { "," } else { ", " };
    let (mut code, mut column) = (format!("{element} {name}[] = {{"), LINE_WIDTH);
    for (index, value) in constants.iter().enumerate() {
        if index > 0 {
            code += separator;
        }
        if column + value.len() >= LINE_WIDTH {
            code.truncate(code.trim_end().len());
            code += "\n    ";
            column = 4;
        }
        code += value;
        column += value.len() + separator.len();
    }
    code + "\n};"
}
