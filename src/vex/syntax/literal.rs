//! The values of number and string tokens.

use std::num::IntErrorKind;

use super::token::{Kind, Token};
use super::tree::Form;
use crate::vex::report::Result;

pub(super) fn number(token: Token<'_>) -> Result<Form<'_>> {
    let text = token.text.replace('_', "").to_ascii_lowercase();
    let invalid = || match text.trim_end_matches(['d', 'f', 'l', 'u']).parse::<f64>() {
        Ok(_) if text.ends_with(char::is_alphabetic) => token.span.doubts("a suffix on a number"),
        _ => token
            .span
            .rejected(format!("`{}` is not a number", token.text)),
    };
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ if text.contains(['.', 'e']) => {
            return text
                .strip_suffix('f')
                .unwrap_or(&text)
                .parse()
                .map(Form::Float)
                .map_err(|_| invalid());
        }
        _ if text.starts_with('0') => (&text[..], 8),
        _ => (&text[..], 10),
    };
    match u64::from_str_radix(digits, radix) {
        Ok(value) => Ok(Form::Int(value)),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(Form::Int(u64::MAX)),
        Err(_) if radix == 8 && text.contains(['8', '9']) => {
            Err(invalid().with_help("a leading zero makes a number octal"))
        }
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
    let inner = text[1..text.len() - 1].replace("\r\n", "\n");
    let mut characters = inner.chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            value.push(character);
            continue;
        }
        value.push(match characters.next().unwrap_or_default() {
            '\n' => continue,
            'n' => '\n',
            't' => '\t',
            'r' => '\r',
            literal @ ('\\' | '"' | '\'' | '$' | '`') => literal,
            other => return Err(token.span.lacks(format_args!("the escape `\\{other}`"))),
        });
    }
    Ok(value)
}
