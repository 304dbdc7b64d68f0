//! What happens after a contradiction: ban the option, else clear a box, else start again.

use super::mask::Mask;
use super::search::{Search, Stop};

/// Cycles that insist on evenly spread counts and a large network. Later ones take any valid layout.
const STRICT_CYCLES: u32 = 12;
/// The radius of the first box that is cleared round a cell.
const FIRST_RADIUS: usize = 6;
/// The radius grows by one after this many repairs at one cell.
const REPAIRS_PER_STEP: usize = 8;
/// A repair must free one in this many of the decided cells that it clears.
const LEAST_FREED: usize = 16;
/// The work for each cell that repairs may spend without progress. It doubles each time they stall.
const FIRST_PATIENCE: usize = 16;
/// No cycle is strict once repairs have stalled this often.
const STRICT_STALLS: u32 = 2;

/// One try at the whole grid.
///
/// A cycle is one attempt that repairs, and then plain attempts that do not, for half as much work.
/// So a set that only plain restarts can solve still gets a third of the budget.
pub(super) struct Attempt<M> {
    /// From 1. Before the first attempt it is 0.
    pub(super) cycle: u32,
    /// How many attempts have ended because their repairs stalled.
    stalls: u32,
    repairs: bool,
    /// The work done when the cycle began and, once its first attempt is over, when it ends.
    cycle_mark: usize,
    /// What a repair resets a cell to, where placing counted options made that differ from the root.
    base: Vec<M>,
    /// How many repairs each cell has seen.
    heat: Vec<u32>,
    /// The fewest undecided cells at any repair, and the work done by then.
    best: (usize, usize),
}

impl<M> Default for Attempt<M> {
    fn default() -> Self {
        Self {
            cycle: 0,
            stalls: 0,
            repairs: false,
            cycle_mark: 0,
            base: Vec::new(),
            heat: Vec::new(),
            best: (usize::MAX, 0),
        }
    }
}

impl<M> Attempt<M> {
    pub(super) fn is_strict(&self) -> bool {
        (1..=STRICT_CYCLES).contains(&self.cycle) && self.stalls < STRICT_STALLS
    }

    fn next(&self, work: usize) -> Self {
        let end = if self.repairs {
            work + (work - self.cycle_mark) / 2
        } else {
            self.cycle_mark
        };
        let repairs = work >= end;
        Self {
            cycle: self.cycle + u32::from(repairs),
            stalls: self.stalls,
            repairs,
            cycle_mark: end.max(work),
            ..Self::default()
        }
    }
}

impl<M: Mask, const SIDES: usize> Search<'_, M, SIDES> {
    /// Starts from the root, again and again until the counted options are placed.
    pub(super) fn begin_attempt(&mut self) -> Result<(), Stop> {
        loop {
            if self.attempt.cycle > 0 {
                self.layout.restarts += 1;
                self.spend(self.wave.cells())?;
                self.attempt.base.clear();
                self.reset(&Vec::from_iter(0..self.wave.cells()));
            }
            self.attempt = self.attempt.next(self.work);
            self.guessed = self.tallies.is_kept();
            if !self.tallies.has_counts() {
                return Ok(());
            }
            if self.place_counts()? {
                self.attempt.base = self.wave.options.clone();
                return Ok(());
            }
        }
    }

    /// Follows a pick for `cell` that failed, which leaves the options `others`.
    #[cold]
    pub(super) fn recover(&mut self, cell: usize, others: M) -> Result<(), Stop> {
        self.layout.contradictions += 1;
        if self.try_options(cell, others) {
            return Ok(());
        }
        if !self.guessed {
            return Err(self.dead_end(cell));
        }
        if self.repair(cell)? {
            Ok(())
        } else {
            self.begin_attempt()
        }
    }

    /// Clears the cells round `cell`. Returns false if starting again is the better bet.
    fn repair(&mut self, cell: usize) -> Result<bool, Stop> {
        let cells = self.wave.cells();
        let undecided = self.queue.undecided();
        let attempt = &mut self.attempt;
        if undecided < attempt.best.0 {
            attempt.best = (undecided, self.work);
        }
        if !attempt.repairs {
            return Ok(false);
        }
        if (self.work - attempt.best.1) >> attempt.stalls > FIRST_PATIENCE * cells {
            attempt.stalls += 1;
            return Ok(false);
        }
        attempt.heat.resize(cells, 0);
        let mut radius = FIRST_RADIUS + attempt.heat[cell] as usize / REPAIRS_PER_STEP;
        attempt.heat[cell] += 1;
        loop {
            let cleared = self.cells_within(cell, radius);
            if cleared.len() == cells {
                return Ok(false);
            }
            self.layout.repairs += 1;
            self.spend(cleared.len())?;
            let is_decided = |&&cell: &&usize| self.wave.options[cell].count() == 1;
            let decided = cleared.iter().filter(is_decided).count();
            let before = self.queue.undecided();
            self.reset(&cleared);
            // Where the cells outside force the box back as it was, it must be larger.
            if (self.queue.undecided() - before) * LEAST_FREED >= decided {
                return Ok(true);
            }
            radius *= 2;
        }
    }

    /// The cells at most `radius` from `cell` along each axis.
    fn cells_within(&self, cell: usize, radius: usize) -> Vec<usize> {
        let grid = self.problem.model.grid();
        let centre = grid.size.coordinates(cell);
        let [columns, layers, rows] = std::array::from_fn(|axis| {
            let (at, length) = (centre[axis] as usize, grid.size.axes()[axis] as usize);
            let (first, count) = if !grid.wrap[axis] {
                let first = at.saturating_sub(radius);
                (first, (at + radius + 1).min(length) - first)
            } else if 2 * radius < length {
                (at + length - radius, 2 * radius + 1)
            } else {
                (0, length)
            };
            (first..first + count)
                .map(|index| (index % length) as u32)
                .collect::<Vec<_>>()
        });
        let mut cells = Vec::with_capacity(columns.len() * layers.len() * rows.len());
        for &y in &layers {
            for &z in &rows {
                cells.extend(columns.iter().map(|&x| grid.size.cell([x, y, z])));
            }
        }
        cells
    }

    /// Gives `cells` their options back. The state only widens, so this cannot contradict.
    fn reset(&mut self, cells: &[usize]) {
        let base = if self.attempt.base.is_empty() {
            &self.root
        } else {
            &self.attempt.base
        };
        for &cell in cells {
            if self.wave.options[cell] != base[cell] {
                self.wave.set(cell, base[cell]);
            }
        }
        for cell in Vec::from_iter(self.wave.changed()) {
            for other in self.wave.lattice.neighbours(cell) {
                if self.wave.options[other] != base[other] {
                    self.wave.touch(other);
                }
            }
        }
        self.wave
            .propagate(|_, _| ())
            .expect("the state before the reset still fits");
        if let Some(network) = &mut self.network {
            network.reopen();
        }
        self.refile();
        self.wave.commit();
    }
}
