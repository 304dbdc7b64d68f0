//! What the points of input 0 ask for.

use super::digest::Digest;
use super::tile::Pinned;
use super::topology::Size;

/// The largest painted factor, before [`super::quantize`].
pub const MAX_FACTOR: f32 = 1024.0;
/// How far, in cells, a point may be from the lattice.
pub const LATTICE_TOLERANCE: f32 = 0.01;
/// The name with which SideFX Labs marks a free cell.
pub const FREE_NAME: &str = "WFC_Initialize";

/// A region with its pins and painted weights.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// The grid that holds the points.
    pub size: Size,
    /// The pivot of cell 0.
    pub origin: [f32; 3],
    /// The step of the lattice.
    pub cell: [f32; 3],
    /// An entry for each cell.
    pub cells: Vec<InputCell>,
    /// The tiles that have a `weight_` attribute, in order.
    pub paints: Vec<Paint>,
}

/// What the input says of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputCell {
    /// Whether it belongs to the region.
    pub inside: bool,
    /// The input point that stands there.
    pub point: Option<u32>,
    /// What it must hold.
    pub pin: Option<Pinned>,
}

/// The painted factor on one tile's weight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paint {
    /// Its place in [`super::Rules::tiles`].
    pub tile: u16,
    /// The factor in each cell, after [`super::quantize`].
    pub factors: Vec<u32>,
}

impl Input {
    /// The value of `wfc_input`: never 0, and blind to point order and to where the grid lies.
    pub fn digest(&self) -> u32 {
        let mut digest = Digest::default();
        digest.extend(self.size.axes());
        digest.extend(self.cells.iter().map(|cell| match cell.pin {
            Some(pin) => 2 + u32::from(pin.tile) * 256 + u32::from(pin.poses.0),
            None => u32::from(cell.inside),
        }));
        for paint in &self.paints {
            digest.extend([u32::from(paint.tile)]);
            digest.extend(paint.factors.iter().copied());
        }
        digest.value() + 1
    }
}
