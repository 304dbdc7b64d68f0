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
        let kind = kind.map_err(|()| unreadable(source, range.start, &tokens))?;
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

/// The error for the text at `start`, which follows the tokens `before`.
fn unreadable(source: &str, start: usize, before: &[Token<'_>]) -> CompileError {
    let rest = &source[start..];
    let character = rest.chars().next().unwrap_or_default();
    let span = Span::new(start..start + character.len_utf8());
    let after = &source[span.range().end..];
    let may_be_skipped = before.windows(2).any(|pair| {
        pair[0].text == "#" && (pair[1].text.starts_with("if") || pair[1].text == "pragma")
    });
    let code = u32::from(character);
    match character {
        '$' | '`' => rewriting::refusal(rest, start),
        '@' if after.starts_with(['$', '`']) => rewriting::refusal(after, start + 1),
        '/' => span.rejected("this comment is never closed"),
        _ if may_be_skipped => span.doubts("text that is not VEX, which a directive may skip,"),
        '"' | '\'' if after.contains(character) => span
            .doubts("a string that is not closed on its line")
            .with_help("close it, and write a line break as \\n"),
        '"' | '\'' | 'R' => span.rejected("this string is never closed"),
        '\u{2018}' | '\u{2019}' | '\u{201c}' | '\u{201d}' | '\u{feff}' => span
            .rejected(format!("unexpected character U+{code:04X}"))
            .with_help("code is ASCII: retype curly quotes and special spaces"),
        _ if character.is_ascii_graphic() => span.doubts(format_args!("a stray `{character}`")),
        _ => span.doubts(format_args!("the character U+{code:04X} in code")),
    }
}
