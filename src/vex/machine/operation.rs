//! What each instruction does when all goes as planned.

use crate::vex::bytecode::{Instruction, Op, PROBES, Registers};
use crate::vex::types::{Precision, Word, as_float};

/// Where an instruction finds its operands. The previous instruction's result is still in a
/// processor register, which is quicker to read than the memory that it was just stored in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Registers,
    PreviousAsLeft,
    PreviousAsRight,
}

pub(super) enum Outcome {
    /// Go on, with this result.
    Next(Word),
    Jump,
}

/// Runs one instruction, or changes nothing and gives `None` if it needs more care.
#[inline(always)]
pub(super) fn execute<const BITS: u32>(
    op: Op,
    source: Source,
    previous: Word,
    step: &Instruction,
    registers: &mut Registers,
    arrays: &mut [Vec<Word>],
) -> Option<Outcome> {
    let precision = if BITS == 32 {
        Precision::Bits32
    } else {
        Precision::Bits64
    };
    let (a, b, c) = (
        usize::from(step.a),
        usize::from(step.b),
        usize::from(step.c),
    );
    let left = if source == Source::PreviousAsLeft {
        previous
    } else {
        registers[b]
    };
    let right = if source == Source::PreviousAsRight {
        previous
    } else {
        registers[c]
    };
    let (x, y) = (as_float(left), as_float(right));
    let float = |value| precision.float(value);
    let count = ((right as u64) < BITS.into()).then_some(right as u32);
    let jump_if = |is_taken| {
        Some(if is_taken {
            Outcome::Jump
        } else {
            Outcome::Next(0)
        })
    };
    let value = match op {
        Op::Move => left,
        Op::Add => exact::<BITS>(left, right, i32::checked_add, i64::checked_add)?,
        Op::Subtract => exact::<BITS>(left, right, i32::checked_sub, i64::checked_sub)?,
        Op::Multiply => exact::<BITS>(left, right, i32::checked_mul, i64::checked_mul)?,
        Op::Divide => u32::try_from(left)
            .ok()?
            .checked_div(right.try_into().ok()?)?
            .into(),
        Op::Modulo => u32::try_from(left)
            .ok()?
            .checked_rem(right.try_into().ok()?)?
            .into(),
        Op::BitAnd => left & right,
        Op::BitOr => left | right,
        Op::BitXor => left ^ right,
        Op::ShiftLeft => precision.wrap(left << count?),
        Op::ShiftRight => left >> count?,
        Op::ShiftRightZero => {
            let unsigned = left as u64 & u64::MAX >> (64 - BITS);
            precision.wrap((unsigned >> count?) as Word)
        }
        Op::Min => left.min(right),
        Op::Max => left.max(right),
        Op::Less => (left < right).into(),
        Op::LessEqual => (left <= right).into(),
        Op::Equal => (left == right).into(),
        Op::NotEqual => (left != right).into(),
        Op::And => ((left != 0) & (right != 0)).into(),
        Op::Or => (left | right != 0).into(),
        Op::Select => {
            let is_true = registers[usize::from(step.extra as u16)] != 0;
            std::hint::select_unpredictable(is_true, left, right)
        }
        Op::FloatAdd => float(x + y),
        Op::FloatSubtract => float(x - y),
        Op::FloatMultiply => float(x * y),
        Op::FloatDivide if y != 0.0 => float(x / y),
        Op::FloatMin => float(x.min(y)),
        Op::FloatMax => float(x.max(y)),
        Op::FloatLess => (x < y).into(),
        Op::FloatLessEqual => (x <= y).into(),
        Op::FloatEqual => (x == y).into(),
        Op::FloatNotEqual => (x != y).into(),
        Op::ToFloat => float(left as f64),
        Op::ToInt => precision.truncate(x).ok()?,
        Op::Load => *arrays.get(b)?.get(right as usize)?,
        Op::Length => arrays.get(b)?.len() as Word,
        Op::Pop => arrays.get_mut(b)?.pop()?,

        Op::Store => {
            *arrays.get_mut(b)?.get_mut(right as usize)? = registers[a];
            return Some(Outcome::Next(0));
        }
        Op::Push => {
            let array = arrays.get_mut(b)?;
            (array.len() != array.capacity()).then(|| array.push(registers[a]))?;
            return Some(Outcome::Next(0));
        }
        Op::Clear => {
            arrays.get_mut(a)?.clear();
            return Some(Outcome::Next(0));
        }
        Op::Probe => {
            *arrays.get_mut(PROBES)?.get_mut(step.extra as usize)? = 1;
            return Some(Outcome::Next(0));
        }
        Op::Jump => return jump_if(true),
        Op::JumpLess => return jump_if(left < right),
        Op::JumpLessEqual => return jump_if(left <= right),
        Op::JumpEqual => return jump_if(left == right),
        Op::JumpNotEqual => return jump_if(left != right),
        Op::FloatDivide | Op::FloatModulo | Op::Swap | Op::Call | Op::Unknown | Op::Halt => {
            return None;
        }
    };
    registers[a] = value;
    Some(Outcome::Next(value))
}

#[inline(always)]
fn exact<const BITS: u32>(
    left: Word,
    right: Word,
    narrow: fn(i32, i32) -> Option<i32>,
    wide: fn(i64, i64) -> Option<i64>,
) -> Option<Word> {
    if BITS == 32 {
        narrow(left as i32, right as i32).map(Word::from)
    } else {
        wide(left, right)
    }
}
