//! The TOML format as it is written. The doc comments become the schema that editors show.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::value::{At, OneOrMore, TextOrTable, UpTo, Whole};
use crate::model::{
    Generator, MAX_BUDGET, MAX_CELLS, MAX_PLACEMENTS, MAX_SEED, MAX_SIDE, Order, Output, Plane,
    Slider, Ties,
};

/// A key that can be left out.
pub type Key<T> = Option<At<T>>;
/// A table whose keys are the author's own.
pub type Named<T> = BTreeMap<At<String>, At<T>>;
pub type Attrs = Named<AttrValue>;
/// A place along an axis. Negative numbers count from the end.
pub type Index = Whole<{ -(MAX_SIDE as i32) }, { MAX_SIDE as i32 }>;

/// A tile set for wfcvex.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "wfcvex tile set")]
pub struct File {
    /// The version of this format.
    #[expect(dead_code, reason = "it is checked before any other key is read")]
    pub format: Key<Whole<1, 1>>,
    /// Cells along each axis: one number, `[x, z]` or `[x, y, z]`. The default is 16.
    pub size: Key<OneOrMore<Whole<1, { MAX_SIDE as i32 }>>>,
    /// A cell's extent: one number or `[x, y, z]`. The default is 1.
    pub cell: Key<OneOrMore<f64>>,
    /// Which layout comes out. The default is 0.
    pub seed: Key<UpTo<{ MAX_SEED as i32 }>>,
    /// Where a 2D grid lies: on the ground (`xz`, the default) or upright.
    pub plane: Key<Plane>,
    /// Where random numbers come from. The default is `chacha8`.
    pub rng: Key<Generator>,
    /// Which cell is decided next. The default is `fewest`.
    pub order: Key<Order>,
    /// Which cell is decided when `order` ranks several alike. The default is `random`.
    pub ties: Key<Ties>,
    /// Whether the wrangle reads its first input, as it does by default.
    pub input: Key<bool>,
    /// The settings that get sliders. The default is all of them.
    pub sliders: Key<Vec<At<Slider>>>,
    /// What geometry the wrangle makes. The default is `points`.
    pub output: Key<Output>,
    /// The work allowed for each cell before the solver gives up. Left out, a search gives up once it has stalled.
    pub budget: Key<Whole<1, { MAX_BUDGET as i32 }>>,
    /// How tiles are placed. The default is `collapse`; `scatter` can leave edges mismatched.
    pub method: Key<Method>,
    /// How many tiles `scatter` places: a number or `[min, max]`. The default is `[100, 400]`.
    pub placements: Key<OneOrMore<UpTo<{ MAX_PLACEMENTS as i32 }>>>,
    /// Leaves out tiles that have fewer open sides.
    pub min_sockets: Key<UpTo<6>>,
    /// The axes on which the result tiles, such as `"xz"`.
    #[schemars(regex(pattern = "^[xyzXYZ]*$"))]
    pub wrap: Key<String>,
    /// The socket outside the grid or region, on every side or by side.
    pub border: Key<TextOrTable<BorderTable>>,
    /// Tiles that stand at given cells.
    pub pins: Key<Vec<PinTable>>,
    /// Pairs of tiles that must not touch, though their sockets fit.
    pub never: Key<Vec<At<Vec<At<String>>>>>,
    /// Further pairs of sockets that may touch.
    pub meets: Key<Vec<At<Vec<At<String>>>>>,
    /// A socket: all tiles that have it form one network through it.
    pub connect: Key<String>,
    /// Each module's mesh file, relative to this one. `{name}` stands for the tile's name, and `file#piece` picks a named piece.
    pub mesh: Key<String>,
    /// Where the centre of a cell's floor lies in the meshes: `[x, y, z]`. The default is the origin.
    pub pivot: Key<Vec<f64>>,
    /// Attributes of every point. `{name}` in a string stands for the tile's name.
    pub attrs: Key<Attrs>,
    /// The tiles by name: each is its sockets, or a table.
    pub tiles: Key<Named<TextOrTable<TileTable>>>,
    /// An example to imitate, in place of `tiles`.
    pub sample: Key<SampleTable>,
}

/// One module of the kit.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Tile")]
pub struct TileTable {
    /// North, east, south and west, then up and down in 3D. One word means every side.
    pub sockets: Key<String>,
    /// A square of `#` and `.`, row by row from the north.
    pub pixels: Key<Vec<At<String>>>,
    /// How often it is picked. The default is 1, and 0 means only where pinned.
    pub weight: Key<f64>,
    /// Whether it turns (the default), or a list of the degrees that it may take.
    pub rotate: Key<Rotate>,
    /// Whether it is also placed with east and west swapped.
    pub mirror: Key<bool>,
    /// Whether orientations that look alike to the solver are chosen at random afterwards.
    pub spin: Key<bool>,
    /// How many cells hold it: a number or `[min, max]`.
    pub count: Key<OneOrMore<UpTo<{ MAX_CELLS as i32 }>>>,
    /// The layer or `[lowest, highest]` layers that can hold it, counted in each column. -1 is the top.
    pub layers: Key<OneOrMore<Index>>,
    /// Whether it makes no geometry.
    pub empty: Key<bool>,
    /// Its colour in pictures and `Cd`: `"#rrggbb"` or linear `[r, g, b]`.
    pub color: Key<Color>,
    /// Its own mesh file, or a list of files that together make its module.
    pub mesh: Key<OneOrMore<String>>,
    /// Attributes of its own points.
    pub attrs: Key<Attrs>,
}

/// The sockets outside the grid or region. Beyond a side that is left out, anything goes.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Border")]
pub struct BorderTable {
    /// North, east, south and west, unless they are given.
    pub sides: Key<String>,
    pub north: Key<String>,
    pub east: Key<String>,
    pub south: Key<String>,
    pub west: Key<String>,
    pub up: Key<String>,
    pub down: Key<String>,
}

/// A tile that stands at a given cell.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Pin")]
pub struct PinTable {
    /// `[x, z]`, or `[x, y, z]` in 3D. Negative numbers count from the end.
    pub at: At<Vec<Index>>,
    /// The tile's name.
    pub tile: At<String>,
    /// Quarter turns anticlockwise from above. Left out, any.
    pub turn: Key<UpTo<3>>,
    /// Whether it is mirrored. Left out, either.
    pub mirrored: Key<bool>,
}

/// An example, every `n` by `n` window of which may occur in the result.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Sample")]
pub struct SampleTable {
    /// The sample as rows of characters.
    pub text: Key<String>,
    /// The sample as a PNG file, relative to this one.
    pub image: Key<String>,
    /// The sample as a file of points with `s@name`, relative to this one.
    pub geometry: Key<String>,
    /// What each character, `#rrggbb` colour or point name stands for: a name, or a table.
    pub legend: Key<Named<TextOrTable<LegendTable>>>,
    /// The edge of a window. The default is 3.
    pub n: Key<Whole<1, 8>>,
    /// Whether windows are also turned.
    pub rotate: Key<bool>,
    /// Whether windows are also mirrored.
    pub mirror: Key<bool>,
    /// Whether windows run over the sample's edges and in at the other side.
    pub wrap: Key<bool>,
    /// Whether the result stands on the sample's last row.
    pub ground: Key<bool>,
}

/// What a character, colour or point name of a sample stands for.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Legend")]
pub struct LegendTable {
    /// The tile's name. The default is the key.
    pub name: Key<String>,
    /// Its colour in pictures and `Cd`: `"#rrggbb"` or linear `[r, g, b]`.
    pub color: Key<Color>,
    /// Whether it makes no geometry.
    pub empty: Key<bool>,
}

/// How tiles are placed.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    #[default]
    Collapse,
    Scatter,
}

/// The value of an attribute.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum AttrValue {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    Vector(Vec<f64>),
}

/// `"#rrggbb"`, or linear `[r, g, b]`.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Color {
    Hex(String),
    Linear(Vec<f64>),
}

/// Whether a tile turns, or the degrees that it may take.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Rotate {
    Freely(bool),
    Degrees(Vec<Whole<-360, 360>>),
}

/// Whether a key that is off by default is on.
pub fn is_on(key: &Key<bool>) -> bool {
    key.as_deref() == Some(&true)
}

/// What a key's word means, or the default.
pub fn chosen<T: Copy + Default>(key: &Key<T>) -> T {
    key.as_deref().copied().unwrap_or_default()
}
