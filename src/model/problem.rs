//! One problem: the rules, the values behind the channels, and the input.

use std::sync::Arc;

use super::input::Input;
use super::limits::{MAX_SEED, MAX_SIDE};
use super::rules::Rules;
use super::tile::Pinned;
use super::topology::{Grid, Size, Topology};

/// One problem to solve. Cloning is cheap, so sweeps clone it and change the settings.
///
/// Only [loading a tile set](crate::tileset::load) makes one, and every method keeps it valid.
///
/// ```compile_fail,E0616
/// let mut model = wfcvex::tileset::load("village", &Default::default()).unwrap().model;
/// model.settings.weights.clear();
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    /// All that no channel can change.
    pub(crate) rules: Arc<Rules>,
    /// The values behind the channels.
    pub(crate) settings: Settings,
    /// Those values as the file has them, before any flag or slider.
    pub(crate) written: Arc<Settings>,
    /// What input 0 says, if anything is wired in.
    pub(crate) input: Option<Arc<Input>>,
}

/// The values that have a tweak channel.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// Cells along each axis.
    pub size: Size,
    /// Whether the size was one number, so that `grid_tweak` moves every axis.
    pub uniform_size: bool,
    /// A cell's extent along world X, Y and Z.
    pub cell: [f32; 3],
    /// From 0 to 2^31 - 1.
    pub seed: u32,
    /// Options with fewer open sides are left out.
    pub min_sockets: u32,
    /// The work allowed for each cell. Where the file states none, a search that has stalled gives
    /// up once it has done this much, which is 0 unless a slider raises it.
    pub budget: u32,
    /// Each tile's weight, in 1024ths.
    pub weights: Vec<u32>,
    /// The fewest and the most placements of the scatter method.
    pub placements: [u32; 2],
}

/// Why a size cannot be used.
#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum SizeError {
    /// An axis is empty or too long.
    #[error("each side of the grid must be from 1 to {MAX_SIDE} cells")]
    Side,
    /// The model has an input.
    #[error("the points of the input are the grid, so it takes no size")]
    Input,
    /// The grid is too large.
    #[error("the grid has {cells} cells, and the limit for this tile set is {limit}")]
    Cells {
        /// Cells asked for.
        cells: u64,
        /// Cells allowed.
        limit: usize,
    },
    /// The count of numbers does not suit the tile set.
    #[error(
        "these tiles are {dimensions}D, so the size takes 1 or {dimensions} numbers, not {given}"
    )]
    Dimensions {
        /// 2 or 3.
        dimensions: usize,
        /// How many numbers there were.
        given: usize,
    },
}

impl Model {
    /// Replaces the size with `n`, `[x, z]` or `[x, y, z]`.
    pub fn set_size(&mut self, numbers: &[u32]) -> Result<(), SizeError> {
        if self.input.is_some() {
            return Err(SizeError::Input);
        }
        let size = match (numbers, self.rules.shape.layered) {
            (&[n], false) => Size::new(n, 1, n),
            (&[n], true) => Size::new(n, n, n),
            (&[x, z], false) => Size::new(x, 1, z),
            (&[x, y, z], true) => Size::new(x, y, z),
            (_, layered) => {
                return Err(SizeError::Dimensions {
                    dimensions: if layered { 3 } else { 2 },
                    given: numbers.len(),
                });
            }
        };
        let sides = [size.x, size.y, size.z];
        if sides.iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
            return Err(SizeError::Side);
        }
        let cells = sides.iter().map(|&side| u64::from(side)).product();
        let limit = self.rules.cell_limit();
        if cells > limit as u64 {
            return Err(SizeError::Cells { cells, limit });
        }
        self.settings.size = size;
        self.settings.uniform_size = numbers.len() == 1;
        Ok(())
    }

    /// The size as `[x, z]` or `[x, y, z]`.
    pub fn size_numbers(&self) -> Vec<u32> {
        self.grid().written(self.settings.size.axes())
    }

    /// The size as messages give it, such as `24 x 16`.
    pub fn size_label(&self) -> String {
        self.grid().joined(self.settings.size.axes(), " x ")
    }

    /// Whether the file states a budget, which a search then spends in full.
    pub(crate) fn states_budget(&self) -> bool {
        self.written.budget > 0
    }

    /// The same problem with another seed. One above 2^31 - 1 is clamped, as a slider's is.
    pub fn with_seed(&self, seed: u32) -> Self {
        let mut model = self.clone();
        model.settings.seed = seed.min(MAX_SEED);
        model
    }

    /// The same problem on the grid of `input`. Apply tweaks first: the input overrules the size.
    pub(crate) fn with_input(&self, input: Input) -> Self {
        let mut model = self.clone();
        model.settings.size = input.size;
        model.settings.cell = input.cell;
        model.input = Some(Arc::new(input));
        model
    }

    /// The cells and how they neighbour each other.
    pub(crate) fn grid(&self) -> Grid {
        Grid {
            size: self.settings.size,
            wrap: self.rules.wrap,
            layered: self.rules.shape.layered,
        }
    }

    /// Whether `cell` belongs to the region. Without an input, every cell does.
    pub(crate) fn in_region(&self, cell: usize) -> bool {
        self.input
            .as_ref()
            .is_none_or(|input| input.cells[cell].inside)
    }

    /// A cell as messages name it: `(x, z)`, or `(x, y, z)` in 3D.
    pub(crate) fn cell_label(&self, cell: usize) -> String {
        self.grid().cell_name(cell)
    }

    /// The pins of the file that land in the region, and then those of the input.
    pub(crate) fn pinned_cells(&self) -> impl Iterator<Item = (usize, Pinned)> + '_ {
        let from_file = self.rules.collapse().pins.iter().filter_map(|pin| {
            let cell = pin.cell(self.settings.size)?;
            self.in_region(cell).then_some((cell, pin.pinned))
        });
        let from_input = self
            .input
            .iter()
            .flat_map(|input| input.cells.iter().enumerate())
            .filter_map(|(cell, said)| Some((cell, said.pin?)));
        from_file.chain(from_input)
    }
}
