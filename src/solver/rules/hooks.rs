//! What a rule can do to the board, besides judging it.

use crate::solver::attempt::Stage;
use crate::solver::board::{Board, Stop};
use crate::solver::judge::Judge;

/// A rule that watches the search. Its state is in cells, since the board asks it to judge the
/// very changes that it makes.
pub(in crate::solver) trait Rule<M, const SIDES: usize>: Judge<M, SIDES> {
    /// Looks at the root. Fails with the cause if no layout can obey the rule.
    fn start(&self, board: &Board<'_, M, SIDES>) -> Result<(), String>;

    /// Makes its changes before the first decision of an attempt. Returns whether that can go on.
    fn begin(&self, board: &mut Board<'_, M, SIDES>, stage: Stage) -> Result<bool, Stop>;
}
