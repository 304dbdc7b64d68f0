//! Assembles bytecode: registers, constants, labels and the count of operations.

use rustc_hash::FxHashMap;

use crate::vex::builtin::Library;
use crate::vex::bytecode::{
    Call, Code, Guard, Instruction, Op, Operand, PROBES, REGISTERS, Register, Site, ZERO,
};
use crate::vex::report::{CompileError, Result};
use crate::vex::typed::BranchId;
use crate::vex::types::{Type, Word};

pub(super) struct Builder {
    code: Code,
    /// Where the next instruction comes from.
    pub site: Site,
    /// The source-level operations so far.
    operations: i32,
    /// The place and count of operations at each label.
    labels: Vec<(u32, i32)>,
    /// The place of the latest label, before which nothing can be taken back.
    barrier: usize,
    next_register: usize,
    most_registers: usize,
    used_slots: Vec<Register>,
    free_slots: Vec<Register>,
    constants: FxHashMap<(bool, Vec<Word>), Register>,
}

#[derive(Clone, Copy)]
pub(super) struct Label(u32);

/// The registers and slots in use at some point.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize, usize);

impl Builder {
    pub fn new(code: Code) -> Self {
        Self {
            code: Code {
                constants: vec![0],
                ..code
            },
            site: Site::default(),
            operations: 0,
            labels: Vec::new(),
            barrier: 0,
            next_register: 0,
            most_registers: 0,
            used_slots: Vec::new(),
            free_slots: Vec::new(),
            constants: FxHashMap::from_iter([((false, vec![0]), ZERO)]),
        }
    }

    pub fn finish(mut self) -> Code {
        self.emit_extra(Op::Halt, [0; 3], 0);
        for instruction in &mut self.code.instructions {
            if instruction.op.is_jump() {
                let (place, operations) = self.labels[instruction.extra as usize];
                instruction.extra = place;
                instruction.cost -= operations;
            }
        }
        self.code
    }

    /// Counts source-level operations, whatever instructions carry them out.
    pub fn charge(&mut self, operations: usize) {
        self.operations += operations as i32;
    }

    pub fn emit(&mut self, op: Op, a: Register, b: Register, c: Register) {
        self.emit_extra(op, [a, b, c], 0);
    }

    pub fn emit_extra(&mut self, op: Op, [a, b, c]: [Register; 3], extra: u32) {
        let cost = self.operations;
        self.code.instructions.push(Instruction {
            op,
            a,
            b,
            c,
            extra,
            cost,
        });
        self.code.sites.push(self.site);
    }

    pub fn call(&mut self, function: Library, arguments: Vec<Operand>, result: Operand) {
        self.emit_extra(Op::Call, [0; 3], self.code.calls.len() as u32);
        self.code.calls.push(Call {
            function,
            arguments,
            result,
        });
    }

    pub fn unknown(&mut self, what: &'static str) {
        self.emit_extra(Op::Unknown, [0; 3], self.code.messages.len() as u32);
        self.code.messages.push(what);
    }

    /// Copies a scalar or a vector.
    pub fn copy(&mut self, to: Operand, from: Operand) {
        for position in (0..to.ty.width()).filter(|_| to != from) {
            self.emit(
                Op::Move,
                to.component(position),
                from.component(position),
                0,
            );
        }
    }

    pub fn label(&mut self) -> Label {
        self.labels.push((0, 0));
        Label(self.labels.len() as u32 - 1)
    }

    pub fn place(&mut self, label: Label) {
        let is_needless = |last: &Instruction| {
            last.op == Op::Jump && last.extra == label.0 && last.cost == self.operations
        };
        let instructions = &mut self.code.instructions;
        if instructions.len() > self.barrier && instructions.last().is_some_and(is_needless) {
            instructions.pop();
            self.code.sites.pop();
        }
        self.barrier = instructions.len();
        self.labels[label.0 as usize] = (self.barrier as u32, self.operations);
    }

    pub fn jump(&mut self, label: Label) {
        self.jump_if(Op::Jump, 0, 0, label);
    }

    pub fn jump_if(&mut self, op: Op, left: Register, right: Register, label: Label) {
        self.emit_extra(op, [0, left, right], label.0);
    }

    /// Jumps if the truth of `value` is `when`.
    pub fn jump_on(&mut self, value: Register, when: bool, label: Label) {
        let op = if when {
            Op::JumpNotEqual
        } else {
            Op::JumpEqual
        };
        self.jump_if(op, value, ZERO, label);
    }

    /// Marks what follows as skippable, and gives the guard to restore afterwards.
    pub fn guard(&mut self, condition: Register, skips_when: bool) -> Option<u32> {
        let outer = self.site.guard.replace(self.code.guards.len() as u32);
        self.code.guards.push(Guard {
            condition,
            skips_when,
            outer,
        });
        outer
    }

    pub fn is_probed(&self) -> bool {
        !self.code.arrays[PROBES].is_empty()
    }

    /// Records that `branch` runs, unless it is inside an operand whose value is not used.
    pub fn probe(&mut self, branch: BranchId) {
        if !self.is_probed() {
            return;
        }
        let (past, mut next) = (self.label(), self.site.guard);
        while let Some(guard) = next.map(|number| self.code.guards[number as usize]) {
            self.jump_on(guard.condition, guard.skips_when, past);
            next = guard.outer;
        }
        self.emit_extra(Op::Probe, [0; 3], branch);
        self.place(past);
    }

    pub fn mark(&self) -> Mark {
        Mark(self.next_register, self.used_slots.len())
    }

    pub fn release(&mut self, Mark(register, slots): Mark) {
        self.next_register = register;
        self.free_slots.extend(self.used_slots.drain(slots..));
    }

    /// Room for a value, until the enclosing mark is released.
    pub fn allocate(&mut self, ty: Type) -> Result<Operand> {
        if ty == Type::VOID {
            return Ok(Operand::VOID);
        }
        if ty.is_array {
            let at = self
                .free_slots
                .pop()
                .map_or_else(|| self.new_slot(Vec::new()), Ok)?;
            self.used_slots.push(at);
            return Ok(Operand { ty, at });
        }
        let at = self.next_register as Register;
        self.next_register += ty.width();
        self.most_registers = self.most_registers.max(self.next_register);
        self.check_registers()?;
        Ok(Operand { ty, at })
    }

    pub fn constant(&mut self, words: &[Word], ty: Type) -> Result<Operand> {
        let key = (ty.is_array, words.to_vec());
        if let Some(&at) = self.constants.get(&key) {
            return Ok(Operand { ty, at });
        }
        let at = if ty.is_array {
            self.new_slot(words.to_vec())?
        } else {
            self.code.constants.extend(words.iter().rev());
            self.check_registers()?;
            (REGISTERS - self.code.constants.len()) as Register
        };
        self.constants.insert(key, at);
        Ok(Operand { ty, at })
    }

    pub fn word(&mut self, word: Word) -> Result<Register> {
        Ok(self.constant(&[word], Type::INT)?.at)
    }

    fn new_slot(&mut self, words: Vec<Word>) -> Result<Register> {
        let slot = Register::try_from(self.code.arrays.len()).map_err(|_| self.too_many())?;
        self.code.arrays.push(words);
        Ok(slot)
    }

    fn check_registers(&self) -> Result<()> {
        if self.most_registers + self.code.constants.len() > REGISTERS {
            return Err(self.too_many());
        }
        Ok(())
    }

    fn too_many(&self) -> CompileError {
        let message =
            format!("the wrangle passes the limit of {REGISTERS} variables and constants");
        self.site.span.unsupported(message)
    }
}
