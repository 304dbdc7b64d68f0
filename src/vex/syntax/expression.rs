//! The grammar of expressions.

use super::parser::{Parser, too_deep};
use super::precedent;
use super::token::Kind;
use super::tree::{Expr, Form};
use super::{binding, literal};
use crate::vex::limits::MAX_NESTING;
use crate::vex::report::{Result, Span};

impl<'s> Parser<'_, 's> {
    pub fn expression(&mut self) -> Result<Expr<'s>> {
        let mut left = self.assignment()?;
        while self.eat(",") {
            left = node(Form::Sequence, left.span, vec![left, self.assignment()?])?;
        }
        Ok(left)
    }

    /// `(x)`
    pub fn bracketed(&mut self) -> Result<Expr<'s>> {
        let open = self.expect("(")?;
        let inner = self.expression()?;
        let span = open.to(self.expect(")")?);
        Ok(Expr { span, ..inner })
    }

    /// An expression that may be left out, and the symbol after it.
    pub fn expression_before(&mut self, closing: &str) -> Result<Option<Expr<'s>>> {
        let expression = (self.peek(0).text != closing)
            .then(|| self.expression())
            .transpose()?;
        self.expect(closing)?;
        Ok(expression)
    }

    pub fn assignment(&mut self) -> Result<Expr<'s>> {
        self.nested(|parser| {
            let target = parser.choice(false)?;
            let operator = match parser.peek(0).text {
                "=" => None,
                text @ ("+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=") => Some(&text[..1]),
                _ => return Ok(target),
            };
            precedent::check_assignment(&target, parser.peek(0), parser.notes);
            let span = parser.advance().span;
            node(
                Form::Assign(operator),
                span,
                vec![target, parser.assignment()?],
            )
        })
    }

    /// `condition ? a : b`
    fn choice(&mut self, is_chained: bool) -> Result<Expr<'s>> {
        let condition = self.binary(1)?;
        if self.peek(0).text != "?" {
            return Ok(condition);
        }
        let span = self.advance().span;
        if is_chained {
            self.notes
                .unknown(span, "how a chain of `?:` groups; add brackets");
        }
        let then = self.assignment()?;
        self.expect(":")?;
        let otherwise = self.nested(|parser| parser.choice(true))?;
        node(Form::Logic("?:"), span, vec![condition, then, otherwise])
    }

    fn binary(&mut self, weakest: u8) -> Result<Expr<'s>> {
        let mut left = self.unary()?;
        while precedence(self.peek(0).text) >= weakest {
            let operator = self.advance();
            let right = self.binary(precedence(operator.text) + 1)?;
            let form = match operator.text {
                "&&" | "||" => Form::Logic(operator.text),
                _ => Form::Call(operator.text),
            };
            left = node(form, operator.span, vec![left, right])?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Expr<'s>> {
        let first = self.peek(0);
        let form = match first.text {
            "-" | "+" | "~" => Form::Call(first.text),
            "!" => Form::Logic("!"),
            "++" | "--" => step(first.text, false),
            "(" if self.at_cast() => {
                self.advance();
                Form::Cast(self.type_with_brackets()?)
            }
            _ => return self.postfix(),
        };
        self.advance();
        node(form, first.span, vec![self.nested(Self::unary)?])
    }

    fn at_cast(&self) -> bool {
        let brackets = self.peek(2).text == "[" && self.peek(3).text == "]";
        self.is_type(1) && self.peek(if brackets { 4 } else { 2 }).text == ")"
    }

    fn postfix(&mut self) -> Result<Expr<'s>> {
        let mut base = self.primary()?;
        loop {
            base = match self.peek(0).text {
                "[" => self.subscript(base)?,
                "." => {
                    self.advance();
                    let name = self.name()?;
                    node(Form::Member(name.text), name.span, vec![base])?
                }
                text @ ("++" | "--") => node(step(text, true), self.advance().span, vec![base])?,
                _ => return Ok(base),
            };
        }
    }

    /// `[index]`, which is `getcomp`, or `[start:end:step]`, which is the seven-argument `slice`.
    fn subscript(&mut self, base: Expr<'s>) -> Result<Expr<'s>> {
        let open = self.advance().span;
        let mut parts = Vec::new();
        while parts.is_empty() || parts.len() < 3 && self.eat(":") {
            let is_given = !matches!(self.peek(0).text, ":" | "]");
            parts.push(is_given.then(|| self.assignment()).transpose()?);
        }
        if self.peek(0).text == "," {
            return Err(self.peek(0).span.doubts("a comma in an index"));
        }
        let close = self.expect("]")?;
        let mut operands = vec![base];
        if let [only] = &mut parts[..] {
            operands.push(
                only.take()
                    .ok_or_else(|| close.rejected("expected an index"))?,
            );
            return node(Form::Call("getcomp"), close, operands);
        }
        parts.resize_with(3, || None);
        for part in parts {
            operands.push(node(Form::Int(part.is_some().into()), open, Vec::new())?);
            operands.push(part.map_or_else(|| node(Form::Int(0), open, Vec::new()), Ok)?);
        }
        node(Form::Call("slice"), close, operands)
    }

    fn primary(&mut self) -> Result<Expr<'s>> {
        let token = self.peek(0);
        let form = match (token.kind, token.text) {
            (Kind::Number, _) => literal::number(token)?,
            (Kind::Pi, _) => Form::Float(std::f64::consts::PI),
            (Kind::Binding, _) => {
                let name = binding::name(token);
                Form::Binding(name, self.binding_types[name])
            }
            (Kind::Text | Kind::RawText, _) => return self.strings(),
            (_, "(") => return self.bracketed(),
            (_, "{") => {
                self.advance();
                return self.list(Form::Braces, token.span, "}");
            }
            _ if self.is_type(0) => {
                let ty = self.type_with_brackets()?;
                if self.peek(0).kind == Kind::Name {
                    return Err(token.span.doubts("a declaration inside an expression"));
                }
                self.expect("(")?;
                return self.list(Form::Select(ty), token.span, ")");
            }
            (Kind::Name, name) => {
                self.name()?;
                if self.eat("(") {
                    return self.list(Form::Call(name), token.span, ")");
                }
                return node(Form::Name(name), token.span, Vec::new());
            }
            _ => return Err(self.unexpected("an expression")),
        };
        node(form, self.advance().span, Vec::new())
    }

    /// Adjacent string literals, which join.
    fn strings(&mut self) -> Result<Expr<'s>> {
        let (mut text, mut span) = (String::new(), self.peek(0).span);
        while matches!(self.peek(0).kind, Kind::Text | Kind::RawText) {
            span = span.to(self.peek(0).span);
            text += &literal::string(self.advance())?;
        }
        node(Form::Text(text), span, Vec::new())
    }

    fn list(&mut self, form: Form<'s>, start: Span, closing: &str) -> Result<Expr<'s>> {
        let mut items = Vec::new();
        while self.peek(0).text != closing {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.unexpected(&format!("`,` or `{closing}`")));
            }
            if form == Form::Braces && self.peek(0).text == closing {
                self.notes
                    .unknown(self.peek(0).span, "a comma before a closing brace");
                break;
            }
            items.push(self.assignment()?);
        }
        node(form, start.to(self.advance().span), items)
    }
}

fn node<'s>(form: Form<'s>, span: Span, operands: Vec<Expr<'s>>) -> Result<Expr<'s>> {
    let height = operands
        .iter()
        .map(|operand| operand.height + 1)
        .max()
        .unwrap_or(0);
    if height > MAX_NESTING {
        return Err(too_deep(span));
    }
    let span = operands
        .iter()
        .fold(span, |all, operand| all.to(operand.span));
    Ok(Expr {
        form,
        operands,
        span,
        height,
    })
}

fn step(text: &str, is_postfix: bool) -> Form<'_> {
    Form::Step {
        operator: &text[..1],
        is_postfix,
    }
}

/// How tightly a binary operator binds, or 0 for any other token.
fn precedence(text: &str) -> u8 {
    match text {
        "||" => 1,
        "&&" => 2,
        "|" => 3,
        "^" => 4,
        "&" => 5,
        "==" | "!=" => 6,
        "<" | "<=" | ">" | ">=" => 7,
        "+" | "-" => 8,
        "*" | "/" | "%" => 9,
        _ => 0,
    }
}
