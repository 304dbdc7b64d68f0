//! Which tile may stand beside which.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::{Side, TileId};

/// A set of oriented tiles, with a bit for each tile of the model.
pub type TileMask = FixedBitSet;

/// The allowed pairs of tiles. They can be any relation, not just equal sockets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adjacency {
    /// By side, then by tile.
    rows: Vec<Vec<TileMask>>,
}

impl Adjacency {
    /// No pair allowed yet, for `tiles` tiles of 4 or 6 `sides`.
    pub fn new(tiles: usize, sides: usize) -> Self {
        Self {
            rows: vec![vec![TileMask::with_capacity(tiles); tiles]; sides],
        }
    }

    /// Takes, by side and then by tile, the tiles that fit there. Opposite sides must agree.
    pub fn from_rows(rows: Vec<Vec<TileMask>>) -> Self {
        Self { rows }
    }

    /// Lets `other` stand on `side` of `tile`, and so `tile` on the opposite side of `other`.
    pub fn allow(&mut self, tile: TileId, side: Side, other: TileId) {
        self.rows[side.index()][usize::from(tile)].insert(usize::from(other));
        self.rows[side.opposite().index()][usize::from(other)].insert(usize::from(tile));
    }

    /// The four or six sides of a tile.
    pub fn sides(&self) -> &'static [Side] {
        &Side::ALL[..self.rows.len()]
    }

    /// The tiles that can stand on `side` of `tile`.
    pub fn fitting(&self, tile: TileId, side: Side) -> &TileMask {
        &self.rows[side.index()][usize::from(tile)]
    }

    /// Whether `other` can stand on `side` of `tile`.
    pub fn fits(&self, tile: TileId, side: Side, other: TileId) -> bool {
        self.fitting(tile, side).contains(usize::from(other))
    }

    /// How many ordered pairs are allowed across `side`.
    pub fn pairs(&self, side: Side) -> usize {
        let rows = &self.rows[side.index()];
        rows.iter().map(|row| row.count_ones(..)).sum()
    }

    /// Groups the tiles that have the same partners on `side`.
    pub fn faces(&self, side: Side) -> Faces {
        let mut numbers = FxHashMap::default();
        let mut faces = Faces::default();
        for (tile, row) in self.rows[side.index()].iter().enumerate() {
            let face = *numbers.entry(row.as_slice()).or_insert_with(|| {
                faces.first_tile.push(tile as TileId);
                faces.first_tile.len() as u16 - 1
            });
            faces.of_tile.push(face);
        }
        faces
    }
}

/// The distinct ways in which tiles meet a neighbour on one side. Large sets have few.
#[derive(Clone, Debug, Default)]
pub struct Faces {
    /// The face of each tile. Faces are numbered by first appearance.
    pub of_tile: Vec<u16>,
    /// The first tile that has each face.
    pub first_tile: Vec<TileId>,
}
