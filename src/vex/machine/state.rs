//! The state of a cook, its budget and its reports.

use std::collections::BTreeMap;
use std::fmt::Display;

use rustc_hash::FxHashSet;

use super::heap::{Memory, Strings};
use super::input::Input;
use super::output::Output;
use super::stop::{Result, Stop};
use crate::vex::bytecode::{Code, Registers};
use crate::vex::report::{Reports, Span};
use crate::vex::types::{Precision, Word};
use crate::vex::{ChannelValue, Cooked, Node};

pub(super) struct Machine<'c> {
    pub code: &'c Code,
    pub precision: Precision,
    pub channels: &'c BTreeMap<String, ChannelValue>,
    pub registers: Box<Registers>,
    pub arrays: Vec<Vec<Word>>,
    pub strings: Strings,
    pub memory: Memory,
    pub input: Input,
    pub output: Output,
    pub node: Node,
    /// The element that the code is running over.
    pub element: usize,
    /// The keys of the attributes and groups that have bindings.
    pub bound: FxHashSet<Word>,
    /// The instruction being run.
    pub place: usize,
    pub fuel: i64,
    /// The fuel spent on more than counted operations.
    pub surcharge: i64,
    /// Whether each instruction has been reported as unknown, and as out of range.
    pub reported: Vec<[bool; 2]>,
    pub unknowns: Reports,
    pub out_of_range: Reports,
    /// The messages so far.
    pub cooked: Cooked,
}

impl Machine<'_> {
    pub fn narrow(&mut self, exact: i128) -> Word {
        let word = self.precision.wrap(exact as i64);
        if i128::from(word) != exact {
            let bits = self.precision.bits();
            self.unknown(format_args!(
                "integer overflow: {exact} does not fit in {bits} bits"
            ));
        }
        word
    }

    pub fn truncate(&mut self, value: f64) -> Word {
        self.precision.truncate(value).unwrap_or_else(|nearest| {
            self.unknown(format_args!("turning {value:e} into an int"));
            nearest
        })
    }

    /// Counts operations that only the run shows, such as the length of a copy.
    pub fn charge(&mut self, operations: usize) -> Result {
        self.fuel -= operations as i64;
        if self.fuel < 0 {
            Err(Stop::Instructions)
        } else {
            Ok(())
        }
    }

    /// Takes fuel for slow work without counting operations.
    pub fn surcharge(&mut self, fuel: usize) -> Result {
        self.surcharge += fuel as i64;
        self.charge(fuel)
    }

    pub fn span(&self) -> Span {
        self.code.sites[self.place].span
    }

    pub fn unknown(&mut self, what: impl Display) {
        if !std::mem::replace(&mut self.reported[self.place][0], true) {
            self.unknowns.add_unknown(self.span(), what);
        }
    }

    pub fn out_of_range(&mut self, index: Word, length: usize) {
        if !self.reports_skipped("indexes out of range")
            && !std::mem::replace(&mut self.reported[self.place][1], true)
        {
            let message = format_args!("index {index} is out of range for a length of {length}");
            self.out_of_range.add(self.span(), message);
        }
    }

    /// Reports a fault, and says so, if short-circuiting would have skipped this instruction.
    pub fn reports_skipped(&mut self, fault: &str) -> bool {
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
