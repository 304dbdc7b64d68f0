//! How much work a search may do.

use crate::model::Model;
use crate::model::replay::{LEAST_PROGRESS, MOST_CREDIT, PATIENCE, PROGRESS, WORK_LIMIT};

pub(super) struct Budget {
    /// Decisions, placements and cleared cells so far.
    pub(super) work: usize,
    limit: usize,
    /// Whether progress raises the limit, as it does unless the file states a budget.
    is_elastic: bool,
    /// A dead end with fewer undecided cells than this is progress.
    mark: usize,
    cells: usize,
}

impl Budget {
    pub(super) fn new(model: &Model) -> Self {
        let cells = model.settings.size.cells();
        let is_elastic = !model.states_budget();
        let mut limit = cells.saturating_mul(model.settings.budget as usize);
        if is_elastic {
            limit = limit.max(model.least_patience()).max(PATIENCE * cells);
        }
        Self {
            work: 0,
            limit: limit.min(WORK_LIMIT),
            is_elastic,
            mark: cells,
            cells,
        }
    }

    /// Takes `amount`, and returns whether there was that much.
    #[inline(always)]
    pub(super) fn spend(&mut self, amount: usize) -> bool {
        self.work += amount;
        self.work <= self.limit
    }

    pub(super) fn note_dead_end(&mut self, undecided: usize) {
        if self.is_elastic && undecided < self.mark {
            self.mark = undecided.saturating_sub(self.cells / PROGRESS + LEAST_PROGRESS);
            let credit = self
                .work
                .min(MOST_CREDIT * self.cells)
                .min(WORK_LIMIT / PATIENCE);
            self.limit = self.limit.max(PATIENCE * credit);
        }
    }
}
