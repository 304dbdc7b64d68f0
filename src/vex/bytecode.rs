//! Typed register bytecode.
//!
//! Calls are inlined, so there are no frames. Constants sit in registers, and arrays in slots of
//! their own.
//!
//! Operations are counted without an instruction to do it. Each place in the code has a running
//! total of the source-level operations before it, and a jump that is taken charges the difference
//! between its own total and its target's. [`Op::Halt`] charges the last total.

use super::builtin::Library;
use super::report::Span;
use super::types::{Precision, Type, Word};

/// A word's register, the first register of a vector, or an array's slot.
pub(super) type Register = u16;

/// Every [`Register`] exists, so the machine checks none.
pub(super) const REGISTERS: usize = 1 << Register::BITS;

pub(super) type Registers = [Word; REGISTERS];

/// A register that is never written.
pub(super) const ZERO: Register = Register::MAX;

/// The array slot that has a word for each branch of a probed program, and is otherwise empty.
pub(super) const PROBES: usize = 0;

#[derive(Debug, Default)]
pub(super) struct Code {
    pub precision: Precision,
    pub instructions: Vec<Instruction>,
    /// One for each instruction.
    pub sites: Vec<Site>,
    pub guards: Vec<Guard>,
    pub calls: Vec<Call>,
    /// What each [`Op::Unknown`] reports.
    pub messages: Vec<&'static str>,
    /// The values of the registers from [`ZERO`] downwards.
    pub constants: Vec<Word>,
    /// What each array slot starts with.
    pub arrays: Vec<Vec<Word>>,
    pub strings: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Instruction {
    pub op: Op,
    pub a: Register,
    pub b: Register,
    pub c: Register,
    /// A jump's target, a fourth register, or a place in one of [`Code`]'s tables.
    pub extra: u32,
    /// What a jump charges when it is taken.
    pub cost: i32,
}

/// Unless it says otherwise, an operation is `a = b op c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Op {
    /// `a = b`
    Move,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    ShiftRightZero,
    Min,
    Max,
    Less,
    LessEqual,
    Equal,
    NotEqual,
    And,
    Or,
    /// `a = extra ? b : c`
    Select,
    FloatAdd,
    FloatSubtract,
    FloatMultiply,
    FloatDivide,
    FloatModulo,
    FloatMin,
    FloatMax,
    FloatLess,
    FloatLessEqual,
    FloatEqual,
    FloatNotEqual,
    /// `a = float(b)`
    ToFloat,
    /// `a = int(b)`
    ToInt,
    /// `a = b[c]`
    Load,
    /// `b[c] = a`
    Store,
    /// `a = len(b)`
    Length,
    /// `push(b, a)`
    Push,
    /// `a = pop(b)`
    Pop,
    /// Empties the array `a`.
    Clear,
    /// Exchanges the arrays `a` and `b`.
    Swap,
    /// Records in [`PROBES`] that the branch `extra` ran.
    Probe,
    Jump,
    /// Jumps if `b < c`, and so on.
    JumpLess,
    JumpLessEqual,
    JumpEqual,
    JumpNotEqual,
    Call,
    Unknown,
    Halt,
}

impl Op {
    pub fn is_jump(self) -> bool {
        use Op::{Jump, JumpEqual, JumpLess, JumpLessEqual, JumpNotEqual};
        matches!(
            self,
            Jump | JumpLess | JumpLessEqual | JumpEqual | JumpNotEqual
        )
    }

    /// Whether it writes the register `a`.
    pub fn has_result(self) -> bool {
        use Op::{Call, Clear, Halt, Probe, Push, Store, Swap, Unknown};
        !self.is_jump()
            && !matches!(
                self,
                Store | Push | Clear | Swap | Probe | Call | Unknown | Halt
            )
    }
}

/// Where an instruction came from.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Site {
    pub span: Span,
    /// The innermost of [`Code::guards`] around it.
    pub guard: Option<u32>,
}

/// An operand of `&&`, `||` or `?:` that short-circuiting might skip. It is evaluated anyway, so
/// that a fault which only short-circuiting avoids is found.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guard {
    pub condition: Register,
    /// The truth of the condition that would skip the operand.
    pub skips_when: bool,
    pub outer: Option<u32>,
}

/// A call to the machine's library.
#[derive(Debug)]
pub(super) struct Call {
    pub function: Library,
    pub arguments: Vec<Operand>,
    /// A scalar result may share its register with an argument.
    pub result: Operand,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Operand {
    pub ty: Type,
    pub at: Register,
}

impl Operand {
    pub const VOID: Self = Self {
        ty: Type::VOID,
        at: ZERO,
    };

    pub fn int(at: Register) -> Self {
        Self { ty: Type::INT, at }
    }

    /// The register of a vector's component. A scalar stands for every component.
    pub fn component(self, position: usize) -> Register {
        if self.ty.has_components() {
            self.at + position as Register
        } else {
            self.at
        }
    }
}
