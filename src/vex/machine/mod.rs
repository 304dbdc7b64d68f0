//! Runs bytecode.

mod heap;
mod input;
mod library;
mod mesh;
mod operation;
mod output;
mod slow_path;
mod state;
mod stop;
mod thread;

use heap::{Memory, Strings};
use input::Input;
use output::Output;
use state::Machine;
pub(super) use thread::Thread;

use super::bytecode::{Code, PROBES, REGISTERS, Registers};
use super::coverage::Coverage;
use super::report::Reports;
use super::{CookError, CookOptions, Cooked, Node};

pub(super) fn cook(
    code: &Code,
    thread: &Thread,
    node: Node,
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
        node,
        element: 0,
        bound: Default::default(),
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
