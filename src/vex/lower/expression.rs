//! Expressions. Vector arithmetic becomes an instruction for each component.

use super::lowering::Lowering;
use crate::vex::builtin::{Array, Binary, Builtin, Library};
use crate::vex::bytecode::{Op, Operand, ZERO};
use crate::vex::report::Result;
use crate::vex::typed::{Expr, Form};
use crate::vex::types::Type;

impl Lowering<'_> {
    pub fn value(&mut self, expression: &Expr) -> Result<Operand> {
        self.evaluate(expression, None)
    }

    /// Gives where the value is. That may be `hint`, a scalar that is written only once every
    /// operand has been read.
    pub fn evaluate(&mut self, expression: &Expr, hint: Option<Operand>) -> Result<Operand> {
        let Expr {
            form,
            operands,
            ty,
            span,
            ..
        } = expression;
        self.nested(*span, |this| match form {
            Form::Constant(words) => {
                this.nodes += words.len();
                this.out.constant(words, *ty)
            }
            Form::Variable(id) => Ok(this.variables[*id]),
            Form::Current => Ok(this.current),
            Form::Swizzle(components) => this.swizzle(&operands[0], components, *ty),
            Form::Assign {
                is_compound,
                yields_old,
            } => this.assign(operands, *is_compound, *yields_old),
            Form::Invoke(function) => {
                this.invoke(&this.snippet.functions[*function], expression, hint)
            }
            Form::Sequence => {
                this.effect(&operands[0])?;
                this.value(&operands[1])
            }
            Form::Builtin(builtin) => this.compute(*ty, hint, |this, result| {
                this.builtin(*builtin, operands, result)
            }),
            Form::Choose(arms) => this.compute(*ty, hint, |this, result| {
                this.choose(operands, *arms, result)
            }),
        })
    }

    /// Has `fill` work out a value, and frees the room that it took on the way.
    fn compute(
        &mut self,
        ty: Type,
        hint: Option<Operand>,
        fill: impl FnOnce(&mut Self, Operand) -> Result<()>,
    ) -> Result<Operand> {
        let result = self.destination(ty, hint)?;
        let mark = self.out.mark();
        fill(self, result)?;
        self.out.release(mark);
        Ok(result)
    }

    pub fn destination(&mut self, ty: Type, hint: Option<Operand>) -> Result<Operand> {
        hint.map_or_else(|| self.out.allocate(ty), Ok)
    }

    /// Calls the library, or emits the instruction that does the same.
    pub fn library(&mut self, function: Library, arguments: Vec<Operand>, result: Operand) {
        self.out.charge(1);
        if let (Library::Array(function), [array, rest @ ..]) = (function, &arguments[..])
            && array.ty.is_array
            && array.ty.width() == 1
        {
            match (function, rest) {
                (Array::Get, [index]) => {
                    return self.out.emit(Op::Load, result.at, array.at, index.at);
                }
                (Array::Set, [index, value]) => {
                    return self.out.emit(Op::Store, value.at, array.at, index.at);
                }
                (Array::Length, []) => return self.out.emit(Op::Length, result.at, array.at, 0),
                (Array::Pop, []) => return self.out.emit(Op::Pop, result.at, array.at, 0),
                (Array::Push, [value]) if !value.ty.is_array => {
                    return self.out.emit(Op::Push, value.at, array.at, 0);
                }
                _ => {}
            }
        }
        self.out.call(function, arguments, result);
    }

    fn swizzle(&mut self, vector: &Expr, components: &[u8], ty: Type) -> Result<Operand> {
        let vector = self.value(vector)?;
        if let [only] = *components {
            return Ok(Operand {
                ty,
                at: vector.component(only.into()),
            });
        }
        let result = self.out.allocate(ty)?;
        for (position, &component) in components.iter().enumerate() {
            self.out.emit(
                Op::Move,
                result.component(position),
                vector.component(component.into()),
                0,
            );
        }
        Ok(result)
    }

    fn builtin(&mut self, builtin: Builtin, operands: &[Expr], result: Operand) -> Result<()> {
        if let Builtin::And | Builtin::Or = builtin {
            return self.logic(builtin == Builtin::Or, operands, result);
        }
        let values = operands
            .iter()
            .map(|operand| self.value(operand))
            .collect::<Result<Vec<_>>>()?;
        if let Builtin::Library(function) = builtin {
            self.library(function, values, result);
            return Ok(());
        }
        self.out.charge(1);
        match builtin {
            Builtin::Binary(operator) => {
                let mut left = values[0];
                for (position, &right) in values.iter().enumerate().skip(1) {
                    let to = self
                        .destination(result.ty, (position + 1 == values.len()).then_some(result))?;
                    self.binary(operator, to, left, right);
                    left = to;
                }
            }
            Builtin::Negate => {
                let minus_one = if result.ty.holds_floats() {
                    self.precision.float(-1.0)
                } else {
                    -1
                };
                let minus_one = Operand::int(self.out.word(minus_one)?);
                self.binary(Binary::Multiply, result, values[0], minus_one);
            }
            Builtin::Complement => {
                let ones = self.out.word(-1)?;
                self.out.emit(Op::BitXor, result.at, values[0].at, ones);
            }
            Builtin::Not => self.out.emit(Op::Equal, result.at, values[0].at, ZERO),
            Builtin::Compare(comparison) => {
                self.compare(comparison, values[0], values[1], result)?
            }
            Builtin::Select => self.select(values[0], values[1], values[2], result),
            Builtin::Convert => self.convert(values[0], result)?,
            Builtin::Compose => {
                for (position, value) in values.iter().enumerate() {
                    self.out
                        .emit(Op::Move, result.component(position), value.at, 0);
                }
            }
            Builtin::GeoSelf => self.reset(result),
            Builtin::And
            | Builtin::Or
            | Builtin::Choose
            | Builtin::Library(_)
            | Builtin::Lacking => {
                unreachable!("{builtin:?} is lowered elsewhere or refused by the checker")
            }
        }
        Ok(())
    }

    fn binary(&mut self, operator: Binary, result: Operand, left: Operand, right: Operand) {
        let either = |int, float| if result.ty.holds_floats() { float } else { int };
        let op = match operator {
            Binary::Add => either(Op::Add, Op::FloatAdd),
            Binary::Subtract => either(Op::Subtract, Op::FloatSubtract),
            Binary::Multiply => either(Op::Multiply, Op::FloatMultiply),
            Binary::Divide => either(Op::Divide, Op::FloatDivide),
            Binary::Modulo => either(Op::Modulo, Op::FloatModulo),
            Binary::Min => either(Op::Min, Op::FloatMin),
            Binary::Max => either(Op::Max, Op::FloatMax),
            Binary::BitAnd => Op::BitAnd,
            Binary::BitOr => Op::BitOr,
            Binary::BitXor => Op::BitXor,
            Binary::ShiftLeft => Op::ShiftLeft,
            Binary::ShiftRight => Op::ShiftRight,
            Binary::ShiftRightZero => Op::ShiftRightZero,
        };
        for position in 0..result.ty.width() {
            let [a, b, c] = [result, left, right].map(|operand| operand.component(position));
            self.out.emit(op, a, b, c);
        }
    }

    fn convert(&mut self, from: Operand, to: Operand) -> Result<()> {
        for position in 0..to.ty.width() {
            let (op, source) = match (from.ty, to.ty) {
                (Type::INT, _) => (Op::ToFloat, from.at),
                (_, Type::INT) => (Op::ToInt, from.at),
                (vector, _) if vector.is_vector() && position >= vector.width() => {
                    let filler = if position == 3 { 1.0 } else { 0.0 };
                    (Op::Move, self.out.word(self.precision.float(filler))?)
                }
                _ => (Op::Move, from.component(position)),
            };
            self.out.emit(op, to.component(position), source, 0);
        }
        Ok(())
    }
}
