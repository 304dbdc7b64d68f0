//! The answer to a problem.

use std::fmt;

use super::digest::Digest;
use super::rules::Rules;
use super::symmetry::Pose;
use super::tile::OptionId;

/// What [`Layout::options`] holds outside the region. The wrangle writes -1.
pub const NO_OPTION: OptionId = OptionId::MAX;

/// A solved grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// The option of each cell, or [`NO_OPTION`].
    pub(crate) options: Vec<OptionId>,
    /// Every decision, undone ones included.
    pub(crate) order: Vec<Decision>,
    /// For each cell, the place in `order` of the decision that settled it, or 0 if none was needed.
    pub(crate) steps: Vec<u32>,
    /// The pose of each cell. Empty unless `spin` or a pin can make it differ from its option's.
    pub(crate) poses: Vec<Pose>,
    /// How many picks led to a contradiction.
    pub(crate) contradictions: u32,
    /// How many times a part of the grid was cleared.
    pub(crate) repairs: u32,
    /// How many times the whole grid was cleared.
    pub(crate) restarts: u32,
    /// How much of the budget it took.
    pub(crate) work: usize,
}

impl Layout {
    /// The option of `cell`, unless it is outside the region.
    pub fn option(&self, cell: usize) -> Option<OptionId> {
        Some(self.options[cell]).filter(|&option| option != NO_OPTION)
    }

    /// How the module in `cell` is turned, unless the cell is outside the region.
    pub(crate) fn pose(&self, rules: &Rules, cell: usize) -> Option<Pose> {
        let own = rules.options[usize::from(self.option(cell)?)].pose();
        Some(self.poses.get(cell).copied().unwrap_or(own))
    }

    /// What the wrangle's self-check expects of a grid with no region.
    pub(crate) fn digest(&self) -> u32 {
        let mut digest = Digest::default();
        digest.extend(self.options.iter().map(|&option| u32::from(option)));
        digest.value()
    }
}

/// One pick of an option for a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    /// The cell's number.
    pub cell: u32,
    /// The option.
    pub option: OptionId,
}

/// Why there is no layout. Two failures agree when their kind and their order do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}: {cause}")]
pub struct Failure {
    /// Whether another seed could help.
    pub kind: FailureKind,
    /// Where it went wrong and what to try. It can hold the artist's text.
    pub cause: String,
    /// The decisions made before it.
    pub(crate) order: Vec<Decision>,
}

/// The kinds of [`Failure`]. Each displays as the wrangle writes it in `wfc_failure`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    /// No layout obeys the rules.
    Impossible,
    /// The search stalled, or the budget ran out.
    GaveUp,
}

impl fmt::Display for FailureKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Impossible => "impossible",
            Self::GaveUp => "gave up",
        })
    }
}
