//! The values of number, string and binding tokens.

use std::num::IntErrorKind;

use super::token::{Kind, Token};
use super::tree::Form;
use crate::vex::report::Result;
use crate::vex::types::Type;

pub(super) fn number(token: Token<'_>) -> Result<Form<'_>> {
    let text = token.text.replace('_', "").to_ascii_lowercase();
    let invalid = || {
        token
            .span
            .rejected(format!("`{}` is not a number", token.text))
    };
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ if text.contains(['.', 'e']) => {
            if text.ends_with('f') {
                return Err(token.span.lacks("a suffix on a float"));
            }
            return text.parse().map(Form::Float).map_err(|_| invalid());
        }
        _ if text.starts_with('0') => (&text[..], 8),
        _ => (&text[..], 10),
    };
    match u64::from_str_radix(digits, radix) {
        Ok(value) => Ok(Form::Int(value)),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(Form::Int(u64::MAX)),
        Err(_) if radix == 8 => Err(invalid().with_help("a leading zero makes a number octal")),
        Err(_) => Err(invalid()),
    }
}

pub(super) fn string(token: Token<'_>) -> Result<String> {
    let text = token.text;
    if token.kind == Kind::RawText {
        let (start, end) = match text.find('(') {
            Some(bracket) if text.starts_with('R') => (bracket + 1, text.len() - bracket),
            _ => (2, text.len() - 1),
        };
        return Ok(text[start..end].replace("\r\n", "\n"));
    }
    let mut value = String::with_capacity(text.len());
    let mut characters = text[1..text.len() - 1].chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            value.push(character);
            continue;
        }
        value.push(match characters.next().unwrap_or_default() {
            'n' => '\n',
            't' => '\t',
            'r' => '\r',
            literal @ ('\\' | '"' | '\'' | '$' | '`') => literal,
            other => return Err(token.span.lacks(format_args!("the escape `\\{other}`"))),
        });
    }
    Ok(value)
}

pub(super) fn binding(token: Token<'_>) -> Result<Form<'_>> {
    let (prefix, name) = token.text.split_once('@').unwrap_or_default();
    let ty = match prefix.chars().next() {
        None => return Ok(Form::Binding(name, None)),
        Some('i') => Type::INT,
        Some('f') => Type::FLOAT,
        Some('s') => Type::TEXT,
        Some('u') => Type::vector(2),
        Some('v') => Type::vector(3),
        Some('p') => Type::vector(4),
        Some('d') => return Err(token.span.lacks("`dict`")),
        Some(_) => return Err(token.span.lacks("a matrix attribute")),
    };
    let is_array = prefix.ends_with(']');
    Ok(Form::Binding(name, Some(Type { is_array, ..ty })))
}
