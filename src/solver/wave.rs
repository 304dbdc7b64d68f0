//! The options of every cell, and their propagation.

use super::lattice::Lattice;
use super::mask::Mask;
use super::tables::Supports;

/// Spare entries of the trail that one cell's neighbours may fill.
const ROOM: usize = 8;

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
    /// The changes since the last commit, with the options before each. It is also the work list.
    /// Entries from `length` on are spare room.
    trail: Vec<(u32, M)>,
    length: usize,
    /// How many entries have been passed on.
    passed: usize,
    /// Whether each cell has an entry that is not yet passed on.
    waiting: Vec<bool>,
}

impl<'a, M: Mask, const SIDES: usize> Wave<'a, M, SIDES> {
    /// With few options, passing a cell on twice costs less than remembering that it waits.
    const MARKS_WAITING: bool = M::BITS > 16;

    pub(super) fn new(
        lattice: Lattice<SIDES>,
        supports: &'a Supports<M, SIDES>,
        everywhere: M,
    ) -> Self {
        let mut options = vec![everywhere; lattice.cells() + 1];
        options[lattice.cells()] = M::EMPTY;
        Self {
            waiting: vec![
                false;
                if Self::MARKS_WAITING {
                    options.len()
                } else {
                    0
                }
            ],
            options,
            lattice,
            supports,
            trail: vec![(0, M::EMPTY); 32],
            length: 0,
            passed: 0,
        }
    }

    pub(super) fn cells(&self) -> usize {
        self.lattice.cells()
    }

    /// Replaces the options of `cell`. They reach its neighbours at the next propagation.
    #[inline]
    pub(super) fn set(&mut self, cell: usize, options: M) {
        let before = std::mem::replace(&mut self.options[cell], options);
        if Self::MARKS_WAITING && std::mem::replace(&mut self.waiting[cell], true) {
            return;
        }
        if self.length == self.trail.len() {
            self.grow();
        }
        self.trail[self.length] = (cell as u32, before);
        self.length += 1;
    }

    /// Has the next propagation pass on the options of `cell`, unless it is not solved.
    pub(super) fn touch(&mut self, cell: usize) {
        if !self.options[cell].is_empty() {
            self.set(cell, self.options[cell]);
        }
    }

    /// Strikes every option that a neighbour no longer supports, until none is left to strike.
    ///
    /// `visit` sees each changed cell at least once after its last change.
    #[inline(always)]
    pub(super) fn propagate(&mut self, mut visit: impl FnMut(usize, &M)) -> Result<(), Clash> {
        let mut next = self.passed;
        while next < self.length {
            let cell = self.trail[next].0 as usize;
            next += 1;
            let neighbours = self.lattice.neighbours(cell);
            let options = &mut self.options[..=self.lattice.cells()];
            visit(cell, &options[cell]);
            let support = self.supports.of(&options[cell]);
            if Self::MARKS_WAITING {
                self.waiting[cell] = false;
            }
            let held = neighbours.map(|other| options[other]);
            let lose = |all: M, side: usize| all.or(&held[side].minus(&support[side]));
            if !(0..SIDES).fold(M::EMPTY, lose).is_empty() && !self.strike(&neighbours, &support) {
                return Err(self.take_back(cell, &neighbours, &held));
            }
        }
        self.passed = next;
        Ok(())
    }

    /// Narrows each neighbour to its support. Returns false if one runs out.
    #[inline(always)]
    fn strike(&mut self, neighbours: &[usize; SIDES], support: &[M; SIDES]) -> bool {
        if self.length + ROOM > self.trail.len() {
            self.grow();
        }
        let options = &mut self.options[..=self.lattice.cells()];
        let room = &mut self.trail[self.length..][..ROOM];
        let (mut kept, mut emptied) = (0, false);
        // Which neighbours change cannot be predicted, so all are written and few are kept.
        for (&other, support) in neighbours.iter().zip(support) {
            let before = options[other];
            let after = before.and(support);
            let mut changed = !before.minus(support).is_empty();
            emptied |= changed & after.is_empty();
            options[other] = after;
            room[kept % ROOM] = (other as u32, before);
            if Self::MARKS_WAITING {
                let waits = self.waiting[other];
                self.waiting[other] = waits | changed;
                changed &= !waits;
            }
            kept += usize::from(changed);
        }
        self.length += kept;
        !emptied
    }

    /// Gives the neighbours of `cell` what they `held` again, so that a message can show it.
    #[cold]
    fn take_back(&mut self, cell: usize, neighbours: &[usize; SIDES], held: &[M; SIDES]) -> Clash {
        let emptied =
            |&side: &usize| self.options[neighbours[side]].is_empty() && !held[side].is_empty();
        let side = (0..SIDES).find(emptied).expect("a neighbour ran out");
        for (&other, &before) in neighbours.iter().zip(held) {
            self.options[other] = before;
        }
        Clash { cell, side }
    }

    #[cold]
    fn grow(&mut self) {
        self.trail.resize(self.trail.len() * 2, (0, M::EMPTY));
    }

    /// The cells changed since the last commit. One can come more than once.
    #[inline]
    pub(super) fn changed(&self) -> impl Iterator<Item = usize> + '_ {
        self.trail[..self.length]
            .iter()
            .map(|&(cell, _)| cell as usize)
    }

    /// Puts back the options of the last commit. [`Self::changed`] still lists the cells.
    pub(super) fn undo(&mut self) {
        for &(cell, before) in self.trail[..self.length].iter().rev() {
            self.options[cell as usize] = before;
            if Self::MARKS_WAITING {
                self.waiting[cell as usize] = false;
            }
        }
    }

    pub(super) fn commit(&mut self) {
        (self.length, self.passed) = (0, 0);
    }
}
