//! How many cells can, and must, hold one of some options.

use super::mask::Mask;
use super::wave::Wave;

pub(super) struct Tally<M> {
    pub(super) options: M,
    /// Cells that have such an option.
    pub(super) may: u32,
    /// Cells that have only such options.
    pub(super) sure: u32,
}

/// The tallies that the rules asked for.
pub(super) struct Tallies<M> {
    pub(super) list: Vec<Tally<M>>,
    /// The options of each cell as the tallies last saw them.
    seen: Vec<M>,
}

impl<M: Mask> Tallies<M> {
    pub(super) fn new() -> Self {
        Self {
            list: Vec::new(),
            seen: Vec::new(),
        }
    }

    /// Starts a tally of `options`, and returns its place in the list.
    pub(super) fn add(&mut self, options: M) -> usize {
        self.list.push(Tally {
            options,
            may: 0,
            sure: 0,
        });
        self.list.len() - 1
    }

    /// Catches up with the changed cells of `wave`.
    pub(super) fn update<const SIDES: usize>(&mut self, wave: &Wave<M, SIDES>) {
        if self.list.is_empty() {
            return;
        }
        self.seen.resize(wave.cells(), M::EMPTY);
        for cell in wave.changed() {
            let after = wave.options[cell];
            let before = std::mem::replace(&mut self.seen[cell], after);
            for tally in &mut self.list {
                tally.may += u32::from(after.meets(&tally.options));
                tally.may -= u32::from(before.meets(&tally.options));
                tally.sure += u32::from(tally.is_sure(&after));
                tally.sure -= u32::from(tally.is_sure(&before));
            }
        }
    }
}

impl<M: Mask> Tally<M> {
    pub(super) fn is_sure(&self, options: &M) -> bool {
        !options.is_empty() && options.minus(&self.options).is_empty()
    }

    pub(super) fn is_mixed(&self, options: &M) -> bool {
        options.meets(&self.options) && !self.is_sure(options)
    }
}
