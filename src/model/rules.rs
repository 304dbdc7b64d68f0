//! The parts of a problem that no channel changes.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Deserialize;

use super::adjacency::{Adjacency, OptionMask};
use super::collapse::{Collapse, Order, Sample};
use super::controls::Controls;
use super::limits::MAX_CELLS;
use super::look::Look;
use super::symmetry::Shape;
use super::tile::{OptionId, Tile, TileOption};
use super::topology::Side;

/// The tiles and all that constrains them.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The shape of a cell.
    pub shape: Shape,
    /// Whether x, y and z wrap.
    pub wrap: [bool; 3],
    /// The tiles, by name in byte order.
    pub tiles: Vec<Tile>,
    /// The options, by tile and then by pose; or a sample's patterns, by first appearance.
    pub options: Vec<TileOption>,
    /// The allowed pairs, with `never` applied.
    pub adjacency: Adjacency,
    /// How tiles are placed.
    pub method: Method,
    /// Where random numbers come from.
    pub generator: Generator,
    /// What a layout becomes.
    pub look: Look,
    /// What can be changed in Houdini.
    pub controls: Controls,
}

/// How tiles are placed.
#[derive(Clone, Debug)]
pub enum Method {
    /// Wave Function Collapse.
    Collapse(Box<Collapse>),
    /// Random tiles at random cells, refreshing only the four neighbours. Edges can mismatch.
    Scatter,
}

/// Where random numbers come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Generator {
    /// ChaCha with eight rounds, keyed by the seed.
    #[default]
    ChaCha8,
    /// VEX's own `random()`, which is known at 32-bit precision only.
    Houdini,
}

impl Rules {
    /// The rules that a layout obeys. The scatter method has none.
    pub fn collapse(&self) -> &Collapse {
        static NONE: LazyLock<Collapse> = LazyLock::new(Collapse::default);
        match &self.method {
            Method::Collapse(collapse) => collapse,
            Method::Scatter => &NONE,
        }
    }

    /// Whether tiles are scattered rather than collapsed.
    pub fn is_scatter(&self) -> bool {
        matches!(self.method, Method::Scatter)
    }

    /// Whether the file or an input can pin a cell.
    pub fn can_pin(&self) -> bool {
        !self.is_scatter() && (self.controls.input || !self.collapse().pins.is_empty())
    }

    /// The sample whose patterns are the options, if there is one.
    pub fn sample(&self) -> Option<&Sample> {
        self.collapse().sample.as_ref()
    }

    /// The sides of a square cell.
    pub fn sides(&self) -> &'static [Side] {
        &Side::ALL[..self.shape.sides()]
    }

    /// Whether options have sockets. Samples and Gumin's sets have none.
    pub fn has_sockets(&self) -> bool {
        self.options.iter().any(|option| !option.sockets.is_empty())
    }

    /// Whether tiles have weights to tweak and paint. A sample's come from its pattern counts alone.
    pub fn has_weights(&self) -> bool {
        !self.is_scatter() && self.sample().is_none()
    }

    /// The tile of an option.
    pub fn tile_of(&self, option: OptionId) -> &Tile {
        &self.tiles[usize::from(self.options[usize::from(option)].tile)]
    }

    /// Whether `option` fits itself across every side that wraps.
    pub fn wraps_onto_itself(&self, option: OptionId) -> bool {
        (self.sides().iter())
            .all(|&side| !self.wrap[side.axis()] || self.adjacency.fits(option, side, option))
    }

    /// The colour of an option's tile.
    pub fn color_of(&self, option: OptionId) -> [f32; 3] {
        self.look.colors[usize::from(self.options[usize::from(option)].tile)]
    }

    /// The place of the tile called `name`.
    pub fn find_tile(&self, name: &str) -> Option<u16> {
        let found = self
            .tiles
            .binary_search_by(|tile| tile.name.as_str().cmp(name));
        found.ok().map(|tile| tile as u16)
    }

    /// An option as `wfc_tiles` names it: `bend:1`, or `bend:1m` when mirrored.
    pub fn option_label(&self, option: OptionId) -> String {
        let pose = self.options[usize::from(option)].pose();
        let mirrored = if pose.mirrored { "m" } else { "" };
        format!("{}:{}{mirrored}", self.tile_of(option).name, pose.turn)
    }

    /// The options that pass `test`.
    pub fn options_where(&self, test: impl Fn(&TileOption) -> bool) -> OptionMask {
        self.options_numbered(|option| test(&self.options[usize::from(option)]))
    }

    /// The options whose numbers pass `test`.
    pub fn options_numbered(&self, test: impl Fn(OptionId) -> bool) -> OptionMask {
        let mut mask = OptionMask::with_capacity(self.options.len());
        mask.extend((0..self.options.len()).filter(|&option| test(option as OptionId)));
        mask
    }

    /// The most cells in a grid of these tiles, which keeps a bit for each cell and option.
    pub fn cell_limit(&self) -> usize {
        MAX_CELLS.min((1 << 30) / self.options.len().max(1) * 4)
    }

    /// The most cells in a wrangle, whose arrays grow with the cells times the keys or the options.
    pub fn wrangle_cell_limit(&self) -> usize {
        (1 << 22)
            .min((1 << 29) / self.key_count())
            .min((1 << 26) / self.options.len().max(1))
    }

    /// A bound on the keys by which the [`Order`] ranks undecided cells.
    pub(crate) fn key_count(&self) -> usize {
        match self.collapse().order {
            Order::Fewest => self.options.len() + 1,
            Order::Entropy => 64 * self.options.len().next_power_of_two().ilog2() as usize + 2,
            Order::Scanline => 1,
        }
    }
}
