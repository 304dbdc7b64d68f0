//! What the rules leave in each cell before any decision is made.

use super::windows::is_solved;
use crate::model::{Model, OptionMask};

/// One rule, and the options that it leaves in the cells where it applies.
pub(super) struct Restriction {
    /// The rule in words, for messages.
    pub(super) rule: String,
    pub(super) options: OptionMask,
    /// `None` means every cell.
    pub(super) cells: Option<Vec<u32>>,
}

/// Every restriction of a model. Their order makes no difference to the result.
pub(super) struct Restrictions {
    pub(super) list: Vec<Restriction>,
    /// Why no layout can obey some rule, whatever the cells hold.
    pub(super) refusal: Option<String>,
    options: usize,
}

impl Restrictions {
    pub(super) fn new(model: &Model) -> Self {
        Self {
            list: Vec::new(),
            refusal: None,
            options: model.rules.options.len(),
        }
    }

    /// Leaves only `options` in `cells`, or with `None` in every cell.
    pub(super) fn add(&mut self, rule: String, options: OptionMask, cells: Option<Vec<u32>>) {
        if !options.is_full() {
            self.list.push(Restriction {
                rule,
                options,
                cells,
            });
        }
    }

    /// Leaves only `options` in the solved cells that pass `applies`.
    pub(super) fn add_where(
        &mut self,
        model: &Model,
        rule: String,
        options: OptionMask,
        applies: impl Fn(usize) -> bool,
    ) {
        if !options.is_full() {
            let cells = (0..model.settings.size.cells())
                .filter(|&cell| applies(cell) && is_solved(model, cell));
            self.add(rule, options, Some(cells.map(|cell| cell as u32).collect()));
        }
    }

    /// The options that the restrictions on the whole grid leave.
    pub(super) fn everywhere(&self) -> OptionMask {
        let mut options = OptionMask::with_capacity(self.options);
        options.insert_range(..);
        for restriction in self.list.iter().filter(|own| own.cells.is_none()) {
            options.intersect_with(&restriction.options);
        }
        options
    }

    /// The rules that restrict `cell`, in words.
    pub(super) fn of(&self, cell: usize) -> impl Iterator<Item = &str> {
        let applies = move |cells: &Vec<u32>| cells.contains(&(cell as u32));
        (self.list.iter())
            .filter(move |restriction| restriction.cells.as_ref().is_none_or(applies))
            .map(|restriction| restriction.rule.as_str())
    }
}
