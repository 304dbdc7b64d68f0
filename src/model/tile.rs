//! Tiles as the artist names them, and their orientations.

use std::fmt::Write;

use super::Side;

/// The number of an oriented tile.
pub type TileId = u16;

/// An unoriented tile: one module of a kit, or one name in a sample.
#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    /// What `s@name` holds. It can be any text.
    pub name: String,
    /// Linear RGB, for pictures and `Cd`.
    pub color: [f32; 3],
    /// Whether it emits no geometry.
    pub empty: bool,
    /// Whether look-alike poses are chosen at random once the layout is solved.
    pub spin: bool,
    /// How many cells must hold it.
    pub count: Option<Count>,
    /// The lowest and highest layer that can hold it. Negative numbers count from the top.
    pub layers: Option<[i32; 2]>,
}

impl Kind {
    /// Whether it can stand in `layer` of a grid that is `height` layers tall.
    pub fn allows_layer(&self, layer: u32, height: u32) -> bool {
        let resolve = |end: i32| i64::from(end) + if end < 0 { i64::from(height) } else { 0 };
        self.layers
            .is_none_or(|[low, high]| (resolve(low)..=resolve(high)).contains(&i64::from(layer)))
    }
}

/// An inclusive range of cell counts, neither above [`super::MAX_CELLS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// The fewest.
    pub min: u32,
    /// The most.
    pub max: u32,
}

/// An oriented tile, or a pattern of a sample.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// Its place in [`super::Rules::kinds`]. A pattern's kind is its north-west corner.
    pub kind: u16,
    /// Every permitted pose of the kind that comes out as this tile. Never empty.
    pub poses: Poses,
    /// What its kind's weight is multiplied by, from 1 to [`super::MAX_SHARE`].
    pub share: u32,
    /// Bit `side.index()` is set where the side is open.
    pub open: u8,
    /// The socket on each side, as turned. Empty where the set has no sockets.
    pub sockets: Vec<String>,
    /// Its pixels, as turned.
    pub pixels: Option<Pixels>,
    /// Its picture, as turned. Only drawings use it.
    pub image: Option<Image>,
}

impl Tile {
    /// The pose that names it: the first of its [`Tile::poses`].
    pub fn pose(&self) -> Pose {
        self.poses.iter().next().unwrap_or_default()
    }

    /// Whether `side` is open.
    pub fn is_open(&self, side: Side) -> bool {
        self.open >> side.index() & 1 == 1
    }
}

/// A mirroring of east and west, and then quarter turns anticlockwise from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pose {
    /// From 0 to 3. Turn 1 takes north to west.
    pub turn: u8,
    /// Whether it is mirrored before it is turned.
    pub mirrored: bool,
}

impl Pose {
    /// From 0 to 7: unmirrored before mirrored, then by turn.
    pub const fn index(self) -> u8 {
        self.turn + 4 * self.mirrored as u8
    }

    /// The inverse of [`Pose::index`].
    pub const fn from_index(index: u8) -> Self {
        Self {
            turn: index % 4,
            mirrored: index >= 4,
        }
    }
}

/// A set of poses, with bit [`Pose::index`] set for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Poses(pub u8);

impl Poses {
    /// All eight.
    pub const ANY: Self = Self(0xff);

    /// Just `pose`.
    pub const fn only(pose: Pose) -> Self {
        Self(1 << pose.index())
    }

    /// Those with the given turn and mirroring, where each is given.
    pub fn matching(turn: Option<u8>, mirrored: Option<bool>) -> Self {
        let by_turn = turn.map_or(0xff, |turn| 0x11 << (turn % 4));
        let by_mirror = mirrored.map_or(0xff, |mirrored| if mirrored { 0xf0 } else { 0x0f });
        Self(by_turn & by_mirror)
    }

    /// Whether `pose` is among them.
    pub const fn contains(self, pose: Pose) -> bool {
        self.0 >> pose.index() & 1 == 1
    }

    /// Each of them, in order.
    pub fn iter(self) -> impl Iterator<Item = Pose> {
        (0..8)
            .map(Pose::from_index)
            .filter(move |&pose| self.contains(pose))
    }
}

/// What a pinned cell must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pinned {
    /// Its place in [`super::Rules::kinds`].
    pub kind: u16,
    /// The poses that it may take. Always [`Poses::ANY`] in a sample.
    pub poses: Poses,
}

impl Pinned {
    /// Whether `tile` satisfies the pin.
    pub fn admits(self, tile: &Tile) -> bool {
        tile.kind == self.kind && tile.poses.0 & self.poses.0 != 0
    }
}

/// A square of pixels that are set or clear.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pixels {
    /// Pixels along an edge.
    pub size: usize,
    /// Row by row from the north-west.
    pub set: Vec<bool>,
}

/// A square picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Pixels along an edge.
    pub size: usize,
    /// sRGB with alpha, row by row from the north-west.
    pub rgba: Vec<[u8; 4]>,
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
