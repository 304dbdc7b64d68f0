//! From text to tokens.

use logos::Logos;

use super::rewriting;
use super::token::{Kind, Token};
use crate::vex::limits::{MAX_SOURCE_BYTES, MAX_TOKENS};
use crate::vex::report::{CompileError, Notes, Result, Span};

pub(super) fn lex<'s>(source: &'s str, notes: &mut Notes) -> Result<Vec<Token<'s>>> {
    if source.len() > MAX_SOURCE_BYTES {
        let limit = MAX_SOURCE_BYTES >> 20;
        return Err(Span::default().unsupported(format!(
            "the wrangle is larger than the limit of {limit} MiB"
        )));
    }
    let mut tokens = Vec::new();
    let mut starts_line = true;
    for (kind, range) in Kind::lexer(source).spanned() {
        let kind = kind.map_err(|()| unreadable(source, range.start))?;
        let token = Token {
            kind,
            text: &source[range.clone()],
            span: Span::new(range),
            starts_line,
            expandable: true,
            is_from_macro: false,
        };
        match kind {
            Kind::Newline => starts_line = true,
            Kind::Comment => rewriting::check_comment(&token, notes),
            _ if tokens.len() == MAX_TOKENS => {
                let message = format!("the wrangle passes the limit of {MAX_TOKENS} tokens");
                return Err(token.span.unsupported(message));
            }
            _ => {
                if matches!(kind, Kind::Text | Kind::RawText) {
                    rewriting::check_string(&token, notes)?;
                }
                tokens.push(token);
                starts_line = false;
            }
        }
    }
    Ok(tokens)
}

fn unreadable(source: &str, start: usize) -> CompileError {
    let rest = &source[start..];
    let character = rest.chars().next().unwrap_or_default();
    let span = Span::new(start..start + character.len_utf8());
    match character {
        '$' | '`' => rewriting::refusal(rest, start),
        '"' | '\'' | 'R' => span.rejected("this string is never closed"),
        '/' => span.rejected("this comment is never closed"),
        _ if character.is_ascii() => span.rejected(format!("unexpected character `{character}`")),
        _ => span
            .rejected(format!(
                "unexpected character U+{:04X}",
                u32::from(character)
            ))
            .with_help("code is ASCII: retype curly quotes and special spaces"),
    }
}
