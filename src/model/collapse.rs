//! What the collapse method obeys besides the allowed pairs.

use schemars::JsonSchema;
use serde::Deserialize;

use super::adjacency::OptionMask;
use super::tile::Pinned;
use super::topology::Size;

/// The order of decisions, and the rules of the file.
#[derive(Clone, Debug, Default)]
pub struct Collapse {
    /// Which cell is decided next.
    pub order: Order,
    /// Which of several cells that are level in that order.
    pub ties: Ties,
    /// Pairs of tiles that `never` keeps apart. The allowed pairs already heed them.
    pub never: Vec<[u16; 2]>,
    /// What lies beyond the grid or the region, in the order of the sides.
    pub borders: Vec<Border>,
    /// The pins of the file.
    pub pins: Vec<Pin>,
    /// The tiles that keep to some layers, in order.
    pub layers: Vec<Layers>,
    /// The tiles that have a count, in order.
    pub counts: Vec<Count>,
    /// The network that `connect` asks for.
    pub network: Option<Network>,
    /// Present where the options are the patterns of a sample.
    pub sample: Option<Sample>,
}

impl Collapse {
    /// The border beyond `side`, if the file gives one.
    pub fn border(&self, side: usize) -> Option<&Border> {
        self.borders.iter().find(|border| border.side == side)
    }

    /// The count of `tile`, if it has one.
    pub fn count(&self, tile: u16) -> Option<Count> {
        let found = self.counts.binary_search_by_key(&tile, |count| count.tile);
        found.ok().map(|place| self.counts[place])
    }

    /// The lowest and highest layer of `tile`, if it keeps to some.
    pub fn layers(&self, tile: u16) -> Option<[i32; 2]> {
        let found = self
            .layers
            .binary_search_by_key(&tile, |layers| layers.tile);
        found.ok().map(|place| self.layers[place].range)
    }
}

/// Which undecided cell is decided next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// The one with the fewest options.
    #[default]
    Fewest,
    /// The one with the lowest weighted entropy.
    Entropy,
    /// The first.
    Scanline,
}

/// Which of several cells that are level in the order is decided first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ties {
    /// The one with the lowest rank, which the seed fixes.
    #[default]
    Random,
    /// The one with the lowest number.
    First,
}

/// The layers that can hold a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers {
    /// The number of the tile.
    pub tile: u16,
    /// The lowest and the highest. Negative numbers count from the top.
    pub range: [i32; 2],
}

/// How many cells must hold a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// The number of the tile.
    pub tile: u16,
    /// The fewest.
    pub min: u32,
    /// The most.
    pub max: u32,
}

/// Cells that must all be joined through some of their sides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// The socket that joins them.
    pub socket: String,
    /// For each option, a bit for each side that has the socket.
    pub sides: Vec<u8>,
}

/// The socket beyond one side of the grid or region.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Border {
    /// The side.
    pub side: usize,
    /// Its name.
    pub socket: String,
    /// The options that can face it with that side.
    pub options: OptionMask,
}

/// A pin of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pin {
    /// `[x, y, z]`. Negative numbers count from the end.
    pub at: [i32; 3],
    /// What stands there.
    pub pinned: Pinned,
}

impl Pin {
    /// The pinned cell, if a grid of `size` has it.
    pub fn cell(&self, size: Size) -> Option<usize> {
        let mut at = [0; 3];
        for (axis, length) in size.axes().into_iter().enumerate() {
            let index = self.at[axis] + if self.at[axis] < 0 { length as i32 } else { 0 };
            at[axis] = u32::try_from(index).ok().filter(|&index| index < length)?;
        }
        Some(size.cell(at))
    }
}

/// The overlapping model: each option is a window of a sample, anchored at its north-west corner.
///
/// Only cells whose window fits the grid are solved. The last rows and columns of an axis that does
/// not wrap are read from those windows, and hold the first option of the tile read. A tile that starts
/// no window has a stand-in option for that purpose, after the patterns, which fits nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The edge of a window.
    pub n: usize,
    /// The `n * n` tiles of each pattern, row by row. Stand-in options have no entry.
    pub patterns: Vec<Vec<u16>>,
    /// What keeps the result standing on the sample's bottom row.
    pub ground: Option<Ground>,
}

/// The patterns allowed in the last row of windows, and in the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ground {
    /// In the last row.
    pub bottom: OptionMask,
    /// In every other row.
    pub above: OptionMask,
}
