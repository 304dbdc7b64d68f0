//! Finds operands whose result depends on the order of evaluation, which VEX does not document.

use rustc_hash::FxHashMap;

use super::checker::Checker;
use crate::vex::builtin::{Array, Bound, Builtin, Library, Matrix, Read, Search, Text};
use crate::vex::report::Span;
use crate::vex::typed::{Expr, Form, VariableId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    Variable(VariableId),
    /// The geometry and the messages.
    Output,
}

struct Usage {
    first_operand: usize,
    is_shared: bool,
    is_written: bool,
}

impl Checker<'_, '_> {
    /// Reports it if one of `operands` changes something that another uses.
    pub fn check_order(&mut self, operands: &[&Expr], span: Span) {
        if operands.len() < 2 || !operands.iter().any(|operand| operand.has_effects) {
            return;
        }
        let mut usages = FxHashMap::default();
        for (position, operand) in operands.iter().enumerate() {
            self.visit(operand, &mut |state, is_written| {
                let usage = usages.entry(state).or_insert(Usage {
                    first_operand: position,
                    is_shared: false,
                    is_written,
                });
                usage.is_shared |= usage.first_operand != position;
                usage.is_written |= is_written;
            });
        }
        if usages
            .values()
            .any(|usage| usage.is_shared && usage.is_written)
        {
            self.notes.unknown(
                span,
                "the order of operands, where one changes what another uses",
            );
        }
    }

    fn visit(&self, expression: &Expr, found: &mut impl FnMut(State, bool)) {
        match expression.form {
            Form::Variable(id) => found(State::Variable(id), false),
            Form::Builtin(builtin) if builtin.has_output() => found(State::Output, true),
            Form::Invoke(function) if self.functions[function].has_output => {
                found(State::Output, true)
            }
            _ => {}
        }
        for (position, operand) in expression.operands.iter().enumerate() {
            if self.writes(&expression.form, position)
                && let Some(id) = operand.root()
            {
                found(State::Variable(id), true);
            }
            self.visit(operand, found);
        }
    }

    fn writes(&self, form: &Form, position: usize) -> bool {
        use Array::{Insert, Pop, Push, RemoveValue, Resize};
        match form {
            Form::Invoke(function) => self.functions[*function].writes[position],
            Form::Builtin(Builtin::Library(Library::Read(Read::Value(_)))) => position == 3,
            Form::Builtin(Builtin::Library(Library::Search(Search::Bounds(_, Bound::Corners)))) => {
                position > 0
            }
            Form::Assign { .. }
            | Form::Builtin(Builtin::Library(
                Library::Array(Resize | Push | Pop | Insert | RemoveValue)
                | Library::Matrix(Matrix::Set | Matrix::Rotate | Matrix::Scale | Matrix::Translate)
                | Library::Text(Text::Append),
            )) => position == 0,
            _ => false,
        }
    }
}
