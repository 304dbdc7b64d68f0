//! The layout as every rule sees it, and what the rules found.

use serde::Serialize;

use crate::model::{Model, NO_OPTION, OptionId, Side, TileOption};

/// How many violations are put into words.
const LISTED: usize = 20;

/// What the check of a layout found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct RuleCheck {
    /// How many times a rule is broken.
    pub broken: usize,
    /// The first of those, in words. They can hold the artist's text.
    pub violations: Vec<String>,
    /// The cells of the region that had no option to judge.
    pub unknown_cells: usize,
    /// For a sample, how many windows were looked up in it.
    pub windows: Option<usize>,
    /// For the scatter method, which may mismatch edges, how many it did.
    pub mismatched_edges: Option<usize>,
    /// For the scatter method, how many edges lie between two cells.
    pub edges: Option<usize>,
}

impl RuleCheck {
    pub(in crate::verify) fn add(&mut self, violation: impl FnOnce() -> String) {
        self.broken += 1;
        if self.violations.len() < LISTED {
            self.violations.push(violation());
        }
    }
}

pub(super) struct Judge<'a> {
    pub(super) model: &'a Model,
    options: &'a [OptionId],
    pub(super) found: RuleCheck,
}

impl<'a> Judge<'a> {
    pub(super) fn new(model: &'a Model, options: &'a [OptionId]) -> Self {
        let is_unknown = |&cell: &usize| options[cell] == NO_OPTION && model.in_region(cell);
        let found = RuleCheck {
            unknown_cells: (0..options.len()).filter(is_unknown).count(),
            ..RuleCheck::default()
        };
        Self {
            model,
            options,
            found,
        }
    }

    /// Each cell that has an option, with that option.
    pub(super) fn filled(&self) -> impl Iterator<Item = (usize, OptionId)> + use<'a> {
        let options = self.options.iter().copied().enumerate();
        options.filter(|&(_, option)| option != NO_OPTION)
    }

    pub(super) fn option(&self, cell: usize) -> Option<OptionId> {
        Some(self.options[cell]).filter(|&option| option != NO_OPTION)
    }

    pub(super) fn details(&self, option: OptionId) -> &'a TileOption {
        &self.model.rules.options[usize::from(option)]
    }

    /// The cell of the region that touches `side`. The solver's own links are not used.
    pub(super) fn beside(&self, cell: usize, side: Side) -> Option<usize> {
        let (size, axis) = (self.model.settings.size, side.axis());
        let (mut at, last) = (size.coordinates(cell), size.axes()[axis] - 1);
        at[axis] = match (side.step() > 0, at[axis]) {
            (true, index) if index < last => index + 1,
            (false, index) if index > 0 => index - 1,
            _ if !self.model.rules.wrap[axis] => return None,
            (true, _) => 0,
            (false, _) => last,
        };
        Some(size.cell(at)).filter(|&cell| self.model.in_region(cell))
    }

    /// Notes that the option in `cell` breaks a rule. `fault` ends the sentence.
    pub(super) fn report(&mut self, cell: usize, fault: impl FnOnce() -> String) {
        let (model, option) = (self.model, self.options[cell]);
        self.found.add(|| {
            let (option, cell) = (model.rules.option_label(option), model.cell_label(cell));
            format!("`{option}` in cell {cell} {}", fault())
        });
    }
}
