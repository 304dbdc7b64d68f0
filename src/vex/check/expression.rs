//! The types of expressions.

use std::f64::consts;

use super::checker::Checker;
use super::overload::Pending;
use crate::vex::builtin::{Builtin, Comparator};
use crate::vex::report::{Result, Span};
use crate::vex::syntax::tree::{self, Form as Written};
use crate::vex::typed::{Expr, Form};
use crate::vex::types::{Precision, Type, as_float};

impl<'s> Checker<'_, 's> {
    /// Checks an expression whose context asks for a `ty`.
    pub fn typed(&mut self, written: &tree::Expr<'s>, ty: Type) -> Result<Expr> {
        let pending = self.expression(written)?;
        self.coerce(pending, ty)
    }

    /// Checks an expression whose context asks for no type.
    pub fn settled(&mut self, written: &tree::Expr<'s>) -> Result<Expr> {
        let pending = self.expression(written)?;
        self.settle(pending)
    }

    /// Checks an expression that is tested against zero, and gives it as an int.
    pub fn condition(&mut self, written: &tree::Expr<'s>) -> Result<Expr> {
        test(self.tested(written)?)
    }

    fn tested(&mut self, written: &tree::Expr<'s>) -> Result<Expr> {
        match self.expression(written)? {
            Pending::Open(open) if !open.has_usual_type => {
                self.notes.unknown(
                    written.span,
                    "the type that a test reads; assign to a typed variable first",
                );
                self.resolve(Pending::Open(open), Type::INT)
            }
            pending => self.settle(pending),
        }
    }

    pub fn expression(&mut self, written: &tree::Expr<'s>) -> Result<Pending<'s>> {
        let (operands, span) = (&written.operands[..], written.span);
        Ok(Pending::Done(match written.form {
            Written::Int(value) => self.int_literal(value, span),
            Written::Float(value) => self.float_literal(value, span),
            Written::Text(ref text) => self.text_constant(text, span),
            Written::Name(name) => self.name(name, span)?,
            Written::Binding(name, ty) => self.binding(name, ty, span)?,
            Written::Braces => return self.braces(written).map(Pending::Braces),
            Written::Call(name) => return self.call_written(name, operands, span),
            Written::Logic("?:") => {
                let condition = Pending::Done(self.condition(&operands[0])?);
                let arms = (
                    self.expression(&operands[1])?,
                    self.expression(&operands[2])?,
                );
                return self.call("?:", vec![condition, arms.0, arms.1], span);
            }
            Written::Logic(operator) => self.logic(operator, operands, span)?,
            Written::Assign(operator) => {
                let target = self.target(&operands[0])?;
                let value = self.expression(&operands[1])?;
                if operator.is_none()
                    && let Written::Binding(name, _) = operands[0].form
                {
                    self.note_overwritten(name);
                }
                self.assign(target, operator, value, false, span)?
            }
            Written::Step {
                operator,
                is_postfix,
            } => {
                let target = self.target(&operands[0])?;
                let one = Pending::Done(Expr::constant(vec![1], Type::INT, span));
                self.assign(target, Some(operator), one, is_postfix, span)?
            }
            Written::Cast(ty) | Written::Select(ty) => {
                let [operand] = operands else {
                    return Err(span
                        .doubts(format_args!("`{ty}()` with {} arguments", operands.len()))
                        .with_help("use set() to make a vector from its components"));
                };
                let operand = self.expression(operand)?;
                Expr {
                    span,
                    ..self.cast(operand, ty, written.form == Written::Select(ty))?
                }
            }
            Written::Member(name) => self.member(&operands[0], name, span)?,
            Written::Sequence => {
                let (first, second) = (self.settled(&operands[0])?, self.settled(&operands[1])?);
                let ty = second.ty;
                Expr::new(Form::Sequence, vec![first, second], ty, span)
            }
        }))
    }

    fn int_literal(&mut self, value: u64, span: Span) -> Expr {
        let saturated = i64::try_from(value).unwrap_or(i64::MAX);
        let word = self.precision.wrap(saturated);
        if word != saturated || value > i64::MAX as u64 {
            let bits = self.precision.bits();
            self.notes.unknown(
                span,
                format_args!("a literal too large for a {bits}-bit int"),
            );
        }
        Expr::constant(vec![word], Type::INT, span)
    }

    fn float_literal(&self, value: f64, span: Span) -> Expr {
        Expr::constant(vec![self.precision.float(value)], Type::FLOAT, span)
    }

    fn name(&mut self, name: &str, span: Span) -> Result<Expr> {
        let is_declared = self.visible.get(name).is_some_and(|all| !all.is_empty());
        if !is_declared && let Some(value) = math_constant(name) {
            if self.precision == Precision::Bits64 {
                self.notes.unknown(
                    span,
                    format_args!("how many digits `{name}` has at 64-bit precision"),
                );
            }
            return Ok(self.float_literal(value, span));
        }
        let id = self.look_up(name, span)?;
        let ty = self.variables[id].declaration.ty;
        Ok(Expr::new(Form::Variable(id), Vec::new(), ty, span))
    }

    fn call_written(
        &mut self,
        name: &'s str,
        operands: &[tree::Expr<'s>],
        span: Span,
    ) -> Result<Pending<'s>> {
        let arguments = operands.iter().map(|operand| self.expression(operand));
        let arguments = arguments.collect::<Result<Vec<_>>>()?;
        if let ("-", [Pending::Done(operand)]) = (name, &arguments[..])
            && let (Form::Constant(words), Type::INT | Type::FLOAT) = (&operand.form, operand.ty)
        {
            let negated = match operand.ty {
                Type::INT => self.precision.wrap(words[0].wrapping_neg()),
                _ => self.precision.float(-as_float(words[0])),
            };
            return Ok(Pending::Done(Expr::constant(
                vec![negated],
                operand.ty,
                span,
            )));
        }
        self.call(name, arguments, span)
    }

    fn logic(&mut self, operator: &str, operands: &[tree::Expr<'s>], span: Span) -> Result<Expr> {
        let mut tested = Vec::new();
        for operand in operands {
            let value = self.tested(operand)?;
            if value.ty == Type::FLOAT {
                self.notes.unknown(
                    value.span,
                    format_args!("`{operator}` on a float; compare it with 0"),
                );
            }
            tested.push(test(value)?);
        }
        let builtin = match operator {
            "&&" => Builtin::And,
            "||" => Builtin::Or,
            _ => Builtin::Not,
        };
        Ok(Expr::builtin(builtin, tested, Type::INT, span))
    }

    fn target(&mut self, written: &tree::Expr<'s>) -> Result<Expr> {
        let target = self.settled(written)?;
        let id = target.root().ok_or_else(|| match written.form {
            Written::Int(_) | Written::Float(_) | Written::Text(_) => {
                target.span.rejected("a constant cannot be assigned to")
            }
            Written::Member(name) if name.len() > 1 => {
                target.span.rejected("a swizzle cannot be assigned to")
            }
            _ => target
                .span
                .doubts("assigning to anything but a variable or an element"),
        })?;
        self.mark_written(id, target.span)?;
        Ok(target)
    }

    fn assign(
        &mut self,
        target: Expr,
        operator: Option<&'s str>,
        mut value: Pending<'s>,
        yields_old: bool,
        span: Span,
    ) -> Result<Expr> {
        let (ty, is_compound) = (target.ty, operator.is_some());
        if let Some(operator) = operator {
            if ty == Type::INT && value.known_type() == Some(Type::FLOAT) {
                self.notes.unknown(
                    span,
                    format_args!("when `{operator}=` turns a float into an int"),
                );
            }
            let current = Expr::new(Form::Current, Vec::new(), ty, target.span);
            value = self.call(operator, vec![Pending::Done(current), value], span)?;
        }
        let value = self.coerce(value, ty)?;
        let mut unordered = vec![&value];
        if is_compound {
            unordered.push(&target);
        } else {
            let parts = std::iter::successors(Some(&target), |part| part.operands.first());
            unordered.extend(parts.filter_map(|part| part.operands.get(1)));
        }
        self.check_order(&unordered, span);
        let form = Form::Assign {
            is_compound,
            yields_old,
        };
        Ok(Expr {
            has_effects: true,
            ..Expr::new(form, vec![target, value], ty, span)
        })
    }

    fn member(&mut self, base: &tree::Expr<'s>, name: &str, span: Span) -> Result<Expr> {
        let base = self.settled(base)?;
        if let Some(rows) = base.ty.rows() {
            let place = |letter| {
                ["xyzw", "xyza"]
                    .iter()
                    .find_map(|names| names.find(letter))
                    .filter(|&at| at < rows)
            };
            if let [Some(row), Some(column)] = name.chars().map(place).collect::<Vec<_>>()[..] {
                let form = Form::Swizzle(vec![(row * rows + column) as u8]);
                return Ok(Expr::new(form, vec![base], Type::FLOAT, span));
            }
        }
        let component = |letter| {
            let position = ["xyzw", "rgba", "uv"]
                .iter()
                .find_map(|names| names.find(letter))?;
            (base.ty.is_vector() && position < base.ty.width()).then_some(position as u8)
        };
        let components: Option<Vec<_>> = name.chars().map(component).collect();
        let Some(components) = components.filter(|all| all.len() <= 4) else {
            let ty = base.ty;
            return Err(
                match ty != Type::TEXT && name.chars().all(|letter| "xyzwrgbauv".contains(letter)) {
                    true => span.doubts(format_args!("`.{name}` on {ty}")),
                    false => span.rejected(format!("{ty} has no component `{name}`")),
                },
            );
        };
        let ty = match components.len() {
            1 => Type::FLOAT,
            width => Type::vector(width),
        };
        Ok(Expr::new(Form::Swizzle(components), vec![base], ty, span))
    }
}

fn test(value: Expr) -> Result<Expr> {
    let span = value.span;
    match value.ty {
        Type::INT => Ok(value),
        Type::FLOAT => {
            let operands = vec![value, Expr::constant(vec![0], Type::FLOAT, span)];
            Ok(Expr::builtin(
                Builtin::Compare(Comparator::NotEqual),
                operands,
                Type::INT,
                span,
            ))
        }
        Type::VOID => Err(span.rejected("this gives no value to test")),
        other => Err(span.lacks(format_args!("a condition of type {other}"))),
    }
}

/// The constants of `math.h`, which every wrangle includes.
fn math_constant(name: &str) -> Option<f64> {
    Some(match name {
        "PI" | "M_PI" => consts::PI,
        "M_TWO_PI" => consts::TAU,
        "M_PI_2" => consts::FRAC_PI_2,
        "M_PI_4" => consts::FRAC_PI_4,
        "M_E" => consts::E,
        "M_SQRT2" => consts::SQRT_2,
        "M_SQRT1_2" => consts::FRAC_1_SQRT_2,
        _ => return None,
    })
}
