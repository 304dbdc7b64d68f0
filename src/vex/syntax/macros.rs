//! `#define` and the expansion of macros, by C's rules.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::token::{Kind, Token};
use crate::vex::limits::{MAX_NESTING, MAX_TOKENS};
use crate::vex::report::{CompileError, Result, Span};

#[derive(Default)]
pub(super) struct Macros<'s> {
    definitions: FxHashMap<&'s str, Rc<Macro<'s>>>,
    /// The macros whose expansions are being read.
    active: FxHashSet<&'s str>,
    depth: usize,
    tokens_copied: usize,
}

struct Macro<'s> {
    /// Each parameter's position, unless the macro takes no brackets.
    parameters: Option<FxHashMap<&'s str, usize>>,
    body: Vec<Token<'s>>,
}

/// What is still to be read, last first.
enum Unread<'s> {
    Token(Token<'s>),
    EndOf(&'s str),
}

impl<'s> Macros<'s> {
    pub fn expand(&mut self, tokens: &[Token<'s>]) -> Result<Vec<Token<'s>>> {
        let mut unread: Vec<_> = tokens.iter().rev().copied().map(Unread::Token).collect();
        let mut output = Vec::with_capacity(tokens.len());
        while let Some(token) = self.next(&mut unread) {
            let definition = match token.kind {
                Kind::Name if token.expandable => self.definitions.get(token.text).cloned(),
                _ => None,
            };
            match definition {
                Some(definition) if definition.parameters.is_none() || opens_call(&unread) => {
                    let expansion = self.substitute(&definition, token, &mut unread)?;
                    self.active.insert(token.text);
                    unread.push(Unread::EndOf(token.text));
                    unread.extend(expansion.into_iter().rev().map(Unread::Token));
                    if self.active.len() > MAX_NESTING {
                        return Err(too_deep(token.span));
                    }
                }
                _ => output.push(token),
            }
        }
        Ok(output)
    }

    /// Records a macro. `definition` starts with its name.
    pub fn define(&mut self, name: &'s str, definition: &[Token<'s>]) -> Result<()> {
        let mut body = &definition[1..];
        let mut parameters = None;
        if has_parameters(definition) {
            let close = body.iter().position(|token| token.text == ")");
            let close =
                close.ok_or_else(|| body[0].span.rejected("this bracket is never closed"))?;
            let mut positions = FxHashMap::default();
            let groups = body[1..close].split(|token| token.text == ",");
            for (position, group) in groups.filter(|_| close > 1).enumerate() {
                match group {
                    [only] if only.kind == Kind::Name && !positions.contains_key(only.text) => {
                        positions.insert(only.text, position);
                    }
                    [.., last] if last.text == "." => {
                        return Err(last.span.lacks("a variadic macro"));
                    }
                    _ => {
                        return Err(body[0]
                            .span
                            .rejected("expected distinct names between commas"));
                    }
                }
            }
            parameters = Some(positions);
            body = &body[close + 1..];
        }
        let body = body.to_vec();
        self.definitions
            .insert(name, Rc::new(Macro { parameters, body }));
        Ok(())
    }

    pub fn remove(&mut self, name: &str) {
        self.definitions.remove(name);
    }

    pub fn contains(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
    }

    fn next(&mut self, unread: &mut Vec<Unread<'s>>) -> Option<Token<'s>> {
        loop {
            match unread.pop()? {
                Unread::EndOf(name) => self.active.remove(name),
                Unread::Token(mut token) => {
                    token.expandable &= !self.active.contains(token.text);
                    return Some(token);
                }
            };
        }
    }

    fn substitute(
        &mut self,
        definition: &Macro<'s>,
        name: Token<'s>,
        unread: &mut Vec<Unread<'s>>,
    ) -> Result<Vec<Token<'s>>> {
        let (arguments, span) = match &definition.parameters {
            Some(parameters) => self.arguments(name, parameters.len(), unread)?,
            None => (Vec::new(), name.span),
        };
        let mut expansion = Vec::new();
        for token in &definition.body {
            if token.text.starts_with('#') {
                return Err(token
                    .span
                    .lacks(format_args!("`{}` in a macro", token.text)));
            }
            let own = [Token {
                span,
                is_from_macro: true,
                ..*token
            }];
            let position = definition
                .parameters
                .as_ref()
                .and_then(|all| all.get(token.text));
            let tokens = position.map_or(&own[..], |&position| &arguments[position]);
            self.count(tokens.len().max(1), span)?;
            expansion.extend_from_slice(tokens);
        }
        Ok(expansion)
    }

    /// Reads and expands the arguments of a call, and gives the call's span.
    fn arguments(
        &mut self,
        name: Token<'s>,
        expected: usize,
        unread: &mut Vec<Unread<'s>>,
    ) -> Result<(Vec<Vec<Token<'s>>>, Span)> {
        self.next(unread);
        let (mut arguments, mut argument, mut brackets) = (Vec::new(), Vec::new(), 0_usize);
        let span = loop {
            let unclosed = || name.span.rejected("this macro call is never closed");
            let token = self.next(unread).ok_or_else(unclosed)?;
            self.count(1, name.span)?;
            match token.text {
                ")" if brackets == 0 => break name.span.to(token.span),
                "," if brackets == 0 => {
                    arguments.push(std::mem::take(&mut argument));
                    continue;
                }
                "(" => brackets += 1,
                ")" => brackets -= 1,
                _ => {}
            }
            argument.push(token);
        };
        if expected > 0 || !argument.is_empty() || !arguments.is_empty() {
            arguments.push(argument);
        }
        if arguments.len() != expected {
            let (name, given) = (name.text, arguments.len());
            return Err(span.rejected(format!(
                "macro `{name}` takes {expected} arguments, not {given}"
            )));
        }
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(too_deep(span));
        }
        for argument in &mut arguments {
            *argument = self.expand(argument)?;
        }
        self.depth -= 1;
        Ok((arguments, span))
    }

    fn count(&mut self, tokens: usize, span: Span) -> Result<()> {
        self.tokens_copied += tokens;
        if self.tokens_copied > MAX_TOKENS {
            return Err(span.unsupported(format!(
                "macros expand past the limit of {MAX_TOKENS} tokens"
            )));
        }
        Ok(())
    }
}

/// Whether a bracket touches the name that starts `definition`.
pub(super) fn has_parameters(definition: &[Token<'_>]) -> bool {
    matches!(definition, [name, next, ..] if next.text == "(" && name.span.end == next.span.start)
}

fn opens_call(unread: &[Unread<'_>]) -> bool {
    let next = unread.iter().rev().find_map(|item| match item {
        Unread::Token(token) => Some(token.text),
        Unread::EndOf(_) => None,
    });
    next == Some("(")
}

fn too_deep(span: Span) -> CompileError {
    span.unsupported(format!(
        "macros nest deeper than the limit of {MAX_NESTING}"
    ))
}
