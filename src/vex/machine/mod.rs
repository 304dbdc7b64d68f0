//! Runs bytecode. This file has the instructions that the inner loop hands back.

mod heap;
mod library;
mod mesh;
mod operation;
mod thread;

use std::collections::BTreeMap;
use std::fmt::Display;

use heap::{Memory, Strings};
use library::{Input, Output};
pub(super) use thread::Thread;

use super::builtin::{Array, Library};
use super::bytecode::{Call, Code, Instruction, Op, Operand, PROBES, REGISTERS, Registers, ZERO};
use super::coverage::Coverage;
use super::report::{Reports, Span};
use super::types::{Precision, Type, Word, as_float};
use super::{ChannelValue, CookError, CookOptions, Cooked, Limits};
use crate::diagnostic::Diagnostic;

/// What leaving the inner loop takes from the budget, beyond the operation that it counts as.
const SLOW_PATH_SURCHARGE: usize = 12;

pub(super) fn cook(
    code: &Code,
    thread: &Thread,
    options: &CookOptions<'_>,
) -> Result<Cooked, CookError> {
    let budget = options.limits.instructions.min(1 << 62) as i64;
    let mut registers: Box<Registers> = vec![0; REGISTERS].try_into().expect("the same length");
    for (register, &constant) in registers.iter_mut().rev().zip(&code.constants) {
        *register = constant;
    }
    let mut strings = Strings::new(&code.strings);
    let input = Input::new(options.input, &mut strings);
    let mut machine = Machine {
        code,
        precision: code.precision,
        channels: options.channels,
        registers,
        arrays: code.arrays.clone(),
        strings,
        memory: Memory::new(options.limits.memory_bytes),
        output: Output::new(&input),
        input,
        place: 0,
        fuel: budget,
        surcharge: 0,
        reported: vec![[false; 2]; code.instructions.len()],
        unknowns: Reports::default(),
        out_of_range: Reports::default(),
        cooked: Cooked::default(),
    };
    machine
        .run(thread)
        .map_err(|stop| stop.explain(machine.span(), options.limits))?;
    Ok(Cooked {
        geometry: machine
            .output
            .finish(&machine.strings, &mut machine.unknowns),
        ops: (budget - machine.fuel - machine.surcharge) as u64,
        unknowns: machine.unknowns.0,
        out_of_range: machine.out_of_range.0,
        coverage: Coverage::of(&machine.arrays[PROBES]),
        ..machine.cooked
    })
}

struct Machine<'c> {
    code: &'c Code,
    precision: Precision,
    channels: &'c BTreeMap<String, ChannelValue>,
    registers: Box<Registers>,
    arrays: Vec<Vec<Word>>,
    strings: Strings,
    memory: Memory,
    input: Input,
    output: Output,
    /// The instruction being run.
    place: usize,
    fuel: i64,
    /// The fuel spent on more than counted operations.
    surcharge: i64,
    /// Whether each instruction has been reported as unknown, and as out of range.
    reported: Vec<[bool; 2]>,
    unknowns: Reports,
    out_of_range: Reports,
    /// The messages so far.
    cooked: Cooked,
}

/// Why the machine stops early.
enum Stop {
    Instructions,
    Memory,
    Lacks(Box<str>),
}

type Result<T = (), E = Stop> = std::result::Result<T, E>;

impl Stop {
    fn explain(self, span: Span, limits: Limits) -> CookError {
        let unsupported = matches!(self, Self::Lacks(_));
        let diagnostic = match self {
            Self::Instructions => {
                let budget = limits.instructions;
                let message = format!("the cook passed its budget of {budget} instructions");
                Diagnostic::error(message, span.range())
                    .with_help("look for a loop that never ends")
            }
            Self::Memory => {
                let budget = limits.memory_bytes as f64 / f64::from(1 << 20);
                let message = format!("the cook ran out of memory; its budget is {budget} MiB");
                Diagnostic::error(message, span.range())
            }
            Self::Lacks(what) => span.lacks(what).diagnostic,
        };
        CookError {
            diagnostic,
            unsupported,
        }
    }
}

impl Machine<'_> {
    fn run(&mut self, thread: &Thread) -> Result {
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
    fn arithmetic(&mut self, op: Op, left: Word, right: Word) -> Word {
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

    fn narrow(&mut self, exact: i128) -> Word {
        let word = self.precision.wrap(exact as i64);
        if i128::from(word) != exact {
            let bits = self.precision.bits();
            self.unknown(format_args!(
                "integer overflow: {exact} does not fit in {bits} bits"
            ));
        }
        word
    }

    fn truncate(&mut self, value: f64) -> Word {
        self.precision.truncate(value).unwrap_or_else(|nearest| {
            self.unknown(format_args!("turning {value:e} into an int"));
            nearest
        })
    }

    /// Counts operations that only the run shows, such as the length of a copy.
    fn charge(&mut self, operations: usize) -> Result {
        self.fuel -= operations as i64;
        if self.fuel < 0 {
            Err(Stop::Instructions)
        } else {
            Ok(())
        }
    }

    /// Takes fuel for slow work without counting operations.
    fn surcharge(&mut self, fuel: usize) -> Result {
        self.surcharge += fuel as i64;
        self.charge(fuel)
    }

    fn span(&self) -> Span {
        self.code.sites[self.place].span
    }

    fn unknown(&mut self, what: impl Display) {
        if !std::mem::replace(&mut self.reported[self.place][0], true) {
            self.unknowns.add_unknown(self.span(), what);
        }
    }

    fn out_of_range(&mut self, index: Word, length: usize) {
        if !self.reports_skipped("indexes out of range")
            && !std::mem::replace(&mut self.reported[self.place][1], true)
        {
            let message = format_args!("index {index} is out of range for a length of {length}");
            self.out_of_range.add(self.span(), message);
        }
    }

    /// Reports a fault, and says so, if short-circuiting would have skipped this instruction.
    fn reports_skipped(&mut self, fault: &str) -> bool {
        let mut next = self.code.sites[self.place].guard;
        while let Some(guard) = next.map(|number| self.code.guards[number as usize]) {
            if (self.registers[usize::from(guard.condition)] != 0) == guard.skips_when {
                self.unknown(format_args!(
                    "this {fault} unless `&&`, `||` or `?:` skips it; use `if`"
                ));
                return true;
            }
            next = guard.outer;
        }
        false
    }
}
