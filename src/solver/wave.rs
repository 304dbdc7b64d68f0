//! The options of every cell, and their propagation.

use super::lattice::Lattice;
use super::mask::Mask;
use super::tables::Supports;

/// Where propagation ran out of options. Which cell that is depends on the order of work.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clash {
    /// The cell whose options were being passed on.
    pub(super) cell: usize,
    /// The side of `cell` on which nothing fits.
    pub(super) side: usize,
}

pub(super) struct Wave<'a, M, const SIDES: usize> {
    /// By cell, and empty for a cell that is not solved. A last empty entry stands for "no neighbour".
    pub(super) options: Vec<M>,
    pub(super) lattice: Lattice<SIDES>,
    supports: &'a Supports<M, SIDES>,
    /// Each change since the last commit, with the options before it. It is also the work list.
    trail: Vec<(u32, M)>,
}

impl<'a, M: Mask, const SIDES: usize> Wave<'a, M, SIDES> {
    pub(super) fn new(
        lattice: Lattice<SIDES>,
        supports: &'a Supports<M, SIDES>,
        everywhere: M,
    ) -> Self {
        let mut options = vec![everywhere; lattice.cells() + 1];
        options[lattice.cells()] = M::EMPTY;
        Self {
            options,
            lattice,
            supports,
            trail: Vec::with_capacity(64),
        }
    }

    pub(super) fn cells(&self) -> usize {
        self.lattice.cells()
    }

    /// Replaces the options of `cell`. They reach its neighbours at the next propagation.
    #[inline(always)]
    pub(super) fn set(&mut self, cell: usize, options: M) {
        let before = std::mem::replace(&mut self.options[cell], options);
        self.trail.push((cell as u32, before));
    }

    /// Has the next propagation pass on the options of `cell`, unless it is not solved.
    pub(super) fn touch(&mut self, cell: usize) {
        if !self.options[cell].is_empty() {
            self.set(cell, self.options[cell]);
        }
    }

    /// Strikes every option that a neighbour no longer supports, until none is left to strike.
    #[inline(always)]
    pub(super) fn propagate(&mut self) -> Result<(), Clash> {
        let mut next = 0;
        while let Some(&(cell, _)) = self.trail.get(next) {
            next += 1;
            let cell = cell as usize;
            let support = self.supports.of(&self.options[cell]);
            for (side, other) in self.lattice.neighbours(cell).into_iter().enumerate() {
                let before = &self.options[other];
                if !before.minus(&support[side]).is_empty() {
                    let after = before.and(&support[side]);
                    if after.is_empty() {
                        return Err(Clash { cell, side });
                    }
                    self.set(other, after);
                }
            }
        }
        Ok(())
    }

    /// The cells changed since the last commit. One can come more than once.
    #[inline(always)]
    pub(super) fn changed(&self) -> impl Iterator<Item = usize> + '_ {
        self.trail.iter().map(|&(cell, _)| cell as usize)
    }

    /// Puts back the options of the last commit. [`Self::changed`] still lists the cells.
    pub(super) fn undo(&mut self) {
        for &(cell, before) in self.trail.iter().rev() {
            self.options[cell as usize] = before;
        }
    }

    pub(super) fn commit(&mut self) {
        self.trail.clear();
    }
}
