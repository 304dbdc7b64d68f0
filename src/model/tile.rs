//! Tiles as the artist names them, and the options that they give a cell.

use std::fmt::Write;

use super::symmetry::{Pose, Poses};

/// The compass marks of an up or down socket, in eighths of a turn clockwise from north.
pub const COMPASS_MARKS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/// The number of an option.
pub type OptionId = u16;

/// One module of a kit, or one name in a sample.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// What `s@name` holds. It can be any text.
    pub name: String,
    /// Whether it emits no geometry.
    pub empty: bool,
    /// Whether look-alike poses are chosen at random once the layout is solved.
    pub spin: bool,
}

/// What a cell can hold: a tile in one orientation, or a pattern of a sample.
#[derive(Clone, Debug, PartialEq)]
pub struct TileOption {
    /// The number of its tile. A pattern's tile is its north-west corner.
    pub tile: u16,
    /// Every permitted pose of the tile that comes out as this option. Never empty.
    pub poses: Poses,
    /// What its tile's weight is multiplied by.
    pub share: u32,
    /// A bit for each side that gets an arm and counts for `min_sockets`.
    pub open: u8,
    /// The socket on each side, as turned. Empty where the set has no sockets.
    pub sockets: Vec<String>,
}

impl TileOption {
    /// The pose that names it: the first of its [`TileOption::poses`].
    pub fn pose(&self) -> Pose {
        self.poses.iter().next().unwrap_or_default()
    }

    /// Whether `side` is open.
    pub fn is_open(&self, side: usize) -> bool {
        self.open >> side & 1 == 1
    }
}

/// What a pinned cell must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pinned {
    /// The number of the tile.
    pub tile: u16,
    /// The poses that it may take. Always [`Poses::ANY`] in a sample.
    pub poses: Poses,
}

impl Pinned {
    /// Whether `option` satisfies the pin.
    pub fn admits(self, option: &TileOption) -> bool {
        option.tile == self.tile && option.poses.0 & self.poses.0 != 0
    }
}

/// The socket that meets `socket`: `b|a` for `a|b`, and itself unless it is lopsided.
pub fn mate(socket: &str) -> String {
    socket.rsplit('|').collect::<Vec<_>>().join("|")
}

/// A tile's name as it appears in `<tile>_weight_tweak` and `weight_<tile>`.
///
/// Punctuation among letters or digits becomes `_`, and any other character `u` and its code in hex.
/// Two names can come out the same, and loading refuses those.
pub fn identifier(name: &str) -> String {
    let mut identifier = String::with_capacity(name.len());
    let is_word = name.contains(char::is_alphanumeric);
    for character in name.chars() {
        match character {
            _ if character.is_ascii_alphanumeric() => identifier.push(character),
            _ if character.is_ascii() && is_word => identifier.push('_'),
            _ => write!(identifier, "u{:04x}", character as u32).expect("a string takes any text"),
        }
    }
    identifier
}
