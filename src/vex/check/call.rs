//! A call whose overload is chosen, or that has none.

use super::checker::{Checker, undefined};
use super::overload::Pending;
use super::signature::{self, Callee, Signature};
use crate::vex::ChannelKind;
use crate::vex::builtin::{Builtin, Library, Read};
use crate::vex::report::{CompileError, Result, Span};
use crate::vex::typed::{Expr, Form};
use crate::vex::types::{Item, Type};

impl<'s> Checker<'_, 's> {
    pub fn apply(
        &mut self,
        name: &str,
        signature: &Signature,
        arguments: Vec<Pending<'s>>,
        span: Span,
    ) -> Result<Expr> {
        if signature.builtin() == Some(Builtin::Lacking) {
            return Err(span.lacks(format_args!("`{name}` on ({})", describe(&arguments))));
        }
        let is_vector = |argument: &Pending<'_>| argument.known_type().is_some_and(Type::is_vector);
        let is_vector_arithmetic = is_operator(name)
            && matches!(signature.builtin(), Some(Builtin::Binary(_)))
            && arguments.iter().any(is_vector);
        let mut operands = Vec::with_capacity(arguments.len());
        for (position, argument) in arguments.into_iter().enumerate() {
            operands.push(match signature.parameter(position).ty {
                Some(ty) if is_vector_arithmetic => self.vector_operand(argument, ty)?,
                Some(ty) => self.coerce(argument, ty)?,
                None => self.settle(argument)?,
            });
        }
        if let Some(void) = operands.iter().find(|operand| operand.ty == Type::VOID) {
            return Err(void.span.rejected("this gives no value"));
        }
        // Saved wrangles pass a constant for a flag of success that they do not want.
        if let Some(Builtin::Library(Library::Read(Read::Value(_)))) = signature.builtin()
            && operands
                .get(3)
                .is_some_and(|flag| matches!(flag.form, Form::Constant(_)))
        {
            operands.pop();
        }
        let writes = self.check_references(signature, &operands, span)?;
        let (form, has_output) = match signature.callee {
            Callee::Function(function) => {
                (Form::Invoke(function), self.functions[function].has_output)
            }
            Callee::Builtin(Builtin::Convert) => {
                return self.conversion(operands.swap_remove(0), signature.result);
            }
            Callee::Builtin(Builtin::Choose) => {
                (Form::Choose(self.new_arms(operands[0].span)), false)
            }
            Callee::Builtin(builtin) => (Form::Builtin(builtin), builtin.has_output()),
        };
        if let Form::Builtin(Builtin::Library(read @ (Library::Channel | Library::Ramp))) = form {
            self.note_channel(&operands[0], read, signature.result);
        }
        self.has_output |= has_output;
        let mut call = Expr::new(form, operands, signature.result, span);
        call.has_effects |= writes || has_output;
        Ok(call)
    }

    pub fn no_overload(
        &mut self,
        name: &'s str,
        arguments: &[Pending<'s>],
        span: Span,
    ) -> CompileError {
        if self.enclosing.is_some_and(|function| function.name == name) {
            return span
                .rejected(format!("`{name}` calls itself, and VEX has no recursion"))
                .with_help("use a loop, with an array as a stack");
        }
        if signature::is_lacking(name) {
            return span.lacks(format_args!("the function `{name}`"));
        }
        if self.overloads_of(name).is_empty() {
            let defined = self.overloads.iter().filter(|(_, all)| !all.is_empty());
            let known = signature::documented_names().chain(defined.map(|(name, _)| *name));
            return undefined("function", name, span).suggesting(name, known);
        }
        let given = describe(arguments);
        // Which numbers convert to which is not documented, but none is ever taken for a string.
        let may_convert = |signature: &Signature| {
            let mut pairs = arguments
                .iter()
                .enumerate()
                .filter_map(|(at, argument)| argument.known_type().zip(signature.parameter(at).ty));
            signature.takes(arguments.len())
                && pairs.all(|(from, to)| (from.item == Item::Text) == (to.item == Item::Text))
        };
        let shown = if name == "getcomp" { "[]" } else { name };
        let error = match self
            .overloads_of(name)
            .iter()
            .any(|signature| may_convert(signature))
        {
            true => span.doubts(format_args!("`{shown}` on ({given})")),
            false => span.rejected(format!("no overload of `{shown}` takes ({given})")),
        };
        match signature::describe(name) {
            known if known.is_empty() || is_operator(name) || shown != name => error,
            known => error.with_help(format!("there are: {known}")),
        }
    }

    /// Operators document how they widen a vector, so that needs no warning.
    fn vector_operand(&mut self, argument: Pending<'s>, ty: Type) -> Result<Expr> {
        let is_draw = matches!(&argument, Pending::Open(open) if open.name.starts_with("rand"));
        let value = self.resolve(argument, ty)?;
        if is_draw {
            self.notes
                .unknown(value.span, "whether this draws a float or a vector");
        }
        self.conversion(value, ty)
    }

    /// Checks the arguments that the callee writes, and says whether there are any.
    fn check_references(
        &mut self,
        signature: &Signature,
        operands: &[Expr],
        span: Span,
    ) -> Result<bool> {
        let is_function = signature.builtin().is_none();
        let is_variable = |operand: &Expr| matches!(operand.form, Form::Variable(_));
        if signature.builtin() != Some(Builtin::Choose) {
            let is_reference =
                |operand: &Expr| is_variable(operand) && (is_function || operand.ty.is_array);
            let values: Vec<_> = operands
                .iter()
                .filter(|operand| !is_reference(operand))
                .collect();
            self.check_order(&values, span);
        }
        let mut writes = false;
        for (operand, _) in operands
            .iter()
            .zip(&signature.parameters)
            .filter(|(_, parameter)| parameter.is_written)
        {
            writes = true;
            if let Some(id) = operand.root() {
                self.mark_written(id, operand.span)?;
            }
            let what = match (is_variable(operand), operand.root(), is_function) {
                (true, _, true)
                    if operands
                        .iter()
                        .filter(|other| other.form == operand.form)
                        .count()
                        > 1 =>
                {
                    "one variable twice"
                }
                (true, ..) => continue,
                (false, Some(_), true) => "an element",
                (false, None, true) => "a value that is no variable",
                (false, Some(_), false) => {
                    return Err(operand
                        .span
                        .lacks("passing an element to a built-in that writes it"));
                }
                (false, None, false) => {
                    return Err(operand.span.doubts(
                        "passing a value that is no variable to a built-in that writes it",
                    ));
                }
            };
            self.notes.unknown(
                operand.span,
                format_args!("passing {what} to a parameter that is written"),
            );
        }
        Ok(writes)
    }

    fn note_channel(&mut self, name: &Expr, read: Library, result: Type) {
        let kind = match result {
            _ if read == Library::Ramp => ChannelKind::Ramp,
            Type::INT => ChannelKind::Int,
            Type::FLOAT => ChannelKind::Float,
            Type::TEXT => ChannelKind::Text,
            _ => ChannelKind::Vector,
        };
        if let Form::Constant(words) = &name.form {
            self.channels
                .push((name.span, self.strings[words[0] as usize].clone(), kind));
        }
    }
}

fn is_operator(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_punctuation() && first != '_')
}

fn describe(arguments: &[Pending<'_>]) -> String {
    let describe = |argument: &Pending<'_>| match argument {
        Pending::Done(expression) => expression.ty.to_string(),
        Pending::Braces(_) => "{...}".into(),
        Pending::Open(open) if is_operator(open.name) => "...".into(),
        Pending::Open(open) => format!("{}(...)", open.name),
    };
    arguments
        .iter()
        .map(describe)
        .collect::<Vec<_>>()
        .join(", ")
}
