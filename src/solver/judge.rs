//! What the board asks of a rule as the wave changes.

use super::explain::Words;
use super::tallies::Tallies;
use super::wave::Wave;

/// The hooks by which a rule judges states. Each sees only an arc-consistent wave.
pub(super) trait Judge<M, const SIDES: usize> {
    /// Objects if the changes on the trail break the rule, with a *spot* that it can explain.
    fn check(&self, wave: &Wave<M, SIDES>, tallies: &Tallies<M>) -> Result<(), usize>;

    /// Hears that cells have got options back from a repair or a restart.
    fn restored(&self) {}

    /// Takes from the options of a draw those that it would rather not have, but never all.
    fn prefer(&self, options: M, tallies: &Tallies<M>) -> M;

    /// Its objection in words, while the wave is still as it was rejected.
    fn explain(&self, spot: usize, tallies: &Tallies<M>, words: &Words<'_>) -> String;

    /// What its objection was about and what might help, for a search that gave up.
    fn hint(&self, spot: usize, words: &Words<'_>) -> (String, &'static str);
}
