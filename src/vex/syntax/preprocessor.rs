//! The `#` directives.

use super::macros::Macros;
use super::token::{self, Kind, Token};
use crate::vex::report::{Result, Span};

/// Obeys the directives and expands the macros. The last token is [`Kind::End`].
pub(super) fn preprocess<'s>(tokens: &[Token<'s>]) -> Result<Vec<Token<'s>>> {
    let mut preprocessor = Preprocessor::default();
    let mut output = Vec::with_capacity(tokens.len() + 1);
    let mut pending = Vec::new();
    for line in token::lines(tokens) {
        if line[0].text == "#" {
            output.extend(preprocessor.macros.expand(&pending)?);
            pending.clear();
            preprocessor.directive(line)?;
        } else if preprocessor.is_active() {
            pending.extend_from_slice(line);
        }
    }
    output.extend(preprocessor.macros.expand(&pending)?);
    if let Some(open) = preprocessor.conditions.last() {
        return Err(open.span.rejected("this condition has no `#endif`"));
    }
    let span = tokens.last().map_or_else(Span::default, |last| last.span);
    output.push(Token {
        kind: Kind::End,
        text: "",
        span,
        starts_line: true,
        expandable: false,
        is_from_macro: false,
    });
    Ok(output)
}

#[derive(Default)]
struct Preprocessor<'s> {
    macros: Macros<'s>,
    conditions: Vec<Condition>,
}

struct Condition {
    span: Span,
    is_active: bool,
    /// Whether no later branch can be taken.
    is_settled: bool,
}

impl<'s> Preprocessor<'s> {
    fn is_active(&self) -> bool {
        self.conditions.last().is_none_or(|open| open.is_active)
    }

    fn directive(&mut self, line: &[Token<'s>]) -> Result<()> {
        let [hash, verb, rest @ ..] = line else {
            return Ok(());
        };
        let span = hash.span.to(verb.span);
        match verb.text {
            "if" | "ifdef" | "ifndef" => self.branch(!self.is_active(), verb.text, rest, span)?,
            "elif" | "else" | "endif" => {
                let unopened = || span.rejected(format!("`#{}` has no `#if`", verb.text));
                let closed = self.conditions.pop().ok_or_else(unopened)?;
                if verb.text != "endif" {
                    self.branch(closed.is_settled, verb.text, rest, span)?;
                }
            }
            _ if !self.is_active() => {}
            "define" => self.macros.define(name(rest, span)?, rest)?,
            "undef" => self.macros.remove(name(rest, span)?),
            "error" => return Err(span.rejected("`#error` stops the compilation")),
            other => return Err(span.lacks(format_args!("`#{other}`"))),
        }
        Ok(())
    }

    fn branch(
        &mut self,
        is_settled: bool,
        verb: &str,
        rest: &[Token<'s>],
        span: Span,
    ) -> Result<()> {
        let is_active = !is_settled
            && match verb {
                "else" => true,
                "ifdef" => self.is_defined(name(rest, span)?, span)?,
                "ifndef" => !self.is_defined(name(rest, span)?, span)?,
                _ => self.holds(rest, span)?,
            };
        self.conditions.push(Condition {
            span,
            is_active,
            is_settled: is_settled || is_active,
        });
        Ok(())
    }

    fn is_defined(&self, name: &str, span: Span) -> Result<bool> {
        let may_be_predefined = name == "PI" || name.starts_with("__") || name.starts_with("M_");
        match self.macros.contains(name) {
            false if may_be_predefined => {
                Err(span.lacks(format_args!("asking whether Houdini defines `{name}`")))
            }
            is_defined => Ok(is_defined),
        }
    }

    fn holds(&mut self, condition: &[Token<'s>], span: Span) -> Result<bool> {
        let texts: Vec<_> = condition.iter().map(|token| token.text).collect();
        match texts[..] {
            ["defined", name] | ["defined", "(", name, ")"] => self.is_defined(name, span),
            ["!", "defined", name] | ["!", "defined", "(", name, ")"] => {
                Ok(!self.is_defined(name, span)?)
            }
            _ => match self.macros.expand(condition)?[..] {
                [only] if let Ok(number) = only.text.parse::<u64>() => Ok(number != 0),
                _ => Err(span.lacks("`#if` with more than a number or `defined`")),
            },
        }
    }
}

fn name<'s>(rest: &[Token<'s>], span: Span) -> Result<&'s str> {
    match rest.first() {
        Some(token) if token.kind == Kind::Name => Ok(token.text),
        _ => Err(span.rejected("expected the name of a macro")),
    }
}
