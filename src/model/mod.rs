//! The checked problem and its answer. Knows neither files nor VEX.

mod adjacency;
mod channel;
mod digest;
mod grid;
mod input;
mod layout;
mod rules;
mod tile;
mod weights;

use std::sync::Arc;

pub use adjacency::{Adjacency, Faces, TileMask};
pub use channel::{Channel, ChannelError, Setting, Tweaks};
pub(crate) use digest::Digest;
pub use grid::{Grid, Side, Size};
pub use input::{FREE_NAME, Input, InputCell, LATTICE_TOLERANCE, MAX_FACTOR, Paint};
pub use layout::{Decision, Failure, FailureKind, Layout, NO_TILE};
pub use rules::{
    Attribute, AttributeValues, Border, Generator, Ground, Method, Order, Output, Pin, Plane,
    Rules, Sample,
};
pub use tile::{Count, Image, Kind, Pinned, Pixels, Pose, Poses, Tile, TileId, identifier};
pub use weights::{MAX_SHARE, MAX_WEIGHT, WEIGHT_ONE, quantize};
pub(crate) use weights::{PAINT_WEIGHT_LIMIT, fit_below, halve};

/// The version of the replay rules. A seed gives the same layout in every release that has it.
pub const REPLAY_VERSION: u32 = 1;
/// The most oriented tiles or patterns in a set.
pub const MAX_TILES: usize = 4096;
/// The most cells in a grid.
pub const MAX_CELLS: usize = 1 << 24;
/// The most cells along one axis.
pub const MAX_SIDE: u32 = 1 << 16;
/// The highest seed.
pub const MAX_SEED: u32 = i32::MAX as u32;
/// The work allowed for each cell when the file does not say.
pub const DEFAULT_BUDGET: u32 = 2048;
/// The most work that can be allowed for each cell.
pub const MAX_BUDGET: u32 = 8192;
/// The most placements that the scatter method makes.
pub const MAX_PLACEMENTS: u32 = 1 << 20;
/// The smallest and the largest edge of a cell.
pub const CELL_RANGE: [f32; 2] = [0.001, 100_000.0];

/// One problem to solve. Cloning is cheap, so sweeps clone it and change the settings.
#[derive(Clone, Debug)]
pub struct Model {
    /// All that no channel can change.
    pub rules: Arc<Rules>,
    /// The values behind the channels.
    pub settings: Settings,
    /// What input 0 says, if anything is wired in.
    pub input: Option<Arc<Input>>,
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
    /// From 0 to [`MAX_SEED`].
    pub seed: u32,
    /// Tiles with fewer open sides are left out.
    pub min_sockets: u32,
    /// Decisions and reset cells allowed for each cell.
    pub budget: u32,
    /// Each kind's weight, after [`quantize`].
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
        let size = match (numbers, self.rules.is_3d()) {
            (&[n], false) => Size::new(n, 1, n),
            (&[n], true) => Size::new(n, n, n),
            (&[x, z], false) => Size::new(x, 1, z),
            (&[x, y, z], true) => Size::new(x, y, z),
            (_, is_3d) => {
                return Err(SizeError::Dimensions {
                    dimensions: if is_3d { 3 } else { 2 },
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
        let Size { x, y, z } = self.settings.size;
        if self.rules.is_3d() {
            vec![x, y, z]
        } else {
            vec![x, z]
        }
    }

    /// The same problem with another seed.
    pub fn with_seed(&self, seed: u32) -> Self {
        let mut model = self.clone();
        model.settings.seed = seed;
        model
    }

    /// The same problem on the grid of `input`. Apply tweaks first: the input overrules the size.
    pub fn with_input(&self, input: Input) -> Self {
        let mut model = self.clone();
        model.settings.size = input.size;
        model.settings.cell = input.cell;
        model.input = Some(Arc::new(input));
        model
    }

    /// The cells and how they neighbour each other.
    pub fn grid(&self) -> Grid {
        Grid {
            size: self.settings.size,
            wrap: self.rules.wrap,
        }
    }

    /// Whether `cell` belongs to the region. Without an input, every cell does.
    pub fn in_region(&self, cell: usize) -> bool {
        self.input
            .as_ref()
            .is_none_or(|input| input.cells[cell].inside)
    }

    /// A cell as messages name it: `(x, z)`, or `(x, y, z)` in 3D.
    pub fn cell_label(&self, cell: usize) -> String {
        let [x, y, z] = self.settings.size.coordinates(cell);
        if self.rules.is_3d() {
            format!("({x}, {y}, {z})")
        } else {
            format!("({x}, {z})")
        }
    }

    /// The pins of the file that land in the region, and then those of the input.
    pub fn pinned_cells(&self) -> impl Iterator<Item = (usize, Pinned)> + '_ {
        let from_file = self.rules.pins.iter().filter_map(|pin| {
            let cell = pin.cell(self.settings.size)?;
            self.in_region(cell).then_some((cell, pin.tile))
        });
        let from_input = self
            .input
            .iter()
            .flat_map(|input| input.cells.iter().enumerate())
            .filter_map(|(cell, said)| Some((cell, said.pin?)));
        from_file.chain(from_input)
    }
}
