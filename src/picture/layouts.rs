//! Layouts that come from outside, and so may hold any number.

use crate::model::{Model, OptionId, Pose};

/// Two layouts of one model, to be shown side by side.
#[derive(Clone, Copy, Debug)]
pub struct SideBySide<'a> {
    /// A title for the left one and for the right one, such as `reference` and `export`.
    pub titles: [&'a str; 2],
    /// The option of each cell in each. A number that is no option of the model leaves its cell blank.
    pub options: [&'a [OptionId]; 2],
    /// The cells to mark in both.
    pub marked: &'a [usize],
}

/// The option of `cell`, if `options` has one that the model knows.
pub fn known_option(model: &Model, options: &[OptionId], cell: usize) -> Option<usize> {
    let option = usize::from(*options.get(cell)?);
    (option < model.rules.options.len()).then_some(option)
}

/// What a cell shows.
#[derive(Clone, Copy)]
pub enum Content {
    Outside,
    Undecided,
    TileOption(usize, Pose),
}

impl Content {
    /// A cell beyond the end of `poses` has its option's own.
    pub fn of(model: &Model, options: &[OptionId], poses: &[Pose], cell: usize) -> Self {
        known_option(model, options, cell).map_or(Self::Outside, |option| {
            let own = model.rules.options[option].pose();
            Self::TileOption(option, poses.get(cell).copied().unwrap_or(own))
        })
    }
}
