//! The bounds of a problem.

/// The most options in a set.
pub const MAX_OPTIONS: usize = 4096;
/// The most cells in a grid.
pub const MAX_CELLS: usize = 1 << 24;
/// The most cells along one axis.
pub const MAX_SIDE: u32 = 1 << 16;
/// The highest seed.
pub const MAX_SEED: u32 = i32::MAX as u32;
/// The most work that can be allowed for each cell.
pub const MAX_BUDGET: u32 = 8192;
/// The most placements that the scatter method makes.
pub const MAX_PLACEMENTS: u32 = 1 << 20;
/// The smallest and the largest edge of a cell.
pub const CELL_RANGE: [f32; 2] = [0.001, 100_000.0];

/// A weight or painted factor of 1, once it is a whole number.
pub const WEIGHT_ONE: u32 = 1024;
/// The largest weight in a file.
pub const MAX_WEIGHT: u32 = 1 << 16;
/// The largest share of an option.
pub const MAX_SHARE: u32 = 1 << 16;
