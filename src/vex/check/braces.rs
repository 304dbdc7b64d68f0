//! Brace literals, whose type comes from where they are used.

use super::checker::Checker;
use super::conversion::{Cost, LOSSY, conversion_cost};
use crate::vex::report::{Result, Span};
use crate::vex::syntax::tree::{self, Form};
use crate::vex::typed::{self, Expr};
use crate::vex::types::Type;

pub(super) struct Braces {
    /// Constants: numbers, strings or vectors.
    items: Vec<Expr>,
    pub span: Span,
}

impl Braces {
    /// The cost of reading the literal as a `ty`, if it can be.
    pub fn cost(&self, ty: Type) -> Option<Cost> {
        if let Some(rows) = ty.rows() {
            let item = self.matrix_item(rows);
            let fits =
                |given: &Expr| given.ty == item || (given.ty, item) == (Type::INT, Type::FLOAT);
            let is_whole = self.items.len() * item.width() == ty.width();
            return (is_whole && self.items.iter().all(fits)).then_some(2);
        }
        if !ty.is_array {
            return conversion_cost(self.vector_type()?, ty).filter(|_| ty.is_vector());
        }
        self.items.iter().try_fold(1, |worst: Cost, item| {
            let cost = conversion_cost(item.ty, ty.element())
                .filter(|_| item.ty.width() == ty.width() && ty.element().rows().is_none())?;
            Some(worst.max(1 + cost.min(LOSSY)))
        })
    }

    /// The type that it has when nothing asks for one.
    pub fn own_type(&self) -> Option<Type> {
        let has_float = self.items.iter().any(|item| item.ty == Type::FLOAT);
        let item = if has_float {
            Type::FLOAT
        } else {
            self.items.first()?.ty
        };
        self.vector_type().or(Some(item.array()))
    }

    /// What each item is in a matrix of so many `rows`: a whole row, or one number.
    fn matrix_item(&self, rows: usize) -> Type {
        if self.items.len() == rows {
            Type::vector(rows)
        } else {
            Type::FLOAT
        }
    }

    fn vector_type(&self) -> Option<Type> {
        let is_number = |item: &Expr| item.ty == Type::INT || item.ty == Type::FLOAT;
        ((2..=4).contains(&self.items.len()) && self.items.iter().all(is_number))
            .then(|| Type::vector(self.items.len()))
    }
}

impl<'s> Checker<'_, 's> {
    pub fn braces(&mut self, literal: &tree::Expr<'s>) -> Result<Braces> {
        let mut items = Vec::with_capacity(literal.operands.len());
        for written in &literal.operands {
            let item = self.settled(written)?;
            if written.form == Form::Braces && item.ty.is_array {
                return Err(written
                    .span
                    .lacks("a pair of inner braces that is not a vector"));
            }
            let is_cast = matches!(written.form, Form::Cast(_) | Form::Select(_));
            if is_cast || !matches!(item.form, typed::Form::Constant(_)) {
                let error = match varies(&item) {
                    true => written.span.rejected("braces can hold only constants"),
                    false => written.span.doubts("a computed constant in braces"),
                };
                return Err(error.with_help("use array() or set() for values that are computed"));
            }
            items.push(item);
        }
        Ok(Braces {
            items,
            span: literal.span,
        })
    }

    pub fn braces_as(&mut self, braces: Braces, ty: Type) -> Result<Expr> {
        let span = braces.span;
        if braces.cost(ty).is_none() {
            let is_text = |ty: Type| ty.element() == Type::TEXT;
            if braces
                .items
                .iter()
                .all(|item| is_text(item.ty) == is_text(ty))
            {
                return Err(span.doubts(format_args!("reading these braces as {ty}")));
            }
            return Err(span.rejected(format!("these braces do not hold a value of type {ty}")));
        }
        let (own, item_type) = match braces.vector_type() {
            _ if let Some(rows) = ty.rows() => (ty, braces.matrix_item(rows)),
            Some(vector) if !ty.is_array => (vector, Type::FLOAT),
            _ => (ty, ty.element()),
        };
        if ty.is_array && matches!(ty.width(), 2 | 4) && !braces.items.is_empty() {
            let form = format!("braces that hold an array of {item_type}");
            self.notes
                .unprecedented(span, &form, "use `array(...)`, or an array of floats");
        }
        let mut words = Vec::with_capacity(braces.items.len());
        for item in braces.items {
            let span = item.span;
            match self.convert(item, item_type)?.form {
                typed::Form::Constant(item) => words.extend(item),
                _ => return Err(span.doubts(format_args!("reading this as {item_type}"))),
            }
        }
        self.convert(Expr::constant(words, own, span), ty)
    }
}

fn varies(value: &Expr) -> bool {
    matches!(value.form, typed::Form::Variable(_)) || value.operands.iter().any(varies)
}
