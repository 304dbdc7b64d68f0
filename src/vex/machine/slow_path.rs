//! The instructions that the inner loop hands back.

use super::state::Machine;
use super::stop::Result;
use super::thread::Thread;
use crate::vex::builtin::{Array, Library};
use crate::vex::bytecode::{Call, Instruction, Op, Operand, ZERO};
use crate::vex::types::{Type, Word, as_float};

/// What leaving the inner loop takes from the budget, beyond the operation that it counts as.
const SLOW_PATH_SURCHARGE: usize = 12;

impl Machine<'_> {
    pub fn run(&mut self, thread: &Thread) -> Result {
        for element in 0..self.input.mesh[self.node.run_over].count {
            (self.element, self.place) = (element, 0);
            self.run_once(thread)?;
        }
        Ok(())
    }

    fn run_once(&mut self, thread: &Thread) -> Result {
        let code = self.code;
        loop {
            self.place = thread.run(
                &mut self.registers,
                &mut self.arrays,
                self.place,
                &mut self.fuel,
            );
            let instruction = code.instructions[self.place];
            if instruction.op == Op::Halt {
                return self.charge(instruction.cost as usize);
            }
            self.surcharge(SLOW_PATH_SURCHARGE)?;
            self.execute(instruction)?;
            self.place += 1;
        }
    }

    fn execute(
        &mut self,
        Instruction {
            op, a, b, c, extra, ..
        }: Instruction,
    ) -> Result {
        let code = self.code;
        // Only scalars reach these instructions, and the library moves any scalar as it does an int.
        let array = Operand {
            ty: Type::INT.array(),
            at: b,
        };
        let (function, arguments, result) = match op {
            Op::Call => {
                let Call {
                    function,
                    arguments,
                    result,
                } = &code.calls[extra as usize];
                (*function, &arguments[..], *result)
            }
            Op::Load => (
                Library::Array(Array::Get),
                &[array, Operand::int(c)][..],
                Operand::int(a),
            ),
            Op::Store => (
                Library::Array(Array::Set),
                &[array, Operand::int(c), Operand::int(a)][..],
                Operand::VOID,
            ),
            Op::Push => (
                Library::Array(Array::Push),
                &[array, Operand::int(a)][..],
                Operand::VOID,
            ),
            Op::Pop => (Library::Array(Array::Pop), &[array][..], Operand::int(a)),
            Op::Swap => {
                self.arrays.swap(a.into(), b.into());
                return Ok(());
            }
            Op::Unknown => {
                self.unknown(code.messages[extra as usize]);
                return Ok(());
            }
            _ => {
                debug_assert_ne!(a, ZERO);
                let [left, right] = [b, c].map(|register| self.registers[usize::from(register)]);
                self.registers[usize::from(a)] = self.arithmetic(op, left, right);
                return Ok(());
            }
        };
        self.call(function, arguments, result)
    }

    /// Arithmetic on operands that the inner loop does not take.
    pub fn arithmetic(&mut self, op: Op, left: Word, right: Word) -> Word {
        let (x, y) = (as_float(left), as_float(right));
        let (wide_left, wide_right) = (i128::from(left), i128::from(right));
        let exact = match op {
            Op::Add => wide_left + wide_right,
            Op::Subtract => wide_left - wide_right,
            Op::Multiply => wide_left * wide_right,
            Op::Divide | Op::Modulo if right == 0 => {
                if !self.reports_skipped("divides by zero") {
                    self.unknown("integer division by zero");
                }
                0
            }
            Op::Divide => {
                if left.min(right) < 0 && wide_left % wide_right != 0 {
                    self.unknown(format_args!("how {left} / {right} rounds"));
                }
                wide_left / wide_right
            }
            Op::Modulo => (wide_left % wide_right + wide_right) % wide_right,
            Op::ShiftLeft | Op::ShiftRight | Op::ShiftRightZero => {
                self.unknown(format_args!("a shift by {right} bits"));
                0
            }
            Op::FloatDivide | Op::FloatModulo if y == 0.0 => {
                self.reports_skipped("divides by zero");
                0
            }
            Op::FloatModulo => {
                let remainder = x % y;
                let wraps = remainder != 0.0 && (remainder < 0.0) != (y < 0.0);
                return self
                    .precision
                    .float(if wraps { remainder + y } else { remainder });
            }
            Op::ToInt => return self.truncate(x),
            _ => unreachable!("the inner loop runs {op:?} while there is fuel"),
        };
        self.narrow(exact)
    }
}
