//! The inner loop, as threaded code.
//!
//! Each instruction holds a function made for its operation, or for it and the next one or two.
//! That function ends by calling the next, which the optimiser turns into a jump. The calls return
//! at every jump that is taken and at least every [`LONGEST_RUN`] instructions, so the stack stays
//! shallow without the optimiser too.

use super::operation::{Outcome, Source, execute};
use crate::vex::bytecode::{Code, Instruction, Op, Registers};
use crate::vex::types::{Precision, Word};

const LONGEST_RUN: usize = 100;

#[derive(Debug)]
pub(in crate::vex) struct Thread(Vec<Step>);

#[derive(Debug)]
struct Step {
    handler: Handler,
    instruction: Instruction,
}

/// Runs from the first of the steps, given the result of the one before it.
type Handler = fn(&[Step], Word, &mut Registers, &mut [Vec<Word>]) -> Exit;

/// Why a run ended. Two words, so that it is returned in processor registers.
struct Exit {
    /// The steps from the one that ended it to the end of the code.
    remaining: usize,
    /// A jump's cost and target, or [`STOPPED`] or [`PAUSED`].
    reason: u64,
}

const STOPPED: u64 = u32::MAX as u64;
const PAUSED: u64 = STOPPED - 1;

impl Thread {
    pub fn new(code: &Code) -> Self {
        match code.precision {
            Precision::Bits32 => Self(steps::<32>(&code.instructions)),
            Precision::Bits64 => Self(steps::<64>(&code.instructions)),
        }
    }

    /// Runs from `place`. Gives the place of the instruction that stopped it, which has changed
    /// nothing but, if it is a jump, `fuel`.
    pub(super) fn run(
        &self,
        registers: &mut Registers,
        arrays: &mut [Vec<Word>],
        mut place: usize,
        fuel: &mut i64,
    ) -> usize {
        let steps = &self.0[..];
        loop {
            let previous = registers[usize::from(steps[place.saturating_sub(1)].instruction.a)];
            let mut exit = (steps[place].handler)(&steps[place..], previous, registers, arrays);
            while let Some(rest @ [target, ..]) = steps.get(exit.reason as u32 as usize..) {
                *fuel -= exit.reason as i64 >> 32;
                if *fuel < 0 {
                    break;
                }
                exit = (target.handler)(rest, 0, registers, arrays);
            }
            place = steps.len() - exit.remaining;
            if exit.reason != PAUSED {
                return place;
            }
        }
    }
}

fn steps<const BITS: u32>(code: &[Instruction]) -> Vec<Step> {
    let mut is_target = vec![false; code.len()];
    for jump in code.iter().filter(|instruction| instruction.op.is_jump()) {
        is_target[jump.extra as usize] = true;
    }
    let mut instructions = code.to_vec();
    let mut sources = vec![Source::Registers; code.len()];
    for place in
        (1..code.len()).filter(|&place| !is_target[place] && code[place - 1].op.has_result())
    {
        sources[place] = source(&mut instructions[place], code[place - 1].a);
    }
    let (mut run, mut pauses) = (0, vec![false; code.len()]);
    for (instruction, pauses) in code.iter().zip(&mut pauses) {
        *pauses = run == LONGEST_RUN;
        run = if *pauses || matches!(instruction.op, Op::Jump | Op::Call) {
            0
        } else {
            run + 1
        };
    }
    let forms: Vec<_> = code
        .iter()
        .map(|instruction| instruction.op)
        .zip(sources)
        .collect();
    let mut steps = Vec::with_capacity(code.len());
    // Joining from the end keeps a loop's step and test together.
    let mut next_is_joined = true;
    for (place, &instruction) in instructions.iter().enumerate().rev() {
        let unpaused = pauses[place..]
            .iter()
            .take(3)
            .take_while(|&&pauses| !pauses)
            .count();
        let joined = match forms[place..place + unpaused] {
            [last, (Op::Add, Source::Registers), test]
                if let Some(all) = loop_end::<BITS>(last, test) =>
            {
                Some(all)
            }
            [first, second, ..] if !next_is_joined => pair::<BITS>(first, second),
            _ => None,
        };
        next_is_joined = joined.is_some();
        let alone = if pauses[place] {
            pause::<BITS>
        } else {
            single::<BITS>(forms[place])
        };
        steps.push(Step {
            handler: joined.unwrap_or(alone),
            instruction,
        });
    }
    steps.reverse();
    steps
}

/// How `instruction` can use the result in `previous`. It may swap operands to have that on the left.
fn source(instruction: &mut Instruction, previous: u16) -> Source {
    use Op::{Add, BitAnd, BitOr, BitXor, Equal, JumpEqual, JumpNotEqual, Multiply, NotEqual};
    let Instruction { op, b, c, .. } = instruction;
    let commutes = matches!(
        op,
        Add | Multiply | BitAnd | BitOr | BitXor | Equal | NotEqual | JumpEqual | JumpNotEqual
    );
    if commutes && *c == previous {
        std::mem::swap(b, c);
    }
    // The left operand of these is an array.
    match (
        *b == previous && !matches!(op, Op::Load | Op::Store),
        *c == previous,
    ) {
        (true, _) => Source::PreviousAsLeft,
        (_, true) => Source::PreviousAsRight,
        _ => Source::Registers,
    }
}

/// An operation and its [`Source`], known when this crate is compiled.
trait Form {
    const OP: Op;
    const SOURCE: Source;
}

/// Gives `Some($body)` with `$form` as the [`Form`] of `$value`, if that is among those listed.
macro_rules! with_form {
    ($value:expr, $form:ident => $body:expr, $($source:ident: $($op:ident)+;)+) => {
        match $value {
            $($((Op::$op, Source::$source) => {
                struct $form;
                impl Form for $form {
                    const OP: Op = Op::$op;
                    const SOURCE: Source = Source::$source;
                }
                Some($body)
            })+)+
            _ => None,
        }
    };
}

fn single<const BITS: u32>((op, source): (Op, Source)) -> Handler {
    let handler = |form| {
        with_form!(form, F => run::<BITS, (F, ())> as Handler,
            Registers: Move Add Subtract Multiply Divide Modulo BitAnd BitOr BitXor ShiftLeft
                ShiftRight ShiftRightZero Min Max Less LessEqual Equal NotEqual And Or Select
                FloatAdd FloatSubtract FloatMultiply FloatDivide FloatMin FloatMax FloatLess
                FloatLessEqual FloatEqual FloatNotEqual ToFloat ToInt Load Store Length Push Pop
                Clear Probe Jump JumpLess JumpLessEqual JumpEqual JumpNotEqual;
            PreviousAsLeft: Move Add Subtract Multiply Divide Modulo BitAnd BitOr BitXor ShiftLeft
                ShiftRight ShiftRightZero Min Max Less LessEqual Equal NotEqual JumpLess
                JumpLessEqual JumpEqual JumpNotEqual;
            PreviousAsRight: Subtract ShiftLeft ShiftRight And Or Load Store JumpLess JumpLessEqual;
        )
    };
    let handler = handler((op, source)).or(handler((op, Source::Registers)));
    handler.unwrap_or(|steps, _, _, _| Exit::at(steps, STOPPED))
}

/// A handler for the pairs that wrangles spend their time in: indexing, masking and testing.
fn pair<const BITS: u32>(first: (Op, Source), second: (Op, Source)) -> Option<Handler> {
    fn after<const BITS: u32, First: Form>(second: (Op, Source)) -> Option<Handler> {
        with_form!(second, Second => run::<BITS, (First, (Second, ()))> as Handler,
            PreviousAsLeft: Add BitAnd JumpLess JumpLessEqual JumpEqual JumpNotEqual;
            PreviousAsRight: Load Store;
        )
    }
    with_form!(first, First => after::<BITS, First>(second),
        Registers: Add Multiply BitAnd Load;
        PreviousAsLeft: Add BitAnd;
        PreviousAsRight: Load;
    )?
}

/// A handler for the last instruction of a counted loop's body, its step and its test.
fn loop_end<const BITS: u32>(last: (Op, Source), test: (Op, Source)) -> Option<Handler> {
    fn after<const BITS: u32, Last: Form>(test: (Op, Source)) -> Option<Handler> {
        with_form!((Op::Add, Source::Registers), Add => with_form!(test, Test => run::<BITS, (Last, (Add, (Test, ())))> as Handler,
            PreviousAsLeft: JumpLess JumpLessEqual;
        ), Registers: Add;)?
    }
    with_form!(last, Last => after::<BITS, Last>(test),
        Registers: Add Store;
        PreviousAsLeft: Add BitAnd BitOr;
    )?
}

/// A list of forms, as `(First, (Second, ()))`.
trait Forms {
    const LENGTH: usize;

    /// Runs that many steps, and then the next step's handler.
    fn run<const BITS: u32>(
        steps: &[Step],
        previous: Word,
        registers: &mut Registers,
        arrays: &mut [Vec<Word>],
    ) -> Exit;
}

impl Forms for () {
    const LENGTH: usize = 0;

    #[inline(always)]
    fn run<const BITS: u32>(
        steps: &[Step],
        previous: Word,
        registers: &mut Registers,
        arrays: &mut [Vec<Word>],
    ) -> Exit {
        (steps[0].handler)(steps, previous, registers, arrays)
    }
}

impl<First: Form, Rest: Forms> Forms for (First, Rest) {
    const LENGTH: usize = 1 + Rest::LENGTH;

    #[inline(always)]
    fn run<const BITS: u32>(
        steps: &[Step],
        previous: Word,
        registers: &mut Registers,
        arrays: &mut [Vec<Word>],
    ) -> Exit {
        let instruction = &steps[0].instruction;
        match execute::<BITS>(
            First::OP,
            First::SOURCE,
            previous,
            instruction,
            registers,
            arrays,
        ) {
            Some(Outcome::Next(result)) => {
                Rest::run::<BITS>(&steps[1..], result, registers, arrays)
            }
            other => Exit::of(other, steps),
        }
    }
}

fn run<const BITS: u32, All: Forms>(
    steps: &[Step],
    previous: Word,
    registers: &mut Registers,
    arrays: &mut [Vec<Word>],
) -> Exit {
    // `Halt` always follows, but one test here saves a bounds check on each step.
    if steps.len() <= All::LENGTH {
        return Exit::at(steps, STOPPED);
    }
    All::run::<BITS>(steps, previous, registers, arrays)
}

/// Runs one instruction of any kind, and returns.
fn pause<const BITS: u32>(
    steps: &[Step],
    _: Word,
    registers: &mut Registers,
    arrays: &mut [Vec<Word>],
) -> Exit {
    let instruction = &steps[0].instruction;
    match execute::<BITS>(
        instruction.op,
        Source::Registers,
        0,
        instruction,
        registers,
        arrays,
    ) {
        Some(Outcome::Next(_)) => Exit::at(&steps[1..], PAUSED),
        other => Exit::of(other, steps),
    }
}

impl Exit {
    #[inline(always)]
    fn at(steps: &[Step], reason: u64) -> Self {
        Self {
            remaining: steps.len(),
            reason,
        }
    }

    /// The exit for a first step that does not go on to the second.
    #[inline(always)]
    fn of(outcome: Option<Outcome>, steps: &[Step]) -> Self {
        let Instruction { cost, extra, .. } = steps[0].instruction;
        Self::at(
            steps,
            outcome.map_or(STOPPED, |_| (cost as u64) << 32 | u64::from(extra)),
        )
    }
}
