//! Assignments, and calls to user functions, whose parameters are references.

use super::lowering::Lowering;
use crate::vex::builtin::{Array, Builtin, Library};
use crate::vex::bytecode::{Op, Operand};
use crate::vex::report::Result;
use crate::vex::typed::{Expr, Form, Function, Statement};
use crate::vex::types::Type;

/// Something that can be assigned to, with its indices worked out.
enum Place {
    Registers(Operand),
    /// An element of an array, or a component of a vector.
    Part {
        whole: Box<Place>,
        index: Operand,
        ty: Type,
    },
}

impl Lowering<'_> {
    /// Lowers an expression whose value is not used.
    pub fn effect(&mut self, expression: &Expr) -> Result<()> {
        match expression.form {
            Form::Assign { is_compound, .. } => self.nested(expression.span, |this| {
                this.assign(&expression.operands, is_compound, false)
            })?,
            _ => self.value(expression)?,
        };
        Ok(())
    }

    pub fn assign(
        &mut self,
        operands: &[Expr],
        is_compound: bool,
        yields_old: bool,
    ) -> Result<Operand> {
        let (place, value) = (self.place(&operands[0])?, &operands[1]);
        let outer = self.current;
        let mut old = None;
        if is_compound {
            self.current = self.load(&place)?;
            if yields_old {
                let kept = self.out.allocate(value.ty)?;
                self.out.copy(kept, self.current);
                old = Some(kept);
            }
        }
        let new = if let Place::Registers(variable) = place {
            self.assign_to(variable, value)?;
            variable
        } else {
            let value = self.value(value)?;
            self.store(&place, value)?;
            value
        };
        self.current = outer;
        Ok(old.unwrap_or(new))
    }

    /// Evaluates `value` into a variable. Only a plain copy is an operation of its own.
    pub fn assign_to(&mut self, variable: Operand, value: &Expr) -> Result<()> {
        let is_fresh = matches!(
            value.form,
            Form::Builtin(_) | Form::Choose(_) | Form::Invoke(_)
        );
        let result = self.evaluate(value, variable.ty.is_scalar().then_some(variable))?;
        if variable.ty.is_array && is_fresh {
            self.out.emit(Op::Swap, variable.at, result.at, 0);
        } else {
            self.out.charge(usize::from(!is_fresh));
            self.copy(variable, result);
        }
        Ok(())
    }

    /// Copies any value. The machine charges an array's length.
    pub fn copy(&mut self, to: Operand, from: Operand) {
        if to.ty.is_array {
            self.out.call(Library::Array(Array::Copy), vec![from], to);
        } else {
            self.out.copy(to, from);
        }
    }

    /// Inlines a call.
    pub fn invoke(
        &mut self,
        function: &Function,
        call: &Expr,
        hint: Option<Operand>,
    ) -> Result<Operand> {
        let arguments = || call.operands.iter().zip(function.writes.iter().copied());
        let only_variables_written = arguments().all(|(argument, is_written)| {
            !is_written || matches!(argument.form, Form::Variable(_))
        });
        let result = self.destination(call.ty, hint.filter(|_| only_variables_written))?;
        let mark = self.out.mark();
        let (mut values, mut copied_back) = (Vec::new(), Vec::new());
        for (argument, is_written) in arguments() {
            values.push(if !is_written {
                self.value(argument)?
            } else if argument.root().is_some() {
                let place = self.place(argument)?;
                let value = self.load(&place)?;
                copied_back.push((place, value));
                value
            } else {
                let own = self.out.allocate(argument.ty)?;
                self.assign_to(own, argument)?;
                own
            });
        }
        for (&parameter, value) in function.parameters.iter().zip(values) {
            self.variables[parameter] = value;
        }
        let end = self.out.label();
        let outer = std::mem::replace(&mut self.exit, (end, result));
        self.out.probe(function.branch);
        self.statements(&function.body)?;
        if call.ty != Type::VOID && !matches!(function.body.last(), Some(Statement::Return(_))) {
            self.out.site.span = function.span;
            self.out
                .unknown("the result of a function that ends without `return`");
            self.reset(result);
            self.out.site.span = call.span;
        }
        self.out.place(end);
        self.exit = outer;
        for (place, value) in copied_back {
            self.store(&place, value)?;
        }
        self.out.release(mark);
        Ok(result)
    }

    fn place(&mut self, target: &Expr) -> Result<Place> {
        let Some(whole) = target.operands.first() else {
            return self.value(target).map(Place::Registers);
        };
        let (whole, ty) = (self.place(whole)?, target.ty);
        let index = match (&target.form, &whole) {
            (Form::Swizzle(only), Place::Registers(vector)) => {
                let at = vector.component(only[0].into());
                return Ok(Place::Registers(Operand { ty, at }));
            }
            (Form::Swizzle(only), _) => Operand::int(self.out.word(only[0].into())?),
            (form, _) => {
                debug_assert!(*form == Form::Builtin(Builtin::INDEX));
                self.value(&target.operands[1])?
            }
        };
        Ok(Place::Part {
            whole: Box::new(whole),
            index,
            ty,
        })
    }

    fn load(&mut self, place: &Place) -> Result<Operand> {
        match place {
            Place::Registers(variable) => Ok(*variable),
            Place::Part { whole, index, ty } => {
                let (whole, part) = (self.load(whole)?, self.out.allocate(*ty)?);
                self.library(Library::Array(Array::Get), vec![whole, *index], part);
                Ok(part)
            }
        }
    }

    fn store(&mut self, place: &Place, value: Operand) -> Result<()> {
        match place {
            Place::Registers(variable) => self.out.copy(*variable, value),
            Place::Part { whole, index, .. } => {
                let container = self.load(whole)?;
                self.library(
                    Library::Array(Array::Set),
                    vec![container, *index, value],
                    Operand::VOID,
                );
                self.store(whole, container)?;
            }
        }
        Ok(())
    }
}
