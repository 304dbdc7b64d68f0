//! Layouts and tile sets as PNG, SVG, GIF and terminal text.
//!
//! `materials` and `style` decide what each option shows, `flat` and `solid` draw one option, `view`
//! places options on a grid, and `page` adds captions. The result is a `Drawing`, which `render` turns
//! into any format.

mod catalog;
mod classes;
mod color;
mod drawing;
mod flat;
mod materials;
mod page;
mod render;
mod solid;
mod style;
pub mod terminal;
mod view;

use std::path::Path;

use crate::model::{Layout, Model, OptionId};

pub use catalog::options;
pub use page::{MAX_SHEET_SEEDS, Sheet, animation, comparison, contact_sheet, layout};

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Pixels.
    Png,
    /// Shapes, with each option's name as its tooltip.
    Svg,
    /// An animation of the collapse for a single layout, and otherwise a still.
    Gif,
}

impl Format {
    /// The format that the ending of `path` names, in either case.
    pub fn from_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }
}

/// Two layouts of one model, to be shown side by side.
#[derive(Clone, Copy, Debug)]
pub struct Comparison<'a> {
    /// A title for the left one and for the right one, such as `reference` and `export`.
    pub titles: [&'a str; 2],
    /// The option of each cell in each. A number that is no option of the model leaves its cell blank.
    pub options: [&'a [OptionId]; 2],
    /// The cells to mark in both.
    pub marked: &'a [usize],
}

impl<'a> Comparison<'a> {
    /// The reference layout on the left, and the layout that was found on the right.
    pub fn new(expected: &'a Layout, actual: &'a Layout, marked: &'a [usize]) -> Self {
        Self {
            titles: ["expected", "actual"],
            options: [&expected.options, &actual.options],
            marked,
        }
    }
}

/// The option of `cell`, if `options` has one that the model knows.
fn known_option(model: &Model, options: &[OptionId], cell: usize) -> Option<usize> {
    let option = usize::from(*options.get(cell)?);
    (option < model.rules.options.len()).then_some(option)
}

/// The size as `18 × 18`.
fn size_label(model: &Model) -> String {
    let numbers: Vec<_> = model.size_numbers().iter().map(u32::to_string).collect();
    numbers.join(" × ")
}
