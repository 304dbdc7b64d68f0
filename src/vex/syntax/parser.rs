//! The parser's place in the tokens, and what it says of a wrong one.

use super::binding::{self, BindingTypes};
use super::token::{Kind, Token};
use super::tree::Statement;
use crate::vex::limits::MAX_NESTING;
use crate::vex::report::{CompileError, Notes, Result, Span};
use crate::vex::types::Type;

pub(super) fn parse<'s>(tokens: &[Token<'s>], notes: &mut Notes) -> Result<Vec<Statement<'s>>> {
    let mut parser = Parser {
        tokens,
        position: 0,
        depth: 0,
        binding_types: binding::types(tokens)?,
        notes,
    };
    let mut statements = Vec::new();
    while parser.peek(0).kind != Kind::End {
        statements.push(parser.statement()?);
    }
    Ok(statements)
}

pub(super) struct Parser<'p, 's> {
    tokens: &'p [Token<'s>],
    position: usize,
    depth: usize,
    pub binding_types: BindingTypes<'s>,
    pub notes: &'p mut Notes,
}

impl<'s> Parser<'_, 's> {
    pub fn type_with_brackets(&mut self) -> Result<Type> {
        let ty = self.type_name()?;
        if ty != Type::VOID && self.eat("[") {
            return self.expect("]").map(|_| ty.array());
        }
        Ok(ty)
    }

    pub fn type_name(&mut self) -> Result<Type> {
        let ty = Type::named(self.peek(0).text).ok_or_else(|| self.unexpected("a type"))?;
        self.advance();
        Ok(ty)
    }

    pub fn is_type(&self, ahead: usize) -> bool {
        Type::named(self.peek(ahead).text).is_some()
    }

    /// Whether the next token can name a variable or a function.
    pub fn is_at_name(&self) -> bool {
        let Token { kind, text, .. } = self.peek(0);
        kind == Kind::Name && !is_reserved(text) && !is_lacking(text) && !self.is_type(0)
    }

    pub fn name(&mut self) -> Result<Token<'s>> {
        match self.peek(0).kind {
            _ if self.is_at_name() => Ok(self.advance()),
            Kind::Name => Err(self.unexpected("a name that is not a reserved word")),
            _ => Err(self.unexpected("a name")),
        }
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(too_deep(self.peek(0).span));
        }
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    pub fn peek(&self, ahead: usize) -> Token<'s> {
        self.tokens[(self.position + ahead).min(self.tokens.len() - 1)]
    }

    pub fn advance(&mut self) -> Token<'s> {
        let token = self.peek(0);
        self.position += 1;
        token
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek(0).text == text;
        self.position += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Result<Span> {
        if self.peek(0).text == text {
            return Ok(self.advance().span);
        }
        let error = self.unexpected(&format!("`{text}`"));
        if text == ";" && self.peek(0).starts_line && !error.unsupported {
            return Err(self.tokens[self.position - 1]
                .span
                .rejected("expected `;` after this"));
        }
        Err(error)
    }

    pub fn unexpected(&self, expected: &str) -> CompileError {
        let Token { text, span, .. } = self.peek(0);
        match text {
            "<<" | ">>" | "<<=" | ">>=" => span
                .rejected(format!("VEX has no `{text}` operator"))
                .with_help("shift with shl(), shr() or shrz()"),
            _ if is_lacking(text) => span.lacks(format_args!("`{text}`")),
            "const" | "export" | "function" => span.doubts(format_args!("`{text}` in this place")),
            _ if is_reserved_type(text) && self.peek(1).kind == Kind::Name => {
                span.doubts(format_args!("the type `{text}`"))
            }
            "." if self.peek(1).text == "." => span.doubts("a variadic function"),
            "" => span.rejected(format!("expected {expected}, but the wrangle ends")),
            _ => span.rejected(format!("expected {expected}, found `{text}`")),
        }
    }
}

pub(super) fn too_deep(span: Span) -> CompileError {
    span.unsupported(format!(
        "the code nests deeper than the limit of {MAX_NESTING}"
    ))
}

fn is_lacking(text: &str) -> bool {
    matches!(text, "dict" | "bsdf" | "struct" | "typedef")
        || matches!(
            text,
            "forpoints" | "illuminance" | "gather" | "true" | "false" | "~=" | "->"
        )
}

fn is_reserved(text: &str) -> bool {
    matches!(
        text,
        "break" | "const" | "continue" | "do" | "else" | "export" | "for" | "foreach"
    ) || matches!(text, "function" | "if" | "return" | "while")
}

/// Whether the reference reserves `text` for a type that VEX does not have. Saved wrangles use
/// such words as names.
pub(in crate::vex) fn is_reserved_type(text: &str) -> bool {
    matches!(
        text,
        "char" | "color" | "hpoint" | "integer" | "normal" | "point" | "union"
    )
}
