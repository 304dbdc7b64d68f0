//! The inner loop. It runs instructions that go as planned, and stops at any other.

use crate::vex::bytecode::{Instruction, Op, REGISTERS};
use crate::vex::types::{Precision, Word, as_float};

/// Runs from `place`. Gives the place of the instruction that stopped it, which has changed
/// nothing but, if it is a jump, `fuel`.
#[inline(never)]
pub(super) fn run<const BITS: u32>(
    code: &[Instruction],
    registers: &mut [Word; REGISTERS],
    arrays: &mut [Vec<Word>],
    place: usize,
    fuel: &mut i64,
) -> usize {
    let mut core = Core::<BITS> {
        registers,
        arrays,
        place,
        fuel: *fuel,
    };
    loop {
        let instruction = &code[core.place];
        if core.execute(instruction.op, instruction).is_none() {
            *fuel = core.fuel;
            return core.place;
        }
    }
}

struct Core<'m, const BITS: u32> {
    registers: &'m mut [Word; REGISTERS],
    arrays: &'m mut [Vec<Word>],
    place: usize,
    fuel: i64,
}

impl<const BITS: u32> Core<'_, BITS> {
    const PRECISION: Precision = if BITS == 32 {
        Precision::Bits32
    } else {
        Precision::Bits64
    };

    #[inline(always)]
    fn execute(&mut self, op: Op, instruction: &Instruction) -> Option<()> {
        let (a, b, c) = (
            usize::from(instruction.a),
            usize::from(instruction.b),
            usize::from(instruction.c),
        );
        let registers = &*self.registers;
        let (left, right) = (|| registers[b], || registers[c]);
        let (x, y) = (|| as_float(left()), || as_float(right()));
        let float = |value| Self::PRECISION.float(value);
        let count = || u32::try_from(right()).ok().filter(|&count| count < BITS);
        self.registers[a] = match op {
            Op::Move => left(),
            Op::Add => Self::exact(left(), right(), i32::checked_add, i64::checked_add)?,
            Op::Subtract => Self::exact(left(), right(), i32::checked_sub, i64::checked_sub)?,
            Op::Multiply => Self::exact(left(), right(), i32::checked_mul, i64::checked_mul)?,
            Op::Divide => u32::try_from(left())
                .ok()?
                .checked_div(right().try_into().ok()?)?
                .into(),
            Op::Modulo => u32::try_from(left())
                .ok()?
                .checked_rem(right().try_into().ok()?)?
                .into(),
            Op::BitAnd => left() & right(),
            Op::BitOr => left() | right(),
            Op::BitXor => left() ^ right(),
            Op::ShiftLeft => Self::PRECISION.wrap(left() << count()?),
            Op::ShiftRight => left() >> count()?,
            Op::ShiftRightZero => {
                let unsigned = left() as u64 & u64::MAX >> (64 - BITS);
                Self::PRECISION.wrap((unsigned >> count()?) as Word)
            }
            Op::Min => left().min(right()),
            Op::Max => left().max(right()),
            Op::Less => (left() < right()).into(),
            Op::LessEqual => (left() <= right()).into(),
            Op::Equal => (left() == right()).into(),
            Op::NotEqual => (left() != right()).into(),
            Op::And => ((left() != 0) & (right() != 0)).into(),
            Op::Or => (left() | right() != 0).into(),
            Op::Select => {
                let is_true = registers[usize::from(instruction.extra as u16)] != 0;
                std::hint::select_unpredictable(is_true, left(), right())
            }
            Op::FloatAdd => float(x() + y()),
            Op::FloatSubtract => float(x() - y()),
            Op::FloatMultiply => float(x() * y()),
            Op::FloatDivide if y() != 0.0 => float(x() / y()),
            Op::FloatMin => float(x().min(y())),
            Op::FloatMax => float(x().max(y())),
            Op::FloatLess => (x() < y()).into(),
            Op::FloatLessEqual => (x() <= y()).into(),
            Op::FloatEqual => (x() == y()).into(),
            Op::FloatNotEqual => (x() != y()).into(),
            Op::ToFloat => float(left() as f64),
            Op::ToInt => Self::PRECISION.truncate(x()).ok()?,
            Op::Load => *self.arrays.get(b)?.get(right() as usize)?,
            Op::Length => self.arrays.get(b)?.len() as Word,
            Op::Pop => self.arrays.get_mut(b)?.pop()?,
            Op::Store => {
                *self.arrays.get_mut(b)?.get_mut(right() as usize)? = registers[a];
                return self.advance();
            }
            Op::Push => {
                let array = self.arrays.get_mut(b)?;
                (array.len() != array.capacity()).then(|| array.push(registers[a]))?;
                return self.advance();
            }
            Op::Clear => {
                self.arrays.get_mut(a)?.clear();
                return self.advance();
            }
            Op::Jump => return self.jump_if(true, instruction),
            Op::JumpLess => return self.jump_if(left() < right(), instruction),
            Op::JumpLessEqual => return self.jump_if(left() <= right(), instruction),
            Op::JumpEqual => return self.jump_if(left() == right(), instruction),
            Op::JumpNotEqual => return self.jump_if(left() != right(), instruction),
            Op::FloatDivide | Op::FloatModulo | Op::Swap | Op::Call | Op::Unknown | Op::Halt => {
                return None;
            }
        };
        self.advance()
    }

    #[inline(always)]
    fn exact(
        left: Word,
        right: Word,
        narrow: impl Fn(i32, i32) -> Option<i32>,
        wide: impl Fn(i64, i64) -> Option<i64>,
    ) -> Option<Word> {
        if BITS == 32 {
            narrow(left as i32, right as i32).map(Word::from)
        } else {
            wide(left, right)
        }
    }

    #[inline(always)]
    fn advance(&mut self) -> Option<()> {
        self.place += 1;
        Some(())
    }

    #[inline(always)]
    fn jump_if(&mut self, is_taken: bool, instruction: &Instruction) -> Option<()> {
        if !is_taken {
            return self.advance();
        }
        self.fuel = self.fuel.wrapping_sub(instruction.cost.into());
        (self.fuel >= 0).then(|| self.place = instruction.extra as usize)
    }
}
