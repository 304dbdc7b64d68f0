//! Statements and function definitions.

use std::rc::Rc;

use super::checker::{Checker, Defined, Enclosing};
use super::signature::{Callee, Parameter, Signature};
use crate::vex::coverage::BranchKind;
use crate::vex::limits::MAX_OVERLOADS;
use crate::vex::report::{Result, Span};
use crate::vex::syntax::tree::{self, LoopVariable, Statement as Written};
use crate::vex::typed::{Expr, Function, Statement, VariableId};
use crate::vex::types::Type;

impl<'s> Checker<'_, 's> {
    pub fn statements(&mut self, statements: &[Written<'s>]) -> Result<Vec<Statement>> {
        statements
            .iter()
            .map(|statement| self.statement(statement))
            .collect()
    }

    fn statement(&mut self, statement: &Written<'s>) -> Result<Statement> {
        Ok(match statement {
            Written::Expression(expression) => Statement::Expression(self.settled(expression)?),
            Written::Declare(variables) => {
                let mut group = Vec::new();
                for (declaration, value) in variables {
                    let value = value
                        .as_ref()
                        .map(|value| self.typed(value, declaration.ty))
                        .transpose()?;
                    group.push(Statement::Declare(
                        self.declare(*declaration)?,
                        value,
                        declaration.span,
                    ));
                }
                Statement::Group(group)
            }
            Written::Function(function) => {
                self.function(function)?;
                Statement::Group(Vec::new())
            }
            Written::Block(statements) => {
                Statement::Block(self.scoped(|this| this.statements(statements))?)
            }
            Written::If {
                condition,
                then,
                otherwise,
            } => Statement::If {
                arms: self.new_arms(condition.span),
                condition: self.condition(condition)?,
                then: self.inner(then)?,
                otherwise: otherwise
                    .as_ref()
                    .map(|otherwise| self.inner(otherwise))
                    .transpose()?,
            },
            Written::Loop {
                start,
                condition,
                step,
                body,
                tests_first,
                span,
            } => self.scoped(|this| {
                let mut block = Vec::new();
                block.extend(
                    start
                        .as_ref()
                        .map(|start| this.statement(start))
                        .transpose()?,
                );
                block.push(Statement::Loop {
                    condition: match condition {
                        Some(condition) => this.condition(condition)?,
                        None => Expr::constant(vec![1], Type::INT, *span),
                    },
                    step: step.as_ref().map(|step| this.settled(step)).transpose()?,
                    body: this.loop_body(body, *span)?,
                    tests_first: *tests_first,
                    span: *span,
                });
                Ok(Statement::Block(block))
            })?,
            Written::ForEach {
                index,
                item,
                array,
                body,
                span,
            } => self.scoped(|this| this.each(*index, *item, array, body, *span))?,
            Written::Break(span) | Written::Continue(span) if self.loops == 0 => {
                return Err(span.rejected("this is not inside a loop"));
            }
            Written::Break(_) => Statement::Break,
            Written::Continue(_) => Statement::Continue,
            Written::Return(value, span) => {
                Statement::Return(self.returned(value.as_ref(), *span)?)
            }
        })
    }

    fn returned(&mut self, value: Option<&tree::Expr<'s>>, span: Span) -> Result<Option<Expr>> {
        let result = self
            .enclosing
            .map_or(Type::VOID, |function| function.result);
        self.may_have_ended |= self.enclosing.is_none();
        match (value, result) {
            (None, Type::VOID) => Ok(None),
            (None, _) => {
                Err(span.doubts(format_args!("`return` without a value of type {result}")))
            }
            (Some(value), Type::VOID) => Err(value
                .span
                .doubts("returning a value where none is expected")),
            (Some(value), _) => self.typed(value, result).map(Some),
        }
    }

    fn inner(&mut self, statement: &Written<'s>) -> Result<Box<Statement>> {
        self.scoped(|this| this.statement(statement)).map(Box::new)
    }

    fn loop_body(&mut self, body: &Written<'s>, span: Span) -> Result<Box<Statement>> {
        self.loops += 1;
        let start = Statement::Branch(self.new_branch(span, BranchKind::Loop));
        let body = self.inner(body)?;
        self.loops -= 1;
        Ok(Box::new(Statement::Block(vec![start, *body])))
    }

    fn each(
        &mut self,
        index: Option<LoopVariable<'s>>,
        item: LoopVariable<'s>,
        array: &tree::Expr<'s>,
        body: &Written<'s>,
        span: Span,
    ) -> Result<Statement> {
        let array = self.expression(array)?;
        let mut block = Vec::new();
        let index = index
            .map(|index| self.loop_variable(index, &mut block))
            .transpose()?;
        if index.is_some_and(|index| self.variables[index].declaration.ty != Type::INT) {
            return Err(span.doubts("a `foreach` whose index is not an int"));
        }
        let item = self.loop_variable(item, &mut block)?;
        let ty = self.variables[item].declaration.ty;
        let is_text = ty == Type::TEXT && array.known_type() == Some(Type::TEXT);
        let array = self.coerce(array, if is_text { ty } else { ty.array() })?;
        let body = self.loop_body(body, span)?;
        block.push(Statement::ForEach {
            index,
            item,
            array,
            body,
            span,
        });
        Ok(Statement::Block(block))
    }

    fn loop_variable(
        &mut self,
        variable: LoopVariable<'s>,
        block: &mut Vec<Statement>,
    ) -> Result<VariableId> {
        let (id, span) = match variable {
            LoopVariable::New(declaration) => {
                let id = self.declare(declaration)?;
                block.push(Statement::Declare(id, None, declaration.span));
                (id, declaration.span)
            }
            LoopVariable::Existing(name, span) => (self.look_up(name, span)?, span),
        };
        if self.variables[id].declaration.ty.is_array {
            return Err(span.doubts("an array as a loop variable"));
        }
        self.mark_written(id, span)?;
        Ok(id)
    }

    fn function(&mut self, function: &tree::Function<'s>) -> Result<()> {
        let &tree::Function {
            name, result, span, ..
        } = function;
        if self.enclosing.is_some() {
            return Err(span.lacks("a function inside a function"));
        }
        let first_variable = self.variables.len();
        self.enclosing = Some(Enclosing {
            name,
            result,
            first_variable,
            first_local: first_variable + function.parameters.len(),
        });
        self.has_output = false;
        let outer_loops = std::mem::take(&mut self.loops);
        let (ids, body) = self.scoped(|this| {
            let ids = function
                .parameters
                .iter()
                .map(|parameter| this.declare(*parameter));
            Ok((
                ids.collect::<Result<Vec<_>>>()?,
                this.statements(&function.body)?,
            ))
        })?;
        (self.enclosing, self.loops) = (None, outer_loops);

        let parameters: Vec<_> = (ids.iter().map(|&id| &self.variables[id]))
            .map(|variable| Parameter {
                ty: Some(variable.declaration.ty),
                is_written: variable.is_written,
            })
            .collect();
        let callee = Callee::Function(self.functions.len());
        let branch = self.new_branch(span, BranchKind::Call);
        self.functions.push(Function {
            branch,
            parameters: ids,
            writes: parameters
                .iter()
                .map(|parameter| parameter.is_written)
                .collect(),
            has_output: self.has_output,
            body,
            span,
        });
        self.add_overload(
            name,
            Signature {
                callee,
                result,
                parameters,
                repeats: false,
            },
            span,
        )
    }

    fn add_overload(&mut self, name: &'s str, signature: Signature, span: Span) -> Result<()> {
        let types = |signature: &Signature| -> Vec<_> {
            let parameters = signature.parameters.iter().map(|parameter| parameter.ty);
            parameters.chain([Some(signature.result)]).collect()
        };
        let overloads = self.overloads_of(name);
        if overloads.len() >= MAX_OVERLOADS {
            return Err(span.unsupported(format!(
                "`{name}` passes the limit of {MAX_OVERLOADS} overloads"
            )));
        }
        let same = overloads
            .iter()
            .rfind(|other| types(other) == types(&signature));
        let same = same.map(|other| other.callee);
        overloads.push(Rc::new(signature));
        self.define(Defined::Function(name));
        match same {
            Some(Callee::Function(_)) => {
                return Err(span.doubts(format_args!("defining `{name}` twice")));
            }
            Some(Callee::Builtin(_)) => self
                .notes
                .unknown(span, format_args!("redefining the built-in `{name}`")),
            None => {}
        }
        Ok(())
    }
}
