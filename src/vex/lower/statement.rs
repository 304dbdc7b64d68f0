//! Statements.

use super::builder::Label;
use super::lowering::{Loop, Lowering};
use crate::vex::builtin::{Array, Library, Text};
use crate::vex::bytecode::{Op, Operand, ZERO};
use crate::vex::report::{Result, Span};
use crate::vex::typed::{BranchId, Expr, Form, Statement, VariableId};
use crate::vex::types::Type;

impl Lowering<'_> {
    pub fn statements(&mut self, statements: &[Statement]) -> Result<()> {
        statements
            .iter()
            .try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        let mark = self.out.mark();
        self.nested(self.out.site.span, |this| this.lower_statement(statement))?;
        if !matches!(statement, Statement::Declare(..) | Statement::Group(_)) {
            self.out.release(mark);
        }
        Ok(())
    }

    fn lower_statement(&mut self, statement: &Statement) -> Result<()> {
        match statement {
            Statement::Expression(expression) => self.effect(expression)?,
            Statement::Declare(id, value, span) => {
                self.nested(*span, |this| this.declare(*id, value.as_ref()))?
            }
            Statement::Group(statements) | Statement::Block(statements) => {
                self.statements(statements)?
            }
            Statement::If {
                condition,
                then,
                otherwise,
                arms,
            } => self.conditional(condition, then, otherwise.as_deref(), *arms)?,
            Statement::Branch(branch) => self.out.probe(*branch),
            Statement::Loop {
                condition,
                step,
                body,
                tests_first,
                span,
            } => {
                self.repeat(condition, step.as_ref(), body, *tests_first, *span)?;
            }
            Statement::ForEach {
                index,
                item,
                array,
                body,
                span,
            } => self.each(*index, *item, array, body, *span)?,
            Statement::Return(Some(value)) => {
                self.assign_to(self.exit.1, value)?;
                self.out.jump(self.exit.0);
            }
            Statement::Break | Statement::Continue | Statement::Return(None) => {
                let target = self.only_jump(statement).expect("checked to be in a loop");
                self.out.jump(target);
            }
        }
        Ok(())
    }

    fn conditional(
        &mut self,
        condition: &Expr,
        then: &Statement,
        otherwise: Option<&Statement>,
        arms: [BranchId; 2],
    ) -> Result<()> {
        let has_else = otherwise.is_some() || self.out.is_probed();
        if let (Some(target), false) = (self.only_jump(then), has_else) {
            return self.test(condition, true, target);
        }
        let (other, end) = (self.out.label(), self.out.label());
        self.test(condition, false, other)?;
        self.out.probe(arms[0]);
        self.statement(then)?;
        if has_else {
            self.out.jump(end);
        }
        self.out.place(other);
        self.out.probe(arms[1]);
        if let Some(otherwise) = otherwise {
            self.statement(otherwise)?;
        }
        self.out.place(end);
        Ok(())
    }

    /// Where a statement goes, if it does nothing else.
    fn only_jump(&self, statement: &Statement) -> Option<Label> {
        match statement {
            Statement::Break => Some(self.innermost_loop?.end),
            Statement::Continue => Some(self.innermost_loop?.next),
            Statement::Return(None) => Some(self.exit.0),
            Statement::Block(only) if only.len() == 1 => self.only_jump(&only[0]),
            _ => None,
        }
    }

    fn declare(&mut self, id: VariableId, value: Option<&Expr>) -> Result<()> {
        let variable = self.out.allocate(self.snippet.variables[id])?;
        self.variables[id] = variable;
        let mark = self.out.mark();
        match value {
            Some(value) => self.assign_to(variable, value)?,
            None => {
                self.out.charge(1);
                self.reset(variable);
            }
        }
        self.out.release(mark);
        Ok(())
    }

    pub fn reset(&mut self, variable: Operand) {
        if variable.ty.is_array {
            self.out.emit(Op::Clear, variable.at, 0, 0);
        } else {
            self.out.copy(variable, Operand::int(ZERO));
        }
    }

    fn repeat(
        &mut self,
        condition: &Expr,
        step: Option<&Expr>,
        body: &Statement,
        tests_first: bool,
        span: Span,
    ) -> Result<()> {
        let (top, end) = (self.out.label(), self.out.label());
        // A copy of the test on entry lets the machine run the step and the test as one. A test
        // that inlines calls is not copied, because nested copies would grow exponentially.
        let shared_test = (tests_first && inlines(condition)).then(|| self.out.label());
        match shared_test {
            Some(test) => self.out.jump(test),
            None if tests_first => self.test(condition, false, end)?,
            None => {}
        }
        self.out.place(top);
        self.looping(body, span, |this| {
            step.into_iter().try_for_each(|step| this.effect(step))?;
            shared_test
                .into_iter()
                .for_each(|test| this.out.place(test));
            this.test(condition, true, top)
        })?;
        self.out.place(end);
        Ok(())
    }

    /// Lowers a loop's body, then `repeat`, which is where `continue` goes.
    fn looping(
        &mut self,
        body: &Statement,
        span: Span,
        repeat: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (next, end) = (self.out.label(), self.out.label());
        let outer = self.innermost_loop.replace(Loop { next, end, span });
        self.nested(span, |this| {
            this.statement(body)?;
            this.out.place(next);
            repeat(this)
        })?;
        self.out.place(end);
        self.innermost_loop = outer;
        Ok(())
    }

    fn each(
        &mut self,
        index: Option<VariableId>,
        item: VariableId,
        array: &Expr,
        body: &Statement,
        span: Span,
    ) -> Result<()> {
        let array = self.value(array)?;
        let item = self.variables[item];
        let (length, position) = (self.out.allocate(Type::INT)?, self.out.allocate(Type::INT)?);
        let (top, end, one) = (self.out.label(), self.out.label(), self.out.word(1)?);
        let (measure, get) = match array.ty {
            Type::TEXT => (Library::Text(Text::Length), Library::Text(Text::Get)),
            _ => (Library::Array(Array::Length), Library::Array(Array::Get)),
        };
        self.out.site.span = span;
        self.library(measure, vec![array], length);
        self.reset(position);
        self.out.charge(2);
        self.out.jump_on(length.at, false, end);
        self.out.place(top);
        self.library(get, vec![array, position], item);
        if let Some(index) = index {
            self.out.copy(self.variables[index], position);
        }
        self.looping(body, span, |this| {
            this.out.charge(3);
            this.out.emit(Op::Add, position.at, position.at, one);

            this.out.jump_if(Op::JumpLess, position.at, length.at, top);
            Ok(())
        })?;
        self.out.place(end);
        Ok(())
    }
}

fn inlines(expression: &Expr) -> bool {
    matches!(expression.form, Form::Invoke(_)) || expression.operands.iter().any(inlines)
}
