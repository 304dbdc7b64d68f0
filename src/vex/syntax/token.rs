//! The kinds of token, and the text that each matches.

use logos::Logos;

use crate::vex::report::Span;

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
    /// Houdini expands this to the digits of pi in any scene.
    #[regex(r"\$PI[A-Za-z0-9_]*", |lexer| lexer.slice() == "$PI")]
    Pi,
    #[regex(r"([fisduvp234](\[\])?)?@[A-Za-z_][A-Za-z0-9_]*")]
    Binding,
    #[regex(r"([0-9][0-9_]*(\.[0-9_]*)?|\.[0-9][0-9_]*)([eE][+-]?[0-9]+)?[A-Za-z0-9_]*")]
    Number,
    #[regex(r#""([^"\\\r\n]|\\[^\r]|\\\r\n)*""#)]
    #[regex(r#"'([^'\\\r\n]|\\[^\r]|\\\r\n)*'"#)]
    Text,
    #[regex(r#"r"[^"\r\n]*""#)]
    #[regex(r#"r'[^'\r\n]*'"#)]
    #[regex(r#"R"[!#-'*-\[\]-~]*\("#, close_raw_string)]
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
