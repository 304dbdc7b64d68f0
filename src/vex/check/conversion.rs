//! Conversions between types, and what each costs when overloads are ranked.

use super::checker::Checker;
use crate::vex::builtin::{Builtin, Library, Matrix};
use crate::vex::report::Result;
use crate::vex::typed::{Expr, Form};
use crate::vex::types::{Item, Type, as_float};

pub(super) type Cost = u64;

/// The cost of a conversion that drops or invents data. No number of others adds up to it.
pub(super) const LOSSY: Cost = 1 << 32;

pub(super) fn conversion_cost(from: Type, to: Type) -> Option<Cost> {
    if from == to {
        return Some(0);
    }
    if from.is_array || to.is_array {
        return None;
    }
    Some(match (from.item, to.item) {
        (Item::Int, Item::Float) => 1,
        (Item::Float, Item::Vector(_)) => 2,
        (Item::Int, Item::Vector(_)) => 3,
        (Item::Float, Item::Matrix(_)) => 6,
        (Item::Int, Item::Matrix(_)) => 7,
        (Item::Matrix(from), Item::Matrix(to)) if from < to => LOSSY + u64::from(to),
        (Item::Matrix(_), Item::Matrix(_)) => 2 * LOSSY,
        (Item::Float, Item::Int) => LOSSY,
        (Item::Vector(from), Item::Vector(to)) if from < to => LOSSY + u64::from(to),
        (Item::Vector(_), Item::Vector(_)) => 2 * LOSSY,
        (Item::Vector(_), Item::Float) => 3 * LOSSY,
        _ => return None,
    })
}

impl Checker<'_, '_> {
    /// Converts as an assignment does, with a warning where data is lost.
    pub fn convert(&mut self, value: Expr, to: Type) -> Result<Expr> {
        let from = value.ty;
        if conversion_cost(from, to).is_some_and(|cost| cost >= LOSSY) {
            self.notes.warn(
                value.span,
                format_args!("implicit conversion from {from} to {to}"),
            );
        }
        self.convert_explicitly(value, to)
    }

    pub fn convert_explicitly(&mut self, value: Expr, to: Type) -> Result<Expr> {
        if value.ty.is_vector() && value.ty != to && to == Type::vector(4) {
            self.notes
                .unknown(value.span, "the fourth component of a widened vector");
        }
        self.conversion(value, to)
    }

    pub fn conversion(&self, value: Expr, to: Type) -> Result<Expr> {
        let (from, span) = (value.ty, value.span);
        if from == to {
            return Ok(value);
        }
        if conversion_cost(from, to).is_none() {
            let is_text = |ty: Type| ty.item == Item::Text;
            return Err(match is_text(from) == is_text(to) && from != Type::VOID {
                true => span.doubts(format_args!("converting {from} to {to}")),
                false => span.rejected(format!("expected {to}, found {from}")),
            });
        }
        if to.rows().is_some() {
            let value = if from == Type::INT {
                self.conversion(value, Type::FLOAT)?
            } else {
                value
            };
            return Ok(Expr::library(
                Library::Matrix(Matrix::Convert),
                vec![value],
                to,
                span,
            ));
        }
        if let Form::Constant(words) = &value.form {
            let word = match (from, to) {
                (Type::INT, _) => Some(self.precision.float(words[0] as f64)),
                (Type::FLOAT, Type::INT) => self.precision.truncate(as_float(words[0])).ok(),
                (Type::FLOAT, _) => Some(words[0]),
                _ => None,
            };
            if let Some(word) = word {
                return Ok(Expr::constant(vec![word; to.width()], to, span));
            }
        }
        Ok(Expr::builtin(Builtin::Convert, vec![value], to, span))
    }
}
