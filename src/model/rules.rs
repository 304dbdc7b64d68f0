//! The parts of a problem that no channel changes.

use super::{Adjacency, Kind, MAX_CELLS, Pinned, Side, Size, Tile, TileId, TileMask};

/// The tiles and all that constrains them.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The unoriented tiles, by name in byte order.
    pub kinds: Vec<Kind>,
    /// The oriented tiles, by kind and then by pose; or a sample's patterns, by first appearance.
    pub tiles: Vec<Tile>,
    /// The allowed pairs, with `never` applied.
    pub adjacency: Adjacency,
    /// Pairs of kinds that `never` keeps apart. Only messages use them.
    pub never: Vec<[u16; 2]>,
    /// Whether x, y and z wrap.
    pub wrap: [bool; 3],
    /// What lies beyond the grid or the region, by side.
    pub border: [Option<Border>; 6],
    /// The pins of the file.
    pub pins: Vec<Pin>,
    /// The socket through which all tiles that have it form one network. It alone is open.
    pub connect: Option<String>,
    /// Present where the tiles are the patterns of a sample.
    pub sample: Option<Sample>,
    /// How tiles are placed.
    pub method: Method,
    /// Which cell is decided next.
    pub order: Order,
    /// Where random numbers come from.
    pub generator: Generator,
    /// What geometry a layout becomes.
    pub output: Output,
    /// Where a 2D grid lies.
    pub plane: Plane,
    /// Whether the file gave any colour, so that `points` carry `Cd`.
    pub colored: bool,
    /// The artist's own point attributes, by name.
    pub attributes: Vec<Attribute>,
}

impl Rules {
    /// The four or six sides of a cell.
    pub fn sides(&self) -> &'static [Side] {
        self.adjacency.sides()
    }

    /// Whether tiles have six sides.
    pub fn is_3d(&self) -> bool {
        self.sides().len() == 6
    }

    /// Whether tiles have sockets. Samples and Gumin's sets have none.
    pub fn has_sockets(&self) -> bool {
        self.tiles.iter().any(|tile| !tile.sockets.is_empty())
    }

    /// Whether kinds have weights to tweak and paint. A sample's come from its pattern counts alone.
    pub fn has_weights(&self) -> bool {
        self.method == Method::Collapse && self.sample.is_none()
    }

    /// The kind of an oriented tile.
    pub fn kind_of(&self, tile: TileId) -> &Kind {
        &self.kinds[usize::from(self.tiles[usize::from(tile)].kind)]
    }

    /// The place of the kind called `name`.
    pub fn find_kind(&self, name: &str) -> Option<u16> {
        let found = self
            .kinds
            .binary_search_by(|kind| kind.name.as_str().cmp(name));
        found.ok().map(|kind| kind as u16)
    }

    /// An oriented tile as `wfc_tiles` names it: `bend:1`, or `bend:1m` when mirrored.
    pub fn tile_label(&self, tile: TileId) -> String {
        let pose = self.tiles[usize::from(tile)].pose();
        let mirrored = if pose.mirrored { "m" } else { "" };
        format!("{}:{}{mirrored}", self.kind_of(tile).name, pose.turn)
    }

    /// The tiles that pass `test`.
    pub fn tiles_where(&self, test: impl Fn(&Tile) -> bool) -> TileMask {
        let mut mask = TileMask::with_capacity(self.tiles.len());
        mask.extend((0..self.tiles.len()).filter(|&tile| test(&self.tiles[tile])));
        mask
    }

    /// The most cells in a grid of these tiles, which keeps a bit for each cell and tile.
    pub fn cell_limit(&self) -> usize {
        MAX_CELLS.min((1 << 30) / self.tiles.len().max(1) * 4)
    }

    /// The most cells in a wrangle, whose arrays grow with the cells times the keys or the tiles.
    pub fn wrangle_cell_limit(&self) -> usize {
        (1 << 22)
            .min((1 << 29) / self.key_count())
            .min((1 << 26) / self.tiles.len().max(1))
    }

    /// A bound on the keys by which [`Rules::order`] ranks undecided cells.
    pub(crate) fn key_count(&self) -> usize {
        match self.order {
            Order::Fewest => self.tiles.len() + 1,
            Order::Entropy => 64 * self.tiles.len().next_power_of_two().ilog2() as usize + 2,
            Order::Scanline => 1,
        }
    }
}

/// The socket beyond one side of the grid or region.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Border {
    /// Its name.
    pub socket: String,
    /// The tiles that can face it with that side.
    pub tiles: TileMask,
}

/// A pin of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pin {
    /// `[x, y, z]`, each within [`super::MAX_SIDE`] of 0. Negative numbers count from the end.
    pub at: [i32; 3],
    /// What stands there.
    pub tile: Pinned,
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

/// The overlapping model: each tile is a window of a sample, anchored at its north-west corner.
///
/// Only cells whose window fits the grid are solved. The last rows and columns of an axis that does
/// not wrap are read from those windows, and hold the first tile of the kind read. A kind that starts
/// no window has a stand-in tile for that purpose, after the patterns, which fits nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The edge of a window.
    pub n: usize,
    /// The `n * n` kinds of each pattern, row by row. Stand-in tiles have no entry.
    pub patterns: Vec<Vec<u16>>,
    /// What keeps the result standing on the sample's bottom row.
    pub ground: Option<Ground>,
}

/// The patterns allowed in the last row of windows, and in the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ground {
    /// In the last row.
    pub bottom: TileMask,
    /// In every other row.
    pub above: TileMask,
}

/// How tiles are placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Wave Function Collapse.
    #[default]
    Collapse,
    /// Random tiles at random cells, refreshing only the four neighbours. Edges can mismatch.
    Scatter,
}

/// Which undecided cell is decided next. Ties go to the lowest number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// The one with the fewest options.
    #[default]
    Fewest,
    /// The one with the lowest weighted entropy.
    Entropy,
    /// The first.
    Scanline,
}

/// Where random numbers come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Generator {
    /// ChaCha with eight rounds, keyed by the seed.
    #[default]
    ChaCha8,
    /// VEX's own `random()`, which is known at 32-bit precision only.
    Houdini,
}

/// What geometry a layout becomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Output {
    /// A point for each cell that is not empty.
    #[default]
    Points,
    /// A line from the centre of a cell to each open side.
    Arms,
    /// The network as polylines with shared points.
    Curves,
    /// A quad for each set pixel. Every tile has pixels, all of one size.
    Pixels,
}

/// Where a 2D grid lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Plane {
    /// On the ground, with north at -Z.
    #[default]
    Xz,
    /// Upright, with north at +Y.
    Xy,
}

impl Plane {
    /// The quaternion, as x, y, z, w, of `turn` quarter turns in this plane.
    pub fn orient(self, turn: u8) -> [f32; 4] {
        let half = std::f32::consts::FRAC_1_SQRT_2;
        let (sine, cosine) =
            [(0.0, 1.0), (half, half), (1.0, 0.0), (half, -half)][usize::from(turn % 4)];
        match self {
            Self::Xz => [0.0, sine, 0.0, cosine],
            Self::Xy => [0.0, 0.0, sine, cosine],
        }
    }
}

/// A point attribute of the artist's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    /// A valid attribute name that the wrangle does not write itself.
    pub name: String,
    /// Its value on each kind.
    pub values: AttributeValues,
}

/// A value for each kind, all of one type.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum AttributeValues {
    Int(Vec<i32>),
    Float(Vec<f32>),
    Vector(Vec<[f32; 3]>),
    Text(Vec<String>),
}
