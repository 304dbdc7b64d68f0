//! When to repair, and when to start again.

use crate::model::replay::{
    FIRST_RADIUS, FIRST_STALL, REPAIRS_PER_STEP, STRICT_CYCLES, STRICT_STALLS,
};

/// How far the search has come, which tells the rules how much to insist on.
#[derive(Clone, Copy, Default)]
pub(super) struct Stage {
    /// From 1. Before the first attempt it is 0.
    pub(super) cycle: u32,
    /// How many attempts have ended because their repairs stalled.
    stalls: u32,
    /// The cycles in which the rules always steer.
    guided_cycles: u32,
}

impl Stage {
    /// Whether the layout must be well spread, and not merely valid.
    pub(super) fn is_strict(self) -> bool {
        (1..=STRICT_CYCLES).contains(&self.cycle) && self.stalls < STRICT_STALLS
    }

    /// Whether the rules still steer the attempt. Every third late cycle does without.
    pub(super) fn is_guided(self) -> bool {
        self.lateness() == 0 || !self.cycle.is_multiple_of(3)
    }

    /// How many cycles have followed those in which the rules always steer.
    pub(super) fn lateness(self) -> usize {
        self.cycle.saturating_sub(self.guided_cycles) as usize
    }
}

/// One try at the whole grid.
///
/// A cycle is one attempt that repairs, and then plain attempts that do not, for half as much work.
/// So a set that only plain restarts can solve still gets a third of the budget.
#[derive(Default)]
pub(super) struct Attempt {
    pub(super) stage: Stage,
    repairs: bool,
    /// The work done when the cycle began and, once its first attempt is over, when it ends.
    cycle_mark: usize,
    /// How many repairs each cell has seen.
    heat: Vec<u32>,
    /// The fewest undecided cells at any repair, and the work done by then.
    best: (usize, usize),
}

impl Attempt {
    /// What stands before the first attempt.
    pub(super) fn none(guided_cycles: u32) -> Self {
        let stage = Stage {
            guided_cycles,
            ..Stage::default()
        };
        Self {
            stage,
            ..Self::default()
        }
    }

    /// The attempt that follows this one, after `work` in all.
    pub(super) fn next(&self, work: usize) -> Self {
        let end = match self.repairs {
            true => work + (work - self.cycle_mark) / 2,
            false => self.cycle_mark,
        };
        let repairs = work >= end;
        Self {
            stage: Stage {
                cycle: self.stage.cycle + u32::from(repairs),
                ..self.stage
            },
            repairs,
            cycle_mark: end.max(work),
            heat: Vec::new(),
            best: (usize::MAX, 0),
        }
    }

    /// The radius of the repair at a dead end in `cell`, unless this attempt is over.
    pub(super) fn repair_radius(
        &mut self,
        cell: usize,
        cells: usize,
        undecided: usize,
        work: usize,
    ) -> Option<usize> {
        if !self.repairs {
            return None;
        }
        if undecided < self.best.0 {
            self.best = (undecided, work);
        }
        if (work - self.best.1) >> self.stage.stalls > FIRST_STALL * cells {
            self.stage.stalls += 1;
            return None;
        }
        self.heat.resize(cells, 0);
        self.heat[cell] += 1;
        Some(FIRST_RADIUS + (self.heat[cell] as usize - 1) / REPAIRS_PER_STEP)
    }
}
