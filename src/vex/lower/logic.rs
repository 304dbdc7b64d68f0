//! Comparisons, tests, `&&`, `||` and `?:`.
//!
//! VEX does not document short-circuiting. An operand without side effects is therefore always
//! evaluated and counted, under a guard. One with side effects is skipped as in C, and reported.

use super::builder::Label;
use super::lowering::Lowering;
use crate::vex::builtin::{Builtin, Comparator, Library, Text};
use crate::vex::bytecode::{Op, Operand, Register, ZERO};
use crate::vex::report::Result;
use crate::vex::typed::{BranchId, Expr, Form};
use crate::vex::types::Type;

const SKIPPED_EFFECT: &str = "whether the side effect of a skipped operand happens; use `if`";

impl Lowering<'_> {
    /// A statement's test: jumps if the truth of `condition` is `when`.
    pub fn test(&mut self, condition: &Expr, when: bool, target: Label) -> Result<()> {
        let mark = self.out.mark();
        self.out.charge(1);
        self.branch(condition, when, target, true)?;
        self.out.release(mark);
        Ok(())
    }

    pub fn compare(
        &mut self,
        comparison: Comparator,
        left: Operand,
        right: Operand,
        result: Operand,
    ) -> Result<()> {
        let (relation, is_swapped) = Relation::of(comparison, true);
        let (mut left, mut right) = if is_swapped {
            (right, left)
        } else {
            (left, right)
        };
        if left.ty == Type::TEXT && matches!(relation, Relation::Less | Relation::LessEqual) {
            self.out
                .call(Library::Text(Text::Order), vec![left, right], result);
            (left, right) = (result, Operand::int(ZERO));
        }
        let (int, float, _) = relation.ops();
        let op = if left.ty.holds_floats() { float } else { int };
        if !left.ty.has_components() {
            self.out.emit(op, result.at, left.at, right.at);
            return Ok(());
        }
        let (all, next) = (
            self.out.allocate(Type::INT)?.at,
            self.out.allocate(Type::INT)?.at,
        );
        self.out.emit(op, all, left.at, right.at);
        for position in 1..left.ty.width() {
            self.out.emit(
                op,
                next,
                left.component(position),
                right.component(position),
            );
            let join = if relation == Relation::Equal {
                Op::And
            } else {
                Op::Or
            };
            self.out.emit(join, all, all, next);
        }
        self.out.copy(result, Operand::int(all));
        Ok(())
    }

    /// `||` if a true left side `decides`, or else `&&`.
    pub fn logic(&mut self, decides: bool, operands: &[Expr], result: Operand) -> Result<()> {
        let op = if decides { Op::Or } else { Op::And };
        let left = self.value(&operands[0])?.at;
        self.out.charge(1);
        if !operands[1].has_effects {
            let right = self.skippable(&operands[1], left, decides, None)?;
            self.out.emit(op, result.at, left, right.at);
            return Ok(());
        }
        let (skipped, end) = (self.out.label(), self.out.label());
        self.out.jump_on(left, decides, skipped);
        let right = self.value(&operands[1])?.at;
        self.out.emit(Op::NotEqual, result.at, right, ZERO);
        self.out.jump(end);
        self.out.place(skipped);
        self.out.unknown(SKIPPED_EFFECT);
        self.out.emit(Op::NotEqual, result.at, left, ZERO);
        self.out.place(end);
        Ok(())
    }

    pub fn choose(
        &mut self,
        operands: &[Expr],
        arms: [BranchId; 2],
        result: Operand,
    ) -> Result<()> {
        let (condition, then, otherwise) = (self.value(&operands[0])?, &operands[1], &operands[2]);
        self.out.charge(1);
        if !then.has_effects && !otherwise.has_effects {
            let then = self.skippable(then, condition.at, false, Some(arms[0]))?;
            let otherwise = self.skippable(otherwise, condition.at, true, Some(arms[1]))?;
            self.select(condition, then, otherwise, result);
            return Ok(());
        }
        let (other, end) = (self.out.label(), self.out.label());
        self.out.jump_on(condition.at, false, other);
        for (arm, taken, skipped, next) in [
            (arms[0], then, otherwise, other),
            (arms[1], otherwise, then, end),
        ] {
            self.out.probe(arm);
            if skipped.has_effects {
                self.out.unknown(SKIPPED_EFFECT);
            }
            let value = self.value(taken)?;
            self.copy(result, value);
            self.out.jump(end);
            self.out.place(next);
        }
        Ok(())
    }

    pub fn select(
        &mut self,
        condition: Operand,
        then: Operand,
        otherwise: Operand,
        result: Operand,
    ) {
        if result.ty.is_array {
            let (other, end) = (self.out.label(), self.out.label());
            self.out.jump_on(condition.at, false, other);
            for (value, next) in [(then, other), (otherwise, end)] {
                self.copy(result, value);
                self.out.jump(end);
                self.out.place(next);
            }
            return;
        }
        for position in 0..result.ty.width() {
            let registers = [result, then, otherwise].map(|operand| operand.component(position));
            self.out
                .emit_extra(Op::Select, registers, condition.at.into());
        }
    }

    fn skippable(
        &mut self,
        operand: &Expr,
        condition: Register,
        skips_when: bool,
        arm: Option<BranchId>,
    ) -> Result<Operand> {
        let outer = self.out.guard(condition, skips_when);
        if let Some(arm) = arm {
            self.out.probe(arm);
        }
        let value = self.value(operand);
        self.out.site.guard = outer;
        value
    }

    /// Every operation is charged before the first jump, so the count does not depend on the path.
    fn branch(&mut self, condition: &Expr, when: bool, target: Label, charges: bool) -> Result<()> {
        // A budget runs out at a jump, and the loop is the place to show for that.
        let span = self
            .innermost_loop
            .map_or(condition.span, |around| around.span);
        let (operands, own) = (&condition.operands[..], usize::from(charges));
        self.nested(span, |this| {
            match condition.form {
                Form::Builtin(Builtin::Not) => {
                    this.out.charge(own);
                    this.branch(&operands[0], !when, target, charges)?;
                }
                Form::Builtin(Builtin::Compare(comparison)) if operands[0].ty == Type::INT => {
                    let (left, right) =
                        (this.value(&operands[0])?.at, this.value(&operands[1])?.at);
                    let (relation, is_swapped) = Relation::of(comparison, when);
                    let (left, right) = if is_swapped {
                        (right, left)
                    } else {
                        (left, right)
                    };
                    this.out.charge(own);
                    this.out.jump_if(relation.ops().2, left, right, target);
                }
                Form::Builtin(logic @ (Builtin::And | Builtin::Or))
                    if let Some(right) = harmless_operations(&operands[1]) =>
                {
                    let (decides, past) = (logic == Builtin::Or, this.out.label());
                    this.out.charge(own * (1 + right));
                    let decided = if decides == when { target } else { past };
                    this.branch(&operands[0], decides, decided, charges)?;
                    this.branch(&operands[1], when, target, false)?;
                    this.out.place(past);
                }
                _ => {
                    let value = this.value(condition)?;
                    this.out.jump_on(value.at, when, target);
                }
            }
            Ok(())
        })
    }
}

/// The operations in a test that only compares int variables, which nothing can tell was skipped.
fn harmless_operations(test: &Expr) -> Option<usize> {
    let is_plain = |operand: &Expr| {
        operand.ty == Type::INT && matches!(operand.form, Form::Variable(_) | Form::Constant(_))
    };
    match test.form {
        Form::Builtin(Builtin::Compare(_)) => test.operands.iter().all(is_plain).then_some(1),
        Form::Builtin(Builtin::And | Builtin::Or | Builtin::Not) => Some(
            1 + test
                .operands
                .iter()
                .map(harmless_operations)
                .sum::<Option<usize>>()?,
        ),
        _ => is_plain(test).then_some(0),
    }
}

/// The comparisons that have instructions.
#[derive(Clone, Copy, PartialEq)]
enum Relation {
    Less,
    LessEqual,
    Equal,
    NotEqual,
}

impl Relation {
    /// The relation that says `comparison` is `truth`, and whether its sides are swapped.
    fn of(comparison: Comparator, truth: bool) -> (Self, bool) {
        use Comparator::{Equal, Greater, GreaterEqual, Less, LessEqual, NotEqual};
        match (comparison, truth) {
            (Less, true) | (GreaterEqual, false) => (Self::Less, false),
            (Greater, true) | (LessEqual, false) => (Self::Less, true),
            (LessEqual, true) | (Greater, false) => (Self::LessEqual, false),
            (GreaterEqual, true) | (Less, false) => (Self::LessEqual, true),
            (Equal, true) | (NotEqual, false) => (Self::Equal, false),
            (NotEqual, true) | (Equal, false) => (Self::NotEqual, false),
        }
    }

    /// Its instructions: for ints, for floats, and to jump on ints.
    fn ops(self) -> (Op, Op, Op) {
        match self {
            Self::Less => (Op::Less, Op::FloatLess, Op::JumpLess),
            Self::LessEqual => (Op::LessEqual, Op::FloatLessEqual, Op::JumpLessEqual),
            Self::Equal => (Op::Equal, Op::FloatEqual, Op::JumpEqual),
            Self::NotEqual => (Op::NotEqual, Op::FloatNotEqual, Op::JumpNotEqual),
        }
    }
}
