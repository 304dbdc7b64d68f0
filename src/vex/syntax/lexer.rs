//! From text to tokens.

use logos::Logos;

use super::rewriting;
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

pub(super) fn lines<'t, 's>(tokens: &'t [Token<'s>]) -> impl Iterator<Item = &'t [Token<'s>]> {
    tokens.chunk_by(|_, next| !next.starts_line)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'s> {
    pub kind: Kind,
    pub text: &'s str,
    /// For a token from the body of a macro, where the macro was used.
    pub span: Span,
    pub starts_line: bool,
    /// False for a macro's name inside its own expansion.
    pub expandable: bool,
    pub is_from_macro: bool,
}

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\x0b\x0c]+")]
#[logos(skip r"\\[ \t]*(\r\n?|\n)")]
pub(super) enum Kind {
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*")]
    Name,
    #[regex(r"([fisduvp234](\[\])?)?@[A-Za-z_][A-Za-z0-9_]*")]
    Binding,
    #[regex(r"([0-9][0-9_]*(\.[0-9_]*)?|\.[0-9][0-9_]*)([eE][+-]?[0-9]+)?[A-Za-z0-9_]*")]
    Number,
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*""#)]
    #[regex(r#"'([^'\\\r\n]|\\[^\r\n])*'"#)]
    Text,
    #[regex(r#"r"[^"\r\n]*""#)]
    #[regex(r#"r'[^'\r\n]*'"#)]
    #[regex(r#"R"[A-Za-z0-9_]*\("#, close_raw_string)]
    RawText,
    #[regex(r"[-+*/%&|^~!=<>]=?|\+\+|--|&&|\|\||<<=?|>>=?|->|##?|[(){}\[\],;:?.]")]
    Symbol,
    #[regex(r"//[^\r\n]*", allow_greedy = true)]
    #[token("/*", |lexer| skip_past(lexer, "*/"))]
    Comment,
    #[regex(r"[\r\n]")]
    Newline,
    /// Follows the last token.
    End,
}

fn close_raw_string(lexer: &mut logos::Lexer<'_, Kind>) -> bool {
    let opening = lexer.slice();
    skip_past(lexer, &format!("){}\"", &opening[2..opening.len() - 1]))
}

fn skip_past(lexer: &mut logos::Lexer<'_, Kind>, closing: &str) -> bool {
    let found = lexer.remainder().find(closing);
    found.map(|at| lexer.bump(at + closing.len())).is_some()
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
