//! From text to a syntax tree.

mod binding;
mod expression;
mod lexer;
mod literal;
mod macros;
mod parser;
mod precedent;
mod preprocessor;
mod rewriting;
mod statement;
mod token;
pub(super) mod tree;

pub(super) use parser::is_reserved_type;

use super::report::{Notes, Result};

pub(super) fn parse<'s>(source: &'s str, notes: &mut Notes) -> Result<Vec<tree::Statement<'s>>> {
    let tokens = lexer::lex(source, notes)?;
    precedent::check_definitions(&tokens, notes);
    let tokens = preprocessor::preprocess(&tokens)?;
    parser::parse(&tokens, notes)
}

/// Whether two sources differ in nothing but comments and spacing.
pub fn tokens_equal(old: &str, new: &str) -> bool {
    match (meaningful_tokens(old), meaningful_tokens(new)) {
        (Some(old), Some(new)) => old == new,
        _ => old == new,
    }
}

/// The tokens, and the spacing that the preprocessor gives a meaning.
fn meaningful_tokens(source: &str) -> Option<Vec<&str>> {
    let tokens = lexer::lex(source, &mut Notes::default()).ok()?;
    let mut texts = Vec::with_capacity(tokens.len());
    for line in token::lines(&tokens) {
        texts.extend(line.iter().map(|token| token.text));
        if line[0].text == "#" {
            let has_parameters = line.get(2..).is_some_and(macros::has_parameters);
            texts.push(if has_parameters { "(\n" } else { "\n" });
        }
    }
    Some(texts)
}
