//! Values as VEX source. Every piece of the artist's text passes through here.

use std::fmt::Display;

/// A constant, or else an expression for a value that no constant can hold.
pub(super) type Literal = Result<String, String>;

/// A float that VEX cannot take for an int.
pub(super) fn float(value: impl Display) -> String {
    let digits = value.to_string();
    if digits.contains('.') {
        digits
    } else {
        digits + ".0"
    }
}

pub(super) fn floats(values: impl AsRef<[f32]>) -> String {
    values
        .as_ref()
        .iter()
        .copied()
        .map(float)
        .collect::<Vec<_>>()
        .join(", ")
}

pub(super) fn tuple(values: &[f32]) -> String {
    format!("{{{}}}", floats(values))
}

pub(super) fn int(value: i64) -> Literal {
    // The digits of the lowest int would not fit by themselves.
    if value == i64::from(i32::MIN) {
        return Err(format!("{} - 1", value + 1));
    }
    Ok(value.to_string())
}

/// An expression for `text` that neither Houdini's expansion of the snippet nor its compiler can
/// take for code. It is a plain literal where that is safe.
pub(super) fn text(text: &str) -> Literal {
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
        return Ok(format!("\"{plain}\""));
    }
    if !plain.is_empty() || parts.len() == 1 {
        parts.push(format!("\"{plain}\""));
    }
    Err(format!("concat({})", parts.join(", ")))
}
